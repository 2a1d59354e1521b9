/** The named measurements of a built candidate. Most are shares, from 0 to 1. */
import { areaOf, centreX, contains, heightOf, padded, sharedArea, widthOf } from "../../geometry/rect.ts";
import { countOf, maxBy, shareOf, sumOf } from "../../geometry/series.ts";
import type { Page } from "../../page/types.ts";
import { type Chunk, isUnsure, isValue } from "../chunks.ts";
import { isLong } from "../propose/prose.ts";
import { enclosingTag } from "../propose/tagged.ts";
import { isListMarker, startsLowerCase } from "../shape.ts";
import type { Structure } from "../structure/build.ts";
import type { Placement } from "../structure/grid.ts";

export interface Observed {
  rows: number;
  columns: number;
  /** Rows with text in two cells or more. */
  fullRows: number;
  filled: number;
  /** Of the inner boundaries, those that a rule or a change of shade runs along. */
  ruledRows: number;
  ruledColumns: number;
  /** Rules or shading mark out its area. */
  framed: number;
  tagged: number;
  /** Text that stands at its column's commonest stop: left, right, centre or decimal point. */
  alignment: number;
  /** Lines whose baseline is shared across columns. */
  sharedBaselines: number;
  narrowestGutterInEms: number;
  /** Lines that run through a gutter. */
  gutterCrossings: number;
  /** Body cells that hold a figure, a date or a placeholder. */
  values: number;
  /** A column other than the first holds figures alone. */
  figureColumn: number;
  /** Body cells that are of their column's commonest type. */
  typeStability: number;
  /** Rows that fill the same columns as another row does. */
  recurringRows: number;
  /** The header, or the label column of a key-value table, is set unlike the rest. */
  contrast: number;
  /** The height of the table that is blank, beyond normal leading. */
  looseness: number;
  /** Lines that are long, and lines that carry on a sentence from the row before. */
  longLines: number;
  runOnRows: number;
  listMarkers: number;
  /** Rows whose only figures are page numbers, each no lower than the one above. */
  pageNumbers: number;
  leaders: number;
  /** Its last column is headed "Page". */
  pageHeading: number;
  formula: number;
  monospace: number;
  turnedText: number;
  /** Text that OCR was not sure of. */
  unsureText: number;
  /** Its area under curves, pictures and other drawings, and the shaded boxes that hold no text. */
  drawings: number;
  bareFills: number;
  spans: number;
  /** Spanning cells of the body, and headings in several lines, that no rules enclose. */
  openSpans: number;
  wrappedHeadings: number;
  /** Its first or last row is one text, which may be a title or a note. */
  loneEndRow: number;
  /** Text with Greek letters or mathematical signs, which is often set on several baselines. */
  symbols: number;
  wrappedCells: number;
  headerRows: number;
  doubtfulRows: number;
  /** It lies wholly in the top or bottom margin of the page. */
  inMargin: number;
}

const commonestShare = (keys: (string | number)[]): number => {
  const counts = new Map<string | number, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return keys.length ? Math.max(...counts.values()) / keys.length : 0;
};

function decimalPoint({ text, right, size }: Chunk): number {
  return right - (/[.,]\d*\D*$/.exec(text)?.[0].length ?? 0) * 0.5 * size;
}

const STOPS = [(chunk: Chunk): number => chunk.left, (chunk: Chunk): number => chunk.right, centreX, decimalPoint];

/** How many of a column's lines stand at one stop. */
function alignedCount(chunks: Chunk[], em: number): number {
  let best = 0;
  for (const stop of STOPS) {
    if (best > 0.9 * chunks.length) break;
    const positions = Float64Array.from(chunks.map(stop)).sort();
    for (let low = 0, high = 0; high < positions.length; high++) {
      while (positions[high] - positions[low] > 0.4 * em) low++;
      best = Math.max(best, high - low + 1);
    }
  }
  return best > 1 ? best : 0;
}

function pageNumberShare(lastColumn: Placement[], rowCount: number): number {
  const numbers = lastColumn
    .map(({ chunks }) => chunks[0].text)
    .filter((text) => /^(?:\d{1,4}|[ivx]{1,6})$/.test(text));
  const ascending = countOf(
    numbers.map((text, index) => !(Number(text) < Number(numbers[index - 1]))),
    Boolean,
  );
  return ascending >= 0.9 * numbers.length && numbers.length > 2 ? numbers.length / rowCount : 0;
}

const looksOf = ({ chunks: [{ bold, words }] }: Placement): string =>
  `${bold} ${words[0].typeface.italic} ${words[0].colour}`;

function contrastOf(head: Placement[], rest: Placement[]): number {
  const looks = rest.slice(0, 12).map(looksOf);
  const usual = maxBy(new Set(looks), (look) => countOf(looks, (other) => other === look));
  return shareOf(head, (cell) => looksOf(cell) !== usual);
}

function paintObservations(
  { proposal, em }: Structure,
  chunks: Chunk[],
  page: Page,
): Pick<Observed, "drawings" | "bareFills"> {
  const around = padded(proposal, em);
  const drawings = page.drawings.filter(
    (drawing) =>
      sharedArea(drawing, around) > 0 &&
      !contains(drawing, proposal, 1) &&
      Math.max(widthOf(drawing), heightOf(drawing)) > 1.5 * em,
  );
  const backdrop = page.drawings.some(
    ({ graphic }) =>
      graphic.kind === "path" &&
      !graphic.fill &&
      contains(graphic, proposal, 1) &&
      graphic.subpaths.some(({ closed }) => !closed),
  );
  const fills = page.fills.filter((fill) => contains(around, fill)).slice(0, 40);
  return {
    drawings: backdrop
      ? 1
      : Math.min(1, sumOf(drawings, (drawing) => sharedArea(padded(drawing, em / 2), around)) / areaOf(around)),
    bareFills:
      fills.length > 2
        ? shareOf(
            fills,
            (fill) =>
              !chunks.some(
                (chunk) =>
                  chunk.top < fill.bottom &&
                  chunk.bottom > fill.top &&
                  chunk.left < fill.right + em &&
                  chunk.right > fill.left - em,
              ),
          )
        : 0,
  };
}

export function observe(structure: Structure, page: Page): Observed {
  const { proposal, grid, headerRows, columns, walls, em, bands } = structure;
  const { rowCount, columnCount } = grid;
  const cells = structure.cells.filter((cell) => cell.chunks.length);
  const body = cells.filter((cell) => cell.top >= headerRows);
  const chunks = cells.flatMap((cell) => cell.chunks);
  const byRow: Placement[][] = bands.map(() => []);
  const byColumn: Placement[][] = columns.extents.map(() => []);
  for (const cell of cells) byRow[cell.top].push(cell);
  for (const cell of body) if (cell.first === cell.last) byColumn[cell.first].push(cell);
  const columnChunks = byColumn.map((column) => column.flatMap((cell) => cell.chunks));
  const isValueCell = (cell: Placement): boolean => isValue(cell.chunks[0]);
  const patterns = byRow.map((row) => row.map((cell) => cell.first).join());
  const spaced = columns.gutters.filter((gutter) => !gutter.separators.length);
  const area = (cell: Placement): number => (cell.bottom - cell.top + 1) * (cell.last - cell.first + 1);
  const isEnclosed = ({ top, bottom, first, last }: Placement): boolean =>
    !!(walls.above[bottom + 1][first] && walls.before[first][top] && walls.before[last + 1][top]);
  const texts = body.filter((cell) => cell.chunks[0].words.length > 2);
  const head = headerRows ? cells.filter((cell) => cell.top < headerRows) : byColumn[0];
  return {
    rows: rowCount,
    columns: new Set(cells.map((cell) => cell.first)).size,
    fullRows: countOf(byRow, (row) => row.length > 1),
    filled: sumOf(cells, area) / (rowCount * columnCount),
    ruledRows: shareOf(
      structure.cells.filter((cell) => cell.bottom < rowCount - 1),
      (cell) => !!walls.above[cell.bottom + 1][cell.first],
    ),
    ruledColumns: shareOf(
      structure.cells.filter((cell) => cell.last < columnCount - 1),
      (cell) => !!walls.before[cell.last + 1][cell.top],
    ),
    framed: Number(proposal.source === "grid" || proposal.source === "stack"),
    tagged: shareOf(cells, (cell) => !!enclosingTag(cell.chunks[0], "TR")),
    alignment:
      sumOf(columnChunks, (column) => alignedCount(column, em)) /
      Math.max(
        1,
        sumOf(columnChunks, (column) => (column.length > 1 ? column.length : 0)),
      ),
    sharedBaselines: shareOf(proposal.lines, (line) => line.chunks.length > 1),
    narrowestGutterInEms: Math.min(9, ...spaced.map((gutter) => (gutter.right - gutter.left) / em)),
    gutterCrossings:
      sumOf(spaced, (gutter) => gutter.crossings) /
      Math.max(
        1,
        sumOf(spaced, (gutter) => gutter.support),
      ),
    values: shareOf(
      body.filter((cell) => cell.first > 0),
      isValueCell,
    ),
    figureColumn: Number(
      byColumn
        .slice(1)
        .some((column) => column.length > 2 && column.every(({ chunks }) => chunks[0].shape === "number")),
    ),
    typeStability:
      sumOf(byColumn, (column) => commonestShare(column.map((cell) => Number(isValueCell(cell)))) * column.length) /
      Math.max(1, body.length),
    recurringRows: 1 - (new Set(patterns).size - 1) / rowCount,
    contrast: Math.max(
      contrastOf(
        head,
        body.filter((cell) => cell.first > 0),
      ),
      shareOf(head, ({ chunks }) => chunks[0].text.endsWith(":")),
    ),
    looseness: Math.max(0, 1 - (proposal.lines.length * 1.8 * em) / heightOf(proposal)),
    longLines: shareOf(chunks, isLong),
    runOnRows: countOf(texts, (cell) => startsLowerCase(cell.chunks[0].text)) / Math.max(1, body.length),
    listMarkers: shareOf(
      byColumn[0],
      (cell) => isListMarker(cell.chunks[0].text) || /^(?:[A-Z]|\d+)(?:\.\d+)+\.?$/.test(cell.chunks[0].text),
    ),
    pageNumbers: Math.min(
      ...byColumn
        .filter((column, index) => index === columnCount - 1 || (index > 0 && shareOf(column, isValueCell) > 0.5))
        .map((column) => pageNumberShare(column, rowCount)),
    ),
    leaders: Math.min(
      1,
      countOf(page.phrases, (phrase) => phrase.words[0].leader && contains(proposal, phrase, em)) / rowCount,
    ),
    pageHeading: Number(/^pages?\b/i.test(byRow[0].at(-1)?.chunks[0].text ?? "")),
    formula: shareOf(chunks, (chunk) => chunk.words.some((word) => word.typeface.math) && !isValue(chunk)),
    monospace: shareOf(chunks, (chunk) => chunk.words[0].typeface.monospace),
    unsureText: shareOf(chunks, isUnsure),
    turnedText: shareOf(chunks, (chunk) => chunk.turn !== 0),
    ...paintObservations(structure, chunks, page),
    spans: shareOf(cells, (cell) => area(cell) > 1),
    openSpans: shareOf(body, (cell) => area(cell) > 1 && cell.last - cell.first < columnCount - 1 && !isEnclosed(cell)),
    wrappedHeadings: shareOf(
      head,
      (cell) => headerRows > 0 && cell.chunks.length > 1 && cell.first === cell.last && !isEnclosed(cell),
    ),
    loneEndRow: Number([byRow[0], byRow[rowCount - 1]].some((row) => row.length === 1 && row[0].first === 0)),
    symbols: shareOf(chunks, ({ text }) =>
      /[\u0370-\u03ff\u2200-\u2211\u2213-\u22ff\u2715-\u2718\ud835\ufffd]/.test(text),
    ),
    wrappedCells: shareOf(cells, (cell) => cell.chunks.length > 1),
    headerRows,
    doubtfulRows: structure.doubts.length,
    inMargin: Number(proposal.bottom < 0.09 * page.height || proposal.top > 0.91 * page.height),
  };
}
