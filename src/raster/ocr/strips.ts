/** A line of a scan as the picture that is handed to the engine: alone, upright and of one height. */
import { compose, invert, type Matrix, transformRect } from "../../geometry/matrix.ts";
import { boundsOf, heightOf, padded, type Rect, widthOf } from "../../geometry/rect.ts";
import { median, quantile } from "../../geometry/series.ts";
import type { Bitmap } from "../../model/marks.ts";
import { blankBitmap, cutOut, levelQuantile, mapLevels, paste } from "../image/bitmap.ts";
import { type Component, findRuns, paintRuns, type Runs } from "../image/components.ts";
import { shrink, warp } from "../image/resample.ts";

/** Quarter turns clockwise from upright. */
export type Turn = 0 | 1 | 2 | 3;

/** From the frame in which text of each turn reads from left to right, to the page. */
export const TURN_TO_PAGE: Matrix[] = [
  [1, 0, 0, 1, 0, 0],
  [0, 1, -1, 0, 0, 0],
  [-1, 0, 0, -1, 0, 0],
  [0, -1, 1, 0, 0, 0],
];

export const asRead = (rect: Rect, turn: Turn): Rect => (turn ? transformRect(TURN_TO_PAGE[4 - turn], rect) : rect);

/** Ink that is to be read as one line. */
export interface Setting {
  parts: Component[];
  turn: Turn;
  /** In the frame of its turn. */
  baseline: number;
  /** How far its taller letters rise above the baseline. */
  ascent: number;
}

/** How a strip is drawn. The network's work is in proportion to a strip's width. */
export interface StripStyle {
  /** The height of capitals, as a share of the strip's. */
  capShare: number;
  stretch: number;
  /** In pixels, at each end. Tesseract reads a wide one as a quotation mark, and may skip a bracket at a narrow one. */
  margin: number;
}

/** Clean prose reads as well when it is squeezed; short cells and poor print do not. */
export const QUICK: StripStyle = { capShare: 0.6, stretch: 0.66, margin: 1 };
/** A few words out of a line, which have no context to make up for being squeezed. */
export const EXCERPT: StripStyle = { capShare: 0.62, stretch: 0.85, margin: 3 };
export const CAREFUL: StripStyle = { capShare: 0.62, stretch: 1, margin: 2 };
export const CLOSE: StripStyle = { capShare: 0.7, stretch: 1.1, margin: 6 };

export interface Strip {
  image: Bitmap;
  /** From the scan's pixels to the strip's. */
  fromPage: Matrix;
}

/** The input height of Tesseract's networks, so that a line is resampled only once. */
export const STRIP_HEIGHT = 36;

export function settingOf(parts: Component[], turn: Turn): Setting {
  const rects = parts.map((part) => asRead(part, turn));
  const tall = quantile(rects.map(heightOf), 0.8);
  const letters = rects.filter((rect) => heightOf(rect) >= 0.5 * tall);
  // The brackets around one digit would outvote it.
  const isSlender = (rect: Rect): boolean => widthOf(rect) < 0.42 * heightOf(rect);
  const isEnclosed = letters.length > 2 && isSlender(letters[0]) && isSlender(letters[letters.length - 1]);
  // Descenders are commoner than raised letters, so the baseline is a little above the median foot.
  const baseline = quantile(
    (isEnclosed ? letters.slice(1, -1) : letters).map((rect) => rect.bottom),
    0.35,
  );
  const standing = letters.filter((rect) => baseline - rect.bottom < 0.25 * tall);
  const rises = standing.map((rect) => baseline - rect.top);
  const ceiling = quantile(rises, 0.94);
  return { parts, turn, baseline, ascent: Math.max(1, median(rises.filter((rise) => rise >= 0.86 * ceiling))) };
}

/** The darkness around some components without the ink of any other, but with whatever is too faint to be ink. */
function isolate(darkness: Bitmap, inkLevel: number, parts: Component[], area: Rect): Bitmap {
  const original = cutOut(darkness, area);
  const result = { ...original, data: original.data.slice() };
  const own: Runs = [];
  for (const { runs } of parts) {
    for (let at = 0; at < runs.length; at += 3)
      own.push(runs[at] - area.top, runs[at + 1] - area.left, runs[at + 2] - area.left);
  }
  paintRuns(result, own, 0);
  const foreign = findRuns(result, inkLevel);
  for (let at = 0; at < foreign.length; at += 3) {
    const [start, end] = [Math.max(0, foreign[at + 1] - 1), Math.min(result.width, foreign[at + 2] + 1)];
    paintRuns(result, [foreign[at] - 1, start, end, foreign[at], start, end, foreign[at] + 1, start, end], 0);
  }
  for (let at = 0; at < own.length; at += 3) {
    const row = own[at] * result.width;
    for (let i = row + own[at + 1]; i < row + own[at + 2]; i++) result.data[i] = original.data[i];
  }
  return result;
}

export function drawStrip(darkness: Bitmap, inkLevel: number, setting: Setting, style: StripStyle): Strip {
  const { parts, turn, baseline, ascent } = setting;
  const ink = asRead(padded(boundsOf(parts), 2), turn);
  // The faint tail of a comma reaches beyond what counts as ink.
  const area = padded(boundsOf(parts), 2, 2 + Math.round(0.2 * ascent));
  const spare = ascent / style.capShare - ascent;
  const top = Math.min(ink.top, baseline - ascent - 0.38 * spare);
  const scale = STRIP_HEIGHT / (Math.max(ink.bottom, baseline + 0.62 * spare) - top);
  const { margin } = style;
  const across = scale * style.stretch;
  const fromPage = compose(invert(TURN_TO_PAGE[turn]), [across, 0, 0, scale, margin - ink.left * across, -top * scale]);
  const alone = isolate(darkness, inkLevel, parts, area);
  const factor = Math.max(1, Math.floor(0.9 / scale));
  const toSource = compose(invert(fromPage), [1 / factor, 0, 0, 1 / factor, -area.left / factor, -area.top / factor]);
  const size = { width: Math.ceil(widthOf(ink) * across + 2 * margin), height: STRIP_HEIGHT };
  const drawn = warp(factor > 1 ? shrink(alone, factor) : alone, toSource, size, 0);
  const full = levelQuantile(drawn, 0.9, inkLevel);
  return { image: mapLevels(drawn, (level) => 255 - (255 * level) / full), fromPage };
}

/** Strips under one another on a white sheet, with a blank line between them. */
export function stack(strips: Strip[]): { image: Bitmap; lines: Rect[] } {
  const width = Math.max(...strips.map((strip) => strip.image.width));
  const image = blankBitmap({ width, height: 2 * STRIP_HEIGHT * strips.length }, 255);
  const lines = strips.map(({ image: strip }, index) => {
    const top = (2 * index + 0.5) * STRIP_HEIGHT;
    paste(image, strip, 0, top);
    return { left: 0, top, right: strip.width, bottom: top + strip.height };
  });
  return { image, lines };
}
