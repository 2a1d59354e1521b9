/** How text is set, and which style is the document's running text. */
import { maxBy, sumOf } from "../geometry/series.ts";
import { USUAL_SIZE_IN_POINTS } from "../page/common-size.ts";
import { isCapitals } from "../page/patterns.ts";
import { type Line, wordsOf } from "./lines.ts";
import type { Draft, Style } from "./types.ts";

export const NO_STYLE: Style = {
  size: 0,
  font: "",
  colour: 0,
  bold: false,
  italic: false,
  underline: false,
  capitals: false,
};

const MIN_DISPLAY_SIZE_IN_POINTS = 15;
const MIN_PROSE_CHARACTERS = 160;
const MAX_BLOCKS_SAMPLED = 600;

export const isSameSize = (a: number, b: number): boolean => Math.abs(a - b) <= 0.06 * Math.max(a, b);

const halfPoints = ({ size }: Style): number => Math.round(size * 2);

export const isSameStyle = (a: Style, b: Style): boolean =>
  a.bold === b.bold &&
  a.font === b.font &&
  (a.size === b.size || halfPoints(a) === halfPoints(b)) &&
  a.italic === b.italic &&
  a.colour === b.colour &&
  a.capitals === b.capitals &&
  a.underline === b.underline;

export const styleKey = (style: Style): string =>
  `${halfPoints(style)} ${style.font} ${style.bold} ${style.italic} ${style.colour} ${style.capitals} ${style.underline}`;

const isUnderlined = (line: Line): boolean =>
  wordsOf(line).every((word) => (word.underline && !word.link) || word.text.length < 4);

export function styleOf(lines: readonly Line[]): Style {
  let longest = lines[0];
  let length = 0;
  let bold = 0;
  let italic = 0;
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index];
    length += line.text.length;
    bold += line.bold * line.text.length;
    italic += line.italic * line.text.length;
    if (line.text.length > longest.text.length) longest = line;
  }
  const { sample, size, text } = longest;
  return {
    size,
    font: sample?.typeface.name ?? "",
    colour: sample?.colour ?? 0,
    bold: bold > 0.75 * length,
    italic: italic > 0.75 * length,
    underline: sample?.underline === true && lines.every(isUnderlined),
    capitals: isCapitals(text),
  };
}

/** On a title page or a slide, the display type is the longest text and still not the body. */
const bulkOf = ({ style, content: { text } }: Draft): number =>
  (style.size > MIN_DISPLAY_SIZE_IN_POINTS && text.length < 150 ? 0.15 : 1) * text.length;

const weigh = (drafts: readonly Draft[]): number => sumOf(drafts, bulkOf);

const heaviest = <Key>(drafts: readonly Draft[], keyOf: (draft: Draft) => Key): Draft[] =>
  maxBy(Map.groupBy(drafts, keyOf).values(), weigh) ?? [];

/** The style that most running text is set in. */
export function bodyStyleOf(drafts: readonly Draft[]): Style {
  const hasTables = drafts.some(({ type }) => type === "table");
  const step = Math.ceil(drafts.length / MAX_BLOCKS_SAMPLED);
  const prose = drafts.filter((draft, index) => index % step === 0 && draft.lineCount > 0 && draft.type !== "code");
  const sizes = [...Map.groupBy(prose, (draft) => halfPoints(draft.style)).values()];
  const commonest = maxBy(sizes, weigh) ?? [];
  const most = weigh(commonest);
  // Notes and references can outweigh the text that they belong to.
  const isRunning = (group: Draft[]): boolean =>
    group === commonest || weigh(group.filter((draft) => draft.lineCount > 2)) > 0.4 * most;
  const ofSize = maxBy(sizes.filter(isRunning), (group) => group[0].style.size) ?? [];
  const ofFont = heaviest(ofSize, ({ style }) => style.font);
  const [typical] = heaviest(ofFont, ({ style }) => 4 * style.colour + 2 * Number(style.bold) + Number(style.capitals));
  // A cover may have nothing but its title.
  const isTitle = ofSize.length <= 2 && ofSize.every((draft) => bulkOf(draft) < draft.content.text.length);
  if (!typical || isTitle) return { ...NO_STYLE, size: USUAL_SIZE_IN_POINTS };
  // Where tables hold nearly all the text, what is left is their titles, and no measure of plain type.
  const hasProse = ofFont.some(
    ({ style, content }) => style.bold === typical.style.bold && content.text.length > MIN_PROSE_CHARACTERS,
  );
  return hasProse || !hasTables ? typical.style : { ...typical.style, bold: false, capitals: false };
}
