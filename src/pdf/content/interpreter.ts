/** Runs content streams (ISO 32000, 8 and 9). */
import { IDENTITY, transformRect } from "../../geometry/matrix.ts";
import { intersection } from "../../geometry/rect.ts";
import { checkLimit } from "../../model/limits.ts";
import type { Colour } from "../../model/marks.ts";
import type { Lexer } from "../syntax/lexer.ts";
import type { Dict } from "../syntax/objects.ts";
import { type Decoded, decodeStream } from "../syntax/streams.ts";
import { searchableText } from "../syntax/text.ts";
import { type ColourSpace, colourSpaceOf, DEVICE_CMYK, DEVICE_GREY, DEVICE_RGB, patternColour } from "./colour.ts";
import { paintImage, paintShading, readInlineImage, UNIT_SQUARE } from "./images.ts";
import { isHidden } from "./layers.ts";
import { MarkedContent } from "./marked-content.ts";
import { runPathOperator } from "./path-operators.ts";
import { PathPainter } from "./paths.ts";
import { defaultFontOf, Resources } from "./resources.ts";
import { END_OF_STREAM, FIRST_OPERAND, Scanner } from "./scanner.ts";
import type { Sheet } from "./sheet.ts";
import { applyParameters, enterGroup, State } from "./state.ts";
import { TextPainter } from "./text.ts";

/** What running a form, and saving the state, count towards the page's decompressed bytes. */
const FORM_COST_IN_BYTES = 512;
const SAVE_COST_IN_BYTES = 512;

const SPECK_IN_POINTS = 2;
const LETTER_T = 0x54;

/** One content stream that is being run. */
interface Frame {
  scanner: Scanner;
  resources: Resources;
  state: State;
  saved: State[];
  /** How many marked-content sequences were open when it began. */
  sequences: number;
}

/** Operators are compared as the numbers that the scanner packs their letters into, which keeps the switches fast. */
export class Interpreter {
  private readonly text: TextPainter;
  private readonly path: PathPainter;
  private readonly marked: MarkedContent;
  private readonly forms = new Map<Dict, Decoded>();
  private readonly running = new Set<Dict>();
  /** States that Q has finished with. Word and its like save the state around every word. */
  private readonly spare: State[] = [];

  constructor(
    readonly sheet: Sheet,
    readonly catalog: Dict,
  ) {
    this.text = new TextPainter(sheet);
    this.path = new PathPainter(sheet);
    this.marked = new MarkedContent(sheet, catalog);
  }

  run(bytes: Uint8Array, resources: Resources, state: State): void {
    const scanner = new Scanner(bytes, this.catalog.store);
    const frame: Frame = { scanner, resources, state, saved: [], sequences: this.marked.depth };
    this.runOperators(frame);
    this.reportLostText(frame);
    this.marked.endDownTo(frame.sequences);
  }

  /** Nothing may follow this loop: it is optimised while it first runs, and code after it would undo that on each page. */
  private runOperators(frame: Frame): void {
    const { scanner } = frame;
    for (let operator = scanner.next(); operator !== END_OF_STREAM; operator = scanner.next()) {
      if (operator >> 8 === LETTER_T) this.runTextOperator(operator, frame);
      else if (!runPathOperator(operator, this.path, scanner, frame.state)) this.runOtherOperator(operator, frame);
    }
  }

  /** Paints a form XObject under a state that it is free to change. A form that calls itself is painted once. */
  paintForm(form: Dict, state: State, caller: Resources): void {
    const { sheet, running } = this;
    sheet.spend(FORM_COST_IN_BYTES);
    if (running.has(form)) return;
    checkLimit(sheet.limits, "nesting", running.size + 1);
    const content = this.forms.get(form) ?? decodeStream(form);
    this.forms.set(form, content);
    sheet.spend(content.bytes.length);
    state.transform(form.matrix("Matrix") ?? IDENTITY);
    const box = form.rect("BBox");
    if (box) state.clip = intersection(state.clip, transformRect(state.matrix, box));
    if (form.entries.has("Group")) enterGroup(state);
    if (!content.whole) sheet.fail(state.clip, "a drawing on the page is damaged or cut short");
    running.add(form);
    this.run(content.bytes, new Resources(form, this.catalog, caller), state);
    running.delete(form);
  }

  private runTextOperator(operator: number, frame: Frame): void {
    const { scanner: s, state } = frame;
    const { numbers: n, top } = s;
    switch (operator) {
      case 0x544a: // TJ
        this.show(frame, top);
        break;
      case 0x546a: // Tj
        this.show(frame, FIRST_OPERAND);
        break;
      case 0x5464: // Td
        this.text.newLine(n[top - 2], n[top - 1]);
        break;
      case 0x546d: // Tm
        this.text.setMatrix(s);
        break;
      case 0x5466: // Tf
        state.font = frame.resources.font(s.name);
        state.fontSize = n[top - 1];
        break;
      case 0x5463: // Tc
        state.characterSpacing = n[top - 1];
        break;
      case 0x5477: // Tw
        state.wordSpacing = n[top - 1];
        break;
      case 0x5444: // TD
        state.leading = -n[top - 1];
        this.text.newLine(n[top - 2], n[top - 1]);
        break;
      case 0x542a: // T*
        this.text.newLine(0, -state.leading);
        break;
      case 0x544c: // TL
        state.leading = n[top - 1];
        break;
      case 0x547a: // Tz
        state.horizontalScale = n[top - 1] / 100;
        break;
      case 0x5473: // Ts
        state.rise = n[top - 1];
        break;
      case 0x5472: // Tr
        state.renderMode = n[top - 1] & 7;
        break;
      default:
        this.reportLostText(frame);
    }
  }

  private runOtherOperator(operator: number, frame: Frame): void {
    const { scanner: s, state } = frame;
    const { numbers: n, top } = s;
    switch (operator) {
      case 0x4254: // BT
        this.text.begin();
        break;
      case 0x4554: // ET
        break;
      case 0x71: // q
        if (!this.spare.length) this.sheet.spend(SAVE_COST_IN_BYTES);
        frame.saved.push(state);
        frame.state = (this.spare.pop() ?? new State(state.matrix, state.clip)).copy(state);
        break;
      case 0x51: // Q
        frame.state = frame.saved.pop() ?? state;
        if (frame.state !== state) this.spare.push(state);
        break;
      case 0x636d: // cm
        state.transform([n[top - 6], n[top - 5], n[top - 4], n[top - 3], n[top - 2], n[top - 1]]);
        break;
      case 0x67: // g
      case 0x7267: // rg
      case 0x6b: // k
        state.fillSpace = operator === 0x67 ? DEVICE_GREY : operator === 0x6b ? DEVICE_CMYK : DEVICE_RGB;
        state.fillColour = this.colourIn(state.fillSpace, frame);
        break;
      case 0x47: // G
      case 0x5247: // RG
      case 0x4b: // K
        state.strokeSpace = operator === 0x47 ? DEVICE_GREY : operator === 0x4b ? DEVICE_CMYK : DEVICE_RGB;
        state.strokeColour = this.colourIn(state.strokeSpace, frame);
        break;
      case 0x424443: // BDC
        this.marked.begin(s.earlierName, s.dict ?? this.resource(frame, "Properties"), frame.resources.owner);
        break;
      case 0x424d43: // BMC
        this.marked.begin(s.name, undefined, frame.resources.owner);
        break;
      case 0x454d43: // EMC
        this.marked.endDownTo(Math.max(frame.sequences, this.marked.depth - 1));
        break;
      case 0x77: // w
        state.lineWidth = n[top - 1];
        break;
      case 0x64: // d
        state.dashed = top > FIRST_OPERAND + 1;
        break;
      case 0x6373: // cs
        state.fillSpace = colourSpaceOf(s.name, frame.resources);
        state.fillColour = state.fillSpace.initial;
        break;
      case 0x4353: // CS
        state.strokeSpace = colourSpaceOf(s.name, frame.resources);
        state.strokeColour = state.strokeSpace.initial;
        break;
      case 0x7363: // sc
      case 0x73636e: // scn
        state.fillPattern = state.fillSpace.pattern ? this.resource(frame, "Pattern") : undefined;
        state.fillColour = this.colourIn(state.fillSpace, frame);
        break;
      case 0x5343: // SC
      case 0x53434e: // SCN
        state.strokeColour = this.colourIn(state.strokeSpace, frame);
        break;
      default:
        this.runRareOperator(operator, frame);
    }
  }

  private runRareOperator(operator: number, frame: Frame): void {
    const { scanner: s, state } = frame;
    const { numbers: n, top } = s;
    switch (operator) {
      case 0x6773: // gs
        applyParameters(state, this.resource(frame, "ExtGState"));
        break;
      case 0x446f: // Do
        this.paintObject(frame);
        break;
      case 0x4249: // BI
        paintImage(this.sheet, state, readInlineImage(s.lexer, frame.resources), frame.resources);
        break;
      case 0x7368: // sh
        paintShading(this.sheet, state, this.resource(frame, "Shading"));
        break;
      case 0x22: // "
        state.wordSpacing = n[top - 2];
        state.characterSpacing = n[top - 1];
        this.runRareOperator(0x27, frame);
        break;
      case 0x27: // '
        this.text.newLine(0, -state.leading);
        this.show(frame, FIRST_OPERAND);
        break;
      default:
        this.reportLostText(frame);
    }
  }

  /** Like viewers, we pass over what we do not know. That loses something only if it swallowed a string. */
  private reportLostText({ scanner, state }: Frame): void {
    if (scanner.lexer.textLength) this.sheet.fail(state.clip, "some text is lost to a fault in the page's content");
  }

  private show({ state, scanner }: Frame, top: number): void {
    const { font } = state;
    if (!font && !scanner.lexer.textLength) return;
    if (font || looksLikeWords(scanner.lexer)) this.text.show(state, font ?? defaultFontOf(this.catalog), scanner, top);
    if (!font || font.incomplete) this.sheet.fail(state.clip, "a font is missing from the file, in whole or in part");
  }

  /** The resource that the last operand names. */
  private resource({ resources, scanner }: Frame, kind: string): Dict | undefined {
    return resources.find(kind, scanner.name);
  }

  private colourIn(space: ColourSpace, frame: Frame): Colour {
    const { numbers, top } = frame.scanner;
    const count = top - FIRST_OPERAND;
    const pattern = space.pattern && !count ? this.resource(frame, "Pattern") : undefined;
    if (pattern) return patternColour(pattern);
    return count < space.components ? space.initial : space.toRgb(numbers, top - space.components);
  }

  private paintObject(frame: Frame): void {
    const { sheet } = this;
    const { state } = frame;
    const object = this.resource(frame, "XObject");
    if (!object) {
      if (!frame.resources.isLost("XObject", frame.scanner.name)) return;
      // An image fills the unit square. One that is a mere speck must have been a form.
      const box = intersection(state.clip, transformRect(state.matrix, UNIT_SQUARE));
      sheet.fail(
        box.right - box.left > SPECK_IN_POINTS ? box : state.clip,
        "an image or drawing is missing from the file",
      );
      return;
    }
    const { hiddenLayer } = sheet;
    sheet.hiddenLayer ||= isHidden(object.dict("OC"), this.catalog);
    const subtype = object.name("Subtype");
    if (subtype === "Image") paintImage(sheet, state, object, frame.resources);
    else if (subtype !== "PS") this.paintForm(object, new State(state.matrix, state.clip).copy(state), frame.resources);
    sheet.hiddenLayer = hiddenLayer;
  }
}

/** Whether codes in an unknown font are plain ASCII, and not the numbers of glyphs. */
const looksLikeWords = ({ text, textLength }: Lexer): boolean =>
  /^[\w .,:;()$%/-]*$/.test(searchableText(text.subarray(0, textLength))) &&
  text.subarray(0, textLength).some((byte) => byte >= 0x61);
