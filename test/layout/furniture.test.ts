import { describe, expect, it } from "vitest";
import { BOLD, layOut, line, ofType, openings, prose } from "./support.ts";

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

  it("keeps a repeated title once", () => {
    const result = layOut(threePages(() => [line("Harbour dues", 60, 70, { size: 13 })]));
    expect(openings(result).filter((word) => word === "Harbour")).toHaveLength(1);
  });

  it.each([
    ["a title", () => line("Harbour dues", 60, 50, { size: 18 })],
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

  it("takes a pale overlay for a watermark, but not a small dark one", () => {
    const overlays = [line("DRAFT", 150, 400, { size: 60, colour: 0xdddddd }), line("Approved", 300, 300)];
    const result = layOut([{ phrases: [body()], overlays }]);
    expect(openings(result)).toEqual(["Body", "Approved"]);
    expect(reasons(result)).toEqual(["watermark"]);
  });
});
