/** Cuts the ink of a word at its signs, fractions and subscripts, which are told by their shapes and places. */
import { heightOf, widthOf } from "../../geometry/rect.ts";
import type { Component } from "../image/components.ts";
import type { Character } from "./characters.ts";
import { type Terms, termsOf } from "./fractions.ts";
import { signOf } from "./signs.ts";
import type { Setting } from "./strips.ts";

export type Piece = { parts: Component[] } & (
  | { kind: "plain" | "subscript" }
  | { kind: "sign"; text: string }
  | { kind: "fraction"; terms: Terms }
);

const MAX_SMALL_DIGIT_IN_ASCENTS = 0.8;
const MAX_SUBSCRIPT_GAP_IN_CAPITALS = 0.35;

/** A small digit that hangs from a capital. The tail of a y makes it as tall as one, and a comma starts lower. */
function hangsFrom(base: Character, character: Character): boolean {
  const height = heightOf(base);
  const [drop, sink] = [(character.top - base.top) / height, (character.bottom - base.bottom) / height];
  const size = heightOf(character) / height;
  const isDigitSized = size > 0.5 && size < 0.9 && widthOf(character) > 0.25 * heightOf(character);
  return base.shape === "tall" && isDigitSized && drop > 0.36 && drop < 0.7 && sink > 0.1;
}

/** Whether the character at `index` is the first or second digit of a subscript. */
export function isSubscriptAt(characters: Character[], index: number): boolean {
  const [second, previous, character] = [characters[index - 2], characters[index - 1], characters[index]];
  const follows = (base: Character): boolean =>
    hangsFrom(base, character) && character.left - previous.right < MAX_SUBSCRIPT_GAP_IN_CAPITALS * heightOf(base);
  return index > 0 && (follows(previous) || (index > 1 && follows(second) && isSubscriptAt(characters, index - 1)));
}

const partsOf = (characters: Character[]): Component[] => characters.flatMap(({ parts }) => parts);

/** Its digits and its slash may stand apart or overlap, so it is from one to three characters. */
function fractionAt(characters: Character[], index: number, { ascent }: Setting): [Terms, Character[]] | undefined {
  const isSmall = (character: Character): boolean => heightOf(character) < MAX_SMALL_DIGIT_IN_ASCENTS * ascent;
  for (let count = Math.min(3, characters.length - index); count > 0; count--) {
    const taken = characters.slice(index, index + count);
    const terms = taken.filter(isSmall).length >= count - 1 && termsOf(partsOf(taken));
    if (terms) return [terms, taken];
  }
  return undefined;
}

export function piecesOf(characters: Character[], setting: Setting): Piece[] {
  const pieces: Piece[] = [];
  for (let index = 0; index < characters.length; index++) {
    const { parts } = characters[index];
    const sign = signOf(characters[index], setting);
    const [terms, taken = []] = fractionAt(characters, index, setting) ?? [];
    const kind = isSubscriptAt(characters, index) ? "subscript" : "plain";
    const last = pieces.at(-1);
    if (sign) pieces.push({ kind: "sign", text: sign, parts });
    else if (terms) {
      pieces.push({ kind: "fraction", terms, parts: partsOf(taken) });
      index += taken.length - 1;
    } else if (last?.kind === kind) last.parts.push(...parts);
    else pieces.push({ kind, parts: [...parts] });
  }
  return pieces;
}
