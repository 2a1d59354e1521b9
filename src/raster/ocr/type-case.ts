/** The characters of one page that the engine has been sure of, by which others of the same look are known. */
import type { Bitmap } from "../../model/marks.ts";
import type { Component } from "../image/components.ts";
import { type Character, charactersOf, fitsCharacters } from "./characters.ts";
import { difference, type Look, lookOf } from "./likeness.ts";
import type { Setting } from "./strips.ts";
import { type ReadWord, SURE_CONFIDENCE } from "./words.ts";

/** One look of a character, or of a few that touch. */
interface Sort {
  look: Look;
  text: string;
  /** How often it was read so. */
  votes: number;
  /** The ink that it was first seen in, which it cannot vouch for. */
  source: Component;
}

/** Two prints of one character mostly differ by less than this, and two characters by twice as much. */
const SAME = 0.1;
/** A different reading is a rival if its look is less than this much further off than the nearest. */
const RIVAL_MARGIN = 0.04;
const MIN_VOTES = 2;
const MIN_VOTES_PER_RIVAL = 6;
const MAX_TOUCHING_LETTERS = 3;
/** Bounds the work on a page whose characters are all unlike. */
const MAX_SORTS = 1000;

/** In many faces these two look the same. */
const foldedI = (text: string): string => text.replaceAll("I", "l");

export class TypeCase {
  private readonly darkness: Bitmap;
  private readonly sorts: Sort[] = [];

  constructor(darkness: Bitmap) {
    this.darkness = darkness;
  }

  /** The text of the characters that look like this one, if they agree. A capital I is given as a small l. */
  identify(character: Character, setting: Setting): string | undefined {
    const text = this.textOf(lookOf(character, setting, this.darkness), character.parts[0]);
    return text === "," && character.shape !== "," ? undefined : text;
  }

  learn(word: ReadWord, setting: Setting): void {
    if (word.confidence < SURE_CONFIDENCE || word.text.includes(" ")) return;
    const characters = charactersOf(word.parts, setting);
    if (characters.length > word.text.length) return;
    const looks = characters.map((each) => lookOf(each, setting, this.darkness));
    const texts = this.share(foldedI(word.text), looks);
    if (!fitsCharacters(texts, characters, setting)) return;
    for (const [index, text] of texts.entries()) this.add(looks[index], text, characters[index].parts[0]);
  }

  private textOf(look: Look, own?: Component): string | undefined {
    const alike: { sort: Sort; apart: number }[] = [];
    let text: string | undefined;
    let least = SAME;
    for (let i = 0; i < this.sorts.length; i++) {
      const sort = this.sorts[i];
      if (sort.source === own && sort.votes === 1) continue;
      const apart = difference(look, sort.look, least + RIVAL_MARGIN);
      if (apart < 1) alike.push({ sort, apart });
      if (apart >= least) continue;
      least = apart;
      text = sort.text;
    }
    let votes = 0;
    let rivals = 0;
    for (const { sort, apart } of alike) {
      if (sort.text === text) votes += sort.votes;
      else if (apart < least + RIVAL_MARGIN) rivals += sort.votes;
    }
    return votes >= Math.max(MIN_VOTES, MIN_VOTES_PER_RIVAL * rivals) ? text : undefined;
  }

  /** The text of each look. Where letters touch, the known ones to either side show which they are. */
  private share(text: string, looks: Look[]): string[] {
    if (looks.length === text.length) return [...text];
    const known = looks.map((look) => this.textOf(look));
    const gap = known.indexOf(undefined);
    if (gap < 0 || gap !== known.lastIndexOf(undefined)) return [];
    const [before, after] = [known.slice(0, gap).join(""), known.slice(gap + 1).join("")];
    const rest = text.slice(before.length, text.length - after.length);
    const fits = before + rest + after === text && rest && rest.length <= MAX_TOUCHING_LETTERS;
    return fits ? known.map((each) => each ?? rest) : [];
  }

  private add(look: Look, text: string, source: Component): void {
    const same = this.sorts.find((sort) => sort.text === text && difference(look, sort.look, 0.6 * SAME) < 1);
    if (same) same.votes++;
    else if (this.sorts.length < MAX_SORTS) this.sorts.push({ look, text, votes: 1, source });
  }
}
