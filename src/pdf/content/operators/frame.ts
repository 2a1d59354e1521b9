import type { Dict } from "../../syntax/objects.ts";
import type { MarkedContent } from "../marked-content.ts";
import type { PathPainter } from "../paths.ts";
import type { Resources } from "../resources.ts";
import type { Scanner } from "../scanner.ts";
import type { Sheet } from "../sheet.ts";
import type { MaskMaker } from "../soft-mask.ts";
import type { State } from "../state.ts";
import type { TextPainter } from "../text.ts";

/** What all the content streams of a page share. */
export interface Painters extends MaskMaker {
  readonly sheet: Sheet;
  readonly catalog: Dict;
  readonly text: TextPainter;
  readonly path: PathPainter;
  readonly marked: MarkedContent;
  /** States that Q has finished with. Word and its like save the state around every word. */
  readonly spareStates: State[];
  paintForm(form: Dict, state: State, caller: Resources): void;
}

/** One content stream that is being run. */
export interface Frame {
  page: Painters;
  scanner: Scanner;
  resources: Resources;
  state: State;
  saved: State[];
  /** How many marked-content sequences were open when it began. */
  sequences: number;
}

/** Its numeric operands end at `n[top - 1]`. */
export type Operator = (frame: Frame, n: Float64Array, top: number) => void;

export type Operators = Record<string, Operator>;

/** The resource that the last operand names. */
export const namedResource = ({ resources, scanner }: Frame, kind: string): Dict | undefined =>
  resources.find(kind, scanner.name);
