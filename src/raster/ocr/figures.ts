/** A recogniser can drop a point, a sign or a bracket and be sure of itself. The shapes of the ink say better. */
import { centreX, heightOf, widthOf } from "../../geometry/rect.ts";
import { median, runsOf } from "../../geometry/series.ts";
import { type Character, charactersOf, isPoint } from "./characters.ts";
import type { ReadLine } from "./reader.ts";
import { respelt } from "./respell.ts";
import type { Setting } from "./strips.ts";
import { joinedWord, type ReadWord } from "./words.ts";

const NUMBER = /^(\d{1,3}([.,]\d{2,3})*|\d*)([.,]\d*)?$/;
const FIGURE =
  /^(?<sign>[-–—~«+±<>≤≥≈]*)(?<before>[$€£₹]?)(?<open>\(?)(?<within>[$€£₹]?)(?<body>[.,]?\d[\d.,]*)(?<percent>%?)(?<close>\)?)(?<notes>[%*]*)$/;

export const isFigure = (text: string): boolean => FIGURE.test(text);

/** Digits stand about 0.8 of their height apart, and a point between them adds 0.35. */
const MIN_PITCH_ACROSS_POINT_IN_ASCENTS = 0.9;
const MAX_FIVE_WIDTH_IN_ASCENTS = 0.8;
const MIN_ROOM_FOR_POINT_IN_ASCENTS = 0.35;
/** The most that a figure is trusted when its ink and its reading disagree. */
export const DISPUTED_CONFIDENCE = 0.6;
/** A bracket is this much taller than the digits inside it, and half of a broken zero is not. */
const MIN_BRACKET_HEIGHT_RATIO = 1.08;

/** Marks a word as doubtful, in place, and gives it a likelier text if there is one. */
export function dispute(word: ReadWord, text = word.text): void {
  word.text = text;
  word.confidence = Math.min(word.confidence, DISPUTED_CONFIDENCE);
}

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

/** Whether what stands before a figure's first digit ends in a point that has room of its own. */
function endsInPoint(ahead: Character[], digit: Character, { ascent }: Setting): boolean {
  const [point, previous] = ahead.toReversed();
  if (point?.shape !== "." || isPoint(previous?.shape) || point.right > digit.left) return false;
  return !previous || digit.left - previous.right > MIN_ROOM_FOR_POINT_IN_ASCENTS * ascent;
}

/** A figure as it was read, in its parts. */
interface Written {
  sign: string;
  /** A currency sign outside the bracket, and one inside it. */
  before: string;
  open: string;
  within: string;
  body: string;
  percent: string;
  close: string;
  notes: string;
}

/** With one bracket read or two seen, the other is believed. */
function bracketsOf({ open, close }: Written, characters: Character[], isCounted: boolean): string[] {
  const digitHeight = median(characters.filter(({ shape }) => shape === "tall").map(heightOf));
  const shows = (bracket: string): boolean =>
    characters.some((each) => each.shape === bracket && heightOf(each) > MIN_BRACKET_HEIGHT_RATIO * digitHeight);
  const isEnclosed = (shows("(") && (shows(")") || close)) || (open && shows(")"));
  return isEnclosed && (isCounted || open || close) ? ["(", ")"] : [open, close];
}

/** A § or ¶ is read as one more digit. An old-style figure hangs as low, but does not rise as high. */
const hangsBelow = (last: Character, first: Character): boolean =>
  last.bottom - first.bottom > Math.max(2, 0.1 * heightOf(first)) && last.top - first.top < 0.1 * heightOf(first);

function checkedFigure(word: ReadWord, written: Written, characters: Character[], setting: Setting): ReadWord {
  const { sign, before, open, within, body, percent, close, notes } = written;
  const digitCount = body.replace(/\D/g, "").length;
  const tall = characters.filter(({ shape }) => shape === "tall");
  const digits = tall.slice((sign.replace(/[-–—~«≈]/g, "") + before + within).length);
  const isDigitWide = (each: Character): boolean =>
    widthOf(each) > 0.25 * setting.ascent && widthOf(each) < 0.95 * setting.ascent;
  const last = characters[characters.length - 1];
  // A last 5 may be read as a per cent sign, or as itself and then as one.
  const isPercentInDoubt = percent !== "" && last === digits.at(-1) && last.parts.length === 1 && isDigitWide(last);
  const isPercentEcho = isPercentInDoubt && body.endsWith("5") && digits.length === digitCount;
  if (`${percent}${notes}`.includes("%")) digits.length = Math.min(digits.length, digitCount);
  const isCounted = digits.length === digitCount;
  const endsInDigit = last.shape === "tall" && isCounted && !(percent || close || notes);
  const number = punctuated(endsInDigit ? body.replace(/[.,]+$/, "") : body, pointsBefore(digits, characters, setting));
  // Where no digit is broken or touches another, there must be as many read as seen.
  const isMiscounted = !isCounted && !(percent || notes || open || close) && digits.every(isDigitWide);
  const { shape: seen } = characters[0];
  const minus = seen === "~" || (seen === "-" && !/^[-–+]$|[<>≈]/.test(sign)) ? seen : sign;
  const [opening, closing] = bracketsOf(written, characters, isCounted);
  const ahead = characters.slice(0, Math.max(0, characters.indexOf(digits[0])));
  const hasLeadingPoint = /^\d+$/.test(number ?? "") && endsInPoint(ahead, digits[0], setting);
  // With nothing before it, the point may be the last of a leader.
  const lead = hasLeadingPoint && ahead.length > 1 ? "." : "";
  const text = [minus, before, opening, within, lead, number ?? body, isPercentEcho ? "" : percent, closing, notes];
  const checked = { ...word, text: text.join("") };
  const isPercentShort = isPercentInDoubt && widthOf(last) < MAX_FIVE_WIDTH_IN_ASCENTS * setting.ascent;
  const endsInNoteMark = endsInDigit && !closing && hangsBelow(last, digits[0]);
  if (number === undefined || isMiscounted || hasLeadingPoint || isPercentShort || endsInNoteMark) dispute(checked);
  return checked;
}

/** The figures inside a word such as 12.5mg or 8x7.5, with the point that the engine has passed over. */
function withPointsWithin(text: string, characters: Character[], setting: Setting): string {
  const standing = characters.filter(({ shape }) => !isPoint(shape));
  const lengthOf = (part: string): number => part.replace(/[., ]/g, "").length;
  return text.replace(/\d+([.,]\d+)*/g, (body, _, at) => {
    // Letters that touch leave the place of any figure but a leading one unknown.
    if (/\D/.test(body) || (at && lengthOf(text) !== standing.length)) return body;
    const digits = standing.slice(lengthOf(text.slice(0, at))).slice(0, lengthOf(body));
    const point = pointsBefore(digits, characters, setting).indexOf(".");
    return point < 0 ? body : `${body.slice(0, point)}.${body.slice(point)}`;
  });
}

export function checkedAgainstInk(word: ReadWord, setting: Setting): ReadWord {
  if (setting.turn) return word;
  const characters = charactersOf(word.parts, setting);
  const text = respelt(word.text, characters, setting);
  const written = FIGURE.exec(text)?.groups as Written | undefined;
  if (written) return checkedFigure(word, written, characters, setting);
  return { ...word, text: withPointsWithin(text, characters, setting) };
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
    const whole = joinedWord(words);
    return { ...whole, text: whole.text.replace(/^[–~]/, "-") };
  });
}
