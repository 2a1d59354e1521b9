/** Lines that are not running text: code, displayed formulas and the entries of a contents page. */
import { boundsOf, overlapY, type Rect, widthOf } from "../geometry/rect.ts";
import { countOf, sumOf } from "../geometry/series.ts";
import { EQUATION_NUMBER, hasWord, listMarkerOf, PAGE_LABEL } from "../page/patterns.ts";
import { isLeader, type Line } from "./lines.ts";

export type LineKind = "text" | "run-in" | "code" | "formula" | "contents" | "object";

const MIN_CONTENTS_ENTRIES = 3;

const isMonospaced = (line: Line): boolean => line.monospace > 0.9;

/** On a typewritten page a fixed pitch does not mark code. A page of code is told from it by its punctuation. */
export function isTypewritten(lines: readonly Line[]): boolean {
  const typed = lines.filter(isMonospaced);
  if (!typed.length) return false;
  const length = (line: Line): number => line.text.length;
  if (sumOf(typed, length) < 0.7 * sumOf(lines, length)) return false;
  return countOf(typed, (line) => /[{}=_<>]|\w\(|\);|^[#$]/.test(line.text)) < 0.25 * typed.length;
}

const proseWordCount = (text: string): number =>
  text.match(/(?<![^ ])[A-Za-zÀ-ſЀ-џ][a-zß-ſа-џ]{3,}(?![^ ,.:])/g)?.length ?? 0;

/** Numerators, limits and indices overlap the line that they belong to, as lines of text never do. */
const isStackedOn = (line: Line, other: Line | undefined): boolean =>
  other !== undefined && !other.object && overlapY(line, other) > 0.15 * line.size && proseWordCount(other.text) === 0;

function isFormula(lines: readonly Line[], index: number, column: Rect): boolean {
  const line = lines[index];
  const isNumbered = line.phrases.length > 1 && EQUATION_NUMBER.test(line.text);
  if (!isNumbered && !line.math && !line.italic) return false;
  if (line.math < 0.3 && !/[=≤≥≈≡≪≫∝∑∫∈<>]/.test(line.text)) return false;
  const words = proseWordCount(line.text);
  if (isNumbered) return words <= 3;
  if (words > 1 || listMarkerOf(line.text).length > 1) return false;
  return (
    line.left > column.left + 1.8 * line.size ||
    isStackedOn(line, lines[index - 1]) ||
    isStackedOn(line, lines[index + 1])
  );
}

const isEquationNumber = ({ text }: Line): boolean => EQUATION_NUMBER.exec(text)?.index === 0;

/** A numerator, limit or index is set closer to a formula than lines of text are. Its number may stand under it. */
const isScrapOf = (line: Line, formula: Line, column: Rect): boolean =>
  Math.max(line.top - formula.bottom, formula.top - line.bottom) <
    (isEquationNumber(line) ? 0.6 : 0.15) * formula.size &&
  (line.left > column.left + line.size || overlapY(line, formula) > 0) &&
  proseWordCount(line.text) === 0;

function markScraps(lines: readonly Line[], kinds: LineKind[], column: Rect): void {
  const absorb = (index: number, from: number): void => {
    if (kinds[from] === "formula" && kinds[index] === "text" && isScrapOf(lines[index], lines[from], column)) {
      kinds[index] = "formula";
    }
  };
  for (let index = 1; index < lines.length; index++) absorb(index, index - 1);
  for (let index = lines.length - 2; index >= 0; index--) absorb(index, index + 1);
}

/** The page number that ends a line after a leader or a wide gap, or "". */
export function pageLabelOf({ phrases }: Line): string {
  const { text } = phrases[phrases.length - 1];
  return PAGE_LABEL.test(text) && phrases.some((phrase) => hasWord(phrase.text) && phrase.text !== text) ? text : "";
}

const endsInPageLabel = (line: Line): boolean => line.phrases.length > 1 && pageLabelOf(line) !== "";

function markContents(lines: readonly Line[], kinds: LineKind[]): void {
  const entries = lines.filter(endsInPageLabel);
  // The last entries of a list may run over to another page.
  const isRest = entries.length === lines.length && entries.every(({ phrases }) => phrases.some(isLeader));
  if (entries.length < MIN_CONTENTS_ENTRIES && !isRest) return;
  const pages = entries.map((line) => Number(pageLabelOf(line))).filter((page) => page > 0);
  const falls = pages.filter((page, index) => page < pages[index - 1]).length;
  if (falls > 0.15 * pages.length) return;
  const right = boundsOf(entries).right;
  lines.forEach((line, index) => {
    if (endsInPageLabel(line) && (line.right > right - 2 * line.size || line.phrases.some(isLeader)))
      kinds[index] = "contents";
  });
}

/** A link or a name in a fixed pitch can fill a line of a paragraph. */
function isInlineCode(lines: readonly Line[], index: number, column: Rect): boolean {
  const line = lines[index];
  const above = lines[index - 1];
  if (line.sample?.link || /^(?:https?:|www\.)\S+$/.test(line.text) || listMarkerOf(line.text) === "•") return true;
  if (!above || above.object || isMonospaced(above)) return false;
  return (
    line.top - above.bottom < 0.5 * line.size && widthOf(above) > 0.8 * widthOf(column) && !above.text.endsWith(":")
  );
}

function kindOf(lines: readonly Line[], index: number, column: Rect, typewritten: boolean): LineKind {
  if (lines[index].object) return "object";
  if (!typewritten && isMonospaced(lines[index]) && !isInlineCode(lines, index, column)) return "code";
  return isFormula(lines, index, column) ? "formula" : "text";
}

export function kindsOf(lines: readonly Line[], column: Rect, typewritten: boolean): LineKind[] {
  const kinds: LineKind[] = [];
  let parted = 0;
  for (let index = 0; index < lines.length; index++) {
    kinds.push(kindOf(lines, index, column, typewritten));
    if (lines[index].phrases.length > 1) parted++;
  }
  if (kinds.includes("formula")) markScraps(lines, kinds, column);
  if (parted >= Math.min(lines.length, MIN_CONTENTS_ENTRIES)) markContents(lines, kinds);
  return kinds;
}
