/** A µ is read as the n or p of a unit that is a thousand or a million times smaller, or spoils its whole word. */
import { centreX, heightOf, widthOf } from "../../geometry/rect.ts";
import { median, shareOf } from "../../geometry/series.ts";
import { type Component, connectRuns } from "../image/components.ts";
import { type Character, spansOf } from "./characters.ts";
import { checkedAgainstInk, dispute } from "./figures.ts";
import { type ReadLines, readAlone } from "./reader.ts";
import { CAREFUL, type Setting } from "./strips.ts";
import type { ReadWord } from "./words.ts";

const U_BEFORE_UNIT = /(?<!\p{L})[uU](?=(?:[gLlmMsFAVWHSTJU]|lL|Ll|mol|sec|Ci|Sv|Gy|Pa|Eq|IU)(?!\p{Ll}))/u;
/** The engine may give one letter in both its cases. */
const STUTTER = /(?<=µ)(lL|Ll|LL)/;

/** A u whose left stem goes on below it. A p is closed at the top, and the tail of a y starts between its arms. */
function isMicro(character: Character): boolean {
  const [width, height] = [widthOf(character), heightOf(character)];
  if (width < 0.45 * height || width > 1.1 * height) return false;
  const spans = spansOf(character.parts);
  const between = (from: number, to: number): number[][] =>
    spans.filter(([y]) => y + 0.5 >= character.top + from * height && y + 0.5 <= character.top + to * height);
  const isLeft = ([, start, end]: number[]): boolean => start + end < 2 * centreX(character);
  const middleOf = (some: number[][]): number => median(some.map(([, start, end]) => (start + end) / 2));
  const [arms, tail] = [between(0, 0.45), between(0.86, 1)];
  const [left, right] = [middleOf(arms.filter(isLeft)), middleOf(arms.filter((span) => !isLeft(span)))];
  const crossesCup = ([, start, end]: number[]): boolean => start <= (left + right) / 2 && end >= (left + right) / 2;
  const stem = between(0.45, 0.86).filter(([, start, end]) => start <= left && end >= left);
  return (
    Math.abs(shareOf(arms, isLeft) - 0.5) < 0.1 &&
    !arms.some(crossesCup) &&
    between(0.55, 0.8).some(crossesCup) &&
    stem.length >= 0.35 * height &&
    tail.every(([, , end]) => end <= (left + right) / 2 + 1)
  );
}

/** The u that is left of a µ. Its foot is the last row with ink on the right. */
function withoutTail(micro: Character): Component[] {
  const spans = spansOf(micro.parts);
  const foot = Math.max(...spans.filter(([, , end]) => end > centreX(micro) + 1).map(([y]) => y));
  return connectRuns(spans.filter(([y]) => y <= foot).flat());
}

/** Changes the word in place, by reading it again with a u in the place of its µ. */
export async function mendMicro(
  word: ReadWord,
  characters: Character[],
  line: Setting,
  read: ReadLines,
): Promise<void> {
  const micro = /[µμ]/.test(word.text)
    ? undefined
    : characters.find((each) => each.parts.length === 1 && isMicro(each));
  if (!micro) return;
  const parts = characters.flatMap((each) => (each === micro ? withoutTail(micro) : each.parts));
  const [{ text, confidence }] = await readAlone(read, [{ ...line, parts }], CAREFUL);
  const mended = text.replace(U_BEFORE_UNIT, "µ").replace(STUTTER, "L");
  if (mended !== text) Object.assign(word, checkedAgainstInk({ ...word, text: mended, confidence }, line));
  else dispute(word);
}
