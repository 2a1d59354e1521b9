import { expect, test } from "vitest";
import { partsOn } from "../../app/worker/table-parts.ts";
import { rowsOf, tilesGrid } from "../../src/model/grid.ts";
import { tableOf } from "../support/documents.ts";

test("a part has the header, its own rows, and the rest of a cell that reaches into it", () => {
  const body = Array.from({ length: 1200 }, (_, i) => [`a${i}`, `b${i}`]);
  const table = tableOf([["A", "B"], ...body], { headerRows: 1 });
  const spanning = table.cells.findIndex(({ text }) => text === "b599");
  table.cells[spanning].rowSpan = 2;
  table.cells = table.cells.filter(({ text }) => text !== "b600");
  const [first] = table.fragments;
  table.fragments = [
    { ...first, rowCount: 601 },
    { ...first, id: "p2-t1", page: 2, firstRow: 601, rowCount: 600 },
  ];
  const parts = [1, 2].flatMap((page) => partsOn(page, table));
  expect(parts.map((part) => tilesGrid(part.table))).toEqual([true, true]);
  const texts = rowsOf(parts[1].table).map((row) => row.map(({ text }) => text));
  expect(texts.slice(0, 3)).toEqual([
    ["A", "B"],
    ["a600", "b599"],
    ["a601", "b601"],
  ]);
  expect(parts[1].cellIds[3]).toBe(`${table.id}-c${spanning + 1}`);
  expect(parts.flatMap(({ record }) => record.cells)).toEqual(table.cells);
});
