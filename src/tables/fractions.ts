/** A fraction is one value, though its two halves stand on lines of their own and its bar looks like a rule. */
import { boundsOf, centreX, centreY, widthOf } from "../geometry/rect.ts";
import { inPageOrder, phraseOf } from "../page/phrase.ts";
import type { Page, Phrase, Rule, Word } from "../page/types.ts";
import { phrasesBetween } from "./nearby.ts";

const MAX_BAR_IN_POINTS = 120;
const REACH_IN_POINTS = 14;
/** How far the bar lies above the baseline of the text beside it. */
const AXIS_IN_EMS = 0.25;

interface Fraction {
  bar: Rule;
  over: Phrase;
  under: Phrase;
  /** Text in the same row. A sum under its line has none between the two figures. */
  beside: Phrase;
}

/** An underlined figure has the rest of its row beside it, where a numerator has only other numerators. */
function standsInRow({ baseline, size }: Phrase, barHeight: number, page: Page): boolean {
  const isOverBar = (phrase: Phrase): boolean =>
    page.rules.some(
      (rule) =>
        Math.abs(centreY(rule) - barHeight) < 0.1 * size && Math.abs(centreX(rule) - centreX(phrase)) < 0.15 * size,
    );
  return !phrasesBetween(page, baseline - 0.05 * size, baseline + 0.05 * size).every(isOverBar);
}

function fractionAt(bar: Rule, page: Page): Fraction | undefined {
  if (!bar.horizontal || widthOf(bar) > MAX_BAR_IN_POINTS) return undefined;
  const y = centreY(bar);
  const beside = phrasesBetween(page, y, y + REACH_IN_POINTS / 2).find(
    ({ baseline, size }) => Math.abs(baseline - y - AXIS_IN_EMS * size) < 0.08 * size,
  );
  if (!beside) return undefined;
  const halves = phrasesBetween(page, y - REACH_IN_POINTS, y + REACH_IN_POINTS).filter(
    (half) => Math.abs(centreX(half) - centreX(bar)) < 0.15 * half.size && half.left > bar.left - 0.1 * half.size,
  );
  const over = halves.findLast(({ baseline, size }) => baseline < y && baseline > y - 0.7 * size);
  const under = halves.find(({ baseline, size }) => baseline > y + 0.5 * size && baseline < y + 1.2 * size);
  if (!over || !under || widthOf(bar) - widthOf(boundsOf([over, under])) > 0.3 * over.size) return undefined;
  return standsInRow(over, y, page) ? undefined : { bar, over, under, beside };
}

/** The words of one half as they read in a line: in brackets, if they are more than one term. */
function inLine({ words, text }: Phrase, { baseline, size }: Phrase): Word[] {
  const moved = words.map((word) => ({ ...word, baseline, size }));
  if (/[ +−-]/.test(text) && !/^\([^()]*\)$/.test(text)) {
    moved[0].text = `(${moved[0].text}`;
    moved[moved.length - 1].text += ")";
  }
  return moved;
}

function phraseOfFraction({ bar, over, under, beside }: Fraction): Phrase {
  const [numerator, denominator] = [inLine(over, beside), inLine(under, beside)];
  denominator[0].glued = true;
  return phraseOf([
    ...numerator,
    { ...denominator[0], text: "/", marks: bar.marks, script: undefined },
    ...denominator,
  ]);
}

/** The page with each fraction as one phrase, such as "π/2", in the line of the text beside it. */
export function withFractionsJoined(page: Page): Page {
  const fractions = page.rules.map((rule) => fractionAt(rule, page)).filter((fraction) => !!fraction);
  if (!fractions.length) return page;
  const used = new Set<Phrase | Rule>();
  const joined: Phrase[] = [];
  for (const fraction of fractions) {
    const { bar, over, under } = fraction;
    if (used.has(over) || used.has(under)) continue;
    used.add(bar).add(over).add(under);
    joined.push(phraseOfFraction(fraction));
  }
  return {
    ...page,
    phrases: inPageOrder([...page.phrases.filter((phrase) => !used.has(phrase)), ...joined]),
    rules: page.rules.filter((rule) => !used.has(rule)),
  };
}
