import { z } from "zod";
import { colourSchema, confidenceSchema, observationsSchema, placeSchema } from "./common.ts";

export const visualClassSchema = z.enum(["signature", "stamp", "handwriting", "figure", "unknown"]);
export type VisualClass = z.infer<typeof visualClassSchema>;

const signerSchema = z.object({
  name: z.string(),
  status: z.enum(["suggested", "confirmed", "rejected"]),
  basis: z.enum(["nearby-name", "signature-field", "decision"]),
});
export type Signer = z.infer<typeof signerSchema>;

export const visualSchema = placeSchema
  .extend({
    id: z.string(),
    class: visualClassSchema,
    confidence: confidenceSchema,
    observations: observationsSchema,
    ink: z.object({ colour: colourSchema, strokeWidth: z.number(), density: z.number() }).optional(),
    text: z.string().optional().describe("A figure's labels, or the words read in a stamp or in handwriting."),
    alt: z.string().optional().describe("The description that the PDF's tags give it."),
    caption: z.string().optional().describe("The id of its caption block."),
    signer: signerSchema.optional(),
    asset: z.string().optional().describe("Its crop: a PNG data URI, or a path relative to the output file."),
  })
  .meta({ id: "Visual" });
export type Visual = z.infer<typeof visualSchema>;
