import { z } from "zod";
import { colourSchema, confidenceSchema, observationsSchema, placeSchema, richTextSchema } from "./common.ts";

const edgeEvidenceSchema = z.enum(["rule", "fill", "space", "decision", "page-break"]).meta({ id: "EdgeEvidence" });
export type EdgeEvidence = z.infer<typeof edgeEvidenceSchema>;

const decimals = z.int().min(0).describe("Digits printed after the decimal mark.");

const valueSchema = z
  .discriminatedUnion("type", [
    z.object({ type: z.literal("number"), number: z.number(), decimals }),
    z.object({ type: z.literal("percentage"), number: z.number().describe("12.5 for 12.5%."), decimals }),
    z.object({ type: z.literal("currency"), number: z.number(), decimals, currency: z.string() }),
    z.object({ type: z.literal("date"), date: z.iso.date() }),
  ])
  .meta({ id: "Value" });
export type Value = z.infer<typeof valueSchema>;

const cellPartSchema = z
  .discriminatedUnion("type", [
    richTextSchema.extend({ type: z.literal("paragraph") }),
    richTextSchema.extend({ type: z.literal("list-item"), marker: z.string() }),
    z.object({ type: z.literal("table"), ref: z.string() }),
    z.object({ type: z.literal("visual"), ref: z.string() }),
  ])
  .meta({ id: "CellPart" });
export type CellPart = z.infer<typeof cellPartSchema>;

const cellSchema = richTextSchema
  .extend({
    row: z.int().min(0),
    column: z.int().min(0),
    rowSpan: z.int().min(1),
    columnSpan: z.int().min(1),
    role: z.enum(["column-header", "row-header", "section", "data", "total"]),
    parts: z.array(cellPartSchema).optional().describe("The content in order, where it is more than one paragraph."),
    value: valueSchema.optional(),
    shading: colourSchema.optional(),
    indent: z.int().min(1).optional(),
    places: z.array(placeSchema).describe("One place, or more for a row cut by a page break."),
    right: edgeEvidenceSchema.describe("What separates it from the cells on its right."),
    below: edgeEvidenceSchema.describe("What separates it from the cells below."),
    borders: z.string().describe('The sides that are really drawn: some of "trbl".'),
    doubtful: z.literal(true).optional(),
  })
  .meta({ id: "Cell" });
export type Cell = z.infer<typeof cellSchema>;

const fragmentSchema = placeSchema
  .extend({
    id: z.string().describe("The id that this fragment has as a table of its own."),
    firstRow: z.int().min(0),
    rowCount: z.int().min(0).describe("The rows that start in this fragment."),
    repeatedHeader: placeSchema.optional().describe("Where this fragment prints the header again."),
    joinedBy: observationsSchema.optional().describe("Why it continues the fragment before it."),
    keptApartBy: observationsSchema.optional().describe("Why it does not continue the table before it."),
  })
  .meta({ id: "Fragment" });
export type Fragment = z.infer<typeof fragmentSchema>;

export const tableSchema = z
  .object({
    id: z.string(),
    kind: z.enum(["lattice", "stream"]),
    purpose: z.enum(["data", "key-value"]),
    rowCount: z.int().min(1),
    columnCount: z.int().min(1),
    headerRows: z.int().min(0),
    confidence: confidenceSchema.describe("The estimated chance that every cell is in its right place."),
    observations: observationsSchema,
    doubtfulEdges: z.array(z.int().min(1)).optional().describe("Columns whose left edge is in doubt."),
    caption: z.string().optional().describe("The id of its caption block."),
    notes: z.array(z.string()).optional().describe("The ids of its note blocks."),
    parent: z.string().optional().describe("The id of the table that holds this one in a cell."),
    fragments: z.array(fragmentSchema),
    cells: z.array(cellSchema).describe("By row, then column. They tile the grid."),
  })
  .meta({ id: "Table" });
export type Table = z.infer<typeof tableSchema>;
