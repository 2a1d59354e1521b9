import { describe, expect, it } from "vitest";
import { restyle } from "../../src/page/phrase.ts";
import { BOLD, layOut, line, lines, openings, prose, ROMAN } from "./support.ts";

/** One line whose words from `index` on are set in another face. */
function changing(text, baseline, index, [first, second]) {
  const phrase = line(text, 60, baseline, { typeface: first });
  restyle(phrase, phrase.words.slice(index), { typeface: second, bold: second.bold });
  return phrase;
}

describe("paragraphs", () => {
  const ragged = (last) =>
    lines(["Boats that stay the winter on the yard", "are charged by length and beam, and", last], 60, 700);

  it("go on after a ragged line that had no room for the next word, but not after a short one", () => {
    const next = () => prose("Harbourmasters", 60, 200);
    expect(openings(layOut([ragged("their dues are set by the two"), next()]))).toEqual(["Boats"]);
    expect(openings(layOut([ragged("so on"), next()]))).toEqual(["Boats", "Harbourmasters"]);
  });

  it("go on in the next column under a byline in larger type", () => {
    const byline = line("The harbour office and the tenants of the north quay together", 60, 150, { size: 13 });
    const page = [byline, prose("A", 60, 200, { ending: "and" }), prose("more", 300, 200)];
    expect(openings(layOut([page]))).toEqual(["The", "A"]);
  });

  it("stay whole where a bold stretch runs into the next line, but not over a bold line of its own", () => {
    const opening = "Boats that stay over winter pay by length, Note";
    const bold = () => line("Tenders Are Counted With Their Boats", 60, 212, { typeface: BOLD });
    expect(openings(layOut([[changing(opening, 200, 8, [ROMAN, BOLD]), bold()]]))).toEqual(["Boats"]);
    expect(openings(layOut([[line(opening, 60, 200), bold()]]))).toEqual(["Boats", "Tenders"]);
  });

  it("part at each bold label", () => {
    const entry = (text, baseline) => changing(text, baseline, 1, [BOLD, ROMAN]);
    const page = [entry("Name: Marigold Dawn of the north quay", 200), entry("Port: Sellick on the Tarn river", 212)];
    expect(openings(layOut([page]))).toEqual(["Name:", "Port:"]);
  });

  const textsOf = (phrases) => layOut([phrases]).blocks.map(({ text }) => text);

  it("keep the lines of an address, but not those of narrow prose", () => {
    const address = ["Harbour Supplies Ltd", "14 Quay Street North", "Portsmouth PO1 3AB"];
    const sentence = ["Harbour Supplies had", "14 boats on the quay", "when the storm came."];
    expect(textsOf(lines(address, 60, 300))).toEqual([address.join("\n")]);
    expect(textsOf(lines(sentence, 60, 300))).toEqual([sentence.join(" ")]);
  });

  it("start a new line at each term of a list, and a new paragraph after a date at the right margin", () => {
    const row = (term, text, baseline, left) => [line(term, 60, baseline), line(text, left, baseline)];
    const terms = [row("Port", "The left side of a boat", 300, 100), row("Stern", "The back end of a boat", 312, 100)];
    const post = [row("Keeper", "1990", 300, 300), line("Northern Lighthouse Board", 60, 312)];
    expect(textsOf(terms.flat())).toEqual(["Port The left side of a boat\nStern The back end of a boat"]);
    expect(textsOf(post.flat())).toEqual(["Keeper 1990", "Northern Lighthouse Board"]);
  });

  it("keep in a bulleted item the lines that stand under its text", () => {
    const item = (left) => [
      prose("Text", 60, 200, { characters: 90 }),
      line("• Ropes", 60, 300, { typeface: BOLD }),
      line("Stored in the loft.", left, 312),
    ];
    expect(textsOf(item(70)).slice(1)).toEqual(["Ropes\nStored in the loft."]);
    expect(textsOf(item(60)).slice(1)).toEqual(["Ropes", "Stored in the loft."]);
  });

  it("keep a list going over the further paragraphs of its items", () => {
    const list = (left) => [line("1. Hulls.", 60, 300), line("They are tarred.", left, 324), line("• Oak.", 90, 348)];
    expect(layOut([list(75)]).blocks).toMatchObject([{ text: "Hulls.\nThey are tarred.", level: 1 }, { level: 2 }]);
    expect(layOut([list(60)]).blocks).toMatchObject([{ text: "Hulls." }, { type: "paragraph" }, { level: 1 }]);
  });

  it("nest items that are set flush by the series of their markers", () => {
    const items = ["(1) Hulls.", "(i) Oak.", "(ii) Pine.", "(2) Sails."];
    expect(layOut([lines(items, 60, 300)]).blocks.map(({ level }) => level)).toEqual([1, 2, 2, 1]);
  });

  it.each([
    ["https://www.", "harbour", ""],
    ["www.harbour.", "org/dues.", ""],
    ["https://harbour.org/dues.", "pdf).", ""],
    ["https://harbour.org/", "dues/2020", ""],
    ["https://harbour.org.", "Boats", " "],
    ["www.harbour.org.", "www.quay.org", " "],
    ["https://harbour.org/", "and", " "],
  ])("join %s and %s over a line end", (end, start, space) => {
    const page = lines([`The dues of the north quay are at ${end}`, `${start} with more`], 60, 200);
    expect(layOut([page]).blocks[0].text).toContain(`${end}${space}${start}`);
  });

  it("hold together over triple spacing, if several lines show it", () => {
    const page = (count) => prose("A", 60, 0, { count }).map(({ text }, i) => line(text, 60, 200 + 30 * i));
    expect(openings(layOut([page(5)]))).toEqual(["A"]);
    expect(openings(layOut([page(2)]))).toEqual(["A", "with"]);
  });

  it("join a label to the title under it, but not to the text that follows", () => {
    const label = () => line("Table 3", 60, 200, { typeface: BOLD });
    const titled = layOut([[label(), line("Dues by length", 60, 218, { typeface: BOLD }), prose("A", 60, 300)]]);
    expect(titled.blocks[0]).toMatchObject({ type: "caption", text: "Table 3\nDues by length" });
    expect(openings(layOut([[label(), prose("A", 60, 218)]]))).toEqual(["Table", "A"]);
  });
});
