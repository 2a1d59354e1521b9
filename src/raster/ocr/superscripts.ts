/** A raised note mark is read as a quotation mark or, worse, as one more digit. So it is read apart from its word. */
import { centreX, heightOf, overlapX, widthOf } from "../../geometry/rect.ts";
import type { Component } from "../image/components.ts";
import { charactersOf } from "./characters.ts";
import { checkedAgainstInk } from "./figures.ts";
import { hasFraction } from "./fractions.ts";
import { type ReadLine, type ReadLines, readAlone } from "./reader.ts";
import { signOf } from "./signs.ts";
import { CAREFUL, type Setting, settingOf } from "./strips.ts";
import type { ReadWord } from "./words.ts";

const PLAIN = "0123456789abcdefghijklmnoprstuvwxyz+";
const RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ⁺";
const MIN_MARK_CONFIDENCE = 0.4;

interface Marked {
  line: ReadLine;
  word: ReadWord;
  base: Component[];
  mark: Component[];
  leading: boolean;
  negative: boolean;
  /** It ends in a plus sign, as the charge in Fe³⁺ does, which the engine reads as a star or a 4. */
  charged: boolean;
}

function isRaised(part: Component, { baseline, ascent }: Setting): boolean {
  const [width, height] = [widthOf(part) / ascent, heightOf(part) / ascent];
  const isAloft = baseline - part.bottom > 0.28 * ascent && baseline - part.top > 0.8 * ascent;
  // Quotation marks are both shorter and narrower.
  return isAloft && (height > 0.52 || (height > 0.36 && width > 0.3));
}

/** The minus sign of an exponent lies higher than a hyphen. */
function isRaisedDash(part: Component, { baseline, ascent }: Setting): boolean {
  return baseline - part.bottom > 0.55 * ascent && widthOf(part) > Math.max(0.2 * ascent, 2 * heightOf(part));
}

function endsInPlus(parts: Component[]): boolean {
  const setting = settingOf(parts.slice(-1), 0);
  return signOf(charactersOf(setting.parts, setting)[0], setting) === "+";
}

function markedWord(word: ReadWord, line: ReadLine): Marked[] {
  const parts = word.parts.toSorted((a, b) => centreX(a) - centreX(b));
  const standing = parts.filter((part) => heightOf(part) > 0.55 * line.ascent && !isRaised(part, line));
  if (!standing.length || hasFraction(word.text)) return [];
  // The top of a broken character has the rest of it underneath.
  const isClear = (part: Component): boolean =>
    parts.every(
      (other) => isRaised(other, line) || overlapX(part, other) < 0.4 * Math.min(widthOf(part), widthOf(other)),
    );
  const raised = parts.filter((part) => isRaised(part, line) && isClear(part));
  const after = raised.filter((part) => centreX(part) > standing[standing.length - 1].right);
  const mark = after.length ? after : raised.filter((part) => centreX(part) < standing[0].left);
  if (!mark.length) return [];
  const previous = parts[parts.indexOf(mark[0]) - 1];
  const minus = after.length && isRaisedDash(previous, line) ? previous : undefined;
  const charged = endsInPlus(mark);
  // These signs are raised by nature, but the engine also makes them of exponents.
  if (!minus && !charged && /[%*°®™]/.test(word.text.replace(/\b10[*°®™]+/, ""))) return [];
  const base = parts.filter((part) => !mark.includes(part) && part !== minus);
  return [{ line, word, base, mark, leading: !after.length, negative: minus !== undefined, charged }];
}

function raise(mark: string): string {
  return /^(st|nd|rd|th)$/.test(mark) ? mark : [...mark].map((each) => RAISED[PLAIN.indexOf(each)] ?? each).join("");
}

/** Changes the words in place. */
export async function readSuperscripts(lines: ReadLine[], read: ReadLines): Promise<void> {
  const level = lines.filter((line) => line.turn === 0);
  const found = level.flatMap((line) => line.words.flatMap((word) => markedWord(word, line)));
  const marks = await readAlone(
    read,
    found.map(({ mark }) => settingOf(mark, 0)),
    CAREFUL,
    `${PLAIN},*`,
  );
  const bases = await readAlone(
    read,
    found.map(({ line, base }) => ({ ...line, parts: base })),
    CAREFUL,
  );
  for (const [index, { line, word, leading, negative, charged, base, mark: parts }] of found.entries()) {
    const mark = marks[index];
    const rest = checkedAgainstInk({ ...word, parts: base, ...bases[index] }, line);
    const isRead = mark.text && mark.confidence >= MIN_MARK_CONFIDENCE;
    const isQuoted = /["“”]/.test(word.text) && word.confidence > 0.85 && !/\d/.test(word.text);
    if (!rest.text || rest.confidence < 0.5 || isQuoted || (!isRead && !/\d/.test(word.text))) continue;
    const letters = mark.text.replaceAll(" ", "");
    const text = (negative ? "⁻" : "") + (raise(charged ? `${letters.slice(0, parts.length - 1)}+` : letters) || "*");
    // Punctuation may follow the mark.
    const end =
      !leading && base.some((part) => centreX(part) > parts[0].right) ? (/\W$/.exec(rest.text)?.[0] ?? "") : "";
    word.text = leading ? text + rest.text : rest.text.slice(0, rest.text.length - end.length) + text + end;
    word.confidence = isRead ? rest.confidence : Math.min(rest.confidence, 0.6);
  }
}
