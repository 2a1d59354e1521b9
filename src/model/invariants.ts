/** What holds for every document, beyond what its schema can say. Writers rely on it. */
import type { RichText } from "./common.ts";
import type { Document } from "./document.ts";
import { tilesGrid } from "./grid.ts";
import type { Table } from "./table.ts";

/** Ids become file names, sheet names and attributes. */
const ID = /^[a-z][\w-]{0,30}$/;
/** Spans let a few cells claim any grid. This is far beyond what a page can print. */
const MAX_SLOTS_PER_CELL = 1000;
const MAX_DECIMALS = 15;

/** The first broken invariant, in words. */
export function faultIn(document: Document): string | undefined {
  const { blocks, tables, visuals, relations } = document;
  for (const [name, items] of Object.entries({ blocks, tables, visuals })) {
    if (items.some(({ id }) => !ID.test(id))) return `one of its ${name} has an id that is not like "p1-t2"`;
    if (new Set(items.map(({ id }) => id)).size < items.length) return `two of its ${name} have the same id`;
  }
  const known = { table: new Map(tables.map((t) => [t.id, t])), visual: new Set(visuals.map(({ id }) => id)) };
  for (const block of blocks) {
    if ("ref" in block && !known[block.type].has(block.ref))
      return `block ${block.id} refers to a missing ${block.type}`;
    if ("text" in block && !hasOrderedStyles(block)) return `the styles of block ${block.id} overlap or leave its text`;
  }
  const held = new Set<string>();
  for (const table of tables) {
    const fault = tableFault(table);
    if (fault) return `table ${table.id} ${fault}`;
    for (const part of table.cells.flatMap(({ parts }) => parts ?? [])) {
      if (!("ref" in part)) continue;
      if (!known[part.type].has(part.ref)) return `table ${table.id} refers to a missing ${part.type}`;
      if (part.type === "visual") continue;
      if (held.has(part.ref) || isMisnested(table, part.ref, known.table)) return `table ${part.ref} is wrongly nested`;
      held.add(part.ref);
    }
  }
  const dangles = relations.some(({ type, to }) => type === "possible-continuation" && !known.table.has(to ?? ""));
  return dangles ? "a possible continuation refers to a missing table" : undefined;
}

function isMisnested(table: Table, inner: string, tables: ReadonlyMap<string, Table>): boolean {
  if (tables.get(inner)?.parent !== table.id) return true;
  let outer: Table | undefined = table;
  for (let depth = 0; outer && depth < 32; depth++) outer = tables.get(outer.parent ?? "");
  return outer !== undefined;
}

function tableFault(table: Table): string | undefined {
  const { rowCount, columnCount, headerRows, fragments, cells } = table;
  if (rowCount * columnCount > cells.length * MAX_SLOTS_PER_CELL || !tilesGrid(table)) {
    return "has cells that do not tile its grid";
  }
  if (headerRows > rowCount) return "has more header rows than rows";
  if (!fragments.length) return "has no fragment";
  if (cells.some(({ value }) => value && value.type !== "date" && value.decimals > MAX_DECIMALS)) {
    return `has a value with more than ${MAX_DECIMALS} decimals`;
  }
  return cells.every(hasOrderedStyles) ? undefined : "has styles that overlap or leave their text";
}

const hasOrderedStyles = ({ text, styles }: RichText): boolean =>
  !styles ||
  styles.every(({ start, end }, i) => start >= (styles[i - 1]?.end ?? 0) && start <= end && end <= text.length);
