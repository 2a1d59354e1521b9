import { areaOf } from "../src/geometry/rect.ts";
import type { CoverageEntry } from "../src/model/coverage.ts";
import { rectOfBox } from "../src/model/display.ts";
import type { Document, PageInfo } from "../src/model/document.ts";
import type { Bitmap } from "../src/model/marks.ts";
import { openConversion } from "../src/pipeline/open.ts";

/** Pixels of ink. */
export interface InkCount {
  accounted: number;
  total: number;
}

const PIXELS_PER_POINT = 1.5;
const MIN_INK_CONTRAST_IN_LEVELS = 48;
const MIN_BACKGROUND_SHARE_OF_PAGE = 0.85;

/** The box of a background would account for everything on it, and so would any page-sized entry on a scan. */
function isBackground({ reason, box }: CoverageEntry, { width, height, ocr }: PageInfo): boolean {
  return (ocr || reason === "decoration") && areaOf(rectOfBox(box)) >= MIN_BACKGROUND_SHARE_OF_PAGE * width * height;
}

/** On paper, ink is whatever is darker. On a background, of which nothing is to count, it is the sharp edges. */
function countInk({ width, height, data }: Bitmap, page: PageInfo, all: readonly CoverageEntry[]): InkCount {
  const entries = all.filter((entry) => !isBackground(entry, page));
  const isOnPaper = page.ocr || entries.length === all.length;
  const scale = width / page.width;
  const boxed = new Uint8Array(width * height);
  for (const { box } of entries) {
    const left = Math.max(0, Math.floor(box[0] * scale));
    const right = Math.min(width, Math.ceil(box[2] * scale));
    for (let y = Math.max(0, Math.floor(box[1] * scale)); y < Math.min(height, box[3] * scale); y++) {
      if (left < right) boxed.fill(1, y * width + left, y * width + right);
    }
  }
  const count = { accounted: 0, total: 0 };
  for (let i = 0; i < data.length; i++) {
    const ground = isOnPaper ? 255 : data[i % width ? i - 1 : i];
    if (Math.abs(data[i] - ground) < MIN_INK_CONTRAST_IN_LEVELS) continue;
    count.total++;
    count.accounted += boxed[i];
  }
  return count;
}

/** One count for each page of the document that was read from these bytes. */
export async function inkOfDocument(bytes: Uint8Array, document: Document): Promise<InkCount[]> {
  const { pixels } = await openConversion(bytes, {});
  try {
    const counts: InkCount[] = [];
    for (const page of document.pages) {
      const entries = document.coverage.filter((entry) => entry.page === page.number);
      const whole = { left: 0, top: 0, right: page.width, bottom: page.height };
      counts.push(countInk(await pixels.render(page.number, whole, PIXELS_PER_POINT, 1), page, entries));
    }
    return counts;
  } finally {
    await pixels.close();
  }
}
