/** A recogniser can drop a point, a sign or a bracket and be sure of itself. The shapes of the ink say better. */
import { centreX, widthOf } from "../../geometry/rect.ts";
import { runsOf } from "../../geometry/series.ts";
import { type Character, charactersOf, isCrossedZero, isPoint } from "./characters.ts";
import type { ReadLine } from "./reader.ts";
import type { Setting } from "./strips.ts";
import { type ReadWord, wordOf } from "./words.ts";

const NUMBER = /^(\d{1,3}([.,]\d{2,3})*|\d*)([.,]\d*)?$/;
const FIGURE = /^([-–—~+<>]*)([$€£]?)(\(?)([$€£]?)([.,]?\d[\d.,]*)(%?)(\)?)([%*]*)$/;

export const isFigure = (text: string): boolean => FIGURE.test(text);

/** Digits stand about 0.8 of their height apart, and a point between them adds 0.35. */
const MIN_PITCH_ACROSS_POINT_IN_ASCENTS = 0.9;
/** The most that a figure is trusted when its ink and its reading disagree. */
export const DISPUTED_CONFIDENCE = 0.6;

/** The point or comma that stands clear between each digit and the one before it. */
function pointsBefore(digits: Character[], all: Character[], { ascent }: Setting): (string | undefined)[] {
  return digits.map((after, index) => {
    const before = digits[index - 1];
    if (!before || centreX(after) - centreX(before) < MIN_PITCH_ACROSS_POINT_IN_ASCENTS * ascent) return undefined;
    return all.find((each) => isPoint(each.shape) && centreX(each) > before.right - 2 && centreX(each) < after.left + 2)
      ?.shape;
  });
}

/** Undefined if the ink shows points that cannot be fitted to the digits that were read. */
function punctuated(body: string, seen: (string | undefined)[]): string | undefined {
  const [written, end] = [body.match(/[.,]*\d/g) ?? [], /[.,]*$/.exec(body)?.[0] ?? ""];
  if (written.length !== seen.length)
    return seen.filter(Boolean).length > body.split(/[.,]/).length - 1 ? undefined : body;
  const mended = written.map((each, index) => {
    if (each.length === 1) return (seen[index] ?? "") + each;
    // The tail of a comma is easily lost, so a point is not believed where it could be parting thousands.
    const isGroup = !body.startsWith("0") && /^\d{3}(?!\d)/.test(written.slice(index).join("").slice(1));
    return seen[index] === (isGroup ? "," : ".") ? seen[index] + each.slice(-1) : each;
  });
  const number = mended.join("") + end;
  return NUMBER.test(mended.join("")) || number === body ? number : undefined;
}

function checkedFigure(word: ReadWord, characters: Character[], setting: Setting): ReadWord {
  const match = FIGURE.exec(word.text);
  if (!match) return word;
  const [, sign, before, open, within, body, percent, close, notes] = match;
  const digitCount = body.replace(/\D/g, "").length;
  const tall = characters.filter(({ shape }) => shape === "tall");
  const digits = tall.slice((sign.replace(/[-–—~]/g, "") + before + within).length);
  if (`${percent}${notes}`.includes("%")) digits.length = Math.min(digits.length, digitCount);
  const endsInDigit =
    characters.at(-1)?.shape === "tall" && digits.length === digitCount && !(percent || close || notes);
  const number = punctuated(endsInDigit ? body.replace(/[.,]+$/, "") : body, pointsBefore(digits, characters, setting));
  // Where no digit is broken or touches another, there must be as many read as seen.
  const isMiscounted =
    !(percent || notes || open || close) &&
    digits.length !== digitCount &&
    digits.every((each) => widthOf(each) > 0.25 * setting.ascent && widthOf(each) < 0.95 * setting.ascent);
  const hasDash = characters[0].shape === "-";
  const minus = hasDash && !/^[-–+]$/.test(sign) && !/[<>]/.test(sign) ? "-" : sign;
  const shows = (bracket: string): boolean => characters.some(({ shape }) => shape === bracket);
  // With one bracket read or two seen, the other is believed.
  const isEnclosed = (shows("(") && (shows(")") || close)) || (open && shows(")"));
  const hasRoom = digits.length === digitCount || open || close;
  const [opening, closing] = isEnclosed && hasRoom ? "()" : [open, close];
  return {
    ...word,
    text: minus + before + opening + within + (number ?? body) + percent + closing + notes,
    confidence: number === undefined || isMiscounted ? Math.min(word.confidence, DISPUTED_CONFIDENCE) : word.confidence,
  };
}

function withCrossedZeros(text: string, characters: Character[]): string {
  const tall = characters.filter(({ shape }) => shape === "tall");
  const written = /[^-.,:*~]/g;
  if (!/\d/.test(text) || text.match(written)?.length !== tall.length) return text;
  let index = 0;
  return text.replace(written, (each) => (isCrossedZero(tall[index++]) && /[\daeg@BPQ]/.test(each) ? "0" : each));
}

export function checkedAgainstInk(word: ReadWord, setting: Setting): ReadWord {
  if (setting.turn || !/[\d‘'"“]/.test(word.text)) return word;
  const characters = charactersOf(word.parts, setting);
  // Tesseract likes to begin a line with a quotation mark.
  const unquoted = characters[0].shape === "tall" ? word.text.replace(/^[‘'"“](?=\w)/, "") : word.text;
  return checkedFigure({ ...word, text: withCrossedZeros(unquoted, characters) }, characters, setting);
}

/** Typewriters give a point or a sign the room of a digit, which is read as the end of a word. */
export function withFiguresWhole(line: ReadLine): ReadWord[] {
  const continues = (a: ReadWord, b: ReadWord): boolean => {
    if (line.turn || !/^\d/.test(b.text) || !/^[-–~]$|\d[.,]$/.test(a.text)) return false;
    const [last, previous] = charactersOf(a.parts, line).reverse();
    const gap = b.left - a.right;
    const gapBefore = a.left - (line.words[line.words.indexOf(a) - 1]?.right ?? -Infinity);
    if (!previous) return a.text.length === 1 && gap < 0.62 * line.ascent && gapBefore > 1.8 * gap;
    if (line.words.length === 2 && /^\d+[.,] \d{1,2}$/.test(`${a.text} ${b.text}`)) return true;
    return isPoint(last.shape) && gap < 1.7 * (last.left - previous.right) + 0.06 * line.ascent;
  };
  return runsOf(line.words, continues).map((words) => {
    if (words.length === 1) return words[0];
    const text = words
      .map((word) => word.text)
      .join("")
      .replace(/^[–~]/, "-");
    return wordOf(
      words.flatMap((word) => word.parts),
      text,
      Math.min(...words.map((word) => word.confidence)),
    );
  });
}
