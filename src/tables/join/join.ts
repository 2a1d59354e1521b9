import { areaOf, sharedArea } from "../../geometry/rect.ts";
import { concatMap, maxBy, sumOf } from "../../geometry/series.ts";
import type { Block } from "../../model/block.ts";
import type { Place } from "../../model/common.ts";
import type { CoverageEntry } from "../../model/coverage.ts";
import type { Decision } from "../../model/decisions.ts";
import { rectOfBox } from "../../model/display.ts";
import type { Relation } from "../../model/document.ts";
import { GridwrightError } from "../../model/errors.ts";
import type { Settings } from "../../model/options.ts";
import type { Table } from "../../model/table.ts";
import { type Flow, linkFragments, type TablePage } from "./link.ts";
import { type Move, mergeChain } from "./merge.ts";
import { findTails, type Tail, withTails } from "./tail.ts";

/** Logical tables in reading order, and the flow as it refers to them. */
export function joinTables(found: readonly TablePage[], laidOut: Flow, settings: Settings): Flow & { tables: Table[] } {
  const [pages, flow] = withTails(found, laidOut, joiningTails(found, laidOut));
  const linked = linkFragments(pages, flow.blocks, decidedJoins(pages, settings.decisions), settings.join);
  const redundant = settings.furniture === "keep" ? new Set<string>() : linked.redundant;
  const tables = new Map(pages.flatMap((page) => page.tables.map(({ table }) => [table.id, table])));
  const moves = new Map<string, Move>();
  const headers = new Map<string, HeaderOccurrence>();
  for (const chain of linked.chains) {
    const merged = mergeChain(chain);
    chain.links.forEach(({ print, repeatedRows }, i) => {
      const place = merged.table.fragments[i].repeatedHeader;
      if (place)
        headers.set(print.table.id, { place, marks: sumOf(print.source.rowMarks.slice(0, repeatedRows), Number) });
      tables.delete(print.table.id);
    });
    for (const [id, move] of merged.moves) moves.set(id, move);
    if (redundant.has(merged.table.caption ?? "")) delete merged.table.caption;
    tables.set(merged.table.id, merged.table);
  }
  const blocks = flow.blocks.filter((block) =>
    block.type === "table" ? tables.has(block.ref) : !redundant.has(block.id) && !moves.has(block.id),
  );
  const finished = (table: Table): Table => {
    const [first, ...others] = table.fragments;
    const keptApartBy = linked.keptApart.get(table.id);
    const parent = moves.get(table.parent ?? "")?.to;
    const notes = table.notes?.filter((id) => !redundant.has(id));
    return {
      ...table,
      ...(parent && { parent }),
      ...(notes && { notes }),
      ...(keptApartBy && { fragments: [{ ...first, keptApartBy }, ...others] }),
    };
  };
  const relations = flow.relations.filter(({ from }) => !redundant.has(from)).map((each) => movedRelation(each, moves));
  return {
    tables: inReadingOrder(new Map([...tables].map(([id, table]) => [id, finished(table)])), blocks),
    blocks,
    relations: [...relations, ...linked.doubts],
    coverage: moves.size
      ? concatMap(flow.coverage, (entry) => restated(entry, moves, headers, redundant))
      : flow.coverage,
  };
}

/** Loose lines are rows only if they would join the table before them. */
function joiningTails(found: readonly TablePage[], laidOut: Flow): Tail[] {
  const tails = findTails(found, laidOut);
  if (!tails.length) return tails;
  const [pages, { blocks }] = withTails(found, laidOut, tails);
  const { chains } = linkFragments(pages, blocks, new Map(), true);
  const joined = new Set(chains.flatMap(({ links }) => links.slice(1).map(({ print }) => print.source)));
  return tails.filter(({ fragment }) => joined.has(fragment));
}

/** A nested table follows the one that holds it. */
function inReadingOrder(tables: ReadonlyMap<string, Table>, blocks: readonly Block[]): Table[] {
  const ordered = new Set<Table>();
  const parents = new Set([...tables.values()].map(({ parent }) => parent));
  const add = (id: string): void => {
    const table = tables.get(id);
    if (!table || ordered.has(table)) return;
    ordered.add(table);
    if (!parents.has(id)) return;
    for (const { parts } of table.cells) for (const part of parts ?? []) if (part.type === "table") add(part.ref);
  };
  for (const block of blocks) if (block.type === "table") add(block.ref);
  for (const id of tables.keys()) add(id);
  return [...ordered];
}

function movedRelation(relation: Relation, moves: ReadonlyMap<string, Move>): Relation {
  const move = moves.get(relation.to ?? "");
  if (!move) return relation;
  const { cell } = relation;
  const moved = cell && { row: Math.max(0, cell.row + move.rowShift), column: move.columns[cell.column].first };
  return { ...relation, to: move.to, ...(moved && { cell: moved }) };
}

interface HeaderOccurrence {
  place: Place;
  marks: number;
}

/** A fragment's marks now belong to its logical table, but for those of a repeated header or title. */
function restated(
  entry: CoverageEntry,
  moves: ReadonlyMap<string, Move>,
  headers: Map<string, HeaderOccurrence>,
  redundant: ReadonlySet<string>,
): CoverageEntry[] {
  const { page, box, marks, owner = "" } = entry;
  if (redundant.has(owner)) return [{ page, box, state: "suppressed", marks, reason: "repeated-header" }];
  const move = moves.get(owner);
  if (!move) return [entry];
  const header = headers.get(owner);
  if (!header || header.marks > marks) return [{ ...entry, owner: move.to }];
  headers.delete(owner);
  return [
    { ...header.place, state: "suppressed", marks: header.marks, reason: "repeated-header" },
    { ...entry, marks: marks - header.marks, owner: move.to },
  ];
}

/** The share of the smaller place that the other covers. */
function coincidence(a: Place, b: Place): number {
  const [one, other] = [rectOfBox(a.box), rectOfBox(b.box)];
  return a.page === b.page ? sharedArea(one, other) / Math.min(areaOf(one), areaOf(other)) : 0;
}

/** Whether each table that a person decided on is joined to the one before it. The last decision holds. */
function decidedJoins(pages: readonly TablePage[], decisions: readonly Decision[]): Map<string, boolean> {
  const decided = new Map<string, boolean>();
  const tablesOn = new Map(pages.map(({ frame, tables }) => [frame.number, tables]));
  for (const decision of decisions) {
    if (decision.type !== "join" && decision.type !== "split") continue;
    const candidates = tablesOn.get(decision.page)?.filter(({ table }) => !table.parent);
    if (!candidates) continue;
    const best = maxBy(candidates, ({ table }) => coincidence(table.fragments[0], decision))?.table;
    if (best && coincidence(best.fragments[0], decision) >= 0.5) decided.set(best.id, decision.type === "join");
    else if (!decisions.some((other) => other.type === "dismiss-table" && coincidence(other, decision) >= 0.5)) {
      throw new GridwrightError(
        "bad-decisions",
        `there is no table to ${decision.type} at [${decision.box.join(", ")}] on page ${decision.page}`,
      );
    }
  }
  return decided;
}
