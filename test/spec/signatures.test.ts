/** Gridwright does not authenticate signatures, and says so without adding to the document's text. */
import { readFileSync } from "node:fs";
import { DomUtils, parseDocument } from "htmlparser2";
import { expect, test } from "vitest";
import { convert, toChunks, toGfm, toHtml, toMarkdown } from "../../src/index.ts";
import { inspect } from "../../src/inspect/inspect.ts";
import { documentOf, tableOf, visualOf } from "../support/documents.ts";
import { parseGfm, parsePdfmd, textOf } from "../support/markdown.ts";
import { FORMAT_NAMES, writtenAs } from "./support.ts";

const lease = readFileSync(new URL("../../examples/lease.pdf", import.meta.url));
const [signed, unsigned] = [await convert(lease), await convert(lease, { pages: "1" })];

test.each(["md", "gfm", "html", "json", "chunks"] as const)(
  "%s says so, where there is a signature",
  async (format) => {
    expect(await writtenAs(format, signed)).toContain("not authenticated");
    expect(await writtenAs(format, unsigned)).not.toContain("authenticated");
  },
);

test("no reader of the text sees it", () => {
  const texts = [
    textOf(parsePdfmd(toMarkdown(signed))),
    textOf(parseGfm(toGfm(signed))),
    DomUtils.textContent(parseDocument(toHtml(signed, { fragment: true }))),
    toChunks(signed)
      .map(({ text }) => text)
      .join(),
  ];
  for (const text of texts) {
    expect(text).toContain("Authorised signatory");
    expect(text).not.toContain("authenticated");
  }
});

test.each(FORMAT_NAMES)("in %s a confirmed signer never passes for a verified one", async (format) => {
  const signature = visualOf({
    class: "signature",
    signer: { name: "Lessor", status: "confirmed", basis: "decision" },
  });
  const table = tableOf([["Signed"], [{ parts: [{ type: "visual", ref: signature.id }] }]]);
  const document = documentOf([table], { visuals: [signature], signatures: "not authenticated" });
  expect(await writtenAs(format, document)).toMatch(/^(?=.*Lessor)(?=.*not authenticated)/s);
});

test("the evidence of a signature says so, in `inspect` as in the app", async () => {
  expect(await inspect(lease, { pages: "2" })).toContain("<dt>Signature</dt><dd>not authenticated</dd>");
});
