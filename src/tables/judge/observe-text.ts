/** Observations of what a candidate's cells say, and how they are set. */
import { countOf, maxBy, shareOf, sumOf } from "../../geometry/series.ts";
import { BARE_NUMBER, hasWord, startsLowerCase } from "../../page/patterns.ts";
import { isUnsure, isValue } from "../chunks.ts";
import { isLong } from "../propose/prose.ts";
import { isListMarker } from "../shape.ts";
import type { Placement } from "../structure/grid.ts";
import { pageNumberShare } from "./contents-page.ts";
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
  listMarkers: number;
  /** Rows whose only figures are page numbers, each no lower than the one above. */
  pageNumbers: number;
  /** Several words head a column of figures. */
  namedFigures: number;
  /** Its last column is headed "Page". */
  pageHeading: number;
  /** Text that lists page numbers, as the entries of an index do. */
  pageLists: number;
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

/** Words over a column of figures set a header apart, though less than another weight or colour does. */
const WORDS_OVER_FIGURES = 0.6;

const PAGE_LIST = /(?:^| )\d{1,4}(?:, \d{1,4}(?:[,–]|$)|,$)/;
const SYMBOL = /[\u0370-\u03ff\u2200-\u2211\u2213-\u22ff\u2715-\u2718\ud835\ufffd]/;

const textOf = (cell: Placement): string => cell.chunks[0].text;
const holdsValue = (cell: Placement): boolean => isValue(cell.chunks[0]);

const isShortLabel = ({ chunks }: Placement): boolean =>
  chunks.length < 3 && hasWord(chunks[0].text) && !startsLowerCase(chunks[0].text) && !chunks.some(isLong);

/** Colour, weight and slant as one number. */
const lookOf = ({ chunks: [{ bold, words }] }: Placement): number =>
  4 * words[0].colour + 2 * Number(bold) + Number(words[0].typeface.italic);

function contrastOf(head: Placement[], data: Placement[]): number {
  const looks = data.slice(0, 12).map(lookOf);
  const usual = maxBy(new Set(looks), (look) => countOf(looks, (other) => other === look));
  return shareOf(head, (cell) => lookOf(cell) !== usual || textOf(cell).endsWith(":"));
}

export function observeText({ chunks, head, body, data, byRow, byColumn }: SortedCells): TextObservations {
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
    longLines: shareOf(chunks, isLong),
    runOnRows: shareOf(body, (cell) => cell.chunks[0].words.length > 2 && startsLowerCase(textOf(cell))),
    listMarkers: shareOf(
      byColumn[0],
      (cell) => isListMarker(textOf(cell)) || (textOf(cell).includes(".") && BARE_NUMBER.test(textOf(cell))),
    ),
    pageNumbers: Math.min(...numbered.map((column) => pageNumberShare(column.map(textOf), byRow.length))),
    namedFigures: Number(figureHeadings.some(({ chunks: [{ words }] }) => words.length > 1)),
    pageHeading: Number(/^pages?\b/i.test(byRow[0].at(-1)?.chunks[0].text ?? "")),
    pageLists: shareOf(chunks, ({ text, shape }) => shape !== "date" && text.includes(",") && PAGE_LIST.test(text)),
    formula: shareOf(chunks, (chunk) => !isValue(chunk) && chunk.words.some((word) => word.typeface.math)),
    symbols: shareOf(chunks, (chunk) => SYMBOL.test(chunk.text)),
    monospace: shareOf(
      chunks.filter((chunk) => !isValue(chunk)),
      (chunk) => chunk.words[0].typeface.monospace,
    ),
    scripts: shareOf(chunks, (chunk) => chunk.words.some((word) => !!word.script)),
    turnedText: shareOf(chunks, (chunk) => chunk.turn !== 0),
    unsureText: shareOf(chunks, isUnsure),
  };
}
