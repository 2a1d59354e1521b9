/** Gives each word that the engine reports the ink that it was read from. The engine's own boxes are rough. */
import { transformRect } from "../../geometry/matrix.ts";
import { boundsOf, overlapX, type Rect, widthOf } from "../../geometry/rect.ts";
import { maxBy, runsOf, sumOf } from "../../geometry/series.ts";
import type { OcrWord } from "../../model/ocr.ts";
import type { Component } from "../image/components.ts";
import type { Setting, Strip } from "./strips.ts";

/** Its bounds are those of its ink, in the scan's pixels. Ink that the engine passed over has no text. */
export interface ReadWord extends Rect {
  text: string;
  confidence: number;
  parts: Component[];
}

/** The engine is seldom wrong about clean print when it is this sure. */
export const SURE_CONFIDENCE = 0.88;

/** How far a mark is trusted that is known by its shape alone. */
export const SHAPE_CONFIDENCE = 0.9;

export const wordOf = (parts: Component[], text: string, confidence: number): ReadWord => ({
  ...boundsOf(parts),
  text,
  confidence,
  parts,
});

export const joinedWord = (words: ReadWord[]): ReadWord =>
  wordOf(
    words.flatMap((word) => word.parts),
    words.map((word) => word.text).join(""),
    Math.min(...words.map((word) => word.confidence)),
  );

/** A component as it lies in its strip. */
interface Placed extends Rect {
  part: Component;
  /** The white before it, in ascents. */
  gap: number;
}

/** Letters of one word are seldom further apart than this. */
const USUAL_MAX_LETTER_GAP_IN_ASCENTS = 0.3;
/** Not even a typewriter's are further apart than this. */
const MAX_LETTER_GAP_IN_ASCENTS = 0.8;

function inStrip({ parts, ascent }: Setting, { fromPage }: Strip): Placed[] {
  const unit = ascent * Math.hypot(fromPage[0], fromPage[1]);
  const placed = parts
    .map((part) => ({ ...transformRect(fromPage, part), part, gap: 0 }))
    .sort((a, b) => a.left - b.left);
  let edge = placed[0].left;
  for (const each of placed) {
    each.gap = (each.left - edge) / unit;
    edge = Math.max(edge, each.right);
  }
  return placed;
}

/** The ink cut at its widest gaps into as many words as were read, if the pieces fit those words. */
function byWidestGaps(placed: Placed[], found: OcrWord[]): Placed[][] | undefined {
  const cuts = new Set(
    placed
      .slice(1)
      .sort((a, b) => b.gap - a.gap)
      .slice(0, found.length - 1),
  );
  const pieces = runsOf(placed, (_, each) => !cuts.has(each));
  if (pieces.length !== found.length) return undefined;
  const widths = pieces.map((piece) => widthOf(boundsOf(piece)));
  const pitch = sumOf(widths, Number) / sumOf(found, (word) => word.text.length);
  const fits = (word: OcrWord, index: number): boolean =>
    Math.abs(widths[index] / pitch - word.text.length) <= 1 + 0.3 * word.text.length &&
    overlapX(word, boundsOf(pieces[index])) > -pitch;
  return found.every(fits) ? pieces : undefined;
}

/** The ink under each word's box, and after those the clusters of ink that are under none. */
function byBoxes(placed: Placed[], found: OcrWord[]): Placed[][] {
  const owners = new Map<Placed, OcrWord | undefined>();
  const unread: Placed[][] = [];
  for (const cluster of runsOf(placed, (_, each) => each.gap <= USUAL_MAX_LETTER_GAP_IN_ASCENTS)) {
    const bounds = boundsOf(cluster);
    const near = found.filter((word) => overlapX(word, bounds) > 0);
    if (!near.length) unread.push(cluster);
    // Of two boxes that hold a letter, the narrower is the truer.
    for (const each of cluster)
      owners.set(
        each,
        maxBy(near, (word) => overlapX(word, each) - widthOf(word) / 1e4),
      );
  }
  const owned = Map.groupBy(placed, (each) => owners.get(each));
  return [...found.map((word) => owned.get(word) ?? []), ...unread];
}

const partsOf = (piece: Placed[]): Component[] => piece.map(({ part }) => part);

export function placeWords(setting: Setting, strip: Strip, found: OcrWord[]): ReadWord[] {
  const placed = inStrip(setting, strip);
  const words: ReadWord[] = [];
  for (const [index, piece] of (byWidestGaps(placed, found) ?? byBoxes(placed, found)).entries()) {
    const { text, confidence } = found[index] ?? { text: "", confidence: 0 };
    const apart = runsOf(piece, (_, each) => each.gap <= MAX_LETTER_GAP_IN_ASCENTS);
    // Two figures that were read as one are left to be read again, each alone.
    if (apart.length > 1 && /\d\d/.test(text)) words.push(...apart.map((each) => wordOf(partsOf(each), "", 0)));
    else if (piece.length) words.push(wordOf(partsOf(piece), text, confidence));
    else if (words.length && confidence > 0.5) words[words.length - 1].text += ` ${text}`;
  }
  const startOf = (word: Rect): number => transformRect(strip.fromPage, word).left;
  return words.sort((a, b) => startOf(a) - startOf(b));
}
