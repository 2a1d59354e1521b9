/** Labelled pages are few, so altered copies of them are fitted to as well. */
import { transformRect } from "../../src/geometry/matrix.ts";
import type { Bitmap } from "../../src/model/marks.ts";
import { blankBitmap } from "../../src/raster/image/bitmap.ts";
import { BLACK_INK } from "../../src/visuals/scan/sheet.ts";
import { seededRandom } from "./boost.ts";
import type { LabelledPage } from "./corpus.ts";

/** `index` is the page's place in its set. */
export type Alteration = (page: LabelledPage, index: number) => Pick<LabelledPage, "sheet" | "truth">;

/** At another size, the ink is cut into other fragments. */
export const stretched =
  (across: number, down: number): Alteration =>
  (page) => ({
    truth: page.truth.map((marks) => marks.map((mark) => transformRect([across, 0, 0, down, 0, 0], mark))),
    sheet: () => {
      const sheet = page.sheet();
      const copy = blankBitmap({ width: Math.floor(sheet.width * across), height: Math.floor(sheet.height * down) });
      const columns = Int32Array.from({ length: copy.width }, (_, x) => x / across);
      for (let y = 2; y < copy.height - 2; y++) {
        const row = Math.floor(y / down) * sheet.width;
        for (let x = 2; x < copy.width - 2; x++) copy.data[y * copy.width + x] = sheet.data[row + columns[x]];
      }
      return { ...sheet, ...copy };
    },
  });

/** A line chart of random size, with its axes, on paper that is cleared for it. */
function drawChart({ width, height, data }: Bitmap, random: () => number): void {
  const between = (least: number, most: number): number => Math.round(least + random() * (most - least));
  const [across, down] = [between(0.2 * width, 0.7 * width), between(0.06 * height, 0.22 * height)];
  const [left, top] = [between(30, width - across - 30), between(30, height - down - 30)];
  const paint = (x: number, y: number, wide: number, tall: number, level: number): void => {
    for (let row = top + y; row < top + y + tall; row++)
      data.fill(level, row * width + left + x, row * width + left + x + wide);
  };
  paint(-20, -20, across + 40, down + 40, 0);
  paint(0, 0, 1, down, BLACK_INK);
  const gridLines = random() < 0.5 ? 1 : between(3, 6);
  for (let line = 0; line < gridLines; line++)
    paint(0, down - Math.round((line * down) / gridLines), across, 1, BLACK_INK);
  const [steps, pen, isSmooth, isColoured] = [between(5, 30), between(2, 4), random() < 0.5, random() < 0.5];
  for (let series = between(1, 3); series > 0; series--) {
    const values = [random()];
    while (values.length <= steps + 1) values.push(0.5 * values[values.length - 1] + 0.5 * random());
    const yAt = (x: number): number => {
      const step = Math.floor((x * steps) / across);
      const part = (x * steps) / across - step;
      const eased = isSmooth ? part * part * (3 - 2 * part) : part;
      return Math.round(down * (values[step] + eased * (values[step + 1] - values[step])));
    };
    const level = isColoured ? BLACK_INK + series : BLACK_INK;
    for (let x = 8; x < across - 8; x++)
      paint(x, Math.min(yAt(x), yAt(x + 1)), pen, pen + Math.abs(yAt(x + 1) - yAt(x)), level);
  }
}

/** A plotted series is the nearest thing to a signature that print has. For pages without marks. */
export const charted: Alteration = (page, index) => ({
  truth: page.truth,
  sheet: () => {
    const sheet = page.sheet();
    drawChart(sheet, seededRandom(7919 * index));
    return sheet;
  },
});
