import { readFileSync } from "node:fs";
import { deflateRawSync, deflateSync } from "node:zlib";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { DEFAULT_LIMITS } from "../../src/model/limits.ts";
import { decodeLzw } from "../../src/pdf/syntax/filters.ts";
import { Lexer } from "../../src/pdf/syntax/lexer.ts";
import * as browser from "../../src/platform/browser/inflate.ts";
import * as node from "../../src/platform/node/inflate.ts";
import { latin1Bytes, pdf, stream, text } from "../support/pdf.ts";
import { FILTERED, lzw, STRUCTURE } from "./samples.ts";
import { edited, open, read, textOf } from "./support.ts";

const fixture = (name: string) => readFileSync(`test/fixtures/reader/${name}.pdf`);

describe("tokens", () => {
  test.each([
    ["12", 12],
    ["-.5", -0.5],
    ["+3.", 3],
    ["--4", -4],
    ["1.5-2", 1.5],
    ["9".repeat(400), 0],
  ])("number %#", (source, value) => {
    expect(new Lexer(latin1Bytes(source), 0).readNumber()).toBe(value);
  });

  test("strings with escapes, nested brackets and an odd hex digit", async () => {
    const page = await read(pdf("BT /re#67ular 9 Tf (a(b)\\)\\101\\\r\nc\\\\) Tj % (no) Tj\n<44 4 5 5> Tj ET"));
    expect(textOf(page)).toBe("a(b))Ac\\DEP");
  });
});

describe("filters", () => {
  test.each(Object.entries(FILTERED))("%s", async (_, bytes) => {
    const page = await read(bytes);
    expect([textOf(page), page.failures]).toEqual(["Hello", []]);
  });

  test("LZW decodes the example in the standard", () => {
    const { bytes } = decodeLzw(Buffer.from("800B6050220C0C8501", "hex"), 1, DEFAULT_LIMITS);
    expect([...bytes]).toEqual([45, 45, 45, 45, 45, 65, 45, 45, 45, 66]);
  });

  test("LZW undoes its encoder, as the codes grow wider", () => {
    const sources = fc.string({ maxLength: 3000, size: "max" });
    const roundTrip = (source: string) =>
      Buffer.from(decodeLzw(lzw(source), 1, DEFAULT_LIMITS).bytes).toString() === source;
    fc.assert(fc.property(sources, roundTrip), { seed: 1, numRuns: 20 });
  });

  test.each([
    ["Node", node],
    ["browsers", browser],
  ])("inflating in %s", (_, { inflate, inflateChecked }) => {
    const plain = latin1Bytes(Array.from({ length: 30_000 }, (_, index) => index * index).join());
    const packed = deflateRawSync(plain);
    const half = packed.subarray(0, packed.length >> 1);
    expect(Buffer.compare(inflate(packed, plain.length, false)!, plain)).toBe(0);
    expect(inflate(packed, plain.length - 1, false)).toBeUndefined();
    expect(() => inflate(half, Infinity, false)).toThrow();
    expect(inflate(half, Infinity, true)!.length).toBeGreaterThan(plain.length / 3);
    const checked = Buffer.concat([deflateSync(plain), Buffer.from("\r\n")]);
    expect(inflateChecked(checked, Infinity)!.length).toBe(plain.length);
    checked[checked.length - 3] ^= 1;
    expect(() => inflateChecked(checked, Infinity)).toThrow();
  });
});

describe("file structure", () => {
  test.each(["object-streams", "linearised", "no-password"])("%s", async (name) => {
    expect(textOf(await read(fixture(name), 2))).toBe("World");
  });

  test("an incremental update replaces an object, and what it frees is gone", async () => {
    const updated = edited(pdf([text(72, 72, "Old"), text(72, 72, "Deleted")]), (source) => {
      const object = `1001 0 obj\n${stream(text(72, 72, "New"))}\nendobj\n`;
      const table = `xref\n1001 1\n${source.length} 00000 n \n1003 1\n0 00001 f \n`;
      return `${source}${object}${table}trailer << /Root 1 0 R /Prev ${source.indexOf("xref")} >>\nstartxref\n${source.length + object.length}\n%%EOF`;
    });
    expect([textOf(await read(updated)), textOf(await read(updated, 2))]).toEqual(["New", ""]);
  });

  test("title and outline, with a named destination", async () => {
    const source = await open(STRUCTURE);
    expect(source.title).toBe("Bä");
    expect(source.outline()).toEqual([
      { title: "Start", level: 1, page: 1 },
      { title: "End — last", level: 2, page: 2 },
    ]);
  });

  test.each([
    ["portfolio", "/Collection << >>"],
    ["XFA form", "/NeedsRendering true /AcroForm << /XFA [] >>"],
  ])("the placeholder page of a %s is not taken for its content", async (kind, catalog) => {
    const page = await read(pdf(text(72, 72, "Please wait"), { catalog }));
    expect(page.failures).toMatchObject([{ message: expect.stringContaining(kind) }]);
  });
});

describe.each(["rc4-40", "rc4-128", "aes-128", "aes-256-r5", "aes-256"])("encryption: %s", (name) => {
  test.each(["clé", "cle\u0301", "owner"])("opens with password %#", async (password) => {
    const source = await open(fixture(name), {}, password);
    expect([source.title, textOf(await source.readPage(1))]).toEqual(["Stores", "Hello"]);
  });

  test("tells a missing password from a wrong one", async () => {
    await expect(open(fixture(name))).rejects.toMatchObject({ code: "password-required" });
    await expect(open(fixture(name), {}, "other")).rejects.toMatchObject({ code: "wrong-password" });
  });
});

test("a file that needs no password opens when a batch gives it one", async () => {
  expect((await open(fixture("no-password"), {}, "other")).title).toBe("Stores");
});

test("a certificate is named as the cause", async () => {
  const bytes = pdf("", { trailer: "/Encrypt << /Filter /Adobe.PubSec >>" });
  await expect(open(bytes)).rejects.toMatchObject({
    code: "unsupported",
    message: expect.stringContaining("certificate"),
  });
});
