/** Converts a small file that goes far past each default limit, and prints how it was refused, as JSON Lines. */
import { deflateSync } from "node:zlib";
import { convert } from "../../src/convert.ts";
import { messageOf } from "../../src/model/errors.ts";
import { DEFAULT_LIMITS, type Limits } from "../../src/model/limits.ts";
import { form, withContent } from "../../test/pdf/samples.ts";
import { edited } from "../../test/pdf/support.ts";
import { pdf, stream } from "../../test/support/pdf.ts";

const range = (length: number): number[] => Array.from({ length }, (_, index) => index);
const packed = (unit: string, bytes: number): Uint8Array => deflateSync(Buffer.alloc(bytes, unit), { level: 1 });
const repeated = (unit: string, times: number): Uint8Array =>
  withContent(packed(unit, unit.length * times), "/Filter /FlateDecode");

/** Each form paints the next `calls` times. */
function formChain(depth: number, calls: number): Uint8Array {
  const link = (index: number): string => `/XObject << /X ${10 + index} 0 R >>`;
  const forms = range(depth).map((index) => [
    10 + index,
    form("/X Do ".repeat(calls), `/Resources << ${link(index + 1)} >>`),
  ]);
  return pdf(
    { content: "/X Do", resources: link(0) },
    { objects: { ...Object.fromEntries(forms), [10 + depth]: form("") } },
  );
}

function hugeTable(side: number): Uint8Array {
  const rules = range(side + 1).map(
    (index) => `${20 * index} 0 m ${20 * index} ${20 * side} l 0 ${20 * index} m ${20 * side} ${20 * index} l S`,
  );
  const row = `[${"(1) -1400 ".repeat(side)}] TJ 0 20 Td `;
  return pdf({
    content: `${rules.join(" ")} BT /mono 10 Tf 6 6 Td ${row.repeat(side)} ET`,
    entries: `/MediaBox [0 0 ${20 * side} ${20 * side}]`,
  });
}

function packedObjects(): Uint8Array {
  const data = deflateSync(Buffer.concat([Buffer.from("11 0 ["), Buffer.alloc(4e7, "<<>>")]), { level: 1 });
  const file = pdf(
    { content: "", entries: "/Annots 11 0 R" },
    { objects: { 10: stream(data, "/Type /ObjStm /N 1 /First 5 /Filter /FlateDecode") } },
  );
  return edited(file, (source) => source.replace("startxref", ""));
}

const BOMBS: [limit: keyof Limits, name: string, make: () => Uint8Array][] = [
  ["fileBytes", "a huge file", () => new Uint8Array(DEFAULT_LIMITS.fileBytes + 1)],
  [
    "pages",
    "one page listed endlessly",
    () => pdf("", { objects: { 2: `<< /Kids [${"1000 0 R ".repeat(60_000)}] >>` } }),
  ],
  [
    "decompressedBytes",
    "Flate",
    () => withContent(deflateSync(packed(" ", 1.5e8)), "/Filter [/FlateDecode /FlateDecode]"),
  ],
  [
    "decompressedBytes",
    "run lengths",
    () => withContent(deflateSync(Buffer.alloc(4e6, 0x81)), "/Filter [/FlateDecode /RunLengthDecode]"),
  ],
  ["decompressedBytes", "forms that multiply", () => formChain(30, 10)],
  ["decompressedBytes", "one endless path", () => repeated("0 0 9 9 re ", 2e6)],
  ["decompressedBytes", "saved states", () => repeated("q ", 2e6)],
  ["decompressedBytes", "marked content", () => repeated("/A BMC ", 2e6)],
  ["decompressedBytes", "packed objects", packedObjects],
  ["decompressedBytes", "objects that never end", () => edited(pdf(""), () => `%PDF-1.4\n${"1 0 obj (".repeat(1e5)}`)],
  ["nesting", "arrays", () => pdf({ content: "", entries: `/A ${"[".repeat(1e6)}` })],
  ["nesting", "forms", () => formChain(500, 1)],
  ["marksPerPage", "glyphs", () => repeated("(abcdefghij) Tj ", 1e5)],
  ["marksPerPage", "paths", () => repeated("0 0 9 9 re f ", 6e5)],
  ["tableCells", "a grid", () => hugeTable(520)],
];

for (const [limit, name, make] of BOMBS) {
  const bytes = make();
  const start = process.cpuUsage();
  const refusal = await convert(bytes, { ocr: "off" }).then(() => "none", messageOf);
  const { user, system } = process.cpuUsage(start);
  const peakMegabytes = process.resourceUsage().maxRSS >> 10;
  console.log(JSON.stringify({ limit, name, refusal, cpuSeconds: (user + system) / 1e6, peakMegabytes }));
}
