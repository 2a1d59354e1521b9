/** Draws tables that run over pages, for the tests of joins. */
import { line, text } from "./pdf.ts";

export const HEADER = ["Item", "Code", "Quantity", "Value"];
const ROW_HEIGHT = 18;

const ITEMS = [
  "Brass hinge",
  "Oak wedge",
  "Zinc washer",
  "Nylon cleat",
  "Teak rivet",
  "Steel latch",
  "Canvas collar",
  "Tin cup",
];

/** Rows `from` to `from + count` of an endless register. */
export const register = (from: number, count: number) =>
  Array.from({ length: count }, (_, i) => from + i).map((n) => [
    ITEMS[n % ITEMS.length],
    `KT-${1000 + n}`,
    `${((n * 371) % 900) + 11}`,
    `${((n * 53) % 800) + 100}.${10 + (n % 89)}`,
  ]);

export interface Drawing {
  header?: string[];
  top?: number;
  edges?: number[];
  ruled?: boolean;
  /** Leaves out the rule under the last row. */
  open?: boolean;
}

/** From the default top, a header and 35 rows fill a page. The last two columns are set flush right. */
export function drawTable(
  rows: string[][],
  { header, top = 72, edges = [72, 230, 340, 440, 540], ruled = true, open = false }: Drawing = {},
) {
  const all = header ? [header, ...rows] : rows;
  const bottom = top + all.length * ROW_HEIGHT;
  const texts = all.flatMap((row, r) =>
    row.map((content, c) => {
      const font = row === header || row[0].startsWith("Total") ? "bold" : "regular";
      const y = top + r * ROW_HEIGHT + 12;
      if (!content) return "";
      return c < row.length - 2
        ? text(edges[c] + 4, y, content, { font, size: 9 })
        : text(edges[c + 1] - 4, y, content, { font, size: 9, align: "right" });
    }),
  );
  if (!ruled) return texts.join("");
  const ys = Array.from({ length: all.length + Number(!open) }, (_, r) => top + r * ROW_HEIGHT);
  return [
    ...texts,
    ...ys.map((y) => line(edges[0], y, edges.at(-1)!, y)),
    ...edges.map((x) => line(x, top, x, bottom)),
  ].join("");
}
