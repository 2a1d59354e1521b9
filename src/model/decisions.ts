import { z } from "zod";
import { placeSchema } from "./common.ts";
import { visualClassSchema } from "./visual.ts";

/** A decision points at a place, not an id, so that it survives other decisions and later releases. */
const decisionSchema = z.discriminatedUnion("type", [
  placeSchema.extend({ type: z.enum(["join", "split"]) }).describe("The later of two table fragments."),
  placeSchema.extend({ type: z.literal("dismiss-table") }),
  placeSchema.extend({ type: z.literal("accept-table") }).describe("Checked and left as it is. It changes no result."),
  placeSchema.extend({
    type: z.literal("table"),
    columnEdges: z.array(z.number()).optional().describe("The positions of the edges between its columns."),
  }),
  placeSchema.extend({ type: z.literal("reclassify"), class: visualClassSchema }),
  placeSchema.extend({ type: z.literal("confirm-signer"), name: z.string().min(1) }),
  placeSchema.extend({ type: z.literal("reject-signer") }),
]);
export type Decision = z.infer<typeof decisionSchema>;

export const decisionsSchema = z.object({
  version: z.literal(1),
  sha256: z.string().regex(/^[0-9a-fA-F]{64}$/),
  decisions: z.array(decisionSchema),
});
export type Decisions = z.infer<typeof decisionsSchema>;
