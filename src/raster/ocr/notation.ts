/** A word with a sign, a fraction or a subscript is cut at them and read in pieces: "4±6" would be read as 446. */
import { boundsOf } from "../../geometry/rect.ts";
import { runsOf } from "../../geometry/series.ts";
import type { Component } from "../image/components.ts";
import { charactersOf } from "./characters.ts";
import { checkedAgainstInk, DISPUTED_CONFIDENCE, dispute, isFigure } from "./figures.ts";
import { fractionOf } from "./fractions.ts";
import { mendMicro } from "./micro.ts";
import { isSubscriptAt, type Piece, piecesOf } from "./pieces.ts";
import { type ReadLine, type ReadLines, type Recognised, readAlone } from "./reader.ts";
import { CAREFUL, CLOSE, type Setting, settingOf } from "./strips.ts";
import { joinedWord, type ReadWord, SHAPE_CONFIDENCE, wordOf } from "./words.ts";

/** Too long for a formula or a unit, unless that is the mole or the second. */
const PLAIN_WORD = /^(\p{L}(?!mol|sec)\p{Ll}{3,}|\p{Lu}{4,})\W?$/u;
/** Two elements or more, such as H₂O or CaCO₃. */
const FORMULA = /^\(?(\p{Lu}\p{Ll}?[₀-₉]*){2,}[).,;]*$/u;
const OUT_OF_PLACE = [
  // A subscript belongs to a letter, and a fraction to no word.
  /(?<![\p{L})₀-₉])[₀-₉]|\p{L}[¼-¾⅐-⅞]|[¼-¾⅐-⅞]\p{Lu}/u,
  // A dagger ends its word, a rupee sign or a delta starts it, and a tick stands alone.
  /[†‡] ?[\p{L}\d]|[^(]₹|₹ ?[^\d ]|[\d.,]Δ|.✓|✓./u,
  /[\p{L}\d] ?[↑↓] ?[\p{L}\d]/u,
];
/** It takes more to overrule what read as a proper figure. */
const MIN_CONFIDENCE_OVER_FIGURE = 0.7;
const MIN_PIECE_CONFIDENCE = 0.45;
const DIGITS = "0123456789";
const LOWERED_ZERO = 0x2080;
const MIN_SPACE_IN_ASCENTS = 0.28;

async function readSmallDigits(groups: Component[][], read: ReadLines): Promise<Recognised[] | undefined> {
  const settings = groups.map((parts) => settingOf(parts, 0));
  const readings = await readAlone(read, settings, CLOSE, DIGITS);
  const isRead = ({ text, confidence }: Recognised): boolean =>
    /^\d+$/.test(text) && confidence >= MIN_PIECE_CONFIDENCE;
  return readings.every(isRead) ? readings : undefined;
}

async function readPiece(piece: Piece, setting: Setting, read: ReadLines): Promise<Recognised | undefined> {
  if (piece.kind === "sign") return { text: piece.text, confidence: SHAPE_CONFIDENCE };
  if (piece.kind === "plain") {
    const [{ text, confidence }] = await readAlone(read, [{ ...setting, parts: piece.parts }], CAREFUL);
    const word = checkedAgainstInk(wordOf(piece.parts, text, confidence), setting);
    await mendMicro(word, charactersOf(piece.parts, setting), setting, read);
    return word.text ? word : undefined;
  }
  const [first, second] = (await readSmallDigits(piece.kind === "fraction" ? piece.terms : [piece.parts], read)) ?? [];
  if (!first) return undefined;
  const lowered = first.text.replace(/\d/g, (digit) => String.fromCharCode(LOWERED_ZERO + Number(digit)));
  const text = second ? fractionOf(first.text, second.text) : lowered;
  return text ? { text, confidence: Math.min(first.confidence, second?.confidence ?? 1) } : undefined;
}

/** The capitals of a formula, which alone pass for digits or small letters. */
function inCapitals(formula: string): string {
  return formula
    .replace(/(?<![0-46-9])[0o](?=[₀-₉])|(?<=[₀-₉])[0o](?![\d\p{Ll}])/gu, "O")
    .replace(/^[$5s](?=O)/, "S")
    .replace(/^c(?=O|[₀-₉])/, "C");
}

/** Undefined where the pieces do not read as notation: poor print and handwriting take every shape. */
async function readInPieces(pieces: Piece[], line: Setting, read: ReadLines): Promise<Recognised | undefined> {
  const plain = pieces.flatMap((piece) => (piece.kind === "plain" ? piece.parts : []));
  const isFormula = pieces.some(({ kind }) => kind === "subscript");
  // Subscripts can outvote the letters of a short line on where its baseline is.
  const setting = isFormula && plain.length ? settingOf(plain, 0) : line;
  let [text, confidence] = ["", 1];
  for (const [index, piece] of pieces.entries()) {
    const reading = await readPiece(piece, setting, read);
    if (!reading) return undefined;
    const gap = index && boundsOf(piece.parts).left - boundsOf(pieces[index - 1].parts).right;
    text += (gap > MIN_SPACE_IN_ASCENTS * setting.ascent ? " " : "") + reading.text;
    confidence = Math.min(confidence, reading.confidence);
  }
  if (isFormula) text = inCapitals(text);
  // The engine is seldom sure of a run of capitals that is no word.
  if (isFormula && FORMULA.test(text)) return { text, confidence: Math.max(confidence, DISPUTED_CONFIDENCE) };
  const isInPlace = !OUT_OF_PLACE.some((pattern) => pattern.test(text));
  return isInPlace && confidence >= MIN_PIECE_CONFIDENCE ? { text, confidence } : undefined;
}

/** The engine knows some of the signs, and among letters a cross is one of them: an x or a t. */
function isMisread(text: string, piece: Piece): boolean {
  if (piece.kind !== "sign") return piece.kind !== "plain";
  if (piece.text === "x") return !/\p{L}/u.test(text);
  return !text.includes(piece.text) && !(/[+×†‡]/.test(piece.text) && /\p{L}{2}/u.test(text));
}

/** One word in the place of these, if they hold notation that the engine has missed. */
async function mended(words: ReadWord[], line: Setting, read: ReadLines): Promise<ReadWord[]> {
  const word = words.length > 1 ? joinedWord(words) : words[0];
  if (PLAIN_WORD.test(word.text)) return words;
  const characters = charactersOf(word.parts, line);
  const pieces = piecesOf(characters, line);
  if (!pieces.some((piece) => isMisread(word.text, piece))) {
    await mendMicro(word, characters, line, read);
    return words;
  }
  const reading = await readInPieces(pieces, line, read);
  const least = isFigure(word.text) && !word.text.includes("%") ? MIN_CONFIDENCE_OVER_FIGURE : 0;
  if (reading && reading.confidence >= least) return [{ ...word, ...reading }];
  for (const each of words) if (/[\d%]/.test(each.text)) dispute(each);
  return words;
}

/** Changes the line in place. */
export async function mendNotation(line: ReadLine, read: ReadLines): Promise<void> {
  if (line.turn) return;
  // The engine may end a word before its subscript.
  const continues = (a: ReadWord, b: ReadWord): boolean => {
    if (b.left - a.right > line.ascent / 2 || PLAIN_WORD.test(b.text)) return false;
    const before = charactersOf(a.parts, line);
    return isSubscriptAt([...before, ...charactersOf(b.parts, line)], before.length);
  };
  const words: ReadWord[] = [];
  for (const run of runsOf(line.words, continues)) words.push(...(await mended(run, line, read)));
  line.words = words;
}

/** The same reader, with notation put right in all that it reads with no alphabet. */
export function withNotation(read: ReadLines): ReadLines {
  return async (settings, style, alphabet) => {
    const lines = await read(settings, style, alphabet);
    for (const line of alphabet ? [] : lines) await mendNotation(line, read);
    return lines;
  };
}
