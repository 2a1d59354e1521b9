import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { phraseOf } from "../../src/page/phrase.ts";
import { BOLD, layOut, line, lines, openings, picture, prose, rule, table } from "./support.ts";

const WIDE = { characters: 90 };

describe("reading order", () => {
  it("reads any number of columns in turn under a spanning title, however they were painted", () => {
    fc.assert(
      fc.property(
        fc.shuffledSubarray([0, 1, 2, 3], { minLength: 2 }),
        fc.integer({ min: 9, max: 20 }),
        (painted, gutter) => {
          const places = painted.toSorted();
          const columns = painted.map((n) =>
            prose(`Column${n}`, 40 + places.indexOf(n) * (120 + gutter), 200, { count: 8, characters: 24 }),
          );
          const title = line("Title across all columns of the page", 40, 150, { size: 20 });
          expect(openings(layOut([[title, ...columns]]))).toEqual(["Title", ...places.map((n) => `Column${n}`)]);
        },
      ),
      { seed: 5, numRuns: 30 },
    );
  });

  it("finishes both columns above a spanning table before those below", () => {
    const phrases = [prose("A", 60, 200), prose("C", 60, 420), prose("B", 300, 200), prose("D", 300, 420)];
    expect(openings(layOut([{ phrases, tables: [table("t", [60, 270, 500, 390])] }]))).toEqual([
      "A",
      "B",
      "t",
      "C",
      "D",
    ]);
  });

  it("ends columns at a rule across them, but not at a gap that they happen to share", () => {
    const phrases = [prose("A", 60, 200), prose("C", 60, 270), prose("B", 300, 200), prose("D", 300, 270)];
    expect(openings(layOut([phrases]))).toEqual(["A", "C", "B", "D"]);
    expect(openings(layOut([{ phrases, rules: [rule(60, 250, 500)] }]))).toEqual(["A", "B", "C", "D"]);
  });

  it("keeps a heading under the columns with the text that follows it", () => {
    const page = [
      prose("A", 60, 200),
      prose("B", 300, 200),
      line("Next", 60, 275, { typeface: BOLD }),
      prose("C", 60, 290, WIDE),
    ];
    expect(openings(layOut([page]))).toEqual(["A", "B", "Next", "C"]);
  });

  it("reads labels and values across", () => {
    const rows = [
      ["Vessel name:", "Marigold Dawn"],
      ["Home port:", "Port Sellick"],
      ["Registered:", "April 2019"],
    ];
    const page = rows.flatMap(([label, value], i) => [line(label, 60, 200 + 20 * i), line(value, 200, 200 + 20 * i)]);
    expect(layOut([page]).blocks.map((block) => block.text)).toEqual(rows.map((row) => row.join(" ")));
  });

  it("starts with the right column in a script that reads from the right", () => {
    const column = (word, left) => lines(Array(5).fill(Array(8).fill(word).join(" ")), left, 200);
    const { blocks } = layOut([[column("סירה", 60), column("עוגן", 300)]]);
    expect(blocks[0].text).toMatch(/^עוגן/);
    expect(blocks[0].box[0]).toBe(300);
  });

  it("sees the columns over a picture that lies behind them", () => {
    const page = { phrases: [prose("A", 60, 200), prose("B", 300, 200)], visuals: [picture("v", [0, 100, 600, 700])] };
    expect(openings(layOut([page]))).toEqual(["v", "A", "B"]);
  });

  it("shows failures and comments at their place, and no block for what a cell holds", () => {
    const cells = [{ text: "", parts: [{ type: "visual", ref: "v" }] }];
    const nested = table("inner", [70, 510, 100, 530]);
    nested.table.parent = "t";
    const page = {
      phrases: [prose("A", 60, 200), prose("B", 60, 400)],
      tables: [table("t", [60, 500, 260, 600], cells), nested],
      visuals: [picture("v", [200, 510, 240, 540])],
      failures: [{ left: 60, top: 280, right: 260, bottom: 350, stage: "read", message: "damaged" }],
      comments: [{ id: 1e6, left: 100, top: 450, right: 120, bottom: 470, contents: "Check this", author: "Editor" }],
    };
    expect(openings(layOut([page]))).toEqual(["A", "failed", "B", "Check", "t"]);
  });

  it("gives every word to exactly one block, with ids that do not depend on the page range", () => {
    const scrap = fc.record({
      x: fc.nat(500),
      y: fc.integer({ min: 20, max: 780 }),
      size: fc.integer({ min: 5, max: 30 }),
      text: fc.constantFrom("1.", "•", "Tide", "W", "12", "Table 1. Costs", "and oars with rope and tar"),
    });
    fc.assert(
      fc.property(fc.array(scrap, { maxLength: 60 }), (scraps) => {
        const page = scraps.map(({ text, x, y, size }) => line(text, x, y, { size }));
        const { blocks, coverage } = layOut([page], { furniture: "keep", firstPage: 7 });
        expect(coverage.reduce((sum, entry) => sum + entry.marks, 0)).toBe(
          page.flatMap((phrase) => phrase.words).length,
        );
        expect(new Set(coverage.map((entry) => entry.owner))).toEqual(new Set(blocks.map((block) => block.id)));
        expect(blocks.every((block) => /^p7-b\d+$/.test(block.id))).toBe(true);
      }),
      { seed: 5, numRuns: 200 },
    );
  });

  it("cuts a spread at its fold before a stronger gutter on one of its pages", () => {
    const column = (name, left, baseline, count) => prose(name, left, baseline, { count, characters: 24 });
    const page = [
      line("Left title here", 30, 150, { size: 20 }),
      column("A", 30, 190, 16),
      line("Right title, wide as both", 250, 150, { size: 20 }),
      column("B", 250, 190, 30),
      column("C", 390, 190, 30),
    ];
    expect(openings(layOut([page]))).toEqual(["Left", "A", "Right", "B", "C"]);
  });

  it("reads cards with a title each one by one, though the titles were painted last", () => {
    const texts = [line("Open daily", 60, 230, { size: 14 }), line("By the month", 300, 230, { size: 14 })];
    const titles = [line("Slipway", 60, 200), line("Moorings", 300, 200)];
    expect(openings(layOut([[...titles, ...texts]]))).toEqual(["Slipway", "Open", "Moorings", "By"]);
  });

  it("claims turned words at their place on the page", () => {
    const stamp = line("Draft", 20, 400, { turn: 3, left: 12, right: 22, top: 300, bottom: 400, baseline: 20 });
    const { coverage } = layOut([[prose("A", 60, 200), stamp]]);
    const [left, top, right, bottom] = coverage.find(({ reason }) => reason).box;
    expect([left, top, right, bottom]).toEqual([12, 300, 22, 400]);
  });

  it("reads recognised columns downwards, since OCR gives them row by row whatever the layout", () => {
    const cards = (style) =>
      [200, 320].flatMap((y, row) => [60, 320].map((x, column) => prose(`Card${row}${column}`, x, y, style)));
    expect(openings(layOut([cards({ confidence: 0.9 })]))).toEqual(["Card00", "Card10", "Card01", "Card11"]);
    expect(openings(layOut([cards({})]))).toEqual(["Card00", "Card01", "Card10", "Card11"]);
  });

  it("reads authors that stand side by side before the columns under them", () => {
    const column = (name, x) => [
      line(`${name}Author of the paper`, x + 50, 200),
      line("Harbour", x + 82.5, 212),
      line("Dover", x + 87.5, 224),
      prose(name, x, 260, { count: 8 }),
    ];
    expect(openings(layOut([[column("A", 60), column("B", 320)].flat()])).slice(-2)).toEqual(["A", "B"]);
  });

  it("keeps each icon with the text beside it or under it", () => {
    const beside = {
      phrases: [prose("A", 120, 200), prose("B", 120, 280)],
      visuals: [picture("a", [60, 192, 100, 232]), picture("b", [60, 272, 100, 312])],
    };
    const under = {
      phrases: [line("Title", 60, 180, { size: 20 }), prose("A", 60, 260), prose("B", 320, 260)],
      visuals: [picture("a", [60, 210, 90, 243]), picture("b", [320, 210, 350, 243])],
    };
    expect(openings(layOut([beside]))).toEqual(["a", "A", "b", "B"]);
    expect(openings(layOut([under]))).toEqual(["Title", "a", "A", "b", "B"]);
  });

  it("keeps tables side by side under their own titles", () => {
    const phrases = [line("Hulls", 60, 220), line("Sails", 320, 220), line("Ordering", 60, 348)];
    const tables = [table("left", [60, 235, 280, 330]), table("right", [320, 235, 540, 330])];
    expect(openings(layOut([{ phrases, tables }]))).toEqual(["Hulls", "left", "Sails", "right", "Ordering"]);
  });

  it("puts a label before a value that wraps above and below it", () => {
    const phrases = [line("Berth:", 60, 206), lines(["North quay, beside the", "old custom house"], 120, 200)];
    expect(layOut([phrases]).blocks.map(({ text }) => text)).toEqual([
      "Berth: North quay, beside the old custom house",
    ]);
  });

  it("finishes a paragraph that runs round a box before the box", () => {
    const phrases = (ending) => [
      prose("Main", 60, 200, { count: 6, ending }),
      prose("Then", 60, 272, WIDE),
      prose("Aside", 320, 200, { size: 9.5, characters: 36, typeface: BOLD }),
    ];
    expect(openings(layOut([phrases("on")]))).toEqual(["Main", "Aside"]);
    expect(openings(layOut([phrases("end.")]))).toEqual(["Main", "Aside", "Then"]);
  });

  it("parts a line that runs through a gutter, but not a loose line over the columns", () => {
    const page = (row) => {
      const [left, right] = [60, 272].map((x, i) => prose("AB"[i], x, 200, { count: 9 }));
      return [left.toSpliced(row, 1), right.toSpliced(row, 1), phraseOf([...left[row].words, ...right[row].words])];
    };
    expect(openings(layOut([page(4)]))).toEqual(["A", "B"]);
    expect(layOut([page(0)]).blocks[0].text).toMatch(/^A .* B /);
  });

  it("keeps a small note in the margin out of the lines beside it, but not the values of labels", () => {
    const page = (size) => {
      const start = prose("A", 60, 200, { count: 2, characters: 60, ending: "on" });
      const note = lines(["Counted at the", "end of May."], 390, 212, { size });
      return [start, note, prose("with", 60, 224, { count: 2, characters: 60 })];
    };
    expect(openings(layOut([page(8)]))).toEqual(["A", "Counted"]);
    expect(openings(layOut([page(10)]))).not.toContain("Counted");
  });

  it("keeps the columns whole where an overfull line runs into the next", () => {
    const left = prose("A", 60, 200, { count: 40 });
    const overfull = phraseOf([...left[20].words, ...line("quay", 265, left[20].baseline).words]);
    const page = [left.with(20, overfull), prose("Notes", 60, 700, { count: 6 }), prose("B", 275, 200, { count: 40 })];
    expect(openings(layOut([page]))).toEqual(["A", "Notes", "B"]);
  });

  it("reads a wrapped head before the sentence beside it, but labels with their own values", () => {
    const page = (texts) =>
      texts.flatMap((text, i) => [
        line(["Winter", "storage", "dues"][i], 60, 200 + 12 * i, { typeface: BOLD }),
        line(text, 140, 200 + 12 * i),
      ]);
    const running = prose("A", 0, 0, { count: 3 }).map(({ text }) => text);
    expect(openings(layOut([page(running)]))).toEqual(["Winter", "A"]);
    expect(layOut([page(running.map((text) => `${text}.`))]).blocks[0].text).toMatch(/^Winter A/);
  });

  it("leaves a leader that opens its line in its own column", () => {
    const entry = (name, left, row) => [
      ...(name ? [line(`${name} of the north quay`, left, 200 + 12 * row)] : []),
      line(".".repeat(name ? 14 : 38), left + (name ? 120 : 0), 200 + 12 * row),
      line(`${10 + row}`, left + 192, 200 + 12 * row),
    ];
    const column = (name, left) => Array.from({ length: 40 }, (_, row) => entry(name(row), left, row));
    const page = [...column(() => "Hulls", 60), ...column((row) => (row === 20 ? "" : "Sails"), 290)];
    expect(openings(layOut([page])).lastIndexOf("Hulls")).toBe(39);
  });

  it("leaves a page number with its contents entry, close as the next column is", () => {
    const entries = ["Hulls", "Sails", "Oars"].map((text, i) => [
      line(`${text} of the north quay`, 60, 200 + 12 * i),
      line(`${i + 1}`, 250, 200 + 12 * i),
    ]);
    const page = [...entries, prose("A", 60, 260, { count: 30, characters: 34 }), prose("B", 275, 200, { count: 35 })];
    expect(openings(layOut([page]))).toEqual(["Hulls", "Sails", "Oars", "A", "B"]);
  });
});
