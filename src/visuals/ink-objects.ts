import type { Settings } from "../model/options.ts";
import { pageWithout } from "../page/remainder.ts";
import type { Page } from "../page/types.ts";
import type { Pixels } from "../raster/pixels.ts";
import { visualsOf } from "./findings.ts";
import { findDeclaredMarks } from "./ink/annotations.ts";
import { findPenPaths } from "./ink/pen-paths.ts";
import { suspectPictures } from "./ink/picture-gate.ts";
import { findVectorStamps, isColouredStampText } from "./ink/vector-stamps.ts";
import { ifPossible } from "./optional.ts";
import type { Finding, FoundVisuals } from "./types.ts";

/** Signatures, stamps and handwriting, taken before tables so that their frames and words stay out of grids. */
export async function findInkObjects(page: Page, pixels: Pixels, settings: Settings): Promise<FoundVisuals> {
  if (!page.scan && !page.drawings.length && !page.phrases.some(isColouredStampText))
    return { visuals: [], rest: page, claims: [] };
  const findings: Finding[] = [];
  let rest = page;
  const take = (found: Finding[]): void => {
    findings.push(...found);
    rest = pageWithout(
      rest,
      found.flatMap(({ pieces }) => pieces),
    );
  };
  take(findDeclaredMarks(rest));
  take(findVectorStamps(rest));
  take(findPenPaths(rest));
  // Without OCR no pixels are read at all.
  for (const picture of settings.ocr === "off" ? [] : suspectPictures(rest)) {
    const { inspectPicture } = await import("./scan/pictures.ts");
    const found = await ifPossible(inspectPicture(picture, rest, pixels), settings);
    if (found) take([found]);
  }
  if (page.scan) {
    const { findScanMarks } = await import("./scan/scan-marks.ts");
    take(await findScanMarks(rest, page.scan, findings, pixels));
  }
  return { ...visualsOf(page, findings, 0, settings.decisions), rest };
}
