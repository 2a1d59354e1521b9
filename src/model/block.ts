import { z } from "zod";
import { placeSchema, richTextSchema } from "./common.ts";

const placed = placeSchema.extend({ id: z.string() });

const textual = placed.extend({
  ...richTextSchema.shape,
  continued: z.array(placeSchema).optional().describe("Where it goes on in later columns or pages."),
});

export const blockSchema = z
  .discriminatedUnion("type", [
    textual.extend({ type: z.literal("heading"), level: z.int().min(1).max(6) }),
    textual.extend({ type: z.enum(["paragraph", "quote", "caption"]) }),
    textual.extend({ type: z.enum(["code", "formula"]) }).describe("Its text keeps its line breaks."),
    textual.extend({
      type: z.literal("list-item"),
      level: z.int().min(1),
      marker: z.string().describe('As printed, such as "•" or "(a)". It is not part of the text.'),
    }),
    textual.extend({ type: z.literal("contents-entry"), level: z.int().min(1), target: z.string().optional() }),
    textual.extend({ type: z.literal("footnote"), marker: z.string() }),
    textual.extend({ type: z.literal("comment"), author: z.string().optional() }),
    textual.extend({ type: z.literal("furniture"), reason: z.string() }).describe("Present only when it is kept."),
    placed.extend({ type: z.enum(["table", "visual"]), ref: z.string() }),
    placed.extend({ type: z.literal("failed"), stage: z.string(), message: z.string() }),
  ])
  .meta({ id: "Block" });
export type Block = z.infer<typeof blockSchema>;
