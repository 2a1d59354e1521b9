/** Builds documents for the writers' tests, with no PDF behind them. */
import type { Block, Cell, Document, Table, Visual } from "../../src/index.ts";
import { addValues } from "../../src/tables/values/values.ts";

const place = { page: 1, box: [72, 72, 540, 90] as [number, number, number, number] };

/** `null` is a slot that a spanning cell covers. */
export type CellSpec = string | null | Partial<Cell>;

export function tableOf(rows: CellSpec[][], rest: Partial<Table> = {}): Table {
  const { id = "p1-t1", headerRows = 1 } = rest;
  const cells = rows.flatMap((specs, row) =>
    specs.flatMap((spec, column): Cell[] => {
      if (spec === null) return [];
      const role = row < headerRows ? "column-header" : "data";
      const places = [{ page: 1, box: [column * 100, row * 10, column * 100 + 100, row * 10 + 10] as Visual["box"] }];
      const own = typeof spec === "string" ? { text: spec } : spec;
      return [
        {
          text: "",
          row,
          column,
          rowSpan: 1,
          columnSpan: 1,
          role,
          places,
          right: "rule",
          below: "rule",
          borders: "trbl",
          ...own,
        },
      ];
    }),
  );
  const table: Table = {
    id,
    kind: "lattice",
    purpose: "data",
    rowCount: rows.length,
    columnCount: rows[0].length,
    headerRows,
    confidence: 1,
    observations: {},
    fragments: [{ ...place, id, firstRow: 0, rowCount: rows.length }],
    cells,
    ...rest,
  };
  addValues(table);
  return table;
}

export function visualOf(rest: Partial<Visual> = {}): Visual {
  return { ...place, id: "p1-v1", class: "figure", confidence: 0.9, observations: {}, ...rest };
}

/** A string is a paragraph, and a block needs no id or place. */
export function documentOf(
  items: (string | Table | Visual | Record<string, unknown>)[],
  rest: Partial<Document> = {},
): Document {
  const tables = items.filter((item) => typeof item === "object" && "cells" in item) as Table[];
  const visuals = items.filter((item) => typeof item === "object" && "class" in item) as Visual[];
  const blocks = items.flatMap((item: any, i) => {
    const base = { ...place, id: `p1-b${i + 1}` };
    if (typeof item === "string") return { ...base, type: "paragraph", text: item };
    if (item.parent) return [];
    if (item.cells || item.class) return { ...base, type: item.cells ? "table" : "visual", ref: item.id };
    return { ...base, type: "paragraph", ...item };
  }) as Block[];
  const pages = [{ number: 1, width: 612, height: 792, marks: 0 }];
  return { version: 1, source: { pageCount: 1 }, pages, blocks, tables, visuals, relations: [], coverage: [], ...rest };
}
