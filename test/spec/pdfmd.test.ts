/** The HTML in PDFMD stays within the list that the reference gives. */
import { readFileSync } from "node:fs";
import { DomUtils, parseDocument } from "htmlparser2";
import { expect, test } from "vitest";
import { toGfm, toMarkdown } from "../../src/index.ts";
import { documentOf, tableOf, visualOf } from "../support/documents.ts";
import { nodesIn, parseGfm, parsePdfmd } from "../support/markdown.ts";

const reference = readFileSync(new URL("../../docs/pdfmd.md", import.meta.url), "utf8");
const list = nodesIn(parsePdfmd(reference), "table").find((table) => nodesIn(table, "text")[0].value === "Tags");
const listed = (column: number) =>
  list.children.flatMap((row) => nodesIn(row.children[column], "inlineCode").map(({ value }) => value.split("=")[0]));

const styled = {
  text: "abcdefg\nh",
  styles: [
    { bold: true },
    { italic: true },
    { strike: true },
    { code: true },
    { script: "super" },
    { script: "sub" },
    { link: "https://example.com" },
  ].map((style, start) => ({ start, end: start + 1, ...style })),
};
const parts = [
  { type: "paragraph", text: "Holds" },
  ...["•", "(a)", "2."].map((marker) => ({ type: "list-item", marker, text: "Item" })),
  { type: "table", ref: "p1-t2" },
  { type: "visual", ref: "p1-v1" },
];
const fragment = (page: number, firstRow: number) => ({
  id: `p${page}-t1`,
  page,
  box: [0, 0, 9, 9],
  firstRow,
  rowCount: 2,
});
const rows: any = [
  [{ text: "Rent", columnSpan: 2, shading: "#eeeeee" }, null],
  [{ text: "North", role: "section", indent: 1 }, styled],
  [
    { text: "Loft", rowSpan: 2 },
    { text: "Holds", parts },
  ],
  [null, { text: "900", role: "total" }],
];
const document = documentOf([
  tableOf(rows, { fragments: [fragment(1, 0), fragment(2, 2)] as any }),
  tableOf([["Inner"]], { id: "p1-t2", parent: "p1-t1" }),
  visualOf({ asset: "a.assets/p1-v1.png" }),
]);

function namesIn(tree: any) {
  const html = nodesIn(tree, "html").map(({ value }) => value);
  const elements = DomUtils.findAll(() => true, parseDocument(html.join("")).children);
  return [elements.map(({ name }) => name), elements.flatMap(({ attribs }) => Object.keys(attribs))].map(
    (names) => new Set(names),
  );
}

test("a table with everything in it uses just the tags and attributes of the reference", () => {
  const [tags, attributes] = namesIn(parsePdfmd(toMarkdown(document)));
  expect(tags).toEqual(new Set(listed(0)));
  expect(attributes).toEqual(new Set(listed(1).filter((name) => !tags.has(name))));
});

test("GitHub Markdown has no directive, and no HTML of any other kind", () => {
  const gfm = toGfm(document);
  expect(nodesIn(parsePdfmd(gfm), "containerDirective")).toEqual([]);
  expect(listed(0)).toEqual(expect.arrayContaining([...namesIn(parseGfm(gfm))[0]]));
});
