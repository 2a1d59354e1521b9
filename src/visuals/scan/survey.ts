/** Cuts a sheet's ink into pieces small enough to be all print, all pen or all stamp, and measures each. */
import { touchingGroups } from "../../geometry/connect.ts";
import { areaOf, boundsOf, heightOf, type Rect } from "../../geometry/rect.ts";
import { concatMap, median } from "../../geometry/series.ts";
import type { Bitmap } from "../../model/marks.ts";
import { type Component, componentsOf, type Runs } from "../../raster/image/components.ts";
import { CHANNEL, CHANNELS, Channels } from "./channels.ts";
import { isAligned, isPrinted, type Likeness, printLikeness } from "./print.ts";
import { type PrintRow, printRowsOf } from "./print-rows.ts";
import { type Circle, withoutSeals } from "./seals.ts";
import { BLACK_INK } from "./sheet.ts";
import { partStraightLines } from "./straight-lines.ts";
import { isTilted } from "./text-lines.ts";
import { DIRECTION, EULER, FRAYED, patternAt, SOLID } from "./texture.ts";

/** A component, with its ink counted by channel. */
export interface Blot extends Likeness {
  component: Component;
  counts: Int32Array;
  holes: number;
}

/** A small component, or the part of a large one that lies in one tile. */
export interface Fragment extends Rect {
  pixels: number;
  blot: Blot;
}

/** Everything in it is measured in the sheet's pixels. */
export interface Survey {
  sheet: Bitmap;
  channels: Channels;
  fragments: Fragment[];
  /** The bounds of groups that stand clear of others: of all ink, and of that which is neither print nor straight lines. */
  islands: Rect[];
  irregularIslands: Rect[];
  rows: PrintRow[];
  /** The seals that were lifted off the sheet. */
  seals: readonly Circle[];
  /** The median height of the printed letters, and the share of their pixels that are edges. */
  letterHeight: number;
  letterThinness: number;
}

const TILE_IN_PIXELS = 24;
const MAX_WHOLE_IN_PIXELS = 36;
const MAX_SPECK_PIXELS = 9;
const MIN_FRAGMENT_PIXELS = 5;
const MIN_SPRAWL_IN_PIXELS = 26;
const ISLAND_REACH_IN_PIXELS = 13;
const USUAL_LETTER_IN_PIXELS = 12;

function kindsOf(component: Component, likeness: Likeness): number[] {
  if (component.pixels <= MAX_SPECK_PIXELS) return [CHANNEL.ink, CHANNEL.specks];
  const kinds: number[] = [CHANNEL.ink];
  if (isPrinted(likeness)) kinds.push(CHANNEL.printed);
  if (isAligned(likeness)) kinds.push(CHANNEL.aligned);
  if (isTilted(likeness.line)) kinds.push(CHANNEL.tilted);
  if (likeness.twins === 0 && likeness.heightMates <= 1) kinds.push(CHANNEL.unique);
  if (heightOf(component) >= MIN_SPRAWL_IN_PIXELS && component.pixels < 0.3 * areaOf(component))
    kinds.push(CHANNEL.sprawling);
  return kinds;
}

/** Counts a component's pixels, for itself and into the page's channels. */
function blotOf(component: Component, likeness: Likeness, loose: Bitmap, channels: Channels): Blot {
  const { runs } = component;
  const { sums } = channels;
  const kinds = kindsOf(component, likeness);
  const counts = new Int32Array(CHANNELS);
  let euler = 0;
  let cell = 0;
  const tally = (channel: number): void => {
    sums[cell + channel]++;
    counts[channel]++;
  };
  for (let i = 0; i < runs.length; i += 3) {
    for (let x = runs[i + 1], at = runs[i] * loose.width + x; x < runs[i + 2]; x++, at++) {
      const pattern = patternAt(loose, at);
      cell = channels.cellOf(x, runs[i]);
      euler += EULER[pattern];
      for (let kind = 0; kind < kinds.length; kind++) tally(kinds[kind]);
      if (loose.data[at] > BLACK_INK) tally(CHANNEL.coloured);
      if (pattern === SOLID) continue;
      tally(CHANNEL.edge);
      tally(CHANNEL.direction + DIRECTION[pattern]);
      if (FRAYED[pattern]) tally(CHANNEL.frayed);
    }
  }
  const { twins, novelty, baselineMates, heightMates, line } = likeness;
  return { twins, novelty, baselineMates, heightMates, line, component, counts, holes: 1 - euler };
}

function fragmentsOf(blot: Blot): Fragment[] {
  const { left, top, right, bottom, pixels, runs } = blot.component;
  if (Math.max(right - left, bottom - top) <= MAX_WHOLE_IN_PIXELS) return [{ left, top, right, bottom, pixels, blot }];
  const tiles = new Map<number, Fragment>();
  for (let i = 0; i < runs.length; i += 3) {
    const y = runs[i];
    for (let start = runs[i + 1]; start < runs[i + 2];) {
      const column = Math.floor((start - left) / TILE_IN_PIXELS);
      const end = Math.min(runs[i + 2], left + (column + 1) * TILE_IN_PIXELS);
      const key = 1024 * Math.floor((y - top) / TILE_IN_PIXELS) + column;
      const tile = tiles.get(key) ?? { left: start, top: y, right: end, bottom: y, pixels: 0, blot };
      tiles.set(key, tile);
      tile.left = Math.min(tile.left, start);
      tile.right = Math.max(tile.right, end);
      tile.bottom = y + 1;
      tile.pixels += end - start;
      start = end;
    }
  }
  return [...tiles.values()];
}

function islandsOf(components: Component[], sheet: Bitmap): Rect[] {
  const sizeable = components.filter(
    (each) => each.pixels > 2 * MAX_SPECK_PIXELS && areaOf(each) < (sheet.width * sheet.height) / 5,
  );
  const near = touchingGroups(sizeable, ISLAND_REACH_IN_PIXELS).map(boundsOf);
  return [...near, ...touchingGroups(near, 2.5 * ISLAND_REACH_IN_PIXELS).map(boundsOf)];
}

function blotsOf(loose: Bitmap, channels: Channels): Blot[] {
  const components = componentsOf(loose);
  return printLikeness(components).map((likeness, index) => blotOf(components[index], likeness, loose, channels));
}

const cutUp = (blots: Blot[]): Fragment[] =>
  concatMap(blots, fragmentsOf).filter(({ pixels }) => pixels >= MIN_FRAGMENT_PIXELS);

/** All the ink of a small picture, straight lines included. */
export const fragmentsIn = (sheet: Bitmap): Fragment[] => cutUp(blotsOf(sheet, new Channels(sheet)));

export function surveyOf(whole: Bitmap, seals: readonly Circle[] = []): Survey {
  const sheet = seals.length ? withoutSeals(whole, seals) : whole;
  const { loose, level, upright } = partStraightLines(sheet);
  const channels = new Channels(sheet);
  const tally = (pixels: Runs, channel: number): void => {
    for (let i = 0; i < pixels.length; i += 3) channels.sums[channels.cellOf(pixels[i + 1], pixels[i]) + channel]++;
  };
  tally(level, CHANNEL.levelRule);
  tally(upright, CHANNEL.uprightRule);
  const blots = blotsOf(loose, channels);
  channels.accumulate();
  const letters = blots.filter(isAligned);
  const letterHeight = median(letters.map(({ component }) => heightOf(component))) || USUAL_LETTER_IN_PIXELS;
  return {
    sheet,
    channels,
    fragments: cutUp(blots),
    islands: islandsOf(componentsOf(sheet), sheet),
    irregularIslands: islandsOf(
      blots.filter((blot) => !isAligned(blot) && !isPrinted(blot)).map(({ component }) => component),
      sheet,
    ),
    rows: printRowsOf(blots, letterHeight),
    seals,
    letterHeight,
    letterThinness: median(letters.map(({ counts }) => counts[CHANNEL.edge] / counts[CHANNEL.ink])) || 1,
  };
}
