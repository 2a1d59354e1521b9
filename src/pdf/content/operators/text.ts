/** Text state, positioning and showing (ISO 32000, 9.3 and 9.4). */
import type { Lexer } from "../../syntax/lexer.ts";
import { searchableText } from "../../syntax/text.ts";
import { defaultFontOf } from "../resources.ts";
import { FIRST_OPERAND } from "../scanner.ts";
import type { Frame, Operators } from "./frame.ts";

/** Whether codes in an unknown font are plain ASCII, and not the numbers of glyphs. */
const looksLikeWords = ({ text, textLength }: Lexer): boolean =>
  /^[\w .,:;()$%/-]*$/.test(searchableText(text.subarray(0, textLength))) &&
  text.subarray(0, textLength).some((byte) => byte >= 0x61);

/** Shows the scanner's strings, moved by its numbers below the index `top`. */
function show({ page, state, scanner }: Frame, top: number): void {
  const { font } = state;
  if (!font && !scanner.lexer.textLength) return;
  if (font || looksLikeWords(scanner.lexer)) page.text.show(state, font ?? defaultFontOf(page.catalog), scanner, top);
  if (!font || font.incomplete) page.sheet.fail(state.clip, "a font is missing from the file, in whole or in part");
}

const nextLine = ({ page, state }: Frame): void => page.text.newLine(0, -state.leading);

function showOnNextLine(frame: Frame): void {
  nextLine(frame);
  show(frame, FIRST_OPERAND);
}

export const TEXT_OPERATORS: Operators = {
  BT: ({ page }) => page.text.begin(),
  ET() {},
  Tm: ({ page }, n, top) => page.text.setMatrix(n, top),
  Td: ({ page }, n, top) => page.text.newLine(n[top - 2], n[top - 1]),
  TD({ page, state }, n, top) {
    state.leading = -n[top - 1];
    page.text.newLine(n[top - 2], n[top - 1]);
  },
  "T*": nextLine,
  TJ: (frame, _, top) => show(frame, top),
  Tj: (frame) => show(frame, FIRST_OPERAND),
  "'": showOnNextLine,
  '"'(frame, n, top) {
    frame.state.wordSpacing = n[top - 2];
    frame.state.characterSpacing = n[top - 1];
    showOnNextLine(frame);
  },
  Tf({ state, resources, scanner }, n, top) {
    state.font = resources.font(scanner.name);
    state.fontSize = n[top - 1];
  },
  Tc({ state }, n, top) {
    state.characterSpacing = n[top - 1];
  },
  Tw({ state }, n, top) {
    state.wordSpacing = n[top - 1];
  },
  TL({ state }, n, top) {
    state.leading = n[top - 1];
  },
  Tz({ state }, n, top) {
    state.horizontalScale = n[top - 1] / 100;
  },
  Ts({ state }, n, top) {
    state.rise = n[top - 1];
  },
  Tr({ state }, n, top) {
    state.renderMode = n[top - 1] & 7;
  },
};
