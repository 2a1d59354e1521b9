/** Headings that share a line with their text. */
import { concatMap } from "../geometry/series.ts";
import { captionSubject } from "../model/captions.ts";
import { phraseOf } from "../page/phrase.ts";
import type { Word } from "../page/types.ts";
import { phraseLine, wordsOf } from "./lines.ts";
import type { Paragraph } from "./paragraphs.ts";

/** Only its wording, or the quad of white after it, tells such a heading from a stressed opening. */
const MIN_GAP_IN_EMS = 0.85;
const MAX_GAP_IN_EMS = 4;
const MAX_WORDS = 8;
const HEADING = /^(?:Abstract|ABSTRACT|\d+\.[\d.]+ [^a-z\d].{2,80}?) ?[.:—–]*$/;

const isStressed = (word: Word): boolean => word.bold || word.typeface.italic;

/** The paragraph, or the bold or italic heading that opens it and then the rest. */
function partsOf(paragraph: Paragraph): Paragraph[] {
  const [first, ...others] = paragraph.lines;
  const words = wordsOf(first);

  const start = words.findIndex((word) => !/^[\d.]+$/.test(word.text));
  if (start < 0) return [paragraph];
  let end = words.findIndex((word, index) => index > start && word.typeface !== words[start].typeface);
  if (end > 0 && /^[.:—–]+$/.test(words[end].text)) end++;
  if (end < 0 || end === words.length || !isStressed(words[start])) return [paragraph];
  const heading = phraseOf(words.slice(0, end));
  const gap = (words[end].left - heading.right) / first.size;
  const isSetOff =
    words[start].bold &&
    end <= MAX_WORDS &&
    gap > MIN_GAP_IN_EMS &&
    gap < MAX_GAP_IN_EMS &&
    others[0].left < first.left + 1 &&
    !/[.:,]$/.test(heading.text);
  if ((!isSetOff && !HEADING.test(heading.text)) || captionSubject(heading.text)) return [paragraph];
  return [
    { kind: "run-in", lines: [phraseLine(heading, false)] },
    { kind: "text", lines: [phraseLine(phraseOf(words.slice(end)), false), ...others] },
  ];
}

function mayRunIn({ kind, lines }: Paragraph): boolean {
  if (kind !== "text" || lines.length < 2 || lines[0].mirrored) return false;
  return isStressed(lines[0].phrases[0].words[0]) || /^\d+\.\d/.test(lines[0].text);
}

export const splitRunIn = (paragraphs: Paragraph[]): Paragraph[] =>
  paragraphs.some(mayRunIn)
    ? concatMap(paragraphs, (paragraph) => (mayRunIn(paragraph) ? partsOf(paragraph) : [paragraph]))
    : paragraphs;
