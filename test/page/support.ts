import type { ConvertOptions } from "../../src/model/options.ts";
import { composePage } from "../../src/page/compose.ts";
import { richText } from "../../src/page/rich-text.ts";
import { openPdf } from "../../src/pdf/open.ts";
import { settingsFor } from "../../src/pipeline/settings.ts";
import { type FileSpec, type PageSpec, pdf, stream } from "../support/pdf.ts";

/** What a reader sees on a page with this content. */
export async function seen(content: string | PageSpec, file: FileSpec = {}, options: ConvertOptions = {}) {
  const bytes = pdf(content, file);
  const settings = await settingsFor(bytes, options);
  const marks = await (await openPdf(bytes, settings)).readPage(1);
  const { page, claims } = composePage(marks, settings);
  return {
    marks,
    page,
    claims,
    words: page.phrases.flatMap((phrase) => phrase.words),
    texts: page.phrases.map((phrase) => richText([phrase.words]).text),
    reasons: [...new Set(claims.map((claim) => (claim.state === "suppressed" ? claim.reason : claim.state)))],
  };
}

export const textsOf = async (content: string) => (await seen(content)).texts;

/** Text operators at (x, y) from the top left, in 10-point Helvetica. */
export const raw = (x: number, y: number, operators: string) =>
  `q BT /regular 10 Tf ${x} ${792 - y} Td ${operators} ET Q\n`;

/** A page whose lines show these glyphs from the left, each half an em wide and standing for any Unicode text. */
export function unicodePage(...lines: string[][]): [PageSpec, FileSpec] {
  const glyphs = [...new Set(lines.flat())];
  const codeOf = (glyph: string) => (65 + glyphs.indexOf(glyph)).toString(16);
  const utf16 = (glyph: string) => Buffer.from(glyph, "utf16le").swap16().toString("hex");
  const map = `${glyphs.length} beginbfchar ${glyphs.map((glyph) => `<${codeOf(glyph)}> <${utf16(glyph)}>`).join(" ")} endbfchar`;
  const widths = `/FirstChar 65 /LastChar ${64 + glyphs.length} /Widths [${"500 ".repeat(glyphs.length)}]`;
  const content = lines.map((line, i) => raw(72, 100 + 12 * i, `/U 10 Tf <${line.map(codeOf).join("")}> Tj`)).join("");
  const objects = {
    10: `<< /Type /Font /Subtype /TrueType /BaseFont /Sample ${widths} /ToUnicode 11 0 R >>`,
    11: stream(`1 begincodespacerange <00> <ff> endcodespacerange ${map}`),
  };
  return [{ content, fonts: "/U 10 0 R" }, { objects }];
}

/** A page with annotations, each given as its entries and its box from the top left. */
export function annotated(content: string, ...annotations: [entries: string, box: number[]][]): PageSpec {
  const dictionaries = annotations.map(
    ([entries, [left, top, right, bottom]]) =>
      `<< /Type /Annot /Rect [${left} ${792 - bottom} ${right} ${792 - top}] ${entries} >>`,
  );
  return { content, entries: `/Annots [${dictionaries.join(" ")}]` };
}
