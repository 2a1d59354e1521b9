/** Each option of the command reaches the conversion. */
import { expect, test } from "vitest";
import { fixture, note, workspace } from "../support/command.ts";

test.each([
  ["hidden-text", "--hidden-text keep", "Template revision nine"],
  ["xpage-running-header-footer", "--furniture keep", "pdf-furniture"],
  ["xpage-repeated-header", "--no-join", "p2-t1"],
  ["key-value-spec-sheet", "--key-values dl", "<dl>"],
])("%s with %s gains %s", { timeout: 60_000 }, async (name, option, gained) => {
  const { run } = workspace({ "a.pdf": fixture(`cases/${name}.pdf`) });
  const plain = await run("a.pdf --to html --fragment");
  const changed = await run(`a.pdf --to html --fragment ${option}`);
  expect([plain.code, changed.code]).toEqual([0, 0]);
  expect(plain.stdout).not.toContain(gained);
  expect(changed.stdout).toContain(gained);
});

test("--assets none writes no crop beside an output", { timeout: 60_000 }, async () => {
  const { run, list } = workspace({ "a.pdf": fixture("marks/signature-stroked-paths.pdf") });
  await run("a.pdf --out-dir out --assets none");
  expect(list("out")).toEqual(["a.md"]);
});

test("--ocr force reads pixels, in the language of --lang", { timeout: 60_000 }, async () => {
  const { run } = workspace({ "a.pdf": note("Payment is due within thirty days") });
  const { pages, blocks } = JSON.parse((await run("a.pdf --to json --ocr force")).stdout);
  expect([pages[0].ocr, blocks[0].text]).toEqual([true, "Payment is due within thirty days"]);
  expect(await run("a.pdf --ocr force --lang deu")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("@tesseract.js-data/deu"),
  });
});
