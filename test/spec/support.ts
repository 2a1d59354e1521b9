import { strFromU8, unzipSync } from "fflate";
import { type Document, FORMATS, type FormatName } from "../../src/index.ts";

/** All the text of a format's files, with a workbook unpacked. */
export async function writtenAs(format: FormatName, document: Document) {
  const files = await FORMATS[format].write(document, { stem: "out" });
  return files
    .flatMap(({ data }) =>
      typeof data === "string" ? data : Object.values(unzipSync(data)).map((part) => strFromU8(part)),
    )
    .join("\n");
}

export const FORMAT_NAMES = Object.keys(FORMATS) as FormatName[];
