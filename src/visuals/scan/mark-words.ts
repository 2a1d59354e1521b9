/** Which of the words that recognition found on a scan were made of a mark's own ink. */

import { areaOf, centreX, contains, holdsCentre, type Rect, sharedArea, widthOf } from "../../geometry/rect.ts";
import { sumOf } from "../../geometry/series.ts";
import { isWordLike } from "../../model/ocr.ts";
import type { Phrase, Word } from "../../page/types.ts";
import { CHANNEL, CHANNELS } from "./channels.ts";
import { type InkMeasures, isColouredInk, isRound } from "./measure.ts";
import type { InkDetection } from "./rating.ts";
import { scaled } from "./sheet.ts";
import type { Fragment } from "./survey.ts";

/** Its box is in the page's frame, and its fragments are in the sheet's pixels. */
export interface ScanMark extends InkDetection {
  measures: InkMeasures;
  pixelsPerPoint: number;
  /** The bounds of its frame, without a margin. */
  outline: Rect;
}

const MIN_SURE_CONFIDENCE = 0.85;
const MIN_SHARE_OF_WORD = 0.6;
const MAX_OFF_CENTRE_IN_WIDTHS = 0.1;

/** The words of a text layer come with no confidence of their own, which is given as 1. */
export const isSure = ({ confidence, text }: Word): boolean =>
  confidence >= MIN_SURE_CONFIDENCE && confidence < 1 && isWordLike(text);

function pixelsOf(word: Rect, fragments: readonly Fragment[], pixelsPerPoint: number): number {
  const area = scaled(word, pixelsPerPoint);
  return sumOf(fragments, (fragment) => (fragment.pixels * sharedArea(area, fragment)) / areaOf(fragment));
}

const isMadeOf = (mark: ScanMark, word: Word): boolean =>
  holdsCentre(mark, word) &&
  pixelsOf(word, mark.members, mark.pixelsPerPoint) >
    MIN_SHARE_OF_WORD * pixelsOf(word, mark.survey.fragments, mark.pixelsPerPoint);

function isInColour(word: Word, { survey, pixelsPerPoint }: ScanMark): boolean {
  const counts = new Int32Array(CHANNELS);
  survey.channels.count(scaled(word, pixelsPerPoint), counts);
  return counts[CHANNEL.coloured] > MIN_SHARE_OF_WORD * counts[CHANNEL.ink];
}

/** A stamp's neat lettering passes for print, but has its colour or stands in its middle. Print under it runs on. */
function isStamped(stamp: ScanMark, word: Word, line: Phrase): boolean {
  const isColoured = isColouredInk(stamp.measures);
  if (!isColoured && !isRound(stamp.measures)) return isMadeOf(stamp, word);
  const runsOn = !contains(stamp, line);
  if (!holdsCentre(stamp, word) || (runsOn && isSure(word))) return false;
  if (isColoured) return isInColour(word, stamp);
  const isCentred = Math.abs(centreX(line) - centreX(stamp)) < MAX_OFF_CENTRE_IN_WIDTHS * widthOf(stamp);
  return isMadeOf(stamp, word) || (isCentred && !runsOn);
}

/** A name that a signature crosses is still print. */
export function ownsWord(mark: ScanMark, word: Word, line: Phrase): boolean {
  if (mark.class === "stamp") return isStamped(mark, word, line);
  return isMadeOf(mark, word) && !(mark.class === "signature" && isSure(word));
}

/** The share of a mark's ink that was read surely. */
export function readShareOf(mark: ScanMark, words: readonly Word[]): number {
  const read = words.filter((word) => isSure(word) && isMadeOf(mark, word));
  const pixels = sumOf(read, (word) => pixelsOf(word, mark.members, mark.pixelsPerPoint));
  return Math.min(1, pixels / sumOf(mark.members, (each) => each.pixels));
}
