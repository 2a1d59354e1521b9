/** Borders and lines that are typed with characters: +---+ and |, box-drawing characters, rows of underscores. */
import { centreX, centreY, widthOf } from "../geometry/rect.ts";
import { type PageSize, RectIndex } from "../geometry/rect-index.ts";
import { clusterBy, runsOf } from "../geometry/series.ts";
import { replaceWords } from "./phrase.ts";
import { ruleOf } from "./pieces.ts";
import { joinRules } from "./rules.ts";
import type { Rule, Word } from "./types.ts";

const STROKES = /^[-=_+─━═┄┅┈┉┌-╋╒-╬]{3,}$/;
const CORNER = /[+┌-╋╒-╬]/;
const BAR = /^[|│┃║]$/;
/** A few hyphens alone stand for a missing value. */
const MIN_PLAIN_STROKES = 7;
const MIN_UNDERSCORES = 4;
const MIN_CLEARANCE_IN_EMS = 0.9;
/** The bars of one upright are a line apart, and so are its end and the border that it meets. */
const MAX_LINE_PITCH_IN_EMS = 1.7;
const HALF_THICKNESS_IN_POINTS = 0.25;

function isStrokes({ text }: Word): boolean {
  const code = text.charCodeAt(0);
  return (code === 45 || code === 95 || code === 61 || code === 43 || code >= 0x2500) && STROKES.test(text);
}

const isBar = (word: Word | undefined): boolean => word !== undefined && BAR.test(word.text);

/** Strokes within a sentence are a blank to be filled in, and stay in its text. */
function isBorder(line: readonly Word[], index: number): boolean {
  const word = line[index];
  const [before, after] = [line[index - 1], line[index + 1]];
  const isClear = (other: Word | undefined): boolean =>
    !other ||
    isBar(other) ||
    isStrokes(other) ||
    Math.max(other.left - word.right, word.left - other.right) >= MIN_CLEARANCE_IN_EMS * word.size;
  if (!isClear(before) || !isClear(after)) return false;
  if (word.text[0] === "_") return word.text.length >= MIN_UNDERSCORES;
  const isFramed = isBar(before) && isBar(after) && before.right > word.left - 1 && after.left < word.right + 1;
  return word.text.length >= MIN_PLAIN_STROKES || isFramed || (CORNER.test(word.text) && /[^+]/.test(word.text));
}

function borderOf(word: Word): Rule {
  const half = widthOf(word) / word.text.length / 2;
  const inset = (end: string): number => (CORNER.test(end) ? half : 0);
  const y = word.text[0] === "_" ? word.baseline + 0.1 * word.size : centreY(word);
  const left = word.left + inset(word.text[0]);
  const right = word.right - inset(word.text[word.text.length - 1]);
  const rect = { left, top: y - HALF_THICKNESS_IN_POINTS, right, bottom: y + HALF_THICKNESS_IN_POINTS };
  return ruleOf(rect, word.marks, word.colour, /[=═]/.test(word.text) ? "double" : "solid");
}

/** The upright that a stack of bars makes, if it meets a border. The border is lengthened to meet it. */
function uprightOf(stack: readonly Word[], borders: RectIndex<Rule>): Rule | undefined {
  const x = centreX(stack[0]);
  const { size, colour } = stack[0];
  let top = stack[0].top;
  let bottom = stack[stack.length - 1].bottom;
  const reach = (MAX_LINE_PITCH_IN_EMS - 0.5) * size;
  const met = borders.meeting({ left: x - size, top: top - reach, right: x + size, bottom: bottom + reach });
  if (!met.length) return undefined;
  for (const border of met) {
    top = Math.min(top, border.top);
    bottom = Math.max(bottom, border.bottom);
    border.left = Math.min(border.left, x);
    border.right = Math.max(border.right, x);
  }
  const rect = { left: x - HALF_THICKNESS_IN_POINTS, top, right: x + HALF_THICKNESS_IN_POINTS, bottom };
  return ruleOf(
    rect,
    stack.flatMap((bar) => bar.marks),
    colour,
    "solid",
  );
}

/** Takes typed borders out of the lines, and returns them as rules. */
export function takeTypedRules(lines: readonly Word[][], page: PageSize): Rule[] {
  const taken = new Set<Word>();
  for (const line of lines) {
    for (let i = 0; i < line.length; i++) if (isStrokes(line[i]) && isBorder(line, i)) taken.add(line[i]);
  }
  if (!taken.size) return [];
  const borders = [...taken].map(borderOf);
  const index = new RectIndex(borders, page);
  const uprights: Rule[] = [];
  const isNextLine = (a: Word, b: Word): boolean => b.baseline - a.baseline <= MAX_LINE_PITCH_IN_EMS * a.size;
  for (const column of clusterBy(lines.flat().filter(isBar), centreX, 1)) {
    for (const stack of runsOf(
      column.sort((a, b) => a.baseline - b.baseline),
      isNextLine,
    )) {
      const upright = uprightOf(stack, index);
      if (!upright) continue;
      uprights.push(upright);
      for (const bar of stack) taken.add(bar);
    }
  }
  for (const line of lines)
    replaceWords(
      line,
      line.filter((word) => !taken.has(word)),
    );
  const { rules, specks } = joinRules([...borders, ...uprights], page);
  return rules.concat(specks);
}
