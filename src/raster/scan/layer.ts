/** The unseen text that a scanner's own OCR laid over a page, checked against the ink. */

import { invert, transformRect } from "../../geometry/matrix.ts";
import { heightOf, holdsCentre, padded, type Rect, widthOf } from "../../geometry/rect.ts";
import { countOf, maxBy, shareOf, sumOf } from "../../geometry/series.ts";
import type { Bitmap, Glyphs, PageMarks, TextRun } from "../../model/marks.ts";
import { isWordLike } from "../../model/ocr.ts";
import { runBounds, textOf, wordRuns } from "../marks/glyphs.ts";
import type { Dissection } from "./dissect.ts";
import { footprintOf } from "./footprint.ts";
import type { Line } from "./lines.ts";
import type { Prepared } from "./prepare.ts";

export interface CheckedLayer {
  /** Its words. Those with no letters beneath them are switched off. */
  runs: TextRun[];
  /** The lines that it leaves out: those that are worth reading, and the others. */
  toRead: Line[];
  unread: Line[];
}

const MAX_GARBLED_SHARE = 0.1;
const MIN_SOUND_SHARE_OF_LETTERS = 0.5;
/** With so much spelt out, what is left is pen strokes and logos. */
const MIN_COMPLETE_SHARE_OF_LETTERS = 0.9;
/** No letter is this dark over a stretch as long as the type is high. */
const MIN_BLACKED_OUT_SHARE = 0.85;
/** The middle of any word has more ink than this, and a dot or a dash has more than the second. */
const MIN_WORD_INK_SHARE = 0.02;
const MIN_SIGN_INK_SHARE = 0.003;
const MAX_DARK_GROUND_LEVEL = 128;

/** Letters among digits, capitals amid small letters, and signs or a space inside a word. */
const SLIP =
  /\d[lIO]\d|^\W*[lI]\d\d|\d\dl\b|\p{Ll}\p{Lu}{2}|\p{Ll}{2}\p{Lu}\p{Ll}*\p{Lu}|\p{L}[~^|\\!]\p{L}|^[b-df-hj-w]$/u;
const MIN_POOR_SLIPS = 5;
const MIN_POOR_SLIP_SHARE = 0.004;
const MAX_FOREIGN_SHARE = 0.01;

export const slipsIn = (words: string[]): number => countOf(words, (word) => SLIP.test(word));

/** Whether a layer has the slips of early OCR. One with accents or in another script may still know better. */
export function looksPoor(words: string[]): boolean {
  const isForeign = shareOf(words, (word) => /(?![a-z])\p{L}/iu.test(word)) > MAX_FOREIGN_SHARE;
  return !isForeign && slipsIn(words) >= Math.max(MIN_POOR_SLIPS, MIN_POOR_SLIP_SHARE * words.length);
}

/** The quarter turns by which most of a layer's text lies clockwise from upright. */
export function layerTurn(layer: TextRun[]): number {
  const turns = Map.groupBy(layer, (run) => Math.round(run.angle / 90) % 4);
  return maxBy(turns, ([, runs]) => sumOf(runs, (run) => run.end - run.start))?.[0] ?? 0;
}

function inkShare({ width, height, data }: Bitmap, inkLevel: number, area: Rect): number {
  let [ink, all] = [0, 0];
  for (let y = Math.max(0, Math.round(area.top)); y < Math.min(height, area.bottom); y++) {
    for (let x = Math.max(0, Math.round(area.left)); x < Math.min(width, area.right); x++, all++) {
      if (data[y * width + x] >= inkLevel) ink++;
    }
  }
  return ink / (all || 1);
}

/** Stretches of a box that are twice as long as it is high, and overlap by half. */
function stretchesOf(box: Rect): Rect[] {
  const length = Math.min(widthOf(box), 2 * heightOf(box));
  const steps = Math.ceil((2 * (widthOf(box) - length)) / (length || 1));
  return Array.from({ length: steps + 1 }, (_, step) => {
    const left = box.left + (step * (widthOf(box) - length)) / (steps || 1);
    return { ...box, left, right: left + length };
  });
}

const isOnDarkGround = ({ shades }: Prepared, box: Rect): boolean =>
  shades.some((shade) => shade.level < MAX_DARK_GROUND_LEVEL && holdsCentre(shade, box));

/** Not if any of it was blacked out, or all of it whited out. Light letters may be the label of a redaction. */
function showsInPixels(glyphs: Glyphs, word: TextRun, { prepared, rest }: Dissection): boolean {
  const { darkness, inkLevel } = prepared;
  const toPixels = invert(prepared.toDisplay);
  const { length } = textOf(glyphs, word);
  const end = glyphs.text[word.end - 1] === " " && word.end - 1 > word.start ? word.end - 1 : word.end;
  const middle = transformRect(toPixels, runBounds(glyphs, { ...word, size: 0.55 * word.size }, word.start, end));
  const isSolid = (stretch: Rect): boolean => inkShare(darkness, inkLevel, stretch) > MIN_BLACKED_OUT_SHARE;
  if (isOnDarkGround(prepared, middle) || (length > 1 && stretchesOf(middle).some(isSolid))) return false;
  if (isWordLike(textOf(glyphs, word))) return inkShare(rest, inkLevel, middle) > MIN_WORD_INK_SHARE;
  const around = transformRect(toPixels, padded(runBounds(glyphs, word), 0, 1));
  return inkShare(darkness, inkLevel, around) > MIN_SIGN_INK_SHARE;
}

/** A layer's words, with those that the pixels do not show switched off. */
export function shownWords({ glyphs }: PageMarks, layer: TextRun[], dissection: Dissection): TextRun[] {
  return layer
    .flatMap((run) => wordRuns(glyphs, run))
    .map((word) => ({ ...word, hiddenLayer: !showsInPixels(glyphs, word, dissection) }));
}

/** Undefined if the layer is garbled, or does not lie on the page's text. */
export function checkLayer(marks: PageMarks, layer: TextRun[], dissection: Dissection): CheckedLayer | undefined {
  const { glyphs } = marks;
  const { prepared, lines } = dissection;
  const text = layer.flatMap((run) => glyphs.text.slice(run.start, run.end));
  if (shareOf(text, (glyph) => /[\p{Co}\p{Cc}\ufffd]/u.test(glyph)) > MAX_GARBLED_SHARE) return undefined;
  const runs = shownWords(marks, layer, dissection);
  const isSpelt = footprintOf(
    runs.filter((word) => !word.hiddenLayer).map((word) => padded(runBounds(glyphs, word), 2, 1)),
    marks,
    prepared.toDisplay,
  );
  const missed = lines.filter((line) => countOf(line.parts, isSpelt) < 0.25 * line.parts.length);
  const lettersIn = (some: Line[]): number => sumOf(some, (line) => line.parts.length);
  const share = 1 - lettersIn(missed) / (lettersIn(lines) || 1);
  if (share < MIN_SOUND_SHARE_OF_LETTERS) return undefined;
  const isWorthReading = (line: Line): boolean =>
    share < MIN_COMPLETE_SHARE_OF_LETTERS || isOnDarkGround(prepared, line);
  return { runs, toRead: missed.filter(isWorthReading), unread: missed.filter((line) => !isWorthReading(line)) };
}
