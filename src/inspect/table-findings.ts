import type { Place } from "../model/common.ts";
import type { Relation } from "../model/document.ts";
import type { Cell, Fragment, Table } from "../model/table.ts";
import type { RejectedTable } from "../tables/types.ts";
import { pageRange } from "../write/view.ts";
import { type Columns, capitalised, type Finding, percent, type TableSubject } from "./finding.ts";

/** Below this, a table is more likely to have a cell out of place than not. */
const MIN_SURE_CONFIDENCE = 0.5;

/** One fragment of a logical table, with what its own page knew about it. */
export interface FragmentSource {
  table: Table;
  fragment: Fragment;
  /** The fragment as a table of its own. */
  found: Table;
  previous: { table: Table; fragment: Fragment } | undefined;
  possibleContinuation: Relation | undefined;
}

const isDoubtful = ({ confidence, doubtfulEdges, cells }: Table): boolean =>
  confidence < MIN_SURE_CONFIDENCE || Boolean(doubtfulEdges?.length) || cells.some((cell) => cell.doubtful);

/** Read off the cells, whose boxes are on the displayed page however the table or the page was turned. */
function columnsOf({ cells }: Table): Columns {
  const boxes = cells.map(({ places }) => places[0].box);
  const next = cells.findIndex((cell, i) => cell.row === cells[i - 1]?.row && cell.rowSpan === cells[i - 1].rowSpan);
  if (next < 0) return { axis: 0, edges: [] };
  const steps = [0, 1].map((axis) => boxes[next][axis] - boxes[next - 1][axis]);
  const axis = Math.abs(steps[0]) > Math.abs(steps[1]) ? 0 : 1;
  const leadingSide = steps[axis] > 0 ? axis : axis + 2;
  const edges = new Map(cells.map(({ column }, i) => [column, boxes[i][leadingSide]]));
  edges.delete(0);
  return { axis, edges: [...edges.values()].sort((a, b) => a - b) };
}

function continuationOf(source: FragmentSource): TableSubject["continuation"] {
  const { table, fragment, previous, possibleContinuation } = source;
  if (fragment !== table.fragments[0]) return "joined";
  if (possibleContinuation) return "possible";
  if (!previous || table.parent) return "none";
  const pagesOn = fragment.page - previous.fragment.page;
  const alike = pagesOn === 0 && table.columnCount === previous.table.columnCount;
  return fragment.keptApartBy || pagesOn === 1 || alike ? "apart" : "none";
}

const holderOf = ({ id, fragments }: Table): Finding["holder"] => ({ id, page: fragments[0].page });

export function fragmentFinding(source: FragmentSource): Finding {
  const { table, fragment, found, possibleContinuation } = source;
  const { id, page, box } = fragment;
  const continuation = continuationOf(source);
  const doubtful = isDoubtful(found);
  return {
    id,
    page,
    box,
    layer: "tables",
    variant: table.kind,
    title: `${capitalised(table.kind)} table`,
    facts: {
      Size: `${table.rowCount} × ${table.columnCount}`,
      Purpose: table.purpose,
      "Header rows": table.headerRows,
      Confidence: percent(found.confidence),
      "Doubtful column edges": found.doubtfulEdges?.join(", "),
      Pages: table.fragments.length > 1 ? pageRange(table) : undefined,
      Continues: continuation === "joined" ? table.id : undefined,
      "May continue": possibleContinuation?.to,
      "Repeated header": fragment.repeatedHeader && "left out",
    },
    observations: {
      "Why it is a table": found.observations,
      "Why it is joined": fragment.joinedBy,
      "Why it is kept apart": fragment.keptApartBy,
      "Why it may continue": possibleContinuation?.observations,
    },
    holder: holderOf(table),
    subject: { type: "table", page, box, columns: columnsOf(found), continuation, doubtful },
  };
}

export const cellId = (table: string, index: number): string => `${table}-c${index + 1}`;

const span = (first: number, count: number): string => (count > 1 ? `${first + 1}-${first + count}` : `${first + 1}`);

export function cellFinding(table: Table, index: number, { page, box }: Place): Finding {
  const cell: Cell = table.cells[index];
  return {
    id: cellId(table.id, index),
    page,
    box,
    layer: "cells",
    variant: cell.doubtful ? "doubtful" : cell.role,
    title: `Row ${span(cell.row, cell.rowSpan)}, column ${span(cell.column, cell.columnSpan)}`,
    facts: {
      Text: cell.text,
      Role: cell.role,
      Value: cell.value && `${"date" in cell.value ? cell.value.date : cell.value.number} (${cell.value.type})`,
      "Right edge": cell.right,
      "Lower edge": cell.below,
      Doubtful: cell.doubtful && "yes",
    },
    observations: {},
    holder: holderOf(table),
  };
}

export function rejectedFinding({ page, box, reason, observations }: RejectedTable, index: number): Finding {
  return {
    id: `p${page}-x${index + 1}`,
    page,
    box,
    layer: "rejected",
    variant: "rejected",
    title: "Rejected table candidate",
    facts: { Reason: reason },
    observations: { "What was measured": observations },
    subject: { type: "candidate", page, box },
  };
}
