import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import { note, workspace } from "../support/command.ts";
import { pdf, text } from "../support/pdf.ts";
import { drawTable, HEADER, register } from "../support/registers.ts";
import { EXAMPLE, scanOf, useApp } from "./browser.ts";

const openApp = useApp();
type App = Awaited<ReturnType<typeof openApp>>;

const TABLE = pdf(drawTable(register(0, 5), { header: HEADER, ruled: false }));

/** The app's document, once it is known that the command makes the same one from the saved decisions. */
async function settled({ tab, saved, button, json }: App, input: Uint8Array, flags = "") {
  await tab("Review");
  const decisions = await saved(() => button("Save decisions").click());
  const folder = workspace({ "a.pdf": input, [decisions.name]: decisions.bytes });
  const { stdout } = await folder.run(`a.pdf --to json --decisions a.decisions.json ${flags}`);
  const document = await json();
  expect(document).toEqual(JSON.parse(stdout));
  return document;
}

/** Drags between two positions given in points on the first page. */
async function drag(page: Page, ...points: [number, number][]) {
  const sheet = (await page.locator(".editor").first().boundingBox())!;
  const [from, to] = points.map(([x, y]): [number, number] => [
    sheet.x + (x * sheet.width) / 612,
    sheet.y + (y * sheet.height) / 792,
  ]);
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 4 });
  await page.mouse.up();
}

const signerIn = ({ visuals }: any) => visuals.find((visual: any) => visual.class === "signature").signer;

describe("review", () => {
  test("a possible continuation is joined, or kept apart", async () => {
    const app = await openApp();
    const { page, open, tab, button, said, json } = app;
    await page.getByLabel("Join tables across pages").uncheck();
    await open("a.pdf", EXAMPLE);
    const before = await json();
    await tab("Review");
    await button("Join to previous").click();
    await said("Joined");
    expect((await settled(app, EXAMPLE, "--no-join")).tables).toHaveLength(before.tables.length - 1);

    await button("Undo").click();
    await said("Undone");
    expect(await json()).toEqual(before);

    await button("Keep apart").click();
    await said("Kept apart");
    expect((await settled(app, EXAMPLE, "--no-join")).tables).toHaveLength(before.tables.length);
    expect(await page.getByText("Does this table continue").count()).toBe(0);
  });

  test("a joined table is split", async () => {
    const app = await openApp();
    await app.open("a.pdf", EXAMPLE);
    await app.page.locator(".gw-overlay [data-id=p2-t1] text").click();
    await app.evidence.getByText("Why it is joined").waitFor();
    await app.button("Split here").click();
    await app.said("Kept apart");
    const { tables } = await settled(app, EXAMPLE);
    expect(tables.map(({ fragments }) => fragments.length)).toEqual([1, 1, 1, 1, 1]);
  });

  test("a signer is rejected, or confirmed under the name that is typed", async () => {
    const app = await openApp();
    const { page, open, tab, button, said } = app;
    await open("a.pdf", EXAMPLE);
    await tab("Review");
    await button("Reject").click();
    await said("Signer rejected");
    expect(signerIn(await settled(app, EXAMPLE))).toMatchObject({ status: "rejected", basis: "decision" });

    await page.keyboard.press("Control+z");
    await page.getByLabel("Signer").fill("Agent of the Lessor");
    await button("Confirm signer").click();
    await said("Signer confirmed");
    expect(signerIn(await settled(app, EXAMPLE))).toEqual({
      name: "Agent of the Lessor",
      status: "confirmed",
      basis: "decision",
    });
  });

  test("an unknown region is given a class", async () => {
    const app = await openApp();
    const scan = await scanOf(TABLE);
    await app.page.getByLabel("OCR").selectOption("off");
    await app.open("a.pdf", scan);
    await app.tab("Review");
    await app.page.getByLabel("Class").selectOption("figure");
    await app.page.getByText("Nothing is in doubt").waitFor();
    expect((await settled(app, scan, "--ocr off")).visuals).toMatchObject([{ class: "figure" }]);
  });

  test("a table is dismissed, and comes back when the decision is removed", async () => {
    const app = await openApp();
    await app.open("a.pdf", TABLE);
    await app.page.locator(".gw-tables text").click();
    await app.button("Not a table").click();
    await app.said("Not a table");
    expect((await settled(app, TABLE)).tables).toEqual([]);
    await app.button("Remove").click();
    await app.said("Decision removed");
    expect((await app.json()).tables).toHaveLength(1);
  });

  test("column edges are dragged and removed, and a second edit replaces the first", async () => {
    const app = await openApp();
    const { page, button, said } = app;
    const header = ({ tables: [table] }: any) => table.cells.slice(0, table.columnCount).map((cell: any) => cell.text);
    await app.open("a.pdf", TABLE);
    await page.locator(".gw-tables text").click();
    await button("Edit columns").click();
    await page.getByRole("slider", { name: "Column edge 2" }).press("Delete");
    await button("Apply").click();
    await said("Table with 3 columns");
    expect(header(await settled(app, TABLE))).toEqual(["Item", "Code Quantity", "Value"]);

    await button("Edit columns").click();
    const edge = Number(await page.getByRole("slider", { name: "Column edge 1" }).getAttribute("aria-valuenow"));
    await drag(page, [edge, 130], [330, 130]);
    await button("Apply").click();
    await said("Table with 3 columns");
    expect(header(await settled(app, TABLE))).toEqual(["Item Code", "Quantity", "Value"]);
    expect(await button("Remove").count()).toBe(1);
  });

  test("the columns of a table that lies sideways are edited along its own axis", async () => {
    const app = await openApp();
    const input = pdf({ content: drawTable(register(0, 5), { header: HEADER }), entries: "/Rotate 90" });
    await app.open("a.pdf", input);
    await app.page.locator(".gw-tables text").click();
    await app.button("Edit columns").click();
    await app.page.getByRole("slider", { name: "Column edge 1" }).press("Delete");
    await app.button("Apply").click();
    await app.said("Table with 3 columns");
    const [{ cells }] = (await settled(app, input)).tables;
    expect(cells.slice(0, 3).map((cell) => cell.text)).toEqual(["Item Code", "Quantity", "Value"]);
  });

  test("a table is drawn where none was found", async () => {
    const app = await openApp();
    const input = pdf(text(72, 100, "north") + text(330, 100, "south") + text(72, 400, "Prose that stays prose."));
    await app.open("a.pdf", input);
    expect((await app.json()).tables).toEqual([]);
    await app.button("Draw a table").click();
    await drag(app.page, [60, 80], [420, 120]);
    await app.button("Add column edge").click();
    await app.button("Apply").click();
    await app.said("Table with 2 columns");
    const { tables, blocks } = await settled(app, input);
    expect(tables).toMatchObject([{ cells: [{ text: "north" }, { text: "south" }] }]);
    expect(blocks.at(-1).text).toBe("Prose that stays prose.");
  });

  test("saved decisions load again, but not for another file", async () => {
    const { page, open, tab, button, saved, said, json } = await openApp();
    await open("a.pdf", EXAMPLE);
    await tab("Review");
    await button("Confirm signer").click();
    const { name, bytes } = await saved(() => button("Save decisions").click());
    for (const [input, outcome] of [
      [note("Another file"), "made for another file"],
      [EXAMPLE, "Decisions loaded"],
    ] as const) {
      await button("Close this file").click();
      await open("b.pdf", input);
      await tab("Review");
      await page.getByLabel("Load decisions").setInputFiles({ name, mimeType: "application/json", buffer: bytes });
      await said(outcome);
    }
    expect(signerIn(await json()).status).toBe("confirmed");
  });
});
