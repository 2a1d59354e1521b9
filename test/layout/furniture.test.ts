import { describe, expect, it } from "vitest";
import { BOLD, ITALIC, layOut, line, ofType, openings, picture, prose, table } from "./support.ts";

const body = () => prose("Body", 60, 110, { count: 48, characters: 90 });
const reasons = ({ coverage }) => coverage.flatMap((entry) => entry.reason ?? []);
const threePages = (parts) => [1, 2, 3].map((number) => [body(), parts(number)].flat());

describe("furniture", () => {
  it("is found on a single page, and goes to the ledger", () => {
    const result = layOut([[line("Harbour Review", 60, 45, { size: 8 }), body(), line("12", 290, 760)]]);
    expect(openings(result)).toEqual(["Body"]);
    expect(reasons(result)).toEqual(["running-header", "running-footer"]);
  });

  it("is written when it is kept", () => {
    const result = layOut([[body(), line("Page 2 of 9", 260, 760)]], { furniture: "keep" });
    expect(ofType(result, "furniture")).toMatchObject([{ text: "Page 2 of 9", reason: "running-footer" }]);
    expect(reasons(result)).toEqual([]);
  });

  it("is found by repetition where one page could not tell", () => {
    const header = (number) => [line(`Harbour dues, sheet ${number}`, 60, 85, { typeface: BOLD })];
    expect(reasons(layOut([[body(), header(1)]]))).toEqual([]);
    expect(reasons(layOut(threePages((number) => [line(`Harbour dues, sheet ${number}`, 60, 90)])))).toHaveLength(3);
  });

  it("is not a line of the body that opens distant pages, nor other lines in its place", () => {
    const opened = (text) => [
      line(text, 120, 50, { typeface: ITALIC }),
      prose("Body", 60, 80, { count: 48, characters: 90 }),
    ];
    const full = () => prose("Body", 60, 50, { count: 50, characters: 90 });
    const book = (openers) =>
      layOut(Array.from({ length: 30 }, (_, index) => (openers[index] ? opened(openers[index]) : full())));
    const source = "From the harbour log";
    const every = (step) => Object.fromEntries([0, 1, 2, 3, 4].map((index) => [index * step, source]));
    expect(reasons(book({ ...every(5), 22: "From a letter" }))).toEqual([]);
    expect(reasons(book({ ...every(2), 22: "From a letter" }))).toHaveLength(5);
  });

  it("is not a numbered reference at the foot of the page", () => {
    const page = (text) => layOut([[body(), line(text, 60, 760, { size: 8 })]]);
    expect(reasons(page("[12] Harbour Journal, vol. 3"))).toEqual([]);
    expect(reasons(page("Harbour Journal, vol. 3"))).toEqual(["running-footer"]);
  });

  it("takes a page number at the foot in larger type, but not in display type", () => {
    const page = (size) => layOut([[body(), line("Page 12", 60, 735, { size })]]);
    expect(reasons(page(16))).toEqual(["running-footer"]);
    expect(reasons(page(20))).toEqual([]);
  });

  it("takes a header right against a table only if it shows many signs", () => {
    const page = (text) => ({
      phrases: [line(text, 440, 24, { size: 8 }), prose("Body", 60, 400, { count: 14 })],
      tables: [table("p1-t1", [60, 28, 540, 300])],
    });
    expect(reasons(layOut([page("Harbour Office - Page 2")]))).toEqual(["running-header"]);
    expect(reasons(layOut([page("Dues of the north quay")]))).toEqual([]);
  });

  it("keeps a repeated title once", () => {
    const result = layOut(threePages(() => [line("Harbour dues", 60, 70, { size: 13 })]));
    expect(openings(result).filter((word) => word === "Harbour")).toHaveLength(1);
  });

  it.each([
    ["a title", () => line("Harbour dues", 60, 50, { size: 18 })],
    [
      "a letterhead",
      () => [
        line("Tarnwick Boatyard", 60, 40, { size: 14 }),
        line("7 Capstan Lane, www.example.org", 60, 52, { size: 8 }),
      ],
    ],
    ["the end of a paragraph", () => line("and paid in full.", 60, 60)],
    ["a footnote", () => line("^1 Counted in May", 60, 750, { size: 8 })],
    ["a source", () => line("Source: harbour office", 60, 750, { size: 8 })],
    ["an amount", () => line("Balance due 1,204.50", 400, 740)],
  ])("never takes %s", (_, make) => {
    expect(reasons(layOut([[body(), make()]]))).toEqual([]);
  });

  it("never takes a total that stands at the same place on every page", () => {
    expect(reasons(layOut(threePages((number) => [line(`Total ${number * 317}`, 60, 710)])))).toEqual([]);
  });

  it("keeps text that is all the document has", () => {
    expect(layOut([1, 2, 3].map(() => [line("Harbour Review", 60, 30)])).blocks).toHaveLength(3);
  });

  it("keeps the rows of a table that was not recognised", () => {
    const row = (y) => ["Cleats", "71", "8", "30"].map((text, i) => line(text, 60 + 120 * i, y, { size: 8 }));
    expect(reasons(layOut([[body(), row(740), row(760)]]))).toEqual([]);
  });

  it("shows a repeated logo and boxed header once, but every table whose figures change", () => {
    const pages = (textOn) =>
      [1, 2, 3].map((n) => ({
        phrases: [body()],
        visuals: [picture(`v${n}`, [60, 20, 120, 60])],
        tables: [table(`t${n}`, [200, 20, 500, 60], [{ text: textOn(n) }])],
      }));
    const objects = ({ blocks }) => blocks.flatMap((block) => block.ref ?? []);
    expect(objects(layOut(pages((n) => `Sheet ${n}`)))).toEqual(["v1", "t1"]);
    expect(objects(layOut(pages((n) => `Total ${n * 70}`)))).toEqual(["v1", "t1", "t2", "t3"]);
  });

  it("takes a pale overlay for a watermark, but not a small dark one", () => {
    const overlays = [line("DRAFT", 150, 400, { size: 60, colour: 0xdddddd }), line("Approved", 300, 300)];
    const result = layOut([{ phrases: [body()], overlays }]);
    expect(openings(result)).toEqual(["Body", "Approved"]);
    expect(reasons(result)).toEqual(["watermark"]);
  });

  it("keeps the publisher at the foot of a title page", () => {
    const centred = (text, baseline, size) => line(text, 300 - (text.length * size) / 4, baseline, { size });
    const imprint = () => centred("Tarnwick Press, www.example.org", 750, 9);
    expect(reasons(layOut([[centred("Harbour dues", 300, 26), centred("A survey", 340, 12), imprint()]]))).toEqual([]);
    expect(reasons(layOut([[body(), imprint()]]))).toEqual(["running-footer"]);
  });

  it("is found beside a border that runs down the page", () => {
    const page = { phrases: [body(), line("12", 290, 760)], visuals: [picture("v", [0, 0, 20, 800])] };
    expect(reasons(layOut([page]))).toEqual(["running-footer"]);
  });

  it("is found right against a table, but only by repetition", () => {
    const page = (number) => ({
      phrases: [line("Printed at noon", 24, 22, { size: 8 }), prose("Body", 60, 500)],
      tables: [table(`t${number}`, [34, 27, 570, 400])],
    });
    expect(reasons(layOut([1, 2, 3].map(page)))).toEqual(Array(3).fill("running-header"));
    expect(reasons(layOut([page(1)]))).toEqual([]);
  });

  it("may name the section, where it is set and placed as the header of other pages", () => {
    const page = (title, typeface) => [
      line(title, 60, 100, { typeface }),
      prose("Body", 60, 135, { count: 40, characters: 90 }),
    ];
    const book = (typeface) => [...[1, 2, 3].map(() => page("Hulls", ITALIC)), page("Sails", typeface)];
    expect(openings(layOut(book(ITALIC)))).not.toContain("Sails");
    expect(openings(layOut(book(BOLD)))).toContain("Sails");
  });

  it("is found under the last line of a short page, where its number keeps step", () => {
    const short = (number) => [prose("Short", 60, 110), line(`Harbour Review ${number}`, 400, 300, { size: 8 })];
    const full = threePages((number) => [line(`Harbour Review ${number}`, 400, 760, { size: 8 })]);
    expect(openings(layOut([...full, short(4)]))).not.toContain("Harbour");
    expect(openings(layOut([...full, short(90)]))).toContain("Harbour");
  });

  it("takes headers that differ on every page but count the pages", () => {
    const titles = ["Hulls", "Sails", "Oars"];
    const headed = (step) =>
      layOut(threePages((n) => line(`${titles[n - 1]} ${40 + step * n}`, 60, 80, { typeface: BOLD })));
    expect(openings(headed(1))).toEqual(["Body", "Body", "Body"]);
    expect(openings(headed(7))).toContain("Sails");
  });

  it("takes a plain line high over the text, but not a bold one", () => {
    const page = (style) => layOut([[line("Winter storage", 60, 56, style), body()]]);
    expect(openings(page({}))).toEqual(["Body"]);
    expect(openings(page({ typeface: BOLD }))).toEqual(["Winter", "Body"]);
  });

  it("takes such a line with a section's number too, but not close over its text", () => {
    const page = (top) => [line("4.2 Winter storage", 60, 42), prose("Body", 60, top, { count: 48, characters: 90 })];
    expect(openings(layOut([page(110)]))).toEqual(["Body"]);
    expect(openings(layOut([page(62)]))).toEqual(["4.2", "Body"]);
  });

  it("takes the outermost line over a sentence that runs on, and not one further in", () => {
    const text = () => prose("with", 60, 96, { count: 48, characters: 90 });
    const note = () => line("Winter storage", 60, 70, { size: 8 });
    expect(openings(layOut([[note(), text()]]))).toEqual(["with"]);
    expect(openings(layOut([[line("12", 290, 30), note(), text()]]))).toEqual(["Winter", "with"]);
  });

  it("tells a page number before the authors from a footnote", () => {
    const page = (text) => layOut([[body(), line(text, 60, 760, { size: 8 })]]);
    expect(openings(page("5 Harbour et al."))).toEqual(["Body"]);
    expect(openings(page("5 Harbour dues."))).toHaveLength(2);
  });

  it("takes a number that is centred under the last line of a short page, but not one at its edge", () => {
    const page = (left) => layOut([[prose("Body", 60, 110, { count: 20, characters: 90 }), line("58", left, 370)]]);
    expect(openings(page(280))).toEqual(["Body"]);
    expect(openings(page(500))).toEqual(["Body", "58"]);
  });
});
