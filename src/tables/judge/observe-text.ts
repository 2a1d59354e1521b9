/** Observations of what a candidate's cells say, and how they are set. */
import { countOf, maxBy, shareOf, sumOf } from "../../geometry/series.ts";
import { BARE_NUMBER, hasWord, startsLowerCase } from "../../page/patterns.ts";
import { type Chunk, isTyped, isUnsure, type Line } from "../chunks.ts";
import { isLong } from "../propose/prose.ts";
import { isListMarker } from "../shape.ts";
import { holdsValue, type Placement } from "../structure/grid.ts";
import { pageNumberShare } from "./contents-page.ts";
import { equationShare, numberedShare } from "./displays.ts";
import type { SortedCells } from "./sorted-cells.ts";

export interface TextObservations {
  /** Cells beside the labels that hold a figure, a date or a placeholder. */
  values: number;
  /** A column holds figures alone. */
  figureColumn: number;
  /** Cells that are of their column's commoner kind: values or words. */
  typeStability: number;
  /** The header, or the label column where there is none, is set unlike the rest. */
  contrast: number;
  longLines: number;
  /** Rows that open with a few words, which neither continue a sentence nor number an item. */
  shortLabels: number;
  /** Cells that carry on a sentence from the row before. */
  runOnRows: number;
  /** Rows that are a bullet or a number, and its text. */
  listMarkers: number;
  /** Rows whose only figures are page numbers, each no lower than the one above. */
  pageNumbers: number;
  /** Several words head a column of figures. */
  namedFigures: number;
  /** Its last column is headed "Page". */
  pageHeading: number;
  /** Text that lists page numbers, as the entries of an index do. */
  pageLists: number;
  /** Lines that are counted in small figures or with a colon, as those of a program are. */
  lineNumbers: number;
  /** Rows with a relation and an equation's number, or with a piece of a matrix's bracket. */
  equations: number;
  formula: number;
  /** Text with Greek letters or mathematical signs, which is often set on several baselines. */
  symbols: number;
  /** Text with raised or lowered letters, whose order may be read in several ways. */
  scripts: number;
  monospace: number;
  turnedText: number;
  /** Text that OCR was not sure of. */
  unsureText: number;
}

type Tally = Record<"words" | "long" | "pageLists" | "formula" | "monospace" | "scripts" | "turned" | "unsure", number>;

/** Words over a column of figures set a header apart, though less than another weight or colour does. */
const WORDS_OVER_FIGURES = 0.6;

const PAGE_LIST = /(?:^| )\d{1,4}(?:, \d{1,4}(?:[,–]|$)|,$)|[a-z)], \d{1,3}$/;
const SYMBOL = /[\u0370-\u03ff\u2200-\u2211\u2213-\u22ff\u2715-\u2718\ud835\ufffd]/;

const textOf = (cell: Placement): string => cell.chunks[0].text;

const isShortLabel = ({ chunks }: Placement): boolean =>
  chunks.length < 3 && hasWord(chunks[0].text) && !startsLowerCase(chunks[0].text) && !chunks.some(isLong);

const isMarker = (cell: Placement): boolean =>
  isListMarker(textOf(cell)) || (textOf(cell).includes(".") && BARE_NUMBER.test(textOf(cell)));

/** The markers of a nested list stand in a column for each level. */
function listShare(byRow: Placement[][], byColumn: Placement[][]): number {
  if (byColumn.length < 3) return shareOf(byColumn[0], isMarker);
  return shareOf(byRow, (row) => row.length === 2 && isMarker(row[0]) && !holdsValue(row[1]));
}

/** Colour, weight and slant as one number. */
function lookOf({ chunks }: Placement): number {
  const { bold, words } = chunks[0];
  return 4 * words[0].colour + (bold ? 2 : 0) + (words[0].typeface.italic ? 1 : 0);
}

function contrastOf(head: Placement[], data: Placement[]): number {
  const looks = data.slice(0, 12).map(lookOf);
  const usual = maxBy(new Set(looks), (look) => countOf(looks, (other) => other === look));
  return shareOf(head, (cell) => lookOf(cell) !== usual || textOf(cell).endsWith(":"));
}

/** How many of a candidate's chunks are of each kind. */
function tallyOf(chunks: Chunk[]): Tally {
  const tally = { words: 0, long: 0, pageLists: 0, formula: 0, monospace: 0, scripts: 0, turned: 0, unsure: 0 };
  for (let i = 0; i < chunks.length; i++) {
    const chunk = chunks[i];
    const { words, text, shape } = chunk;
    let hasScript = false;
    let hasMath = false;
    for (let j = 0; j < words.length; j++) {
      hasScript ||= words[j].script !== undefined;
      hasMath ||= words[j].typeface.math;
    }
    if (hasScript) tally.scripts++;
    if (chunk.turn) tally.turned++;
    if (isUnsure(chunk)) tally.unsure++;
    if (shape !== "date" && PAGE_LIST.test(text)) tally.pageLists++;
    if (shape !== "text") continue;
    tally.words++;
    if (hasMath) tally.formula++;
    if (isLong(chunk)) tally.long++;
    if (isTyped(chunk)) tally.monospace++;
  }
  return tally;
}

export function observeText(
  { chunks, head, body, data, byRow, byColumn }: SortedCells,
  lines: readonly Line[],
): TextObservations {
  const valueShares = byColumn.map((column) => shareOf(column, holdsValue));
  const numbered = byColumn.filter(
    (_, index) => index === byColumn.length - 1 || (index > 0 && valueShares[index] > 0.5),
  );
  const stable = byColumn.map((column, index) => column.length * Math.max(valueShares[index], 1 - valueShares[index]));
  const isFigures = (column: Placement[]): boolean =>
    column.length > 2 && column.every((cell) => cell.chunks[0].shape === "number");
  const figureHeadings = head.filter(
    (cell) => head !== byColumn[0] && cell.first > 0 && !holdsValue(cell) && isFigures(byColumn[cell.first]),
  );
  const tally = tallyOf(chunks);
  return {
    values: shareOf(data, holdsValue),
    figureColumn: Number(byColumn.some(isFigures)),
    typeStability: sumOf(stable, Number) / (body.length || 1),
    contrast: Math.max(
      contrastOf(head, data),
      byColumn.length === 2 ? contrastOf(byColumn[0], data) : 0,
      figureHeadings.length ? WORDS_OVER_FIGURES : 0,
    ),
    shortLabels: shareOf(byColumn[0], isShortLabel),
    longLines: tally.long / chunks.length,
    runOnRows: shareOf(body, (cell) => cell.chunks[0].words.length > 2 && startsLowerCase(textOf(cell))),
    listMarkers: listShare(byRow, byColumn),
    pageNumbers: Math.min(...numbered.map((column) => pageNumberShare(column.map(textOf), byRow.length))),
    namedFigures: Number(figureHeadings.some(({ chunks: [{ words }] }) => words.length > 1)),
    pageHeading: Number(/^pages?\b/i.test(byRow[0].at(-1)?.chunks[0].text ?? "")),
    pageLists: tally.pageLists / chunks.length,
    lineNumbers: numberedShare(lines),
    equations: equationShare(byRow, tally.formula > 0),
    formula: tally.formula / chunks.length,
    symbols: shareOf(chunks, (chunk) => SYMBOL.test(chunk.text)),
    monospace: tally.monospace / (tally.words || 1),
    scripts: tally.scripts / chunks.length,
    turnedText: tally.turned / chunks.length,
    unsureText: tally.unsure / chunks.length,
  };
}
