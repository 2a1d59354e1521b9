import { z } from "zod";
import { placeSchema } from "./common.ts";
import type { Piece } from "./marks.ts";

const reasonSchema = z.enum([
  "running-header",
  "running-footer",
  "line-number",
  "repeated-header",
  "watermark",
  "duplicate",
  "decoration",
  "hidden",
  "covered",
  "clipped",
  "outside-page",
]);
export type SuppressionReason = z.infer<typeof reasonSchema>;

export const coverageEntrySchema = placeSchema
  .extend({
    state: z.enum(["represented", "suppressed", "unknown", "failed"]),
    marks: z.int().min(0).describe("How many of the page's marks it accounts for."),
    owner: z.string().optional().describe("The id of the block, table or visual that holds them."),
    reason: reasonSchema.optional(),
    stage: z.string().optional(),
    message: z.string().optional(),
  })
  .meta({ id: "CoverageEntry" });
export type CoverageEntry = z.infer<typeof coverageEntrySchema>;

/** A stage's word on what became of some marks. */
export type Claim =
  | { state: "represented" | "unknown"; owner: string; pieces: readonly Piece[] }
  | { state: "suppressed"; reason: SuppressionReason; pieces: readonly Piece[] };
