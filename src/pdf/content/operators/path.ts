/** Path construction, painting and clipping (ISO 32000, 8.5). */
import { CLOSE, EVEN_ODD, FILL, STROKE } from "../paths.ts";
import type { Frame, Operator, Operators } from "./frame.ts";

const painting =
  (mode: number): Operator =>
  ({ page, state }: Frame): void =>
    page.path.paint(state, mode);

export const PATH_OPERATORS: Operators = {
  m: ({ page, state }, n, top) => page.path.moveTo(state.matrix, n[top - 2], n[top - 1]),
  l: ({ page, state }, n, top) => page.path.lineTo(state.matrix, n[top - 2], n[top - 1]),
  c: ({ page, state }, n, top) =>
    page.path.curveTo(state.matrix, n[top - 6], n[top - 5], n[top - 4], n[top - 3], n[top - 2], n[top - 1]),
  v: ({ page, state }, n, top) =>
    page.path.curveTo(state.matrix, Number.NaN, 0, n[top - 4], n[top - 3], n[top - 2], n[top - 1]),
  y: ({ page, state }, n, top) =>
    page.path.curveTo(state.matrix, n[top - 4], n[top - 3], n[top - 2], n[top - 1], n[top - 2], n[top - 1]),
  re: ({ page, state }, n, top) => page.path.rectangle(state.matrix, n[top - 4], n[top - 3], n[top - 2], n[top - 1]),
  h: ({ page }) => page.path.close(),
  W: ({ page }) => page.path.clipBy(FILL),
  "W*": ({ page }) => page.path.clipBy(EVEN_ODD),
  n: painting(0),
  f: painting(FILL),
  F: painting(FILL),
  "f*": painting(FILL | EVEN_ODD),
  S: painting(STROKE),
  s: painting(CLOSE | STROKE),
  B: painting(FILL | STROKE),
  "B*": painting(FILL | EVEN_ODD | STROKE),
  b: painting(CLOSE | FILL | STROKE),
  "b*": painting(CLOSE | FILL | EVEN_ODD | STROKE),
};
