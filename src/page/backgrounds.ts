/** The pictures that a page's text is printed on, or was read from. */
import { areaOf, intersection } from "../geometry/rect.ts";
import { sumOf } from "../geometry/series.ts";
import type { SuppressionReason } from "../model/coverage.ts";
import type { Graphic } from "../model/marks.ts";
import type { Stretch } from "./stretches.ts";
import type { Scene } from "./visibility.ts";

export const MIN_BACKGROUND_SHARE_OF_PAGE = 0.85;
/** A scan with a case number or a date printed on it has less text than this, and is still the page's content. */
const MIN_TEXT_SHARE_OF_PAGE = 0.03;
/** A smaller picture with an OCR layer is a figure with labels. */
const MIN_TRANSCRIBED_SHARE_OF_PAGE = 0.6;

/** Only documents are stored as faxes are, so this is a scanned form with entries typed onto it. */
const isFax = (graphic: Graphic): boolean =>
  graphic.kind === "image" && /^(?:CCITTFax|JBIG2)/.test(graphic.filter ?? "");

export function backgroundsOf(
  { page, surfaces, scans }: Scene,
  text: readonly Stretch[],
): Map<Graphic, SuppressionReason> {
  const backgrounds = new Map<Graphic, SuppressionReason>();
  const shareOf = (graphic: Graphic): number =>
    areaOf(intersection(intersection(graphic, graphic.clip), page)) / areaOf(page);
  if (sumOf([...scans], shareOf) >= MIN_TRANSCRIBED_SHARE_OF_PAGE) {
    for (const scan of scans) backgrounds.set(scan, "duplicate");
  }
  for (const { graphic, colour } of surfaces.items) {
    if (
      (graphic.kind === "path" && colour !== undefined) ||
      backgrounds.has(graphic) ||
      isFax(graphic) ||
      shareOf(graphic) < MIN_BACKGROUND_SHARE_OF_PAGE
    )
      continue;
    const printed = sumOf(text, ({ run, left, right }) => (run.firstMark > graphic.id ? (right - left) * run.size : 0));
    if (graphic.kind !== "image" || printed >= MIN_TEXT_SHARE_OF_PAGE * areaOf(page))
      backgrounds.set(graphic, "decoration");
  }
  return backgrounds;
}
