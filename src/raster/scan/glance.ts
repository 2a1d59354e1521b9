/** A quick look at a picture, to spare photographs, logos and charts the cost and the risk of being read. */
import { areaOf, heightOf, widthOf } from "../../geometry/rect.ts";
import { sumOf } from "../../geometry/series.ts";
import type { PageMarks } from "../../model/marks.ts";
import { levelQuantile } from "../image/bitmap.ts";
import { type Component, connectRuns, findRunsBelow } from "../image/components.ts";
import type { Pixels } from "../pixels.ts";
import type { Job } from "../triage.ts";
import { footprintOf, printedWords } from "./footprint.ts";
import { closelySet, densityOf, longSideOf, shortSideOf } from "./letters.ts";

const PIXELS_PER_POINT = 2;
const MAX_PIXELS = 2_000_000;
const MIN_LETTERS = 25;
/** The boxes of a sparse table's letters cover more of it than this. */
const MIN_LETTER_SHARE = 0.025;
/** A chart has more ink than this in its bars and curves, for each pixel of its labels. */
const MAX_DRAWN_INK_RATIO = 0.25;
const MIN_RULE_PIXELS = 30;
/** So many letters are a page of text, however much white is around them. */
const MANY_LETTERS = 400;

/** How much of a component is not level or upright lines. */
function inkBesideRules(component: Component): number {
  if (densityOf(component) > 0.15) return component.pixels;
  const { runs, left } = component;
  const columns = new Uint32Array(widthOf(component));
  for (let at = 0; at < runs.length; at += 3) {
    if (runs[at + 2] - runs[at + 1] >= MIN_RULE_PIXELS) continue;
    for (let x = runs[at + 1]; x < runs[at + 2]; x++) columns[x - left]++;
  }
  return columns.reduce((sum, count) => (count < MIN_RULE_PIXELS ? sum + count : sum), 0);
}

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
  const components = connectRuns(findRunsBelow(grey, 0.66 * paper));
  const sized = components.filter(
    (each) =>
      heightOf(each) >= 5 && heightOf(each) <= 20 * scale && widthOf(each) < 8 * heightOf(each) && !isPrinted(each),
  );
  const inWords = closelySet(sized, 0.45);
  const letters = sized.filter((_, index) => inWords[index]);
  const share = sumOf(letters, areaOf) / (grey.width * grey.height);
  if (job.kind !== "picture" && letters.length >= MANY_LETTERS) return true;
  const isBand = (each: Component): boolean =>
    widthOf(each) > 0.7 * grey.width && densityOf(each) > 0.15 && heightOf(each) < 0.4 * grey.height;
  const isDrawn = (each: Component): boolean =>
    shortSideOf(each) > 4 * scale &&
    (heightOf(each) > 20 * scale || (densityOf(each) > 0.85 && longSideOf(each) > 8 * scale));
  const drawn = sumOf(
    components.filter((each) => isDrawn(each) && !isBand(each)),
    inkBesideRules,
  );
  const isSheet = job.kind === "page" && sumOf(job.graphics, areaOf) > areaOf(area) / 2;
  const isMostlyText = drawn < MAX_DRAWN_INK_RATIO * sumOf(letters, (each) => each.pixels);
  return letters.length >= MIN_LETTERS && share >= MIN_LETTER_SHARE && (isMostlyText || isSheet);
}
