/** Parts unframed tables that stand side by side, whose rows share their baselines and nothing else. */
import { boundsOf } from "../../geometry/rect.ts";
import { shareOf } from "../../geometry/series.ts";
import { isValue } from "../chunks.ts";
import type { Structure } from "../structure/build.ts";
import { cellAt, type Placement } from "../structure/grid.ts";
import { linesWithin } from "./lines-within.ts";
import { type Proposal, proposalOf } from "./proposal.ts";
import { splitAtRestarts } from "./restarts.ts";

const MIN_SHARE_OF_ROWS = 0.75;

const textOf = (cell: Placement | undefined): string => cell?.chunks[0]?.text ?? "";

/** Whether a column holds labels as the first one does: the same ones, or ones that are set apart in the same way. */
function startsTable({ grid, bands, headerRows }: Structure, column: number): boolean {
  const rows = [...bands.keys()].filter((row) => textOf(cellAt(grid, row, column)));
  const body = rows.filter((row) => row >= headerRows);
  const repeats = (row: number): boolean => {
    const [label, first] = [cellAt(grid, row, column), cellAt(grid, row, 0)];
    return !!label && label !== first && !isValue(label.chunks[0]) && textOf(label) === textOf(first);
  };
  const distinct = new Set(body.map((row) => textOf(cellAt(grid, row, column))));
  if (distinct.size > 3 && shareOf(body, repeats) >= MIN_SHARE_OF_ROWS) return true;
  const names = (row: number, at: number): boolean => {
    const [label, value] = [cellAt(grid, row, at)?.chunks[0], cellAt(grid, row, at + 1)?.chunks[0]];
    return !!label && !isValue(label) && (label.text.endsWith(":") || (label.bold && !!value && !value.bold));
  };
  const left = [...bands.keys()].filter((row) => textOf(cellAt(grid, row, 0)));
  return (
    column === 2 &&
    grid.columnCount === 4 &&
    rows.length > 1 &&
    rows.every((row) => names(row, 2)) &&
    left.every((row) => names(row, 0))
  );
}

/** The tables that a built candidate is made of; none if it is one. */
export function partsSideBySide(structure: Structure): Proposal[] {
  const { proposal, grid, columns } = structure;
  if (proposal.source !== "alignment") return [];
  const edges = columns.edges.filter(
    (_, column) => column > 1 && column < grid.columnCount - 1 && startsTable(structure, column),
  );
  if (!edges.length) return [];
  return [proposal.left, ...edges].flatMap((left, index) => {
    const lines = linesWithin(proposal.lines, { ...proposal, left, right: edges[index] ?? proposal.right });
    return lines.length ? splitAtRestarts(proposalOf(boundsOf(lines), "alignment", lines)) : [];
  });
}
