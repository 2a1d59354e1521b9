import { DEFAULT_LIMITS, type Limits } from "../../src/model/limits.ts";
import type { PageMarks } from "../../src/model/marks.ts";
import { openPdf } from "../../src/pdf/open.ts";
import { latin1Bytes, pdf } from "../support/pdf.ts";

export const open = (bytes: Uint8Array, limits: Partial<Limits> = {}, password?: string) =>
  openPdf(bytes, { limits: { ...DEFAULT_LIMITS, ...limits }, password });

export const read = async (bytes: Uint8Array, number = 1) => (await open(bytes)).readPage(number);

export const textOf = (page: PageMarks) => page.glyphs.text.join("");

export const messagesOf = (page: PageMarks) => page.failures.map((failure) => failure.message);

export const boxOf = ({ left, top, right, bottom }: any) => [left, top, right, bottom].map((n) => +n.toFixed(2) + 0);

export const originsOf = ({ glyphs }: PageMarks) =>
  [...glyphs.x].map((x, i) => [+x.toFixed(2), +glyphs.y[i].toFixed(2)]);

/** The file with its text changed, and its cross-references left as they were. */
export const edited = (bytes: Uint8Array, edit: (source: string) => string) =>
  latin1Bytes(edit(Buffer.from(bytes).toString("latin1")));

/** A page that shows `codes`, a PDF string, in one font. */
export const shownIn = (font: string, codes: string, objects: Record<number, string> = {}) =>
  pdf(
    { content: `BT /F 10 Tf 100 692 Td ${codes} Tj ET`, fonts: "/F 10 0 R" },
    { objects: { 10: `<< /Type /Font ${font} >>`, ...objects } },
  );
