/** The app on the largest file of `long`: its time beside Node's, and how long the page goes without a frame. */
import { statSync } from "node:fs";
import { basename, join } from "node:path";
import type { Page } from "playwright-core";
import { maxBy, quantile } from "../../src/geometry/series.ts";
import { withApp } from "../../test/support/app-server.ts";
import { launchChromium } from "../../test/support/chromium.ts";
import type { Context, Target } from "../context.ts";
import { pdfPaths } from "../corpus.ts";
import { measure } from "../measure.ts";
import { printTable, type Row } from "../report.ts";
import { gridwright, toMarkdownFiles } from "../tools.ts";

const WHEEL_TURNS = 60;
const PIXELS_PER_TURN = 300;
const TIMEOUT_MILLISECONDS = 300_000;

const RECORD_FRAMES = `{
  const frames = (window.frameTimes = []);
  const record = (time) => { frames.push(time); requestAnimationFrame(record); };
  requestAnimationFrame(record);
}`;

async function timed(page: Page, name: string, work: () => Promise<unknown>): Promise<Row> {
  await page.evaluate("frameTimes.length = 0");
  const start = performance.now();
  await work();
  const seconds = (performance.now() - start) / 1000;
  const frames = await page.evaluate<number[]>("frameTimes");
  const gaps = frames.slice(1).map((time, i) => time - frames[i]);
  return [name, seconds.toFixed(2), ...[0.5, 0.95, 1].map((share) => quantile(gaps, share).toFixed(0))];
}

async function useApp(page: Page, url: string, file: string): Promise<Row[]> {
  page.setDefaultTimeout(TIMEOUT_MILLISECONDS);
  await page.goto(url);
  await page.evaluate(RECORD_FRAMES);
  const converting = await timed(page, "App: converting", async () => {
    await page.locator("input[type=file]").setInputFiles(file);
    await page.locator(".result-pane [data-filled]").first().waitFor();
  });
  await page.locator("canvas[aria-busy=false]").first().waitFor();
  await page.locator(".sheets").hover();
  const scrolling = await timed(page, "App: scrolling", async () => {
    for (let turn = 0; turn < WHEEL_TURNS; turn++) await page.mouse.wheel(0, PIXELS_PER_TURN);
  });
  await page.getByRole("button", { name: "Draw a table" }).click();
  await page.getByRole("button", { name: "Use the whole page" }).click();
  const deciding = await timed(page, "App: one decision", async () => {
    await page.getByRole("button", { name: "Apply" }).click();
    await page.getByRole("status").getByText("Table area").waitFor();
  });
  return [converting, scrolling, deciding];
}

export async function browser({ corpus, scratch }: Context): Promise<Target[]> {
  const file = maxBy(pdfPaths(join(corpus, "long")), (path) => statSync(path).size) as string;
  const node = measure({
    command: toMarkdownFiles("gridwright", [file], scratch, ["--assets", "none", "--jobs", "1"]),
    cores: 2,
  });
  const chromium = await launchChromium();
  try {
    const page = await chromium.newPage({ viewport: { width: 1280, height: 800 } });
    const rows = await withApp(gridwright(), (url) => useApp(page, url, file));
    const header = ["Work", "Wall s", "Median frame ms", "95th percentile", "Longest"];
    printTable(`${basename(file)} in Chromium`, header, [
      ["Node: converting, one job", node.seconds.toFixed(2)],
      ...rows,
    ]);
  } finally {
    await chromium.close();
  }
  return [];
}
