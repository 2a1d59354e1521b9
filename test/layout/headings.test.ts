import { describe, expect, it } from "vitest";
import { phraseOf } from "../../src/page/phrase.ts";
import { BOLD, ITALIC, layOut, line, ofType, prose } from "./support.ts";

const sections = (...headings) =>
  headings.flatMap(([text, style], i) => [line(text, 60, 200 + 95 * i, style), prose("Text", 60, 220 + 95 * i)]);
const levels = (result) => ofType(result, "heading").map(({ level, text }) => `${level} ${text}`);
const bold = { typeface: BOLD };

describe("headings", () => {
  it("ranks them by size through the whole document", () => {
    const pages = [
      sections(["Boats", { size: 20 }], ["Hulls", { size: 14 }]),
      sections(["Planks", bold], ["Sails", { size: 14 }]),
    ];
    expect(levels(layOut(pages))).toEqual(["1 Boats", "2 Hulls", "3 Planks", "2 Sails"]);
  });

  it("ranks those of one style by their numbers", () => {
    const page = sections(
      ["1. Hulls", bold],
      ["1.1 Planks", bold],
      ["1.1.1 Larch", { typeface: ITALIC }],
      ["References", bold],
    );
    expect(levels(layOut([page]))).toEqual(["1 1. Hulls", "2 1.1 Planks", "3 1.1.1 Larch", "1 References"]);
  });

  it("follows the outline where the styles say nothing", () => {
    const outline = [
      { title: "Hulls", level: 1, page: 1 },
      { title: "Planks", level: 2, page: 1 },
    ];
    expect(levels(layOut([sections(["Hulls"], ["Planks"], ["Not listed"])], { outline }))).toEqual([
      "1 Hulls",
      "2 Planks",
    ]);
  });

  it("takes a lettered line in italics, but not a plain lettered item", () => {
    const italic = { typeface: ITALIC };
    expect(levels(layOut([sections(["A. Hulls", italic], ["B. Sails", italic])]))).toEqual([
      "1 A. Hulls",
      "1 B. Sails",
    ]);
    expect(levels(layOut([sections(["A. Hulls"], ["B. Sails"])]))).toEqual([]);
  });

  it("parts a heading from the text on its line, but not a stressed opening", () => {
    const opened = (lead) => [
      [line(lead, 60, 200, bold), line("The yard counted its stock in", 115, 200), prose("with", 60, 212)],
    ];
    expect(levels(layOut(opened("Abstract.")))).toEqual(["1 Abstract."]);
    expect(levels(layOut(opened("Moorings.")))).toEqual([]);
  });

  it("follows the tags", () => {
    const tagged = (role) => ({ tag: { role } });
    expect(levels(layOut([sections(["Hulls", tagged("H1")], ["Planks", tagged("H2")])]))).toEqual([
      "1 Hulls",
      "2 Planks",
    ]);
  });

  it("leaves a bold sentence and a caption as they are", () => {
    const page = sections(["Do not moor at the fuel berth overnight.", bold], ["Table 2: Fees", bold]);
    expect(levels(layOut([page]))).toEqual([]);
  });

  it("takes small bold capitals over larger running text, but not a kicker over a title", () => {
    const small = { typeface: BOLD, size: 8.8 };
    expect(levels(layOut([sections(["HULLS", small])]))).toEqual(["1 HULLS"]);
    expect(levels(layOut([[line("NEWS", 60, 175, small), sections(["Boats", { size: 20 }])].flat()]))).toEqual([
      "1 Boats",
    ]);
  });

  it("leaves out the authors between a title and its abstract", () => {
    const page = (third) => sections(["Tides", { size: 20 }], ["Harbour Office", { size: 14 }], [third, { size: 14 }]);
    expect(levels(layOut([page("Abstract")]))).toEqual(["1 Tides", "2 Abstract"]);
    expect(levels(layOut([page("Moorings")]))).toHaveLength(3);
  });

  it("joins the lines of a title that are sized to one width", () => {
    const title = [line("HARBOUR", 60, 120, { size: 34 }), line("DUES AND FEES", 60, 144, { size: 22 })];
    expect(levels(layOut([[...title, prose("Text", 60, 180)]]))).toEqual(["1 HARBOUR DUES AND FEES"]);
  });

  it("puts nothing under a table of contents", () => {
    const page = sections(["Contents", { size: 20 }], ["Hulls", { size: 14 }]);
    expect(levels(layOut([page]))).toEqual(["1 Contents", "1 Hulls"]);
  });

  it("takes a plain line in title case that stands alone over a paragraph, but not a plain phrase", () => {
    const page = (text) => [prose("Text", 60, 140), sections([text])].flat();
    expect(levels(layOut([page("Winter Storage")]))).toEqual(["1 Winter Storage"]);
    expect(levels(layOut([page("Winter storage follows")]))).toEqual([]);
  });

  it("leaves a bold name over its role at the end of a contract", () => {
    const page = (rest) => [prose("Text", 60, 140), line("Lessee", 60, 240, bold), rest].flat();
    expect(levels(layOut([page(line("Authorised signatory", 60, 253))]))).toEqual([]);
    expect(levels(layOut([page(prose("Text", 60, 253))]))).toEqual(["1 Lessee"]);
  });

  it("gives the clauses of one series one level, however their sizes drift", () => {
    const drifting = (second) => layOut([sections(["Article 1 Hulls", { size: 16 }], [second, { size: 14 }])]);
    expect(levels(drifting("Article 2 Sails"))).toEqual(["1 Article 1 Hulls", "1 Article 2 Sails"]);
    expect(levels(drifting("Section 2 Sails"))).toEqual(["1 Article 1 Hulls", "2 Section 2 Sails"]);
  });

  it("keeps a subsection beside the one before it, whatever stands between them", () => {
    const page = (last) =>
      sections(["2 Hulls", { size: 14 }], ["2.1 Planks", bold], ["Notice", { size: 18 }], [last, bold]);
    expect(levels(layOut([page("2.2 Ribs")])).at(-1)).toBe("2 2.2 Ribs");
    const inner = (last) => sections(["2 Hulls", { size: 16 }], ["Overview", { size: 13 }], [last, bold]);
    expect(levels(layOut([inner("2.1 Planks")])).at(-1)).toBe("2 2.1 Planks");
    expect(levels(layOut([inner("Planks")])).at(-1)).toBe("3 Planks");
  });

  it("ranks by emphasis up to the size of the text, and by size beyond it", () => {
    const page = (size) => sections(["HULLS", { ...bold, size: 9 }], ["Larch Planks", { ...bold, size }]);
    expect(levels(layOut([page(10)]))).toEqual(["1 HULLS", "2 Larch Planks"]);
    expect(levels(layOut([page(13)]))).toEqual(["1 HULLS", "1 Larch Planks"]);
  });

  it("puts a part over the items that are set like it", () => {
    const page = (first) => sections([first, bold], ["Item 1 Hulls", bold]);
    expect(levels(layOut([page("Part I Boats")]))).toEqual(["1 Part I Boats", "2 Item 1 Hulls"]);
    expect(levels(layOut([page("Boats")]))).toEqual(["1 Boats", "1 Item 1 Hulls"]);
  });

  it("puts a named subsection under the plain headings that are set like it", () => {
    const page = (last) => sections(["Boats", bold], [last, bold]);
    expect(levels(layOut([page("Section 4.2 Hulls")]))).toEqual(["1 Boats", "2 Section 4.2 Hulls"]);
    expect(levels(layOut([page("Section 4 Hulls")]))).toEqual(["1 Boats", "1 Section 4 Hulls"]);
  });

  it("takes the title of a paper whose number is set larger, but not a line under a larger title", () => {
    const page = (first) => [
      line(first, 400, 160, { size: 24 }),
      line("Tides of the North Quay", 60, 200, { ...bold, size: 16 }),
      line("Abstract", 60, 260, bold),
      prose("Text", 60, 280),
    ];
    const texts = (first) => ofType(layOut([page(first)]), "heading").map(({ text }) => text);
    expect(texts("HB-2041")).toContain("Tides of the North Quay");
    expect(texts("Harbours")).not.toContain("Tides of the North Quay");
  });

  it("takes a heading that runs into its text, but not the label of a caption", () => {
    const page = (label) => {
      const [first, ...rest] = prose("Text", 60, 200);
      const opening = line("Dues of the north quay and oars", 60 + 5 * label.length + 10, 200);
      return [phraseOf([...line(label, 60, first.baseline, bold).words, ...opening.words]), ...rest];
    };
    expect(layOut([page("Harbour")]).blocks.map(({ type }) => type)).toEqual(["heading", "paragraph"]);
    expect(layOut([page("Table 3")]).blocks).toHaveLength(1);
  });

  it("takes no line with a leader", () => {
    const page = (...rest) => [...rest, prose("Text", 60, 220)];
    const title = () => line("Name", 60, 200, bold);
    expect(levels(layOut([page(title())]))).toHaveLength(1);
    expect(levels(layOut([page(title(), line(".".repeat(20), 82, 200, bold))]))).toEqual([]);
  });

  it("takes a long line over the last short ones of a page, but not a name over a role", () => {
    const page = (text) => [prose("Text", 60, 200), line(text, 60, 280, bold), line("North quay office", 60, 298)];
    expect(levels(layOut([page("Where the dues for boats and their moorings are to be paid")]))).toHaveLength(1);
    expect(levels(layOut([page("Marigold Dawn")]))).toEqual([]);
  });

  it("puts nothing under the lesser lines of a title page", () => {
    const front = (...rest) => [
      line("Boats", 60, 200, { size: 28 }),
      line("Harbour Guide", 60, 300, { ...bold, size: 22 }),
      ...rest,
    ];
    const inside = () => [sections(["Hulls", { size: 14 }]), sections(["Sails", { size: 14 }])];
    expect(levels(layOut([front(), ...inside()]))).toEqual(["1 Boats", "2 Harbour Guide", "2 Hulls", "2 Sails"]);
    expect(levels(layOut([front(prose("Text", 60, 330)), ...inside()])).at(-1)).toBe("3 Sails");
  });

  it("joins a title that breaks off mid-phrase over wide leading", () => {
    const page = (first) => [line(first, 60, 172, { size: 14 }), ...sections(["Small Boats", { size: 14 }])];
    expect(levels(layOut([page("Winter Storage of")]))).toEqual(["1 Winter Storage of Small Boats"]);
    expect(levels(layOut([page("Winter Storage")]))).not.toContain("1 Winter Storage Small Boats");
  });

  it("takes a numbered line in italics over running text, but not an item over its own paragraph", () => {
    const page = (left) => [
      prose("Text", 60, 140),
      line("2. Larch planks", 60, 210, { typeface: ITALIC, size: 9 }),
      prose("Text", left, 230),
    ];
    expect(levels(layOut([page(60)]))).toEqual(["1 2. Larch planks"]);
    expect(levels(layOut([page(73.5)]))).toEqual([]);
  });

  it("leaves a bold name with an initial", () => {
    const page = (text) => [line(text, 60, 200, bold), line("of the north quay", 60, 220), prose("Text", 60, 260)];
    expect(levels(layOut([page("Mary G. Dawn")]))).toEqual([]);
    expect(levels(layOut([page("Marigold Dawn")]))).toEqual(["1 Marigold Dawn"]);
  });

  it("takes only the title from a centred title page, but the sections of a page with text", () => {
    const centred = (text, y, size) => line(text, 300 - (text.length * size) / 4, y, { ...bold, size });
    const front = () => [centred("Boats", 200, 28), centred("Harbour Office", 300, 16), line("May", 292.5, 330)];
    const inside = () => prose("Text", 60, 200, { count: 12 });
    expect(levels(layOut([front(), inside()]))).toEqual(["1 Boats"]);
    expect(levels(layOut([[...front(), prose("Text", 200, 350)], inside()]))).toContain("2 Harbour Office");
  });

  it("takes the title of a cover that has no other text, but not the lines of a slide", () => {
    const large = (text, i) => line(text, 60, 300 + 90 * i, { size: 28 });
    expect(levels(layOut([["Harbour Dues"].map(large)]))).toEqual(["1 Harbour Dues"]);
    expect(levels(layOut([["Boats pay by length", "Guests pay daily", "Oars are free"].map(large)]))).toEqual([]);
  });
});
