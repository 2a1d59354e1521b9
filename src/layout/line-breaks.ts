/** Lines that were ended on purpose, although their paragraph goes on. */
import { captionSubject } from "../model/captions.ts";
import { endsSentence, isBullet, listMarkerOf, SOURCE_NOTE, startsLowerCase } from "../page/patterns.ts";
import { blockTagOf, type Line, wordsOf } from "./lines.ts";
import type { Seam } from "./paragraph-breaks.ts";
import { isSameSize } from "./styles.ts";

const MAX_SHORT_LINE_IN_EMS = 22;
const MAX_STACK_PITCH_IN_EMS = 1.55;
const MAX_STACK_LINES = 8;
/** It opens with a capital, a figure or a mailbox, and ends neither inside a word nor with a small one. */
const WHOLE_LINE = /^(?:[A-ZÀ-ÞА-Я\d(+]|\S+@|www\.).*(?<![-‐–—/&]| [a-z]{1,4})$/;
/** A house number, a postcode, a telephone number, a mailbox or a labelled value; a year is none. */
const ADDRESS_PART = /^\d{1,5} [A-Z]|\d{5}|\d{3}[ .-]\d{3}|\d[A-Z]{2}$|\w@\w|\w ?: ./;

const isShort = ({ width, size }: Line): boolean => width < MAX_SHORT_LINE_IN_EMS * size;

const opensOwnBlock = ({ text, phrases }: Line): boolean =>
  phrases[0].words[0].script !== undefined ||
  listMarkerOf(text) !== "" ||
  SOURCE_NOTE.test(text) ||
  captionSubject(text) !== undefined;

/** It starts exactly under the text of a bulleted item. */
function staysInItem({ paragraph: [first], line }: Seam): boolean {
  if (line.left < first.left + 0.3 * line.size || line.mirrored || !isSameSize(first.size, line.size)) return false;
  const [marker, opening] = wordsOf(first);
  return opening !== undefined && Math.abs(opening.left - line.left) < 1 && isBullet(marker.text);
}

/** Short lines in one plain style stand closely under each other, as those of an address or a verse do. */
const staysInStack = ({ paragraph, above, line, next }: Seam): boolean =>
  isShort(line) &&
  !(next && startsLowerCase(next.text) && !next.text.includes("@")) &&
  paragraph.length < MAX_STACK_LINES &&
  line.baseline - above.baseline < MAX_STACK_PITCH_IN_EMS * line.size &&
  Math.min(Math.abs(above.left - line.left), Math.abs(above.right - line.right)) < 1 &&
  paragraph.every((other) => isShort(other) && isSetAlike(other, line)) &&
  paragraph.slice(1).every((other) => other.afterBreak || WHOLE_LINE.test(other.text)) &&
  !opensOwnBlock(paragraph[0]);

const isSetAlike = (a: Line, b: Line): boolean =>
  a.bold + b.bold === 0 &&
  a.size === b.size &&
  a.sample?.typeface === b.sample?.typeface &&
  a.sample?.colour === b.sample?.colour &&
  blockTagOf(a) === blockTagOf(b);

/** For a line that would open a paragraph: whether it is only a new line of the open one. */
export const isLineBreak = (seam: Seam): boolean =>
  (staysInItem(seam) || staysInStack(seam)) && !opensOwnBlock(seam.line);

/** Each line is complete, as in an address or a list of names. A column that narrow gives no edge to fall short of. */
export function isStack(lines: readonly Line[]): boolean {
  if (lines.length > MAX_STACK_LINES || !lines.every((line) => isShort(line) && WHOLE_LINE.test(line.text)))
    return false;
  if (lines.some((line) => line.afterBreak)) return true;
  if (endsSentence(lines[lines.length - 1].text)) return false;
  return lines.some(({ text }) => ADDRESS_PART.test(text));
}
