import * as fc from "fast-check";
import { expect, test } from "vitest";
import { type RichText, slotsOf, type Table, toGfm, toHtml, toMarkdown } from "../../src/index.ts";
import { type CellSpec, documentOf, tableOf, visualOf } from "../support/documents.ts";
import { gridsIn, htmlGrid, nodesIn, parseGfm, parsePdfmd, squeezed, textOf } from "../support/markdown.ts";

const runs = { seed: 7, numRuns: 120 };

const AWKWARD = [
  ..."\\`*_~[]()<>&#!|:;-+=.\"'{}^$@/",
  ...[" ", " ", " ", " ", "\n", "a", "b", "word", "1", "12", "é", "漢", "。", "א", "😀", "€"],
  ...[
    "1.",
    "2)",
    "---",
    "```",
    ":::",
    "&amp;",
    "&#35;",
    "<b>",
    "<!--",
    "[^1]",
    "[x]",
    "](",
    "http://a.bc",
    "www.a.bc",
    "a@b.cd",
  ],
];
const text = fc.array(fc.constantFrom(...AWKWARD), { minLength: 1, maxLength: 6 }).map((pieces) => pieces.join(""));

const yes = fc.constant(true as const);
const style = fc.record(
  {
    bold: yes,
    italic: yes,
    code: yes,
    strike: yes,
    link: fc.constantFrom("https://a.bc/(x)|y z&amp;", "javascript:x()"),
  },
  { requiredKeys: [] },
);

const richText = fc
  .array(fc.tuple(text, fc.option(style, { freq: 2 })), { minLength: 1, maxLength: 4 })
  .map((pieces): RichText => {
    const content: Required<RichText> = { text: "", styles: [] };
    for (const [piece, run] of pieces) {
      if (run) content.styles.push({ ...run, start: content.text.length, end: content.text.length + piece.length });
      content.text += piece;
    }
    return content;
  })
  .filter(({ text }) => text.trim() !== "");

const dialects = [
  { name: "PDFMD", write: toMarkdown, parse: parsePdfmd },
  { name: "GitHub Markdown", write: toGfm, parse: parseGfm },
];

const NODE_TYPES = {
  paragraph: "paragraph",
  heading: "heading",
  quote: "blockquote",
  code: "code",
  "list-item": "list",
};
const body = (tree: any) =>
  tree.children.filter(({ type, value }: any) => type !== "yaml" && !/^<!-- page/.test(type === "html" ? value : ""));

test.each(dialects)("$name gives back the text and kind of a block", ({ write, parse }) => {
  const types = fc.constantFrom(...(Object.keys(NODE_TYPES) as (keyof typeof NODE_TYPES)[]));
  const property = fc.property(types, richText, (type, content) => {
    const markdown = write(documentOf([{ type, level: 1, marker: "•", ...content }]));
    const nodes = body(parse(markdown));
    expect(
      nodes.map((node: any) => [node.type, textOf(node)]),
      markdown,
    ).toEqual([[NODE_TYPES[type], squeezed(content.text)]]);
  });
  fc.assert(property, { ...runs, numRuns: runs.numRuns * 3 });
});

/** A grid whose cells take the spans that they ask for wherever there is room. */
const table = fc
  .record({
    rows: fc.integer({ min: 1, max: 4 }),
    columns: fc.integer({ min: 1, max: 3 }),
    spans: fc.boolean(),
    headerRows: fc.nat(2),
    cut: fc.nat(3),
    wishes: fc.array(fc.tuple(richText, fc.integer({ min: 1, max: 3 }), fc.boolean()), {
      minLength: 12,
      maxLength: 12,
    }),
  })
  .map(({ rows, columns, spans, headerRows, cut, wishes }) => {
    const grid = Array.from({ length: rows }, () => new Array<CellSpec>(columns));
    wishes.slice(0, rows * columns).forEach(([content, tall, wide], slot) => {
      const [row, column] = [Math.floor(slot / columns), slot % columns];
      if (grid[row][column] === null) return;
      const rowSpan = spans ? Math.min(tall, rows - row) : 1;
      const columnSpan = spans && wide && column + 1 < columns && grid[row][column + 1] !== null ? 2 : 1;
      for (const slots of grid.slice(row, row + rowSpan)) slots.fill(null, column, column + columnSpan);
      grid[row][column] = { ...content, rowSpan, columnSpan };
    });
    const made = tableOf(grid, { headerRows: Math.min(headerRows, rows) });
    if (cut && cut < rows) made.fragments.push({ ...made.fragments[0], id: "p2-t1", page: 2, firstRow: cut });
    return made;
  });

const gridOf = (made: Table) =>
  slotsOf(made).map((slots, row) =>
    slots.map((cell, column) => (cell.row === row && cell.column === column ? squeezed(cell.text) : null)),
  );

test.each(dialects)("$name gives back a table", ({ write, parse }) => {
  fc.assert(
    fc.property(table, (made) => void expect(gridsIn(parse(write(documentOf([made]))))).toEqual([gridOf(made)])),
    runs,
  );
});

test("HTML gives back a table", () => {
  fc.assert(
    fc.property(table, (made) => void expect(htmlGrid(toHtml(documentOf([made])))).toEqual(gridOf(made))),
    runs,
  );
});

test("PDFMD gives back an object with its signer and its words", () => {
  const property = fc.property(text, text, fc.boolean(), (name, words, hasAsset) => {
    const signer = { name, status: "suggested", basis: "nearby-name" } as const;
    const visual = visualOf({
      class: "signature",
      signer,
      text: words,
      alt: name,
      ...(hasAsset && { asset: "a (1).assets/v.png" }),
    });
    const [node, after] = body(parsePdfmd(toMarkdown(documentOf([visual, "After"]))));
    expect(node).toMatchObject({
      name: "signature",
      attributes: { id: "p1-v1", page: "1", box: "72 72 540 90", "signer-status": "suggested" },
    });
    expect([squeezed(node.attributes.signer), textOf(node), textOf(after)]).toEqual([
      squeezed(name),
      squeezed(words),
      "After",
    ]);
    expect(nodesIn(node, "image").map(({ url }) => decodeURIComponent(url))).toEqual(hasAsset ? [visual.asset] : []);
  });
  fc.assert(property, runs);
});
