/** A recogniser can drop a decimal point or a minus sign and be sure of itself. The shapes of the ink say better. */
import { boundsOf, centreX, centreY, heightOf, overlapX, type Rect, widthOf } from "../../geometry/rect.ts";
import { countOf, runsOf } from "../../geometry/series.ts";
import type { ReadWord } from "./reader.ts";
import type { Setting } from "./strips.ts";

export const isFigure = (text: string): boolean => /^[-–+(<>$€£]*\.?\d[\d.,]*[%)*]*$/.test(text);

/** Digits stand about 0.8 of their height apart, and a point between them adds 0.35. */
const MIN_PITCH_ACROSS_POINT_IN_ASCENTS = 0.9;
/** What a figure keeps when its ink and its reading disagree. */
const DISPUTED_CONFIDENCE = 0.6;

type Shape = "tall" | "." | "," | "-" | "other";

function shapeOf(rect: Rect, { baseline, ascent }: Setting): Shape {
  const [width, height] = [widthOf(rect) / ascent, heightOf(rect) / ascent];
  const rise = (baseline - centreY(rect)) / ascent;
  if (height > 0.62) return "tall";
  if (rise > 0.25 && rise < 0.65 && width > 0.25 && width > 1.7 * height) return "-";
  if (rise > 0.22 || rise < -0.2 || Math.max(width, height) < 0.09 || width > 0.36) return "other";
  return rect.bottom - baseline > 0.13 * ascent && height > 1.3 * width ? "," : ".";
}

/** The characters of a word as boxes, with the pieces of a broken one put together. */
function charactersOf({ parts }: ReadWord, setting: Setting): (Rect & { shape: Shape })[] {
  const isPoint = (rect: Rect): boolean => ".,".includes(shapeOf(rect, setting));
  const isOneCharacter = (a: Rect, b: Rect): boolean =>
    overlapX(a, b) > (isPoint(a) || isPoint(b) ? 0.9 : 0.3) * Math.min(widthOf(a), widthOf(b));
  return runsOf(
    parts.toSorted((a, b) => centreX(a) - centreX(b)),
    isOneCharacter,
  )
    .map(boundsOf)
    .map((box) => ({ ...box, shape: shapeOf(box, setting) }));
}

/** The word with the points and the sign that its ink shows and its text lacks. */
export function withSeenPunctuation(word: ReadWord, setting: Setting): ReadWord {
  const match = /^([-–]?)([($€£]*[.,]?\d[\d.,]*)([%)*]*)$/.exec(word.text);
  if (!match || setting.turn) return word;
  const [, sign, body, tail] = match;
  const characters = charactersOf(word, setting);
  const tall = characters.filter(({ shape }) => shape === "tall");
  const written = body.match(/[.,]*[^.,]|[.,]+$/g) ?? [];
  const pointBefore = (index: number): Shape | undefined => {
    const [before, after] = [tall[index - 1], tall[index]];
    if (!before || !after || centreX(after) - centreX(before) < MIN_PITCH_ACROSS_POINT_IN_ASCENTS * setting.ascent)
      return;
    const isBetween = (rect: Rect): boolean => centreX(rect) > before.right - 2 && centreX(rect) < after.left + 2;
    return characters.find((each) => ".,".includes(each.shape) && isBetween(each))?.shape;
  };
  const digits = countOf(written, (each) => /[^.,]$/.test(each));
  if (tall.length < digits || tall.length > digits + 2 * tail.length) {
    const seen = countOf([...tall.keys()], (index) => pointBefore(index) !== undefined);
    const isShort = !tail && seen > body.replace(/[^.,]/g, "").length;
    return isShort ? { ...word, confidence: Math.min(word.confidence, DISPUTED_CONFIDENCE) } : word;
  }
  const mended = written.map((each, index) => (/^\d/.test(each) ? (pointBefore(index) ?? "") + each : each));
  const seenSign = characters[0].shape === "-" ? "-" : "";
  return { ...word, text: (sign || seenSign) + mended.join("") + tail };
}
