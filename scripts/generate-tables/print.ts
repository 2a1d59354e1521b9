import type { Page } from "playwright-core";
import type { Sample } from "./samples.ts";

const MIN_PAGE_HEIGHT_IN_PIXELS = 1056;

/** Widens the page until every table fits its column, and returns the size of the whole. Runs in the browser. */
function fitContent(): { width: number; height: number } {
  const { body } = document;
  for (let width = body.clientWidth; width < 2000; width += 40) {
    const tables = [...document.querySelectorAll("table")];
    if (tables.every((table) => table.offsetWidth <= (table.parentElement?.clientWidth ?? 0) + 1)) break;
    body.style.width = `${width - 80}px`;
  }
  return { width: body.offsetWidth, height: body.offsetHeight };
}

/** Prints a sample on one page that is large enough for it, so that no table is cut or clipped. */
export async function printSample(page: Page, { html, tagged }: Sample): Promise<Uint8Array> {
  await page.setContent(html);
  const { width, height } = await page.evaluate(fitContent);
  return page.pdf({ width, height: Math.max(MIN_PAGE_HEIGHT_IN_PIXELS, height + 40), printBackground: true, tagged });
}
