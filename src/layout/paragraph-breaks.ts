/** Whether a line opens a new paragraph. */
import { centreX, overlapX, type Rect } from "../geometry/rect.ts";
import { captionSubject } from "../model/captions.ts";
import { endsSentence, isBullet, isCapitals, listMarkerOf, SOURCE_NOTE, startsLowerCase } from "../page/patterns.ts";

import { blockTagOf, isLeader, isRecognised, type Line, wordsOf } from "./lines.ts";
import { isSameSize } from "./styles.ts";

/** How a column's running text is set. */
export interface Measure {
  column: Rect;
  em: number;
  /** The distance between baselines, in ems. */
  leading: number;
}

/** The place between the last line of an open paragraph and the line below it. */
export interface Seam {
  paragraph: readonly Line[];
  above: Line;
  line: Line;
  next: Line | undefined;
  /** The sentence above has ended; or it plainly goes on. */
  stops: boolean;
  runsOn: boolean;
  /** How far right the lines round here reach, and whether the one above ends before it had to. */
  edge: number;
  isShort: boolean;
  isShortOfColumn: boolean;
}

/** Space between lines, beyond their own leading, that parts paragraphs. */
const MIN_PARAGRAPH_SPACE_IN_EMS = 0.28;
const MIN_INDENT_IN_EMS = 0.6;
const MIN_DISPLAY_SIZE_IN_EMS = 1.15;
const MIN_TITLE_SIZE_IN_EMS = 1.8;
const MIN_TAB_IN_EMS = 5;
const PAGE_REFERENCE = /^[pvnS]\. \d/;
const INITIAL = /^[A-Z]\.$/;

/** The first word of `line` would have had room at the end of the line above. */
function leavesRoom(above: Line, line: Line, edge: number): boolean {
  const room = edge - above.right - 1.5 * line.size;
  if (room <= 0) return false;
  const space = line.text.indexOf(" ");
  const isUnspaced = line.text.charCodeAt(0) >= 0x2e80;
  const characters = isUnspaced ? 2 : space < 0 ? line.text.length : space;
  return room > (characters * line.width) / line.text.length;
}

export function seamOf(paragraph: readonly Line[], line: Line, next: Line | undefined, { column }: Measure): Seam {
  const above = paragraph[paragraph.length - 1];
  const stops = endsSentence(above.text);
  let edge = Math.max(line.right, paragraph[0].right, paragraph[Math.max(0, paragraph.length - 2)].right);
  if (next && !next.object && next.top - line.bottom < line.size) edge = Math.max(edge, next.right);
  const isShortOfColumn = leavesRoom(above, line, column.right);
  return {
    paragraph,
    above,
    line,
    next,
    stops,
    runsOn: !stops && startsLowerCase(line.text),
    edge,
    isShort: isShortOfColumn && leavesRoom(above, line, edge),
    isShortOfColumn,
  };
}

export function isSpacedApart({ paragraph, above, line, runsOn }: Seam, { em, leading }: Measure): boolean {
  let usual = line.size > 1.1 * em ? Math.max(leading, 1.3) : leading;
  if (paragraph.length > 1) {
    usual = Math.max(1, (above.baseline - paragraph[0].baseline) / (paragraph.length - 1) / line.size);
  } else if (runsOn && above.width > Math.max(0.8 * line.width, 15 * line.size)) usual = Math.max(usual, 2);
  return (line.baseline - above.baseline) / line.size > usual + MIN_PARAGRAPH_SPACE_IN_EMS * (runsOn ? 2 : 1);
}

/** A stressed stretch, or a word that is broken, runs from a full line into the next. */
function carriesStyle({ above, line, stops, runsOn, isShortOfColumn }: Seam): boolean {
  if (stops || isShortOfColumn) return false;
  if (runsOn && above.text.endsWith("-")) return true;
  const { words } = above.phrases[above.phrases.length - 1];
  const end = words[words.length - 1];
  const start = line.phrases[0].words[0];
  return (
    end.typeface === start.typeface && end.size === start.size && end.bold === start.bold && end.colour === start.colour
  );
}

/** The lines of a title in capitals may each be sized to fill its width. */
const isStackedTitle = ({ above, line }: Seam, { em }: Measure): boolean =>
  Math.min(above.size, line.size) > MIN_TITLE_SIZE_IN_EMS * em &&
  above.sample?.typeface === line.sample?.typeface &&
  line.top - above.bottom < 0.25 * line.size &&
  overlapX(above, line) > 0 &&
  isCapitals(above.text) &&
  isCapitals(line.text) &&
  !/\d/.test(above.text + line.text);

/** Small capitals or a phrase in a smaller face may fill most of a line. */
const hasWordsAt = (line: Line, size: number): boolean =>
  wordsOf(line).some((word) => isSameSize(word.size, size) && /\p{Ll}{2}/u.test(word.text));

function changesSize({ above, line, runsOn }: Seam): boolean {
  if (isSameSize(above.size, line.size)) return false;
  const small = above.size < line.size ? above : line;
  const large = small === above ? line : above;
  // Recognised text has only estimated sizes.
  const goesOn =
    (runsOn && above.bold < line.bold + 0.9) || (isRecognised(line) && isCapitals(above.text) && isCapitals(line.text));
  return !(goesOn && small.size > 0.78 * large.size) && !hasWordsAt(small, large.size);
}

/** The second line of a numbered heading hangs under its title. */
const hangsInHeading = ({ paragraph, above, line }: Seam): boolean =>
  paragraph.length === 1 &&
  Math.min(above.bold, line.bold) > 0.9 &&
  line.left > above.left + line.size &&
  /^\d+\.\d/.test(above.text) &&
  !/^\d/.test(line.text);

function partsTaggedHeading({ above, line }: Seam): boolean {
  if (above.sample?.tag === line.sample?.tag) return false;
  const [first, second] = [blockTagOf(above), blockTagOf(line)];
  return first !== second && (first?.role[0] === "H" || second?.role[0] === "H");
}

const isUniform = ({ phrases, sample }: Line): boolean =>
  phrases[phrases.length - 1].words.every(
    (word) => word.text.length < 3 || (word.colour === sample?.colour && word.typeface === sample.typeface),
  );

/** The whole of one line is set otherwise than the other, as a heading is beside its text. */
function changesStyle({ above, line }: Seam): boolean {
  if (Math.abs(above.bold - line.bold) > 0.6 && Math.max(above.bold, line.bold) > 0.9) return true;
  if (Math.abs(above.italic - line.italic) > 0.8) return true;
  const first = above.sample;
  const second = line.sample;
  if (!first || !second || first.link || second.link) return false;
  if (first.colour === second.colour && first.typeface.name === second.typeface.name) return false;
  return isUniform(above) && isUniform(line) && above.math + line.math === 0;
}

/** A bullet always opens an item. A dash, an initial or a number can also start a line in the middle of a sentence. */
function opensItem({ paragraph, above, line, stops, isShortOfColumn }: Seam): boolean {
  if (line.phrases[0].words[0].script === "super" && line.text.length > 4) return isShortOfColumn || stops;
  const marker = listMarkerOf(line.text);
  if (!marker || PAGE_REFERENCE.test(line.text)) return false;
  if (isBullet(marker) && !/[-–—*−→·]/.test(marker)) return true;
  if (isShortOfColumn || line.phrases.length > 1 || /[:;]$|[;,] (?:and|or)$/.test(above.text)) return true;
  const opening = listMarkerOf(paragraph[0].text);
  const isFlush = line.left < paragraph[0].left + line.size;
  if (INITIAL.test(marker))
    return INITIAL.test(opening) && isFlush && marker.charCodeAt(0) === opening.charCodeAt(0) + 1;
  return stops || (isFlush && opening !== "" && !INITIAL.test(opening));
}

function shiftsEdge({ paragraph, above, line, next, stops }: Seam): boolean {
  const shift = (line.left - above.left) / line.size;
  if (Math.abs(shift) < MIN_INDENT_IN_EMS) return false;
  if (paragraph.length > 1) return shift > 0 || stops || above.left - paragraph[0].left > 1;
  // A second line may hang or stand out; it opens a paragraph only if the line after it comes back.
  const comesBack = next !== undefined && Math.abs(next.left - above.left) < 1 && !endsSentence(line.text);
  return shift > 0 && comesBack && stops && !listMarkerOf(above.text);
}

function hangsInItem({ paragraph: [first], above, line }: Seam): boolean {
  const hang = (line.left - first.left) / line.size;
  return hang > 0.3 && hang < 4 && above.width > 0.6 * line.width && isBullet(listMarkerOf(first.text));
}

const isCentred = ({ above, line }: Seam): boolean =>
  Math.abs(above.left - line.left) > 0.3 * above.size && Math.abs(centreX(above) - centreX(line)) < 0.3 * above.size;

/** It opens with a bold label and a colon, or with a number and a dash. */
const isEntry = ({ phrases, bold, text }: Line): boolean =>
  /^\d{1,2} [-–] /.test(text) || (bold < 0.9 && phrases[0].words[0].bold && /^[^:：.,]{2,24}[:：]/.test(text));

/** The line above ends in a part that is tabbed far to the right, such as a date, and this one goes back to the margin. */
function leavesTab({ above: { phrases }, line }: Seam): boolean {
  if (phrases.length < 2 || line.mirrored) return false;
  const { left } = phrases[phrases.length - 1];
  const gap = MIN_TAB_IN_EMS * line.size;
  const before = phrases[phrases.length - 2];
  return (left - before.right > gap || isLeader(before)) && left - line.left > gap;
}

/** It is the next row of a list of terms: like the paragraph's first line, it has a second part at one tab stop. */
function repeatsTab({ paragraph: [first], line }: Seam): boolean {
  if (line.phrases.length < 2 || first.phrases.length < 2 || Math.abs(first.left - line.left) > 1) return false;
  const [term, text] = line.phrases;
  return (
    !startsLowerCase(text.text) &&
    text.left - term.right > line.size &&
    Math.abs(text.left - first.phrases[1].left) < 0.1 * line.size
  );
}

function opensByWording({ paragraph, above, line, isShort }: Seam): boolean {
  if (SOURCE_NOTE.test(line.text) || (isEntry(line) && isEntry(paragraph[0]))) return true;
  if (captionSubject(line.text)) return isShort || captionSubject(paragraph[0].text) !== undefined;
  return above.width < 0.7 * line.width && isCapitals(above.text) && !isCapitals(line.text);
}

/** Titles are broken where the sense allows, and centred text has no edge; other lines run full until their paragraph ends. */
function opensByShape(seam: Seam, { column, em }: Measure): boolean {
  const { paragraph, above, line, isShort } = seam;
  const isLarge = above.size > MIN_DISPLAY_SIZE_IN_EMS * em;
  if (seam.runsOn)
    return (
      !isLarge && above.bold < 0.9 && !isCentred(seam) && leavesRoom(above, line, 0.7 * seam.edge + 0.3 * above.left)
    );
  if (isCentred(seam) && (isLarge || !isShort || above.bold > 0.9 || isCapitals(above.text))) {
    return paragraph.length === 1 && above.width < 0.35 * line.width;
  }
  if (isLarge && (!seam.stops || above.text.endsWith(":")) && !/^\d+\.\d/.test(line.text)) return false;
  if (!seam.stops && hangsInItem(seam)) return false;
  if (isShort || shiftsEdge(seam)) return true;
  return seam.isShortOfColumn && above.width < Math.min(0.6 * (column.right - column.left), 20 * line.size);
}

export function opensParagraph(seam: Seam, measure: Measure): boolean {
  if (partsTaggedHeading(seam) || opensItem(seam) || repeatsTab(seam) || (!seam.runsOn && leavesTab(seam))) return true;
  if (changesSize(seam)) return !carriesStyle(seam) && !isStackedTitle(seam, measure);
  if ((seam.runsOn && !seam.isShort) || hangsInHeading(seam)) return false;
  if (changesStyle(seam) && !carriesStyle(seam))
    return seam.isShortOfColumn || seam.stops || seam.above.bold + seam.line.bold > 0.9;
  return (!seam.runsOn && opensByWording(seam)) || opensByShape(seam, measure);
}
