import { z } from "zod";
import { blockSchema } from "./block.ts";
import { observationsSchema } from "./common.ts";
import { coverageEntrySchema } from "./coverage.ts";
import { NOT_AUTHENTICATED } from "./signatures.ts";
import { tableSchema } from "./table.ts";
import { visualSchema } from "./visual.ts";

const pageSchema = z.object({
  number: z.int().min(1),
  width: z.number(),
  height: z.number(),
  marks: z.int().min(0).describe("How many marks it paints; its coverage entries add up to this."),
  ocr: z.literal(true).optional().describe("Some of its text was recognised from pixels."),
});
export type PageInfo = z.infer<typeof pageSchema>;

const relationSchema = z
  .object({
    type: z.enum(["possible-continuation", "caption-of", "overprints", "inside-cell", "fills-field", "signed-by"]),
    from: z.string().describe("An id. For a possible continuation, the later table."),
    to: z.string().optional().describe("The id of a block, table or visual."),
    cell: z.object({ row: z.int().min(0), column: z.int().min(0) }).optional(),
    name: z.string().optional().describe("The field or the signer."),
    observations: observationsSchema.optional(),
  })
  .meta({ id: "Relation" });
export type Relation = z.infer<typeof relationSchema>;

export const documentSchema = z.object({
  version: z.literal(1),
  source: z.object({ name: z.string().optional(), title: z.string().optional(), pageCount: z.int().min(0) }),
  pages: z.array(pageSchema),
  blocks: z.array(blockSchema).describe("In reading order. Tables and visuals are referred to by id."),
  tables: z.array(tableSchema),
  visuals: z.array(visualSchema),
  signatures: z.literal(NOT_AUTHENTICATED).optional().describe("Present if it holds a signature: none is checked."),
  relations: z.array(relationSchema),
  coverage: z.array(coverageEntrySchema),
});
export type Document = z.infer<typeof documentSchema>;
