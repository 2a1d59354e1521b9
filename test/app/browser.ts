/** The built app in Chromium, served under a sub-path by a plain static host. */
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import axe from "axe-core";
import { PDFDocument } from "pdf-lib";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import sirv from "sirv";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { openConversion } from "../../src/pipeline/open.ts";
import { launchChromium } from "../support/chromium.ts";

const SUB_PATH = "/tools/pdf";

export const EXAMPLE = readFileSync(new URL("../../examples/lease.pdf", import.meta.url));

/** Gives a function that opens the app. A test fails on any console error, and on any request but a GET of the app. */
export function useApp() {
  let browser: Browser;
  let url: string;
  const files = sirv(fileURLToPath(new URL("../../dist/app", import.meta.url)));
  const server = createServer((request, response) => {
    if (!request.url!.startsWith(`${SUB_PATH}/`)) return response.writeHead(404).end();
    request.url = request.url!.slice(SUB_PATH.length);
    files(request, response);
  });

  beforeAll(async () => {
    await once(server.listen(0, "127.0.0.1"), "listening");
    url = `http://127.0.0.1:${(server.address() as AddressInfo).port}${SUB_PATH}/`;
    browser = await launchChromium();
  });

  afterAll(async () => {
    await browser?.close();
    server.close();
  });

  return async (options: BrowserContextOptions = {}) => {
    const context = await browser.newContext({ viewport: { width: 1280, height: 900 }, ...options });
    context.setDefaultTimeout(90_000);
    const problems: string[] = [];
    const requests: string[] = [];
    context.on("console", (message) => message.type() === "error" && problems.push(message.text()));
    context.on("weberror", (error) => problems.push(String(error.error())));
    context.on("request", (request) => {
      const address = request.url();
      requests.push(address);
      const own = /^(data|blob):/.test(address) || address.startsWith(url);
      if (!own || request.method() !== "GET") problems.push(`${request.method()} ${address}`);
    });
    onTestFinished(async () => {
      await context.close();
      expect(problems).toEqual([]);
    });
    const page = await context.newPage();
    await page.goto(url);
    return { ...controls(page), page, problems, requests };
  };
}

function controls(page: Page) {
  const button = (name: string | RegExp) => page.getByRole("button", { name, exact: true });
  const choose = (files: Record<string, Uint8Array>) =>
    page
      .locator("input[type=file][multiple]")
      .first()
      .setInputFiles(
        Object.entries(files).map(([name, bytes]) => ({
          name,
          mimeType: "application/pdf",
          buffer: Buffer.from(bytes),
        })),
      );
  const converted = () => page.locator(".result-pane [data-filled]").first().waitFor();
  const saved = async (click: () => Promise<void>) => {
    const [download] = await Promise.all([page.waitForEvent("download"), click()]);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  };
  const download = async (label: string) => {
    await button("Download").click();
    return saved(() => button(new RegExp(`^${label} `)).click());
  };
  return {
    button,
    choose,
    converted,
    saved,
    download,
    result: page.getByRole("tabpanel"),
    evidence: page.getByRole("region", { name: "Evidence" }),
    tab: (name: string) => page.getByRole("tab", { name }).click(),
    said: (text: string | RegExp) => page.getByRole("status").getByText(text).waitFor(),
    json: async () => JSON.parse((await download("JSON")).bytes.toString()),
    async open(name: string, bytes: Uint8Array) {
      await choose({ [name]: bytes });
      await converted();
    },
    async expectAccessible() {
      if (!(await page.evaluate("'axe' in window"))) await page.evaluate(axe.source);
      const { violations } = await page.evaluate<axe.AxeResults>(
        "axe.run({ resultTypes: ['violations'], preload: false })",
      );
      const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
      expect(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)).toEqual([]);
    },
  };
}

/** The first page as a PNG. */
export async function pictureOf(original: Uint8Array) {
  const { pixels } = await openConversion(original, {});
  const picture = await pixels.crop(1, { left: 0, top: 0, right: 612, bottom: 792 }, 200 / 72);
  await pixels.close();
  return Buffer.from(picture.split(",")[1], "base64");
}

/** A PDF that holds only that picture. */
export async function scanOf(original: Uint8Array) {
  const scan = await PDFDocument.create();
  scan.addPage([612, 792]).drawImage(await scan.embedPng(await pictureOf(original)), { width: 612, height: 792 });
  return scan.save();
}
