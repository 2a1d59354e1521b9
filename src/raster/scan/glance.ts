/** A quick look at a picture, to spare photographs, logos and charts the cost and the risk of being read. */
import { areaOf, heightOf, widthOf } from "../../geometry/rect.ts";
import { sumOf } from "../../geometry/series.ts";
import type { PageMarks } from "../../model/marks.ts";
import { levelQuantile, mapLevels } from "../image/bitmap.ts";
import { componentsOf } from "../image/components.ts";
import type { Pixels } from "../pixels.ts";
import type { Job } from "../triage.ts";
import { footprintOf, printedWords } from "./footprint.ts";
import { closelySet } from "./letters.ts";

const PIXELS_PER_POINT = 2;
const MAX_PIXELS = 2_000_000;
const MIN_LETTERS = 25;
/** The boxes of a sparse table's letters cover this share of it; those of a chart's labels cover less. */
const MIN_LETTER_SHARE = 0.045;
/** So many letters are a page of text, however much white is around them. */
const MANY_LETTERS = 400;

export async function holdsText(page: PageMarks, job: Job, pixels: Pixels): Promise<boolean> {
  const { area } = job;
  const grey = await pixels.render(
    page.number,
    area,
    Math.min(PIXELS_PER_POINT, Math.sqrt(MAX_PIXELS / areaOf(area))),
    1,
  );
  const scale = grey.width / widthOf(area);
  const paper = levelQuantile(grey, 0.75);
  if (levelQuantile(grey, 0.4) < 0.75 * paper) return false;
  const isPrinted = footprintOf(printedWords(page, job), page, [1 / scale, 0, 0, 1 / scale, area.left, area.top]);
  const sized = componentsOf(mapLevels(grey, (level) => Number(level < 0.66 * paper))).filter(
    (each) =>
      heightOf(each) >= 5 && heightOf(each) <= 20 * scale && widthOf(each) < 8 * heightOf(each) && !isPrinted(each),
  );
  const inWords = closelySet(sized, 0.45);
  const letters = sized.filter((_, index) => inWords[index]);
  const share = sumOf(letters, areaOf) / (grey.width * grey.height);
  return letters.length >= MANY_LETTERS || (letters.length >= MIN_LETTERS && share >= MIN_LETTER_SHARE);
}
