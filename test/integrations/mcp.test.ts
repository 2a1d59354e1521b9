import { copyFileSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { afterAll, beforeAll, expect, test } from "vitest";
import { createMcpServer } from "../../src/integrations/mcp.ts";
import { COMMAND } from "../support/command.ts";
import { image, pdf, text } from "../support/pdf.ts";

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "gridwright-mcp-")));
const served = join(scratch, "served");
const client = new Client({ name: "test", version: "1" });

async function call(name: string, request: object) {
  const { content, isError } = (await client.callTool({ name, arguments: { ...request } })) as any;
  return { texts: content.map((part: any) => part.text) as string[], isError };
}
const textFrom = async (name: string, request: object) => (await call(name, request)).texts[0];

beforeAll(async () => {
  mkdirSync(served);
  mkdirSync(`${served}-not`);
  copyFileSync("test/fixtures/cases/xpage-repeated-header.pdf", join(served, "stock.pdf"));
  writeFileSync(join(`${served}-not`, "other.pdf"), pdf(text(72, 300, "Not served")));
  symlinkSync(join(`${served}-not`, "other.pdf"), join(served, "link.pdf"));
  const [near, far] = InMemoryTransport.createLinkedPair();
  await (await createMcpServer([served], "1")).connect(far);
  await client.connect(near);
});

afterAll(async () => {
  await client.close();
  rmSync(scratch, { recursive: true });
});

test("lists files, converts pages, and lists and fetches tables", async () => {
  expect(await textFrom("list_files", {})).toBe(join(served, "stock.pdf"));
  expect(await textFrom("convert_pages", { path: "stock.pdf", pages: "1" })).toContain("Workshop stores count");
  const tables = JSON.parse(await textFrom("list_tables", { path: "stock.pdf" }));
  expect(tables).toMatchObject([{ id: "p1-t1", pages: [1, 2], header: ["Item", "Code", "Quantity", "Value"] }]);
  const request = { path: "stock.pdf", id: "p1-t1" };
  expect((await textFrom("get_table", { ...request, format: "csv" })).trimEnd().split("\n")).toHaveLength(
    tables[0].rowCount,
  );
  expect(await textFrom("get_table", request)).toContain("| Copper wedge | VX-639 |");
  expect(await call("get_table", { ...request, id: "p9-t9" })).toMatchObject({ isError: true });
});

test("lists visual objects, and sees that a file has changed", async () => {
  writeFileSync(join(served, "picture.pdf"), pdf(text(72, 300, "No picture yet")));
  expect(await textFrom("list_visuals", { path: "picture.pdf" })).toBe("[]");
  writeFileSync(join(served, "picture.pdf"), pdf(text(72, 300, "A picture follows") + image(72, 320, 272, 420)));
  expect(JSON.parse(await textFrom("list_visuals", { path: "picture.pdf" }))).toMatchObject([
    { page: 1, box: [72, 320, 272, 420] },
  ]);
});

test("a long answer says where to go on", async () => {
  const lines = (page: number) =>
    Array.from({ length: 40 }, (_, i) => text(72, 200 + 11 * i, `${"word ".repeat(16)}${page * i}`, { size: 9 }));
  writeFileSync(join(served, "long.pdf"), pdf(Array.from({ length: 22 }, (_, page) => lines(page).join(""))));
  const [start, note] = (await call("convert_pages", { path: "long.pdf" })).texts;
  const [, length, offset] = /of (\d+)\. .* offset (\d+)/.exec(note)!.map(Number);
  expect(start + (await textFrom("convert_pages", { path: "long.pdf", offset }))).toHaveLength(length);
});

test.each(["../served-not/other.pdf", join(`${served}-not`, "other.pdf"), "link.pdf", "missing.pdf"])(
  "refuses %s",
  async (path) => {
    expect(await call("convert_pages", { path })).toEqual({
      isError: true,
      texts: [`there is no file ${path} in ${served}`],
    });
  },
);

test("lists no folder outside, and needs a folder to serve", async () => {
  expect(await call("list_files", { folder: ".." })).toMatchObject({ isError: true });
  await expect(createMcpServer([], "1")).rejects.toThrow("at least one folder");
});

test("the command serves on standard input and output", async () => {
  const own = new Client({ name: "test", version: "1" });
  await own.connect(new StdioClientTransport({ command: process.execPath, args: [COMMAND, "mcp", served] }));
  try {
    const { content } = await own.callTool({ name: "list_tables", arguments: { path: "stock.pdf" } });
    expect(content).toMatchObject([{ text: expect.stringContaining("p1-t1") }]);
  } finally {
    await own.close();
  }
});
