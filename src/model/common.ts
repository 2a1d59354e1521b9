import { z } from "zod";

export const boxSchema = z
  .tuple([z.number(), z.number(), z.number(), z.number()])
  .meta({ id: "Box", description: "Left, top, right and bottom, in points from the top left of the displayed page." });
export type Box = z.infer<typeof boxSchema>;

export const placeSchema = z.object({ page: z.int().min(1), box: boxSchema });
export type Place = z.infer<typeof placeSchema>;

export const confidenceSchema = z.number().min(0).max(1);

export const colourSchema = z.string().regex(/^#[0-9a-f]{6}$/);

export const observationsSchema = z
  .record(z.string(), z.number())
  .meta({ id: "Observations", description: "The named measurements behind a decision." });
export type Observations = z.infer<typeof observationsSchema>;

const styleRunSchema = z
  .object({
    start: z.int().min(0),
    end: z.int().min(0),
    bold: z.literal(true).optional(),
    italic: z.literal(true).optional(),
    code: z.literal(true).optional(),
    strike: z.literal(true).optional(),
    script: z.enum(["super", "sub"]).optional(),
    link: z.string().optional(),
    note: z.string().optional().describe("The id of the footnote block that this mark refers to."),
  })
  .meta({ id: "StyleRun", description: "A styled range of the text in UTF-16 units. Runs ascend and never overlap." });
export type StyleRun = z.infer<typeof styleRunSchema>;

export const richTextSchema = z.object({
  text: z.string().describe("Raised and lowered digits are Unicode superscripts and subscripts."),
  styles: z.array(styleRunSchema).optional(),
});
export type RichText = z.infer<typeof richTextSchema>;
