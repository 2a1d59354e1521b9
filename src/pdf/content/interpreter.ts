/** Runs content streams (ISO 32000, 8 and 9). */
import { IDENTITY, type Matrix, transformRect } from "../../geometry/matrix.ts";
import { intersection, type Rect } from "../../geometry/rect.ts";
import { checkLimit } from "../../model/limits.ts";
import type { Graphic } from "../../model/marks.ts";
import type { Dict } from "../syntax/objects.ts";
import { codeOfOperator, NO_OPERATOR, OPERATOR_CODES } from "../syntax/operands.ts";
import { type Decoded, decodeStream } from "../syntax/streams.ts";
import { MarkedContent } from "./marked-content.ts";
import { revealMaskedLetters } from "./masked-letters.ts";
import type { Frame, Operator, Painters } from "./operators/frame.ts";
import { OBJECT_OPERATORS } from "./operators/object.ts";
import { PATH_OPERATORS } from "./operators/path.ts";
import { STATE_OPERATORS } from "./operators/state.ts";
import { TEXT_OPERATORS } from "./operators/text.ts";
import { PathPainter } from "./paths.ts";
import { Resources } from "./resources.ts";
import { Scanner } from "./scanner.ts";
import type { Sheet } from "./sheet.ts";
import { type Sketcher, sketchOf } from "./sketch.ts";
import { SoftMask } from "./soft-mask.ts";
import { enterGroup, State } from "./state.ts";
import { TextPainter } from "./text.ts";

/** What running a form, or setting a soft mask, counts towards the page's decompressed bytes. */
const FORM_COST_IN_BYTES = 512;
const MASK_COST_IN_BYTES = 128;

const EVERYWHERE: Rect = { left: -1e9, top: -1e9, right: 1e9, bottom: 1e9 };

/** Small functions in a table are compiled one by one. A switch is compiled again whenever a new case first comes up. */
const OPERATORS: Operator[] = [reportLostText];
const INDEX_OF_OPERATOR = new Uint8Array(OPERATOR_CODES);
for (const group of [TEXT_OPERATORS, PATH_OPERATORS, STATE_OPERATORS, OBJECT_OPERATORS]) {
  for (const name in group) INDEX_OF_OPERATOR[codeOfOperator(name)] = OPERATORS.push(group[name]) - 1;
}

const [SHOW, MOVE] = ["Tj", "Td"].map(codeOfOperator);

/** Like viewers, we pass over what we do not know. That loses something only if it swallowed a string. */
function reportLostText({ page, scanner, state }: Frame): void {
  if (scanner.lexer.textLength) page.sheet.fail(state.clip, "some text is lost to a fault in the page's content");
}

/** Nothing may follow this loop: it is optimised while it first runs, and code after it would undo that on each page. */
function runOperators(frame: Frame): void {
  const { scanner } = frame;
  const { operands } = scanner;
  const { text } = frame.page;
  for (let code = scanner.next(); code !== NO_OPERATOR; code = scanner.next()) {
    if (code !== SHOW && code !== MOVE) text.isSteady = false;
    OPERATORS[INDEX_OF_OPERATOR[code]](frame, operands.numbers, operands.top);
  }
}

export class Interpreter implements Painters {
  readonly text: TextPainter;
  readonly path: PathPainter;
  readonly marked: MarkedContent;
  readonly spareStates: State[] = [];
  private readonly forms = new Map<Dict, Decoded>();
  private readonly running = new Set<Dict>();
  private pageResources: Resources | undefined = undefined;
  private readonly softMasks: SoftMask[] = [];
  private readonly paintApart = (sheet: Sheet, form: Dict, matrix: Matrix): void =>
    new Interpreter(sheet, this.catalog).paintForm(form, new State(matrix, EVERYWHERE), this.pageResources);
  private readonly sketcher: Sketcher = (form: Dict, matrix: Matrix): Graphic[] | undefined =>
    sketchOf(this.sheet, form, (sheet) => this.paintApart(sheet, form, matrix));
  readonly sheet: Sheet;
  readonly catalog: Dict;

  constructor(sheet: Sheet, catalog: Dict) {
    this.sheet = sheet;
    this.catalog = catalog;
    this.text = new TextPainter(sheet);
    this.path = new PathPainter(sheet, this.sketcher);
    this.marked = new MarkedContent(sheet, catalog);
  }

  run(bytes: Uint8Array, resources: Resources, state: State): void {
    this.pageResources ??= resources;
    const scanner = new Scanner(bytes, this.catalog.store);
    const frame: Frame = { page: this, scanner, resources, state, saved: [], sequences: this.marked.depth };
    runOperators(frame);
    this.text.isSteady = false;
    reportLostText(frame);
    this.marked.endDownTo(frame.sequences);
  }

  /** Call it when all of the page's content has been run. */
  finish(): void {
    revealMaskedLetters(this.sheet, this.softMasks, this.paintApart);
  }

  softMaskOf(dict: Dict, matrix: Matrix): SoftMask {
    const mask = new SoftMask(dict, matrix, this.sheet, this.sketcher);
    this.sheet.spend(MASK_COST_IN_BYTES);
    this.softMasks.push(mask);
    return mask;
  }

  /** Paints a form XObject under a state that it is free to change. A form that calls itself is painted once. */
  paintForm(form: Dict, state: State, caller: Resources | undefined): void {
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
}
