/** Text objects: where each glyph of a string lands (ISO 32000, 9.4). */
import { checkLimit } from "../../model/limits.ts";
import type { TextRun } from "../../model/marks.ts";
import type { Font } from "../fonts/font.ts";
import type { Scanner } from "./scanner.ts";
import type { Sheet } from "./sheet.ts";
import type { State } from "./state.ts";

const INVISIBLE = 3;
const FIRST_CLIPPING_MODE = 4;

/** Upright letters sheared by more than this, about 8 degrees, are a made-up italic. */
const MIN_ITALIC_SHEAR = 0.14;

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
  private run: TextRun | undefined = undefined;

  constructor(private readonly sheet: Sheet) {
    this.setMatrix(1, 0, 0, 1, 0, 0);
  }

  setMatrix(a: number, b: number, c: number, d: number, e: number, f: number): void {
    this.a = a;
    this.b = b;
    this.c = c;
    this.d = d;
    this.e = e;
    this.f = f;
    this.penX = this.penY = 0;
  }

  newLine(x: number, y: number): void {
    this.e += x * this.a + y * this.c;
    this.f += x * this.b + y * this.d;
    this.penX = this.penY = 0;
  }

  /** Shows the scanner's strings, moved by its first `adjustments` numbers. */
  show(state: State, font: Font, scanner: Scanner, adjustments: number): void {
    const { sheet } = this;
    const { numbers, textOffsets } = scanner;
    const { text: bytes, textLength } = scanner.lexer;
    const { matrix: m, fontSize, characterSpacing, wordSpacing, rise } = state;
    const { vertical, codeBytes } = font;
    // Text space on the page: its two axes, and the start of the line.
    const alongX = this.a * m[0] + this.b * m[2];
    const alongY = this.a * m[1] + this.b * m[3];
    const upX = this.c * m[0] + this.d * m[2];
    const upY = this.c * m[1] + this.d * m[3];
    const across = vertical ? this.penX : this.penY + rise;
    const originX = this.e * m[0] + this.f * m[2] + m[4] + (vertical ? across * alongX + rise * upX : across * upX);
    const originY = this.e * m[1] + this.f * m[3] + m[5] + (vertical ? across * alongY + rise * upY : across * upY);
    const stepX = vertical ? upX : alongX;
    const stepY = vertical ? upY : alongY;
    const scale = vertical ? 1 : state.horizontalScale;
    const emInPoints = Math.abs(fontSize * scale) * Math.sqrt(stepX * stepX + stepY * stepY);
    if (!(Math.abs(originX) + Math.abs(originY) + emInPoints < 1e18)) return;

    sheet.reserveGlyphs(textLength);
    const { text } = sheet;
    const { x, y, advance } = sheet.places;
    const start = text.length;
    let count = start;
    let pen = vertical ? this.penY : this.penX;
    let at = 0;
    for (let index = 0; index <= adjustments; index++) {
      const end = index < adjustments ? textOffsets[index] : textLength;
      while (at < end) {
        const length = codeBytes || font.codeLength(bytes, at);
        let code = bytes[at++];
        for (let left = length - 1; left > 0; left--) code = code * 256 + (at < end ? bytes[at++] : 0);
        const glyph = font.glyph(code);
        x[count] = originX + pen * stepX;
        y[count] = originY + pen * stepY;
        advance[count] = Math.abs(glyph.width) * emInPoints;
        text[count++] = glyph.text;
        pen += (glyph.width * fontSize + characterSpacing + (code === 32 && length === 1 ? wordSpacing : 0)) * scale;
      }
      if (index < adjustments) pen -= numbers[index] * 0.001 * fontSize * scale;
    }
    if (vertical) this.penY = pen;
    else this.penX = pen;
    if (count === start) return;
    const stretch = fontSize * state.horizontalScale;
    const height = fontSize * font.emHeight;
    this.addToRun(state, font, start, alongX * stretch, alongY * stretch, upX * height, upY * height);
  }

  /** Gives the glyphs from `start` on their marks. The two vectors are the sides of the em on the page. */
  private addToRun(
    state: State,
    font: Font,
    start: number,
    alongX: number,
    alongY: number,
    upX: number,
    upY: number,
  ): void {
    const { sheet, run } = this;
    const end = sheet.text.length;
    const firstMark = sheet.markCount;
    sheet.markCount += end - start;
    checkLimit(sheet.limits, "marksPerPage", sheet.markCount);

    const area = Math.abs(alongX * upY - alongY * upX);
    const size = area && Math.round((area / Math.sqrt(alongX * alongX + alongY * alongY)) * 1000) / 1000;
    const angle = alongY === 0 && alongX >= 0 ? 0 : degreesOf(alongX, alongY);
    const sheared = alongX * upX + alongY * upY > MIN_ITALIC_SHEAR * area;
    const typeface = sheared ? font.slanted : font.typeface;
    const mode = state.renderMode & 3;
    const outlined = mode === 1 || (mode === 2 && state.fillColour === 0xffffff);
    const colour = outlined ? state.strokeColour : state.fillColour;
    const paints = state.renderMode !== INVISIBLE && (outlined ? state.strokeSpace : state.fillSpace).paints;
    const opacity = paints ? (outlined ? state.strokeAlpha : state.fillAlpha) * state.groupAlpha : 0;
    // What is painted through the letters shows them, and does not cover them.
    if (state.renderMode >= FIRST_CLIPPING_MODE) state.seeThrough = true;

    if (
      run &&
      run.firstMark + start - run.start === firstMark &&
      run.typeface === typeface &&
      run.size === size &&
      run.angle === angle &&
      run.colour === colour &&
      run.opacity === opacity &&
      run.stroked === (mode === 2) &&
      run.clip === state.clip &&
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
      confidence: 1,
      clip: state.clip,
      hiddenLayer: sheet.hiddenLayer,
      tag: sheet.tag,
      artifact: sheet.artifact,
      annotation: sheet.annotation,
    };
    sheet.runs.push(this.run);
  }
}

/** Rounded to a hundredth, so that a quarter turn is exactly 90. */
const degreesOf = (x: number, y: number): number =>
  (Math.round((Math.atan2(y, x) * 18000) / Math.PI + 36000) % 36000) / 100;
