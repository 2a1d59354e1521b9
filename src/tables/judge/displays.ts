/** Recognises displayed equations and program listings, whose numbers stand in a column of their own. */
import { shareOf } from "../../geometry/series.ts";
import { EQUATION_NUMBER } from "../../page/patterns.ts";
import { chunksIn, type Line } from "../chunks.ts";
import type { Placement } from "../structure/grid.ts";

const RELATION = /[=≠≈≡≤≥<>→⇒⊢⊨∈⊂⊆]/;
const TALL_BRACKET = /[\u239b-\u23ad]/;
const MAX_NUMBER_SIZE_IN_EMS = 0.88;

function isEquation(row: Placement[]): boolean {
  const texts = chunksIn(row).map(({ text }) => text);
  if (texts.some((text) => TALL_BRACKET.test(text))) return true;
  const isNumber = (text = ""): boolean => /^[(.…]/.test(text) && EQUATION_NUMBER.test(text);
  return (isNumber(texts[0]) || isNumber(texts.at(-1))) && texts.some((text) => RELATION.test(text));
}

/** Only rows with a mathematical face among them, or whose first ends in a bracket, are worth reading. */
export function equationShare(rows: Placement[][], hasMathFace: boolean): number {
  const end = rows[0].at(-1)?.chunks[0].text ?? "";
  return hasMathFace || end.endsWith(")") || TALL_BRACKET.test(end) ? shareOf(rows, isEquation) : 0;
}

/** The share of lines that open with the number after the last one, set as no figure of a table is. */
export function numberedShare(lines: readonly Line[]): number {
  let size = 0;
  for (let i = 0; i < lines.length; i++) size = Math.max(size, lines[i].size);
  let count = 0;
  let last = Number.NaN;
  for (let i = 0; i < lines.length; i++) {
    const [word] = lines[i].chunks[0].words;
    const isSetApart = word.size < MAX_NUMBER_SIZE_IN_EMS * (lines[i].chunks.length > 1 ? lines[i].size : size);
    if (!(isSetApart || word.text.endsWith(":")) || !/^\d+:?$/.test(word.text)) continue;
    const number = Number.parseInt(word.text, 10);
    if (number === last + 1) count++;
    last = number;
  }
  return count && (count + 1) / lines.length;
}
