import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { convert } from "../../src/convert.ts";
import { latin1Bytes, pdf, stream, text } from "../support/pdf.ts";
import { form, HELLO, LAYERS, withContent } from "./samples.ts";
import { edited, messagesOf, open, read, shownIn, textOf } from "./support.ts";

const CLEAN = pdf([text(72, 72, "Hello"), text(72, 72, "World")]);
const without = (number: number) => (source: string) =>
  source.replace(new RegExp(`\n${number} 0 obj.*?endobj`, "s"), "");
const noTrailer = (source: string) => source.slice(0, source.lastIndexOf("endobj") + 7);

async function pagesOf(bytes: Uint8Array) {
  const source = await open(bytes);
  const pages = await Promise.all(Array.from({ length: source.pageCount }, (_, index) => source.readPage(index + 1)));
  return pages.map((page) => [textOf(page), ...messagesOf(page)].join("; "));
}

describe("damage that loses nothing", () => {
  test.each<[string, (source: string) => string]>([
    ["bytes before the header", (source) => `HTTP/1.1 200 OK\r\n${"x".repeat(2000)}\r\n${source}`],
    ["bytes after the end", (source) => source + "\0<html>".repeat(2000)],
    ["shifted offsets", (source) => source.replace("\n", "\n% moved\n")],
    ["changed line ends", (source) => source.replaceAll("\n", "\r\n")],
    ["one wrong offset", (source) => source.replace(/1003 1\n\d+/, "1003 1\n0000000009")],
    ["an object left out of the table", (source) => source.replace(/1003 1\n.*\n/, "")],
    ["a wrong startxref", (source) => source.replace(/startxref\n\d+/, "startxref\n99999999")],
    ["no cross-reference table", (source) => source.replace(/xref.*trailer/s, "trailer")],
    ["no trailer", noTrailer],
    ["no trailer and no catalog", (source) => without(1)(noTrailer(source))],
    ["no endobj", (source) => source.replaceAll("endobj", "      ")],
    ["short stream lengths", (source) => source.replace(/Length \d\d/g, "Length 11")],
    ["long stream lengths", (source) => source.replace(/Length \d\d/g, "Length 99")],
    ["a length that is the stream itself", (source) => source.replace(/Length \d+/, "Length 1001 0 R")],
    ["unknown operators and missing operands", (source) => source.replaceAll("q BT", "1 2 zz } l re cm0 q BT")],
  ])("%s", async (_, edit) => {
    expect(await pagesOf(edited(CLEAN, edit))).toEqual(["Hello", "World"]);
  });

  test.each(["object-streams", "no-password"])("a wrong startxref in %s", async (name) => {
    const bytes = edited(readFileSync(`test/fixtures/reader/${name}.pdf`), (source) =>
      source.replace(/startxref\n\d+/, "startxref\n5"),
    );
    expect(await pagesOf(bytes)).toEqual(["Hello", "World"]);
  });

  test("an update without its cross-references is still the latest version", async () => {
    const bytes = edited(CLEAN, (source) => `${source}1001 0 obj\n${stream(text(72, 72, "New"))}\nendobj\n`);
    expect(await pagesOf(bytes)).toEqual(["New", "World"]);
  });

  test("a rebuild in the middle of a page leaves hidden layers hidden", async () => {
    const { runs } = await read(edited(LAYERS, (source) => source.replace(/\n12 1\n\d+/, "\n12 1\n0000000009")));
    expect(runs.at(-1)!.hiddenLayer).toBe(true);
  });

  test("a broken font program, and a font that was never defined", async () => {
    const font = "/Subtype /Type1 /Encoding /WinAnsiEncoding /ToUnicode 11 0 R /FontDescriptor << /FontFile3 11 0 R >>";
    expect(await pagesOf(shownIn(font, "(Hello)", { 11: stream("\x01junk", "/Filter /FlateDecode") }))).toEqual([
      "Hello",
    ]);
    expect(await pagesOf(pdf(HELLO.replace("regular", "other")))).toEqual(["Hello"]);
  });

  test("compressed data that understates its window", async () => {
    const data = deflateSync(
      `% ${"gap ".repeat(2000)}${Array.from({ length: 300 }, (_, index) => index).join()}\n`.repeat(50) + HELLO,
    );
    data.set([0x08, 0x1d]);
    expect(await pagesOf(withContent(data, "/Filter /FlateDecode"))).toEqual(["Hello"]);
  });

  test("compressed data without its checksum", async () => {
    expect(await pagesOf(withContent(deflateSync(HELLO).subarray(0, -4), "/Filter /FlateDecode"))).toEqual(["Hello"]);
  });
});

describe("damage that loses something", () => {
  const stored = Buffer.from(deflateSync(`${HELLO} ${HELLO}`, { level: 0 }));
  const flate = (bytes: Uint8Array) => withContent(bytes, "/Filter /FlateDecode");
  const DAMAGED = "the page's content is damaged or cut short";
  const LOST_FONT = "a font is missing from the file, in whole or in part";

  test.each([
    [
      "a file cut inside a page",
      edited(CLEAN, (source) => source.slice(0, source.lastIndexOf(" ET"))),
      ["Hello", `World; ${DAMAGED}`],
    ],
    [
      "a file cut before a page",
      edited(CLEAN, (source) => source.slice(0, source.indexOf("1002 0 obj"))),
      ["Hello", "; the page is missing from the file"],
    ],
    ["lost content", edited(CLEAN, without(1001)), ["; the page's content is missing from the file", "World"]],
    ["a lost page tree", edited(CLEAN, without(2)), ["Hello", expect.stringMatching(/^World; .*pages may be missing/)]],
    ["a lost font", edited(pdf(`${HELLO} BT <0102> Tj ET`), without(3)), [`Hello; ${LOST_FONT}`]],
    ["compressed data cut short", flate(stored.subarray(0, 55)), [`Hello; ${DAMAGED}`]],
    [
      "a changed byte in compressed data",
      flate(edited(stored, (source) => source.replace("Hello", "Hullo"))),
      [`HulloHello; ${DAMAGED}`],
    ],
    [
      "compressed data that turns to junk",
      flate(Buffer.concat([deflateSync(`${HELLO} `, { finishFlush: 2 }), Buffer.alloc(50, 255)])),
      [`Hello; ${DAMAGED}`],
    ],
    ["an unknown filter", withContent(HELLO, "/Filter /Other"), [`; ${DAMAGED}`]],
    [
      "a bad operator that swallows text",
      pdf(`BT (Lost) Tx ET ${HELLO}`),
      [expect.stringMatching(/^Hello; some text is lost/)],
    ],
    ["a string that never ends", pdf(`${HELLO} ( ${HELLO}`), [expect.stringMatching(/^Hello; some text is lost/)]],
  ])("%s", async (_, bytes, expected) => {
    expect(await pagesOf(bytes)).toEqual(expected);
  });

  test("a lost image is marked where it stood", async () => {
    const whole = pdf(
      { content: "100 0 0 50 72 700 cm /X Do", resources: "/XObject << /X 10 0 R >>" },
      { objects: { 10: stream("", "/Subtype /Image") } },
    );
    expect((await read(edited(whole, without(10)))).failures).toMatchObject([
      { left: 72, top: 42, right: 172, bottom: 92 },
    ]);
  });

  test("the rest is converted, and the loss is in the ledger", async () => {
    const document = await convert(edited(CLEAN, without(1001)), { ocr: "off" });
    expect(document.coverage.filter((entry) => entry.state === "failed")).toMatchObject([{ page: 1 }]);
    expect(JSON.stringify(document.blocks)).toContain("World");
  });

  test.each([
    ["not-pdf", "<html></html>"],
    ["damaged", "%PDF-1.4\nnothing else"],
  ])("%s", async (code, source) => {
    await expect(open(latin1Bytes(source))).rejects.toMatchObject({ name: "GridwrightError", code });
  });
});

describe("cycles end", () => {
  test.each([
    ["pages", pdf(HELLO, { objects: { 2: "<< /Type /Pages /Parent 2 0 R /Kids [2 0 R 1000 0 R 2 0 R] >>" } })],
    [
      "forms",
      pdf({ content: "/X Do", resources: "/XObject << /X 10 0 R >>" }, { objects: { 10: form(`${HELLO} /X Do`) } }),
    ],
    ["references", pdf({ content: HELLO, entries: "/Rotate 10 0 R" }, { objects: { 10: "11 0 R", 11: "10 0 R" } })],
    [
      "colour spaces",
      pdf(
        { content: `/C cs ${HELLO}`, resources: "/ColorSpace << /C 10 0 R >>" },
        { objects: { 10: "[/Indexed 10 0 R 0 <00>]" } },
      ),
    ],
    [
      "cross-references",
      edited(pdf(HELLO), (source) => source.replace("/Root", `/Prev ${source.indexOf("xref")} /Root`)),
    ],
    [
      "fields",
      pdf(
        { content: HELLO, entries: "/Annots [10 0 R]" },
        { objects: { 10: "<< /Subtype /Widget /FT /Tx /Rect [0 0 9 9] /Parent 10 0 R >>" } },
      ),
    ],
  ])("in %s", async (_, bytes) => {
    expect(await pagesOf(bytes)).toEqual(["Hello"]);
  });

  test("in outlines and name trees", async () => {
    const objects = { 10: "<< /Title (A) /Dest (a) /First 10 0 R /Next 10 0 R >>", 11: "<< /Kids [11 0 R] >>" };
    const source = await open(
      pdf("", { catalog: "/Outlines << /First 10 0 R >> /Names << /Dests 11 0 R >>", objects }),
    );
    expect(source.outline()).toEqual([{ title: "A", level: 1, page: undefined }]);
  });

  test("in tags and roles", async () => {
    const catalog = "/StructTreeRoot << /ParentTree << /Nums [0 [10 0 R]] >> /RoleMap << /P /P >> >>";
    const objects = { 10: "<< /S /P /P 11 0 R >>", 11: "<< /S /Div /P 10 0 R >>" };
    const [{ tag }] = (
      await read(pdf({ content: `/P << /MCID 0 >> BDC ${HELLO}`, entries: "/StructParents 0" }, { catalog, objects }))
    ).runs;
    expect([tag!.role, tag!.parent!.role, tag!.parent!.parent]).toEqual(["P", "Div", undefined]);
  });
});
