import { DomUtils, parseDocument } from "htmlparser2";
import { expect, test } from "vitest";
import { toHtml } from "../../src/index.ts";
import { documentOf, tableOf, visualOf } from "../support/documents.ts";

const fragment = (items: Parameters<typeof documentOf>[0], options = {}) =>
  toHtml(documentOf(items), { fragment: true, ...options });
const PAIRS = tableOf([[{ text: "Beam", role: "row-header" }, "1.68 m"]], {
  headerRows: 0,
  kind: "stream",
  purpose: "key-value",
});

test("a table is wrapped by its kind, with its caption and scoped headers", () => {
  const html = fragment([{ type: "caption", id: "c", text: "Rents" }, tableOf([["Unit"], ["A"]], { caption: "c" })]);
  expect(html).toMatch(/^<div class="pdf-table-wrap pdf-table--lattice"/);
  expect(html).toContain('<caption>Rents</caption>\n<thead>\n<tr><th scope="col">Unit</th></tr>');
  expect(html.match(/Rents/g)).toHaveLength(1);
});

test("a key-value table has row headers only, or is a definition list", () => {
  expect(fragment([PAIRS])).toMatch(
    /pdf-table--borderless.*\n<table>\n<tbody>\n<tr><th scope="row">Beam<\/th><td>1.68 m/,
  );
  expect(fragment([PAIRS], { keyValues: "dl" })).toContain("<dl>\n<dt>Beam</dt><dd>1.68 m</dd>\n</dl>");
});

test("the page carries its style sheet, and the fragment does not", () => {
  const page = toHtml(documentOf([PAIRS]));
  expect(page).toContain("border: 1px solid #ccc; padding: 4px 8px;");
  expect(page).toContain("border: none; padding: 4px 12px 4px 0;");
  expect(fragment([PAIRS])).not.toMatch(/<(style|html|body)/);
});

test("cells hold lists and tables", () => {
  const inner = tableOf([["Inner"]], { id: "p1-t2", parent: "p1-t1" });
  const parts = [
    { type: "list-item", marker: "•", text: "One" },
    { type: "table", ref: "p1-t2" },
  ] as any;
  expect(fragment([tableOf([["Outer"], [{ parts }]]), inner])).toMatch(
    /<td><ul><li>One<\/li><\/ul><div [^>]*id="p1-t2"/,
  );
});

test("doubts, unknown regions and failures are visible", () => {
  const items = [
    tableOf([["A"]]),
    tableOf([["B"]], { id: "p2-t1" }),
    visualOf({ class: "unknown" }),
    { type: "failed", stage: "content", message: "bad" },
  ];
  const html = toHtml(
    documentOf(items, { relations: [{ type: "possible-continuation", from: "p2-t1", to: "p1-t1" }] }),
  );
  expect(html).toMatch(
    /May continue <a href="#p1-t1">.*Unknown region \(page 1\).*Could not read this part of page 1/s,
  );
});

test("text from the PDF makes no element or attribute", () => {
  const text = '"><script onload="x">';
  const signer = { name: text, status: "suggested", basis: "nearby-name" } as const;
  const items = [
    ...["heading", "code", "comment", "footnote", "list-item"].map((type) => ({
      type,
      text,
      level: 1,
      marker: text,
      author: text,
    })),
    { text, styles: [{ start: 0, end: 2, link: `https://example.com/${text}` }] },
    tableOf([[text]]),
    visualOf({ text, alt: text, signer, asset: text }),
  ];
  const html = toHtml(documentOf(items, { source: { title: `</title>${text}`, pageCount: 1 } }));
  expect(
    DomUtils.findAll(({ name, attribs }) => name === "script" || "onload" in attribs, parseDocument(html).children),
  ).toEqual([]);
});
