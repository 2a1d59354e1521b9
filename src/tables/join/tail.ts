/** Makes a fragment of the loose lines that fit the columns of the table on the page before. */
import { boundsOf, contains, emptyRect, padded } from "../../geometry/rect.ts";
import { sumOf } from "../../geometry/series.ts";
import type { Block } from "../../model/block.ts";
import type { CoverageEntry } from "../../model/coverage.ts";
import { displayBox, rectOfBox } from "../../model/display.ts";
import type { Frame } from "../../model/marks.ts";
import type { Cell } from "../../model/table.ts";
import { joinedText } from "../../page/rich-edit.ts";
import type { PageTable } from "../types.ts";
import { addValues } from "../values/values.ts";
import { offsetBetween } from "./columns.ts";
import { Fingerprint, typeOf } from "./fingerprint.ts";
import type { Flow, TablePage } from "./link.ts";
import type { LooseLine, LoosePiece } from "./loose-lines.ts";

const MAX_OFFSET_IN_EMS = 0.6;
const MAX_WRAP_GAP_IN_EMS = 0.6;
const MAX_ROW_GAP_IN_EMS = 2;
const MIN_FILLED_SHARE = 0.6;

export interface Tail {
  fragment: PageTable;
  /** The ledger entries of the blocks, or of the running header, that its lines were taken for. */
  replaced: CoverageEntry[];
}

/** A line's pieces by column, if each lines up with a column of its own type. */
function inColumns(
  line: LooseLine,
  { source, types }: Fingerprint,
  shift: number,
): Map<number, LoosePiece> | undefined {
  if (Math.abs(line.size / source.textSize - 1) > 0.1) return undefined;
  const placed = new Map<number, LoosePiece>();
  for (const piece of line.pieces) {
    const type = typeOf(piece.content);
    const column = source.columnTexts.findIndex(
      (text, i) =>
        offsetBetween(piece, text, shift) <= MAX_OFFSET_IN_EMS * line.size &&
        (type === "empty" || (types[i] ?? type) === type) &&
        !(piece.right + shift > source.columnTexts[i + 1]?.left),
    );
    if (column < 0 || placed.has(column)) return undefined;
    placed.set(column, piece);
  }
  return placed;
}

interface LooseRow {
  lines: LooseLine[];
  pieces: Map<number, LoosePiece>;
  shift: number;
}

function rowsLike(lines: readonly LooseLine[], earlier: Fingerprint): LooseRow[] {
  const rows: LooseRow[] = [];
  for (const line of lines) {
    const last = rows.at(-1);
    // Mirrored margins move the whole row.
    const shifts = last ? [last.shift] : [0, earlier.source.columnTexts[0].left - line.left];
    const shift = shifts.find((tried) => inColumns(line, earlier, tried)) ?? shifts[0];
    const pieces = inColumns(line, earlier, shift);
    const gap = last ? (line.top - boundsOf(last.lines).bottom) / line.size : 0;
    if (pieces && gap <= MAX_ROW_GAP_IN_EMS && pieces.size >= Math.max(2, MIN_FILLED_SHARE * earlier.types.length)) {
      rows.push({ lines: [line], pieces, shift });
    } else if (
      last &&
      pieces &&
      gap <= MAX_WRAP_GAP_IN_EMS &&
      [...pieces.keys()].every((i) => earlier.types[i] === "text")
    ) {
      last.lines.push(line);
      for (const [column, piece] of pieces) {
        const start = last.pieces.get(column);
        last.pieces.set(column, start ? { ...start, content: joinedText(start.content, piece.content) } : piece);
      }
    } else if (last) break;
  }
  return rows;
}

function fragmentOf(rows: readonly LooseRow[], earlier: Fingerprint, frame: Frame): PageTable {
  const { number: page } = frame;
  // Numbered 0, so that the ids of the page's own tables do not depend on the page before it.
  const id = `p${page}-t0`;
  const columnEdges = earlier.source.columnEdges.map((edge) => edge - rows[0].shift);
  const bounds = boundsOf(rows.flatMap(({ lines }) => lines));
  const rowEdges = [...rows.map(({ lines }) => lines[0].top), bounds.bottom];
  const headsRows = earlier.table.cells.some(({ role }) => role === "row-header");
  const cells = rows.flatMap(({ pieces }, row) =>
    earlier.types.map((_, column): Cell => {
      const rect = {
        left: columnEdges[column],
        top: rowEdges[row],
        right: columnEdges[column + 1],
        bottom: rowEdges[row + 1],
      };
      return {
        ...(pieces.get(column)?.content ?? { text: "" }),
        ...{ row, column, rowSpan: 1, columnSpan: 1, right: "space", below: "space", borders: "" },
        role: headsRows && !column ? "row-header" : "data",
        places: [{ page, box: displayBox(frame, rect) }],
      };
    }),
  );
  const { kind, purpose, columnCount, confidence } = earlier.table;
  const fragments = [{ id, page, box: displayBox(frame, bounds), firstRow: 0, rowCount: rows.length }];
  return {
    ...bounds,
    table: {
      id,
      kind,
      purpose,
      rowCount: rows.length,
      columnCount,
      headerRows: 0,
      confidence,
      observations: {},
      fragments,
      cells,
    },
    columnEdges,
    rowEdges,
    columnTexts: earlier.types.map((_, column) => rows[0].pieces.get(column) ?? emptyRect()),
    rowMarks: rows.map(({ lines }) => sumOf(lines, ({ marks }) => marks)),
    textSize: earlier.source.textSize,
  };
}

/** Candidates only: each has yet to be judged like any other fragment. */
export function findTails(pages: readonly TablePage[], { blocks, coverage }: Flow): Tail[] {
  let ledger: Map<number, CoverageEntry[]> | undefined;
  let pageOfBlock: Map<string, number> | undefined;
  return pages.flatMap(({ frame, looseLines }, index) => {
    const before = pages[index - 1];
    const last = before?.tables.at(-1);
    if (!looseLines.length || last?.table.kind !== "stream" || before.frame.number !== frame.number - 1) return [];
    const earlier = new Fingerprint(last, before.frame, false);
    const rows = rowsLike(looseLines, earlier);
    if (!rows.length) return [];
    const fragment = fragmentOf(rows, earlier, frame);
    addValues(fragment.table);
    ledger ??= Map.groupBy(coverage, ({ page }) => page);
    pageOfBlock ??= new Map(blocks.flatMap((block) => ("text" in block ? [[block.id, block.page]] : [])));
    const area = padded(rectOfBox(fragment.table.fragments[0].box), fragment.textSize / 2);
    // Two pieces in the margins are more likely a title and a page number than a row.
    const isFree = ({ owner, reason }: CoverageEntry): boolean =>
      owner ? pageOfBlock?.get(owner) === frame.number : reason === "running-header" && rows[0].pieces.size > 2;
    const replaced = (ledger.get(frame.number) ?? []).filter(
      (entry) => contains(area, rectOfBox(entry.box)) && isFree(entry),
    );
    // The marks must match, or a block that holds other text as well would be lost with them.
    return sumOf(replaced, ({ marks }) => marks) === sumOf(fragment.rowMarks, Number) ? { fragment, replaced } : [];
  });
}

/** The pages and the flow with these tails as tables. */
export function withTails(
  pages: readonly TablePage[],
  flow: Flow,
  tails: readonly Tail[],
): [readonly TablePage[], Flow] {
  if (!tails.length) return [pages, flow];
  const byPage = new Map(tails.map(({ fragment }) => [fragment.table.fragments[0].page, fragment]));
  const owners = new Map(
    tails.flatMap(({ fragment, replaced }) => replaced.map((entry) => [entry, fragment.table.id])),
  );
  const gone = new Set([...owners.keys()].flatMap(({ owner }) => owner ?? []));
  const blocksOn = Map.groupBy(
    flow.blocks.filter(({ id }) => !gone.has(id)),
    ({ page }) => page,
  );
  const blocks = pages.flatMap(({ frame: { number: page } }): Block[] => {
    const own = blocksOn.get(page) ?? [];
    const { id, box } = byPage.get(page)?.table.fragments[0] ?? {};
    if (!id || !box) return own;
    const below = own.findIndex((block) => block.box[1] > box[1]);
    return own.toSpliced(below < 0 ? own.length : below, 0, { type: "table", id, ref: id, page, box });
  });
  const coverage = flow.coverage.map((entry): CoverageEntry => {
    const owner = owners.get(entry);
    return owner ? { page: entry.page, box: entry.box, state: "represented", marks: entry.marks, owner } : entry;
  });
  const relations = flow.relations.filter(({ from, to = "" }) => !gone.has(from) && !gone.has(to));
  const withTail = (page: TablePage): TablePage => {
    const tail = byPage.get(page.frame.number);
    return tail ? { ...page, tables: [tail, ...page.tables] } : page;
  };
  return [pages.map(withTail), { blocks, relations, coverage }];
}
