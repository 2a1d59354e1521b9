/** Text objects: where each glyph of a string lands (ISO 32000, 9.4). */
import { emptyRect } from "../../geometry/rect.ts";
import { contrast } from "../../model/colours.ts";
import type { Colour, MarkId, TextRun } from "../../model/marks.ts";
import type { Font } from "../fonts/font.ts";
import { blendsAway, inverts } from "./blends.ts";
import { UNKNOWN_SHAPE } from "./clip-shape.ts";
import { isMasked } from "./opacity.ts";
import { FIRST_OPERAND, type Scanner } from "./scanner.ts";
import type { Sheet } from "./sheet.ts";
import type { State } from "./state.ts";
import { setUnseenGlyphsApart } from "./unseen-glyphs.ts";

/** Text that a broken matrix throws farther than this has no place that can be stored. */
const FARTHEST_IN_POINTS = 1e12;

const MAX_ONE_COLOUR_CONTRAST_IN_LEVELS = 40;

const FILLED_AND_STROKED = 2;
const INVISIBLE = 3;
const FIRST_CLIPPING_MODE = 4;

/** Upright letters sheared by more than this, about 8 degrees, are a made-up italic. */
const MIN_ITALIC_SHEAR = 0.14;

/** No text continues it. Here and below, starting with fractions spares V8 from recompiling when the first one comes. */
const NO_RUN: TextRun = {
  start: 0,
  end: 0,
  firstMark: -1,
  typeface: { name: "", bold: false, italic: false, monospace: false, math: false },
  size: 0.5,
  angle: 0.5,
  vertical: false,
  colour: 0,
  opacity: 0.5,
  stroked: false,
  varied: false,
  confidence: 1,
  clip: emptyRect(),
  hiddenLayer: false,
  tag: undefined,
  artifact: undefined,
  annotation: undefined,
};

export class TextPainter {
  /** The text line matrix. */
  private a = 1.5;
  private b = 0.5;
  private c = 0.5;
  private d = 1.5;
  private e = 0.5;
  private f = 0.5;
  /** How far the pen has moved from the start of the line, in text space. */
  private penX = 0.5;
  private penY = 0.5;
  /** Text space on the page: its two axes, and where the pen's path starts. */
  private alongX = 0.5;
  private alongY = 0.5;
  private upX = 0.5;
  private upY = 0.5;
  private originX = 0.5;
  private originY = 0.5;
  private run = NO_RUN;
  /** Only the pen has moved since the last glyph, so the next one is in its run. Many producers show glyphs one by one. */
  isSteady = false;
  private readonly sheet: Sheet;

  constructor(sheet: Sheet) {
    this.sheet = sheet;
    this.begin();
  }

  begin(): void {
    this.a = this.d = 1;
    this.b = this.c = this.e = this.f = this.penX = this.penY = 0;
  }

  setMatrix(numbers: Float64Array, top: number): void {
    this.a = numbers[top - 6];
    this.b = numbers[top - 5];
    this.c = numbers[top - 4];
    this.d = numbers[top - 3];
    this.e = numbers[top - 2];
    this.f = numbers[top - 1];
    this.penX = this.penY = 0;
  }

  newLine(x: number, y: number): void {
    this.e += x * this.a + y * this.c;
    this.f += x * this.b + y * this.d;
    this.penX = this.penY = 0;
  }

  /** Shows the scanner's strings, moved by its numbers below the index `top`. */
  show(state: State, font: Font, scanner: Scanner, top: number): void {
    const { sheet } = this;
    const { matrix: m } = state;
    const alongX = this.a * m[0] + this.b * m[2];
    const alongY = this.a * m[1] + this.b * m[3];
    const upX = this.c * m[0] + this.d * m[2];
    const upY = this.c * m[1] + this.d * m[3];
    const height = this.penY + state.rise;
    this.originX = this.e * m[0] + this.f * m[2] + m[4] + this.penX * alongX + height * upX;
    this.originY = this.e * m[1] + this.f * m[3] + m[5] + this.penX * alongY + height * upY;
    this.alongX = alongX;
    this.alongY = alongY;
    this.upX = upX;
    this.upY = upY;
    const extent = Math.abs(alongX) + Math.abs(alongY) + Math.abs(upX) + Math.abs(upY);
    if (!(Math.abs(this.originX) + Math.abs(this.originY) + extent < FARTHEST_IN_POINTS)) return;
    const start = sheet.glyphCount;
    const { textLength } = scanner.lexer;
    if (start + textLength > sheet.buffer.x.length) sheet.reserveGlyphs(textLength);
    this.placeGlyphs(state, font, scanner, top);
    if (sheet.glyphCount === start) return;
    const firstMark = sheet.nextId(sheet.glyphCount - start);
    if (this.isSteady) this.run.end = sheet.glyphCount;
    else this.addString(state, font, start, firstMark);
  }

  private addString(state: State, font: Font, start: number, firstMark: MarkId): void {
    const { sheet } = this;
    this.addToRun(state, font, start, firstMark);
    this.isSteady = !state.clipShape && !isMasked(state);
    if (!this.isSteady) {
      setUnseenGlyphsApart(sheet, state, start);
      this.run = sheet.runs[sheet.runs.length - 1];
    }
    // What is painted through the letters shows them, and does not cover them.
    if (state.renderMode >= FIRST_CLIPPING_MODE) state.clipShape = UNKNOWN_SHAPE;
  }

  private placeGlyphs(state: State, font: Font, { operands, lexer }: Scanner, top: number): void {
    const { numbers, textOffsets } = operands;
    const { sheet, originX, originY, alongX, alongY, upX, upY } = this;
    const { x, y, advance, text } = sheet.buffer;
    const { text: bytes, textLength } = lexer;
    const { fontSize, characterSpacing, wordSpacing } = state;
    const { vertical, codeBytes, lowGlyphs } = font;
    const scale = vertical ? 1 : state.horizontalScale;
    const stepX = (vertical ? upX : alongX) * scale;
    const stepY = (vertical ? upY : alongY) * scale;
    const emInPoints = Math.abs(fontSize) * Math.sqrt(stepX * stepX + stepY * stepY);
    let count = sheet.glyphCount;
    let pen = 0;
    let at = 0;
    for (let index = FIRST_OPERAND; index <= top; index++) {
      const offset = textOffsets[index];
      const adjustment = numbers[index];
      const end = index < top ? offset : textLength;
      while (at < end) {
        const codeEnd = at + (codeBytes || font.codeLength(bytes, at));
        let code = bytes[at++];
        const spacing = characterSpacing + (code === 32 && at === codeEnd ? wordSpacing : 0);
        for (; at < codeEnd && at < end; at++) code = code * 256 + bytes[at];
        const glyph = (code < lowGlyphs.length && lowGlyphs[code]) || font.glyph(code);
        x[count] = originX + pen * stepX;
        y[count] = originY + pen * stepY;
        advance[count] = Math.abs(glyph.width) * emInPoints;
        text[count++] = glyph.text;
        pen += glyph.width * fontSize + spacing;
      }
      pen -= (index < top ? adjustment : 0) * 0.001 * fontSize;
    }
    sheet.glyphCount = count;
    if (vertical) this.penY += pen;
    else this.penX += pen * scale;
  }

  /** Adds the glyphs from `start` on to the last run, or to a new one if they differ from it. */
  private addToRun(state: State, font: Font, start: number, firstMark: MarkId): void {
    const { sheet, run } = this;
    const end = sheet.glyphCount;
    // The sides of the em on the page.
    const alongX = this.alongX * state.fontSize * state.horizontalScale;
    const alongY = this.alongY * state.fontSize * state.horizontalScale;
    const upX = this.upX * state.fontSize * font.emHeight;
    const upY = this.upY * state.fontSize * font.emHeight;
    const area = Math.abs(alongX * upY - alongY * upX);
    const size = area && Math.round((area / Math.sqrt(alongX * alongX + alongY * alongY)) * 1000) / 1000;
    const angle = alongY === 0 && alongX >= 0 ? 0 : degreesOf(alongX, alongY);
    const sheared = alongX * upX + alongY * upY > MIN_ITALIC_SHEAR * area;
    const typeface = sheared ? font.slanted : font.typeface;
    const mode = state.renderMode & 3;
    const outlined = mode === 1 || (mode === 2 && isHollow(state));
    const colour = outlined ? state.strokeColour : state.fillColour;
    const space = outlined ? state.strokeSpace : state.fillSpace;
    const varied = space.pattern || showsOtherColours(state, colour);
    const paints = state.renderMode !== INVISIBLE && space.paints && (varied || !blendsAway(state, colour));
    const opacity = paints ? (outlined ? state.strokeAlpha : state.fillAlpha) * state.groupAlpha : 0;
    const { clip } = state;

    if (
      run.firstMark + start - run.start === firstMark &&
      run.typeface === typeface &&
      run.size === size &&
      run.angle === angle &&
      run.colour === colour &&
      run.opacity === opacity &&
      run.stroked === (mode === 2) &&
      run.varied === varied &&
      run.clip === clip &&
      run.tag === sheet.tag &&
      run.artifact === sheet.artifact &&
      run.hiddenLayer === sheet.hiddenLayer &&
      run.annotation === sheet.annotation
    ) {
      run.end = end;
      return;
    }
    this.run = {
      start,
      end,
      firstMark,
      typeface,
      size,
      angle,
      vertical: font.vertical,
      colour,
      opacity,
      stroked: mode === 2,
      varied,
      confidence: 1,
      clip,
      hiddenLayer: sheet.hiddenLayer,
      tag: sheet.tag,
      artifact: sheet.artifact,
      annotation: sheet.annotation,
    };
    sheet.runs.push(this.run);
  }
}

const isHollow = ({ fillColour, fillAlpha, strokeAlpha }: State): boolean =>
  strokeAlpha > 0 && (fillColour === 0xffffff || !fillAlpha);

/** Whether filled and stroked letters get two colours, and not one that is only rounded in two ways. */
const hasOutlineOfItsOwn = ({ fillColour, strokeColour, fillAlpha, strokeAlpha }: State): boolean =>
  contrast(fillColour, strokeColour) * Math.min(fillAlpha, strokeAlpha) > MAX_ONE_COLOUR_CONTRAST_IN_LEVELS;

/** Letters that are a clip take the colours of whatever is painted through them. */
const showsOtherColours = (state: State, colour: Colour): boolean =>
  state.renderMode >= FIRST_CLIPPING_MODE ||
  (state.renderMode === FILLED_AND_STROKED && hasOutlineOfItsOwn(state)) ||
  inverts(state, colour);

/** Rounded to a hundredth, so that a quarter turn is exactly 90. */
const degreesOf = (x: number, y: number): number =>
  (Math.round((Math.atan2(y, x) * 18000) / Math.PI + 36000) % 36000) / 100;
