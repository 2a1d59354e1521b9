import { expect, test } from "vitest";
import { saysContinued, totalScope } from "../../../src/tables/join/wording.ts";

test("tells a note of continuation from the same words in other uses", () => {
  const notes = [
    "(continued)",
    "Table 2, cont.",
    "Costs—Continued",
    "Continued on next page",
    "Tableau 3 (suite)",
    "表1（続き）",
  ];
  expect(notes.filter((text) => !saysContinued(text))).toEqual([]);
  expect(
    ["Suite", "Continued growth", "Discontinued", "Sales continued to rise.", "Cont."].filter(saysContinued),
  ).toEqual([]);
});

test.each([
  ["Grand total:", "whole"],
  ["Sub-total", "part"],
  ["Balance b/f", "part"],
  ["Total current assets", "unclear"],
  ["", "unclear"],
])("the scope of %j is %s", (label, scope) => expect(totalScope(label)).toBe(scope));
