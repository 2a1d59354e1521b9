/** Finds the tables of a page, in every direction that its text runs, and claims their marks. */
import { areaOf, contains, holdsCentre, padded } from "../geometry/rect.ts";
import { concatMap, countOf } from "../geometry/series.ts";
import type { Claim } from "../model/coverage.ts";
import { displayBox, frameRect, rectOfBox } from "../model/display.ts";
import type { Piece } from "../model/marks.ts";
import type { Settings } from "../model/options.ts";
import { pageWithout } from "../page/remainder.ts";
import { turnPage } from "../page/turn.ts";
import type { Page } from "../page/types.ts";
import { partsOf } from "./cell-content.ts";
import { chunksIn, isLeader } from "./chunks.ts";
import { withFractionsJoined } from "./fractions.ts";
import type { Candidate } from "./judge/observe.ts";
import { searchPage } from "./search.ts";
import { toPageTable } from "./to-table.ts";
import type { PageTable, RejectedTable } from "./types.ts";

export interface FoundTables {
  tables: PageTable[];
  rejected: RejectedTable[];
  rest: Page;
  claims: Claim[];
}

const MIN_SIDEWAYS_PHRASES = 4;

/** A table's words, leaders, rules and shading, as they lie on the unturned `page`. */
function piecesOf({ structure: { proposal, em } }: Candidate, table: PageTable, page: Page, turned: boolean): Piece[] {
  const chunks = chunksIn(proposal.lines);
  const marks = turned ? new Set(concatMap(chunks, ({ words }) => words.map((word) => word.marks))) : undefined;
  const pieces: Piece[] = marks ? [] : chunks;
  for (const phrase of marks ? page.phrases : page.phrases.filter(isLeader)) {
    if (isLeader(phrase) && holdsCentre(table, phrase)) pieces.push(phrase);
    else if (marks) pieces.push(...phrase.words.filter((word) => marks.has(word.marks)));
  }
  const around = padded(table, 2 * em, em);
  const isOwn = (piece: Piece): boolean => contains(around, piece);
  return pieces.concat(page.rules.filter(isOwn), page.fills.filter(isOwn));
}

/** Makes a table that lies in a cell of another a part of that cell. */
function nest(inner: PageTable, tables: PageTable[]): void {
  const box = rectOfBox(inner.table.fragments[0].box);
  for (const { table } of tables.filter((outer) => areaOf(outer) > areaOf(inner) && contains(outer, inner, 1))) {
    const cell = table.cells.find(({ places }) => contains(rectOfBox(places[0].box), box, 2));
    if (!cell || inner.table.parent) continue;
    inner.table.parent = table.id;
    cell.parts = [...partsOf(cell), { type: "table", ref: inner.table.id }];
  }
}

export function findTables(page: Page, settings: Settings): FoundTables {
  if (!page.phrases.length) return { tables: [], rejected: [], rest: page, claims: [] };
  const found: { table: PageTable; pieces: Piece[] }[] = [];
  const rejected: RejectedTable[] = [];
  let rest = page;
  // Turned phrases come last.
  for (const turn of page.phrases[page.phrases.length - 1].turn ? ([0, 3, 1] as const) : ([0] as const)) {
    if (turn && countOf(rest.phrases, (phrase) => phrase.turn === turn) < MIN_SIDEWAYS_PHRASES) continue;
    const view = withFractionsJoined(turnPage(rest, turn));
    const search = searchPage(view, settings, turn !== 0);
    rejected.push(...search.rejected);
    if (!search.accepted.length) continue;
    const accepted = search.accepted.map((candidate) => {
      const { proposal } = candidate.structure;
      const table = toPageTable(candidate, view, turn ? frameRect(page, displayBox(view, proposal)) : proposal);
      return { table, pieces: piecesOf(candidate, table, rest, turn !== 0) };
    });
    rest = pageWithout(
      rest,
      concatMap(accepted, ({ pieces }) => pieces),
    );
    found.push(...accepted);
  }
  if (!found.length) return { tables: [], rejected, rest, claims: [] };
  const tables = found.map(({ table }) => table).sort((a, b) => a.top - b.top || a.left - b.left);
  tables.forEach(({ table }, index) => {
    table.id = `p${page.number}-t${index + 1}`;
    table.fragments[0].id = table.id;
  });
  const smallestFirst = tables.length > 1 ? tables.toSorted((a, b) => areaOf(a) - areaOf(b)) : [];
  for (const table of smallestFirst) nest(table, smallestFirst);
  const claims = found.map(({ table, pieces }): Claim => ({ state: "represented", owner: table.table.id, pieces }));
  return { tables, rejected, rest, claims };
}
