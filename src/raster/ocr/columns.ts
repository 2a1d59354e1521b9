/** The figures of a column are written alike, so one that is not has probably been misread. */
import { overlapX, padded } from "../../geometry/rect.ts";
import { countOf, maxBy } from "../../geometry/series.ts";
import { indexOf } from "../scan/footprint.ts";
import { dispute, isFigure } from "./figures.ts";
import type { ReadLine } from "./reader.ts";
import type { ReadWord } from "./words.ts";

/** A word with its line, and the words above and below it. */
export interface Entry {
  line: ReadLine;
  word: ReadWord;
  column(): ReadWord[];
}

const COLUMN_REACH_IN_ASCENTS = 14;
const MIN_SHARE_OF_COLUMN = 0.66;
/** Its one kind of mark may part thousands or decimals. */
const GROUPED = /^[-($€£₹]*[1-9]\d{0,2}([.,])\d{3}(?:\1\d{3})*\)?$/;
/** Thousands and decimals cannot be parted by the same mark. */
const POINTS_THROUGHOUT = /^[-($€£₹]*[1-9]\d{0,2}(\.\d{3})+\.\d\d?[)%]*$/;
const WELL_FORMED = /^\D*(\d{1,3}([.,])\d{3}(\2\d{3})*|\d{1,2}(,\d\d)+,\d{3}|\d*)((?!\2)[.,]\d+|[.,]\d{0,3})?\D*$/;

export function entriesOf(lines: ReadLine[]): Entry[] {
  const words = indexOf(lines.flatMap((line) => line.words));
  return lines.flatMap((line) =>
    line.words.map((word) => ({
      line,
      word,
      column: () =>
        words
          .meeting(padded(word, 0, COLUMN_REACH_IN_ASCENTS * line.ascent))
          .filter((other) => other !== word && overlapX(other, word) > 0 && /\w/.test(other.text)),
    })),
  );
}

/** The figures around a word that stands among figures. A heading does not: it has them only below. */
export function figuresAround({ word, column }: Entry): string[] {
  const others = column();
  const figures = others.filter((other) => isFigure(other.text));
  const isAmong = figures.length >= Math.max(2, MIN_SHARE_OF_COLUMN * others.length);
  const isHeading = /^(19|20)\d\d\D?$|^\D*$/.test(word.text) && figures.every((other) => other.top > word.top);
  return isAmong && !isHeading ? figures.map(({ text }) => text) : [];
}

/** The last mark of a figure, and the digits after it. */
const decimalsOf = (text: string): string => /[.,]\d+(?=\D*$)/.exec(text)?.[0].replace(/\d/g, "0") ?? "";
const groupMarkOf = (text: string): string | undefined =>
  GROUPED.exec(text)?.[1] ?? /\d([.,])\d{3}(?!\1)[.,]\d/.exec(text)?.[1];

/** Whether a page parts thousands by commas, as some of its figures show or its decimal points imply. */
function usesCommas(page: string[]): boolean {
  const [commas, points] = [",", "."].map((mark) => countOf(page, (text) => groupMarkOf(text) === mark));
  const decimals = (mark: string): number =>
    countOf(page, (text) => isFigure(text) && [`${mark}0`, `${mark}00`].includes(decimalsOf(text)));
  return commas >= Math.max(1, 0.15 * points) || decimals(".") > 2 + 2 * decimals(",");
}

/** The tail of a comma is the first thing that poor print loses, and a point seldom gains one. */
function withThousandsSettled(text: string, column: string[], pageUsesCommas: boolean): string | undefined {
  const hasFractions = column.some((each) => /^\D*0?\.\d{3}\D*$/.test(each));
  if (text.includes(",")) return hasFractions ? text.replaceAll(",", ".") : undefined;
  const isThousands = (each: string): boolean =>
    groupMarkOf(each) === "," || /^\D*\d{2,3}\D*$|\d\.\d{3}\.\d/.test(each);
  return pageUsesCommas && !hasFractions && [text, ...column].some(isThousands) ? text.replaceAll(".", ",") : undefined;
}

/** What a figure should be, which may be what it is already, if there is cause to doubt it. */
function amended(text: string, column: string[], pageUsesCommas: boolean): string | undefined {
  if (!isFigure(text)) return undefined;
  if (GROUPED.test(text)) return withThousandsSettled(text, column, pageUsesCommas);
  if (!column.length) return undefined;
  if (POINTS_THROUGHOUT.test(text)) return text.replace(/\.(?=\d{3})/g, ",");
  const [usual, alike] = maxBy(Map.groupBy(column, decimalsOf), ([, texts]) => texts.length) ?? ["", []];
  const own = decimalsOf(text);
  const isRule = alike.length >= Math.max(3, MIN_SHARE_OF_COLUMN * column.length);
  if (!isRule || own === usual) return WELL_FORMED.test(text) ? undefined : text;
  if (own.length === usual.length) return text.replace(/[.,](?=\d+\D*$)/, usual[0]);
  const hasLostMark = !own && text.replace(/\D/g, "").length >= usual.length;
  return hasLostMark || !WELL_FORMED.test(text) ? text : undefined;
}

/** Changes the words in place. */
export function holdToColumns(entries: Entry[]): void {
  const figures = entries.filter(({ word }) => /\d/.test(word.text));
  const pageUsesCommas = usesCommas(figures.map(({ word }) => word.text));
  const texts = figures.map((entry) => amended(entry.word.text, figuresAround(entry), pageUsesCommas));
  for (const [index, text] of texts.entries()) if (text) dispute(figures[index].word, text);
}
