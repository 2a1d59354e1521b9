/** A line of a scan as the picture that is handed to the engine: alone, upright and of one height. */
import { compose, invert, type Matrix, transformRect } from "../../geometry/matrix.ts";
import { boundsOf, heightOf, padded, type Rect, widthOf } from "../../geometry/rect.ts";
import { median, quantile, sumOf } from "../../geometry/series.ts";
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
  /** If only some stretches of it are to be read: the ink of each. They are closed up to a space apart. */
  pieces?: Component[][] | undefined;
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
export const CAREFUL: StripStyle = { capShare: 0.62, stretch: 1, margin: 2 };
export const CLOSE: StripStyle = { capShare: 0.7, stretch: 1.1, margin: 6 };

/** A component as it lies in its strip. */
export interface Placed extends Rect {
  part: Component;
  /** The white before it on the page, in ascents. Infinite where a stretch of the line was left out. */
  gap: number;
}

export interface Strip {
  image: Bitmap;
  /** From the left. */
  placed: Placed[];
}

const SPACE_IN_ASCENTS = 0.5;

/** The input height of Tesseract's networks, so that a line is resampled only once. */
export const STRIP_HEIGHT = 36;

export function settingOf(parts: Component[], turn: Turn): Setting {
  const rects = parts.map((part) => asRead(part, turn));
  const tall = quantile(rects.map(heightOf), 0.8);
  const letters = rects.filter((rect) => heightOf(rect) >= 0.5 * tall);
  // Descenders are commoner than raised letters, so the baseline is a little above the median foot.
  const baseline = quantile(
    letters.map((rect) => rect.bottom),
    0.35,
  );
  const rises = letters.map((rect) => baseline - rect.top);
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

function place(parts: Component[], fromPage: Matrix, ascent: number): Placed[] {
  const unit = ascent * Math.hypot(fromPage[0], fromPage[1]);
  const placed: Placed[] = parts.map((part) => {
    const { left, top, right, bottom } = transformRect(fromPage, part);
    return { left, top, right, bottom, part, gap: 0 };
  });
  let edge = -Infinity;
  for (const each of placed.sort((a, b) => a.left - b.left)) {
    each.gap = (each.left - edge) / unit;
    edge = Math.max(edge, each.right);
  }
  return placed;
}

export function drawStrip(darkness: Bitmap, inkLevel: number, setting: Setting, style: StripStyle): Strip {
  const { parts, turn, baseline, ascent, pieces = [parts] } = setting;
  const inkOf = (some: Component[]): Rect => asRead(padded(boundsOf(some), 2), turn);
  const whole = inkOf(parts);
  const spare = ascent / style.capShare - ascent;
  const top = Math.min(whole.top, baseline - ascent - 0.38 * spare);
  const scale = STRIP_HEIGHT / (Math.max(whole.bottom, baseline + 0.62 * spare) - top);
  const across = scale * style.stretch;
  const factor = Math.max(1, Math.floor(0.9 / scale));
  const space = Math.max(1, Math.round((SPACE_IN_ASCENTS * ascent - 4) * across - 2 * style.margin));
  const widths = pieces.map((piece) => Math.ceil(widthOf(inkOf(piece)) * across + 2 * style.margin));
  const drawn = blankBitmap({ width: sumOf(widths, (width) => width + space) - space, height: STRIP_HEIGHT });
  let left = 0;
  const placed = pieces.flatMap((piece, index) => {
    const start = style.margin - inkOf(piece).left * across;
    const fromPage = compose(invert(TURN_TO_PAGE[turn]), [across, 0, 0, scale, start, -top * scale]);
    // The faint tail of a comma reaches beyond what counts as ink.
    const area = padded(boundsOf(piece), 2, 2 + Math.round(0.2 * ascent));
    const alone = isolate(darkness, inkLevel, piece, area);
    const toSource = compose(invert(fromPage), [1 / factor, 0, 0, 1 / factor, -area.left / factor, -area.top / factor]);
    const size = { width: widths[index], height: STRIP_HEIGHT };
    paste(drawn, warp(factor > 1 ? shrink(alone, factor) : alone, toSource, size, 0), left, 0);
    const toStrip = compose(fromPage, [1, 0, 0, 1, left, 0]);
    left += size.width + space;
    return place(piece, toStrip, ascent);
  });
  const full = levelQuantile(drawn, 0.9, inkLevel);
  return { image: mapLevels(drawn, (level) => 255 - (255 * level) / full), placed };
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
