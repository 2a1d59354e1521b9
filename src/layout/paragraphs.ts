/** The lines of a column to paragraphs. */
import { boundsOf, centreX, type Rect, widthOf } from "../geometry/rect.ts";
import { median } from "../geometry/series.ts";
import type { Tag } from "../model/marks.ts";
import {
  captionSubject,
  endsSentence,
  isBullet,
  isCapitals,
  listMarkerOf,
  SOURCE_NOTE,
  startsLowerCase,
} from "../page/patterns.ts";
import type { Word } from "../page/types.ts";
import type { LineKind } from "./line-kinds.ts";
import type { Line } from "./lines.ts";

export interface Paragraph {
  kind: LineKind;
  lines: Line[];
}

const USUAL_LEADING_IN_EMS = 1.2;
const MAX_LEADING_IN_EMS = 2.7;
/** Space between lines, beyond the page's own leading, that parts paragraphs. */
const MIN_PARAGRAPH_SPACE_IN_EMS = 0.28;
const MIN_INDENT_IN_EMS = 0.6;

export const isSameSize = (a: number, b: number): boolean => Math.abs(a - b) <= 0.06 * Math.max(a, b);

/** The distance between baselines in ems, measured where a sentence plainly runs on from one line to the next. */
export function leadingOf(columns: readonly Line[][], em: number): number {
  const pitches: number[] = [];
  for (const lines of columns) {
    for (let i = 1; i < lines.length && pitches.length < 24; i++) {
      const above = lines[i - 1];
      const pitch = (lines[i].baseline - above.baseline) / above.size;
      if (!isSameSize(above.size, em) || !isSameSize(lines[i].size, em) || pitch > MAX_LEADING_IN_EMS) continue;
      if (pitch < 0.8 || widthOf(above) < 12 * em || above.right < lines[i].right - 4 * em) continue;
      if (!/^[\p{Ll}\p{Lo}]/u.test(lines[i].text) || endsSentence(above.text)) continue;
      pitches.push(pitch);
    }
  }
  return pitches.length ? median(pitches) : USUAL_LEADING_IN_EMS + 0.1;
}

const BLOCK_ROLE = /^(?:P|H[1-6]?|Title|LI|Caption|BlockQuote|Note|FENote|TOCI|TD|TH)$/;

export function blockTagOf({ sample }: Line): Tag | undefined {
  let tag = sample?.tag;
  while (tag && !BLOCK_ROLE.test(tag.role)) tag = tag.parent;
  return tag;
}

function partsTaggedHeading(above: Line, line: Line): boolean {
  if (above.sample?.tag === line.sample?.tag) return false;
  const [first, second] = [blockTagOf(above), blockTagOf(line)];
  return first !== second && (first?.role[0] === "H" || second?.role[0] === "H");
}

/** The whole of one line is set otherwise than the other, as a heading is beside its text. */
function changesStyle(above: Line, line: Line): boolean {
  if (Math.abs(above.bold - line.bold) > 0.6 && Math.max(above.bold, line.bold) > 0.9) return true;
  if (Math.abs(above.italic - line.italic) > 0.8) return true;
  const [first, second] = [above.sample, line.sample];
  if (!first || !second || first.link || second.link) return false;
  if (first.colour === second.colour && first.typeface.name === second.typeface.name) return false;
  return isUniform(above) && isUniform(line) && above.math + line.math === 0;
}

const isUniform = ({ phrases, sample }: Line): boolean =>
  phrases[phrases.length - 1].words.every(
    (word) => word.text.length < 3 || (word.colour === sample?.colour && word.typeface === sample.typeface),
  );

/** Small capitals or a phrase in a smaller face may fill most of a line without ending the paragraph. */
function sharesSize(above: Line, line: Line): boolean {
  if (isSameSize(above.size, line.size)) return true;
  const [small, large] = above.size < line.size ? [above, line] : [line, above];
  const isAtLargeSize = (word: Word): boolean => isSameSize(word.size, large.size) && /\p{Ll}{2}/u.test(word.text);
  return small.phrases.some((phrase) => phrase.words.some(isAtLargeSize));
}

/** The first word of `line` would have had room at the end of the line above. */
function leavesRoom(above: Line, line: Line, edge: number): boolean {
  const space = line.text.indexOf(" ");
  const isUnspaced = line.text.charCodeAt(0) >= 0x2e80;
  const characters = isUnspaced ? 2 : space < 0 ? line.text.length : space;
  return edge - above.right > (characters * widthOf(line)) / line.text.length + 1.5 * line.size;
}

function opensItem(paragraph: readonly Line[], line: Line, isShort: boolean): boolean {
  const above = paragraph[paragraph.length - 1];
  const first = line.phrases[0].words[0];
  if (first.script === "super" && line.text.length > first.text.length) return isShort || endsSentence(above.text);
  const marker = listMarkerOf(line.text);
  if (!marker) return false;
  if (isBullet(marker) && !/[-–—*−→·]/.test(marker)) return true;
  if (isShort || line.phrases.length > 1 || /[:;]$|[;,] (?:and|or)$/.test(above.text)) return true;
  // An initial or a number can also start a line in the middle of a sentence.
  const opening = listMarkerOf(paragraph[0].text);
  const inList = opening !== "" && !/^[A-Z]\.$/.test(opening);
  if (/^[A-Z]\.$/.test(marker)) return /^[A-Z]\. /.test(paragraph[0].text) && line.left <= paragraph[0].left + 1;
  return inList ? line.left < paragraph[0].left + line.size || endsSentence(above.text) : endsSentence(above.text);
}

function shiftsEdge(paragraph: readonly Line[], line: Line, next: Line | undefined): boolean {
  const above = paragraph[paragraph.length - 1];
  const shift = (line.left - above.left) / line.size;
  if (Math.abs(shift) < MIN_INDENT_IN_EMS) return false;
  if (paragraph.length > 1) return shift > 0 || endsSentence(above.text) || above.left - paragraph[0].left > 1;
  // A second line may hang or stand out; it opens a paragraph only if the line after it comes back.
  const comesBack = next !== undefined && Math.abs(next.left - above.left) < 1 && !endsSentence(line.text);
  return shift > 0 && comesBack && endsSentence(above.text) && !listMarkerOf(above.text);
}

function isSpacedApart(paragraph: readonly Line[], line: Line, leading: number, em: number): boolean {
  const above = paragraph[paragraph.length - 1];
  const pitch = (line.baseline - above.baseline) / line.size;
  const runsOn = startsLowerCase(line.text) && !endsSentence(above.text);
  let usual = line.size > 1.1 * em ? Math.max(leading, 1.3) : leading;
  if (paragraph.length > 1)
    usual = Math.max(1, (above.baseline - paragraph[0].baseline) / (paragraph.length - 1) / line.size);
  else if (runsOn && widthOf(above) > 0.8 * widthOf(line) && widthOf(above) > 15 * line.size) usual = 2;
  return pitch > usual + MIN_PARAGRAPH_SPACE_IN_EMS * (runsOn ? 2 : 1);
}

function opensParagraph(
  paragraph: readonly Line[],
  line: Line,
  next: Line | undefined,
  column: Rect,
  em: number,
): boolean {
  const above = paragraph[paragraph.length - 1];
  const runsOn = startsLowerCase(line.text) && !endsSentence(above.text);
  // Recognised text has only estimated sizes.
  if (!sharesSize(above, line) && !(runsOn && Math.abs(above.size - line.size) < 0.25 * em)) return true;
  if (partsTaggedHeading(above, line)) return true;
  let edge = Math.max(line.right, paragraph[0].right, paragraph[Math.max(0, paragraph.length - 2)].right);
  if (next && !next.object && next.top - line.bottom < line.size) edge = Math.max(edge, next.right);
  const isShort = leavesRoom(above, line, edge);
  if (opensItem(paragraph, line, isShort || leavesRoom(above, line, column.right))) return true;
  if (runsOn && !isShort) return false;
  if (changesStyle(above, line))
    return isShort || above.bold + line.bold > 0.9 || endsSentence(above.text) || leavesRoom(above, line, column.right);
  if (runsOn)
    return (
      leavesRoom(above, line, edge - 0.3 * (edge - above.left)) &&
      above.size <= 1.1 * em &&
      above.bold < 0.9 &&
      !isCentredOn(above, line)
    );
  if (SOURCE_NOTE.test(line.text) || (captionSubject(line.text) && (isShort || captionSubject(paragraph[0].text))))
    return true;
  if (isCapitals(above.text) && widthOf(above) < 0.7 * widthOf(line) && !isCapitals(line.text)) return true;
  const isDisplayed = above.size > 1.15 * em || above.bold > 0.9 || isCapitals(above.text);
  if (isCentredOn(above, line) && (isDisplayed || !isShort))
    return widthOf(above) < 0.35 * widthOf(line) && paragraph.length === 1;
  if (above.size > 1.15 * em && !/^\d+\.\d/.test(line.text) && !endsSentence(above.text)) return false;
  if (isShort || shiftsEdge(paragraph, line, next)) return true;
  return (
    widthOf(above) < 0.6 * widthOf(column) && widthOf(above) < 20 * line.size && leavesRoom(above, line, column.right)
  );
}

const isCentredOn = (a: Line, b: Line): boolean =>
  Math.abs(centreX(a) - centreX(b)) < 0.3 * a.size && Math.abs(a.left - b.left) > 0.3 * a.size;

export function paragraphsOf(
  lines: readonly Line[],
  kinds: readonly LineKind[],
  leading: number,
  em: number,
): Paragraph[] {
  const column = boundsOf(lines);
  const paragraphs: Paragraph[] = [];
  const goesOn = (open: Paragraph, index: number): boolean => {
    const line = lines[index];
    const kind = kinds[index];
    const gap = (line.top - lines[index - 1].bottom) / line.size;
    if (kind === "code" || kind === "formula") return open.kind === kind && gap < (kind === "code" ? 3 : 1.2);
    if (kind === "object" || open.kind !== "text") return false;
    if (isSpacedApart(open.lines, line, leading, em)) return false;
    // A contents entry may wrap, and then only its last line has the page number.
    if (
      kind === "contents" &&
      (open.lines.length > 2 || /^\d/.test(line.text) || widthOf(lines[index - 1]) < 0.6 * widthOf(line))
    )
      return false;
    if (kind === "contents") return isSameSize(open.lines[0].size, line.size);
    return !opensParagraph(open.lines, line, lines[index + 1], column, em);
  };
  lines.forEach((line, index) => {
    const open = paragraphs[paragraphs.length - 1];
    if (open && goesOn(open, index)) {
      open.lines.push(line);
      open.kind = kinds[index];
    } else paragraphs.push({ kind: kinds[index], lines: [line] });
  });
  return paragraphs;
}
