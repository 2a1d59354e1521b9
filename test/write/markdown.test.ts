import { expect, test } from "vitest";
import { toGfm, toMarkdown } from "../../src/index.ts";
import { documentOf, tableOf, visualOf } from "../support/documents.ts";
import { nodesIn, parseGfm, parsePdfmd, textOf } from "../support/markdown.ts";

const RENTS = [
  ["Unit", "Rent"],
  ["A", "900"],
  ["B", "950"],
];
const item = (level: number, marker: string, text: string) => ({ type: "list-item", level, marker, text });
const failed = { type: "failed", stage: "content", message: "bad stream" };

function joined() {
  const table = tableOf(RENTS);
  table.fragments.push({ ...table.fragments[0], id: "p2-t1", page: 2, firstRow: 2, rowCount: 1 });
  return table;
}

test("the front matter names the source and counts the ledger, and every page has its comment", () => {
  const pages = [1, 2].map((number) => ({ number, width: 612, height: 792, marks: 0 }));
  const coverage = [{ page: 1, box: [0, 0, 1, 1], state: "suppressed", marks: 1 }] as any;
  expect(toMarkdown(documentOf(["Text"], { pages, coverage, source: { name: "a: b\n.pdf", pageCount: 2 } }))).toBe(
    '---\npdfmd: 1\nsource: "a: b\\n.pdf"\ncoverage: { represented: 0, suppressed: 1, unknown: 0, failed: 0 }\n---\n\n' +
      "<!-- page 1 -->\n\nText\n\n<!-- page 2 -->\n",
  );
});

test("a table with no header gets a blank one", () => {
  const table = tableOf([["Term", "36 months"]], { headerRows: 0, kind: "stream", purpose: "key-value" });
  expect(toMarkdown(documentOf([table]))).toContain(
    "<!-- table p1-t1 stream key-value -->\n|  |  |\n| --- | --- |\n| Term | 36 months |",
  );
});

test("a joined table keeps its fragments in PDFMD and is one pipe table in GitHub Markdown", () => {
  const [directive] = nodesIn(parsePdfmd(toMarkdown(documentOf([joined()]))), "containerDirective");
  expect(directive.attributes).toEqual({ id: "p1-t1", kind: "lattice", pages: "1-2" });
  expect(directive.children[0].value.match(/<t(head|body).*>/g)).toEqual([
    "<thead>",
    '<tbody data-page="1">',
    '<tbody data-page="2">',
  ]);
  expect(toGfm(documentOf([joined()]))).toBe("| Unit | Rent |\n| --- | --- |\n| A | 900 |\n| B | 950 |\n");
});

test("a possible continuation is named", () => {
  const relations = [{ type: "possible-continuation" as const, from: "p2-t1", to: "p1-t1" }];
  const markdown = toMarkdown(documentOf([tableOf(RENTS), tableOf(RENTS, { id: "p2-t1" })], { relations }));
  expect(markdown).toContain("<!-- table p2-t1 lattice possible-continuation-of=p1-t1 -->");
});

test("nothing in a table loads: an object in a cell is named there and follows the table", () => {
  const signature = visualOf({ class: "signature", asset: "lease.assets/p1-v1.png" });
  const table = tableOf([["Signed"], [{ parts: [{ type: "visual", ref: "p1-v1" }] }]]);
  const directives = nodesIn(
    parsePdfmd(toMarkdown(documentOf([table], { visuals: [signature] }))),
    "containerDirective",
  );
  expect(directives.map(({ name }) => name)).toEqual(["table", "signature"]);
  expect(directives[0].children[0].value).toContain('<td><span data-visual="p1-v1"></span></td>');
});

test("unknown and failed regions show at their place", () => {
  const document = documentOf(["Before", visualOf({ class: "unknown" }), failed, "After"]);
  expect(
    parsePdfmd(toMarkdown(document))
      .children.slice(2)
      .map((node: any) => node.name ?? textOf(node)),
  ).toEqual(["Before", "unknown", "failed", "After"]);
  expect(parseGfm(toGfm(document)).children.map(textOf)).toEqual([
    "Before",
    "[Unknown region (page 1)]",
    "[Could not read this part of page 1 (content): bad stream]",
    "After",
  ]);
});

test("lists nest, and keep their printed numbers and letters", () => {
  const items = [
    item(1, "1.", "One"),
    item(2, "(a)", "Letter"),
    item(1, "2.", "Two"),
    item(2, "4.", "Inner"),
    item(1, "7.", "Seven"),
  ];
  const lists = nodesIn(parseGfm(toGfm(documentOf(items))), "list");
  expect(lists.map((list) => [list.start, textOf(list)])).toEqual([
    [1, "One (a) Letter Two Inner"],
    [null, "(a) Letter"],
    [4, "Inner"],
    [7, "Seven"],
  ]);
});

test("a footnote is tied to its mark, and one with no mark stays visible", () => {
  const marked = { text: "Rent¹(net)", styles: [{ start: 4, end: 5, script: "super", note: "n1" }] };
  const notes = [1, 2].map((n) => ({ type: "footnote", id: `n${n}`, marker: `${n}`, text: `Note ${n}` }));
  expect(toGfm(documentOf([marked, ...notes]))).toBe("Rent[^1]\\(net)\n\n[^1]: Note 1\n\n2 Note 2\n");
});

test("a raised letter never reads as part of its number", () => {
  const document = documentOf([{ text: "12a", styles: [{ start: 2, end: 3, script: "super" }] }]);
  expect(toMarkdown(document)).toContain("12<sup>a</sup>");
  expect(textOf(parseGfm(toGfm(document)))).toBe("12^a");
});

test("only web and mail links are kept, and no picture comes from elsewhere", () => {
  const links = ["https://example.com/a", "mailto:a@example.com", "javascript:x()", "file:///a"];
  const blocks = links.map((link) => ({ text: "here", styles: [{ start: 0, end: 4, link }] }));
  const tree = parsePdfmd(toMarkdown(documentOf([...blocks, visualOf({ asset: "//example.com/a.png" })])));
  expect(nodesIn(tree, "link").map(({ url }) => url)).toEqual(links.slice(0, 2));
  expect(nodesIn(tree, "image")).toEqual([]);
});

test("ordinary text gets no backslashes", () => {
  const text = "R&D on snake_case at https://example.com/a_b?c=1: 5 < 6 (see #2).";
  expect(toMarkdown(documentOf([text]))).toContain(text);
});

test("bold is written only where it sets something apart", () => {
  const bold = (end: number) => ({
    type: "heading",
    level: 1,
    text: "Key terms",
    styles: [{ start: 0, end, bold: true }],
  });
  expect(toGfm(documentOf([bold(9), bold(3)]))).toBe("# Key terms\n\n# **Key** terms\n");
});
