import { MessageChannel } from "node:worker_threads";
import { expect, test } from "vitest";
import { newBoard, readBoard } from "../../src/cli/threads/board.ts";
import { help, lead } from "../../src/cli/threads/worker.ts";
import { convert, toJson } from "../../src/index.ts";
import { fixture, register } from "../support/command.ts";

test.each([
  ["a register", register(7)],
  ["a table over three pages", fixture("cases/calc-print-over-three-pages.pdf")],
])("%s, with its pages shared out, is the same document", async (_, bytes) => {
  const share = { bytes, options: {}, board: newBoard() };
  const { port1: helpers, port2: helped } = new MessageChannel();
  const leading = lead({ ...share, helped, order: { formats: ["json"], stem: "a" } });
  const helping = await Promise.all([help(share), help(share)]);
  for (const { value } of helping) helpers.postMessage(value);
  const { value } = await leading;
  helpers.close();
  expect(Math.min(...helping.map(({ value }) => value.length))).toBeGreaterThan(100);
  expect(value.files).toEqual([{ address: "a.json", content: toJson(await convert(bytes)) }]);
  expect(readBoard(share.board)).toMatchObject({ done: value.tally.pages, unclaimed: 0 });
});
