import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { convert } from "../../src/convert.ts";
import { pdf, text } from "../support/pdf.ts";
import { open } from "./support.ts";

test("a file far past each default limit is refused by name, within a heap of 512 MB", () => {
  const output = execFileSync(process.execPath, ["--max-old-space-size=512", "scripts/fuzz/bombs.ts"]);
  const results = output
    .toString()
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(results.length).toBeGreaterThan(10);
  for (const { limit, name, refusal } of results)
    expect(refusal, name).toMatch(new RegExp(`^over the ${limit} limit .*--limit ${limit}=`));
});

test("a page at a limit is read, and one past it is not", async () => {
  const read = async (marksPerPage: number) => (await open(pdf(text(72, 72, "Hello")), { marksPerPage })).readPage(1);
  expect((await read(5)).markCount).toBe(5);
  await expect(read(4)).rejects.toMatchObject({ code: "limit" });
});

test("a document that has used up its time is refused", async () => {
  const converted = convert(pdf([text(72, 72, "One"), text(72, 72, "Two")]), { limits: { seconds: Number.MIN_VALUE } });
  await expect(converted).rejects.toMatchObject({ code: "limit", message: expect.stringContaining("seconds") });
});
