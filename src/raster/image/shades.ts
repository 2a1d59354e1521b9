/** Shaded cells and dark bands. Everything here is measured in blocks of about one point. */
import { areaOf, heightOf, type Rect, widthOf } from "../../geometry/rect.ts";
import { median, quantile, shareOf, sumOf } from "../../geometry/series.ts";
import type { Bitmap } from "../../model/marks.ts";
import { mapLevels } from "./bitmap.ts";
import { type Component, componentsOf, levelsUnder, paintRuns } from "./components.ts";
import { close, erode, open } from "./morphology.ts";

export interface Shade extends Rect {
  level: number;
}

/** An area so dark that what is written on it is light. */
export interface Band {
  area: Component;
  level: number;
  /** How far its own texture strays from that level. */
  grain: number;
}

const MAX_BAND_LEVEL_OF_PAPER = 0.68;
const MAX_SHADE_LEVEL_OF_PAPER = 0.94;
const MIN_WIDTH_BLOCKS = 14;
const MIN_HEIGHT_BLOCKS = 7;

/** The rectangles that an area is made of, or none if its outline is not rectilinear. */
function rectanglesOf({ runs, pixels }: Component): Rect[] {
  const rects: Rect[] = [];
  let growing: Rect[] = [];
  for (let at = 0; at < runs.length; at += 3) {
    const [y, left, right] = runs.slice(at, at + 3);
    if (y !== runs[at - 3]) growing = growing.filter((rect) => rect.bottom === y);
    const above = growing.find((rect) => Math.abs(rect.left - left) <= 2 && Math.abs(rect.right - right) <= 2);
    if (above) above.bottom = y + 1;
    else {
      const rect = { left, top: y, right, bottom: y + 1 };
      growing.push(rect);
      rects.push(rect);
    }
  }
  const large = rects.filter((rect) => widthOf(rect) >= MIN_WIDTH_BLOCKS && heightOf(rect) >= MIN_HEIGHT_BLOCKS);
  return sumOf(large, areaOf) >= 0.75 * pixels ? large : [];
}

/** The dark blocks, and with them the light ones that are too narrow to be anything but letters. */
function darkWithLetters(blocks: Bitmap, limit: number): Bitmap {
  const dark = mapLevels(blocks, (level) => Number(level < limit));
  const light = mapLevels(dark, (level) => 1 - level);
  const broad = erode(light, 3);
  for (const { runs, pixels } of componentsOf(light)) {
    if (pixels < 4000 && !levelsUnder(broad, runs).includes(1)) paintRuns(dark, runs, 1);
  }
  return dark;
}

/** `background` is the blocks with everything narrow and dark taken out. */
export function findBands(blocks: Bitmap, background: Bitmap, paper: number): Band[] {
  const limit = MAX_BAND_LEVEL_OF_PAPER * paper;
  if (!background.data.some((level) => level < limit)) return [];
  // The first closing bridges the hairline seams between dark cells.
  const areas = close(open(close(darkWithLetters(blocks, limit), 1), 3), 4);
  const interiors = erode(areas, 1);
  return componentsOf(areas).flatMap((area) => {
    if (widthOf(area) < MIN_WIDTH_BLOCKS) return [];
    const levels = levelsUnder(blocks, area.runs);
    const level = median(levels.filter((each) => each < limit));
    const strays = levels.map((each) => Math.abs(each - level));
    const grain = quantile(strays, 0.4);
    // The soft edge of a plain black box is lighter too, but is not writing.
    const isInside = levelsUnder(interiors, area.runs);
    const lighter = shareOf(
      levels.filter((_, index) => isInside[index]),
      (each) => each > (level + paper) / 2 + grain,
    );
    const isSolid = levelsUnder(background, area.runs).some((each) => each < limit);
    const isEven = grain < 0.08 * paper && rectanglesOf(area).length > 0;
    return isSolid && isEven && lighter > 0.004 && lighter < 0.4 ? [{ area, level, grain }] : [];
  });
}

export function findShades(blocks: Bitmap, background: Bitmap, paper: number): Shade[] {
  const shaded = mapLevels(background, (level) => Number(level < MAX_SHADE_LEVEL_OF_PAPER * paper));
  if (!shaded.data.includes(1)) return [];
  return componentsOf(close(shaded, 1)).flatMap((area) => {
    const levels = levelsUnder(background, area.runs);
    const level = median(levels);
    // A shadow deepens gradually, so that few of its blocks are at any one level.
    if (shareOf(levels, (each) => Math.abs(each - level) < 0.05 * paper) < 0.4) return [];
    const isEven = shareOf(levelsUnder(blocks, area.runs), (each) => Math.abs(each - level) < 0.12 * paper) > 0.4;
    return isEven ? rectanglesOf(area).map((rect) => ({ ...rect, level })) : [];
  });
}
