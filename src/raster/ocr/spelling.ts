/**
 * The engine's time goes by the length of what it reads, and most words of a page are set in letters that it has read
 * already. Those are spelt from their looks, and only the rest of each line is read. Figures never are.
 */
import { quantile, runsOf } from "../../geometry/series.ts";
import { type Character, charactersOf } from "./characters.ts";
import type { ReadLine, ReadLines, StyleOf } from "./reader.ts";
import type { Setting } from "./strips.ts";
import type { TypeCase } from "./type-case.ts";
import { type ReadWord, wordOf } from "./words.ts";

/**
 * In many faces a capital I and a small l look the same, and only the engine knows which may begin a word. It also
 * knows better whether a full stop is a comma that has lost its tail.
 */
const PLAIN_WORD = /^\(?(?![Il])(\p{L}\p{Ll}+(-(?![Il])\p{L}\p{Ll}+)*|a)\)?[,;:]?$/u;
const SPELT_CONFIDENCE = 0.92;
const LINES_TO_A_LESSON = 4;
const MIN_SPACES_SEEN = 12;
/** No page's spaces are taken to be narrower than this. */
const MIN_SPACE_IN_ASCENTS = 0.27;

/** In ascents. A gap between these two may be either. */
interface Spacing {
  widestInWord: number;
  narrowestSpace: number;
}

interface Spelt {
  setting: Setting;
  words: ReadWord[];
  /** The stretches between those words. Each is read alone, since the engine's boxes are too rough to tell them apart. */
  rest: Setting[];
}

export class Speller {
  private readonly typeCase: TypeCase;
  private readonly read: ReadLines;
  private readonly letterGaps: number[] = [];
  private readonly spaces: number[] = [];

  constructor(typeCase: TypeCase, read: ReadLines) {
    this.typeCase = typeCase;
    this.read = read;
  }

  /** Learns from what the engine read. */
  learn(line: ReadLine): void {
    for (const word of line.words) this.typeCase.learn(word, line);
    for (const [index, word] of line.words.entries()) {
      if (!PLAIN_WORD.test(word.text)) continue;
      if (index) this.spaces.push((word.left - line.words[index - 1].right) / line.ascent);
      this.letterGaps.push(...gapsOf(charactersOf(word.parts, line), line));
    }
  }

  async readLines(settings: Setting[], styleOf: StyleOf): Promise<ReadLine[]> {
    const lines: ReadLine[] = [];
    for (let first = 0; first < settings.length; first += LINES_TO_A_LESSON) {
      const spacing = this.spacing();
      const lesson = settings.slice(first, first + LINES_TO_A_LESSON).map((setting) => this.spell(setting, spacing));
      const readings = await this.read(
        lesson.flatMap(({ rest }) => rest),
        styleOf,
      );
      for (const reading of readings) this.learn(reading);
      for (const { setting, words, rest } of lesson) {
        const all = [...words, ...readings.splice(0, rest.length).flatMap((reading) => reading.words)];
        lines.push({ ...setting, words: all.sort((a, b) => a.left - b.left) });
      }
    }
    return lines;
  }

  private spacing(): Spacing | undefined {
    if (this.spaces.length < MIN_SPACES_SEEN) return undefined;
    const [inWord, space] = [quantile(this.letterGaps, 0.99), quantile(this.spaces, 0.03)];
    const middle = Math.max(MIN_SPACE_IN_ASCENTS, (inWord + space) / 2);
    return { widestInWord: Math.min(middle - 0.03, space), narrowestSpace: Math.max(middle + 0.03, inWord) };
  }

  private spell(setting: Setting, spacing: Spacing | undefined): Spelt {
    if (!spacing) return { setting, words: [], rest: [setting] };
    const chunks = runsOf(
      charactersOf(setting.parts, setting),
      (a, b) => b.left - a.right < spacing.narrowestSpace * setting.ascent,
    ).map((characters) => ({
      parts: characters.flatMap(({ parts }) => parts),
      text: this.textOf(characters, setting, spacing),
    }));
    const words = chunks.flatMap(({ parts, text }): ReadWord[] =>
      text ? [wordOf(parts, text, SPELT_CONFIDENCE)] : [],
    );
    const rest = runsOf(chunks, (a, b) => !a.text && !b.text)
      .filter(([{ text }]) => !text)
      .map((run) => ({ ...setting, parts: run.flatMap(({ parts }) => parts) }));
    return { setting, words, rest };
  }

  private textOf(characters: Character[], setting: Setting, { widestInWord }: Spacing): string | undefined {
    const gaps = gapsOf(characters, setting);
    let text = "";
    for (const [index, character] of characters.entries()) {
      const known = this.typeCase.identify(character, setting);
      // The hook of an f overhangs half of a space.
      if (!known || gaps[index] > widestInWord * (known.endsWith("f") ? 0.5 : 1)) return undefined;
      text += known;
    }
    return PLAIN_WORD.test(text) ? text : undefined;
  }
}

const gapsOf = (characters: Character[], { ascent }: Setting): number[] =>
  characters.slice(1).map((each, index) => (each.left - characters[index].right) / ascent);
