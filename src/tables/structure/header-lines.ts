/** Decides where the header ends, before the columns are known: they are then found from the body. */
import { centreX } from "../../geometry/rect.ts";
import { countOf, median, shareOf, sumOf } from "../../geometry/series.ts";
import { RIGHT_TO_LEFT } from "../../page/characters.ts";
import { startsLowerCase } from "../../page/patterns.ts";
import type { Chunk, Line } from "../chunks.ts";
import { figureCount, fullestOf, MIN_LINE_STEP_IN_EMS, middleOf, stepInEms } from "../lines.ts";
import { isLong } from "../propose/prose.ts";
import { between, passes, type Separator } from "../separators.ts";
import { endsOpen } from "../shape.ts";

const MAX_HEADER_LINES = 12;

/** What one of the first lines shows of being a heading or a row. */
interface Opening {
  line: Line;
  /** It has text in the label column. */
  labelled: boolean;
  /** Its texts beside the label. */
  cells: number;
  isData: boolean;
  bold: boolean;
  /** A separator runs over it, across every column of figures. */
  ruledAbove: boolean;
  /** That separator is only a change of shade. */
  shadedAbove: boolean;
  step: number;
}

interface Survey {
  openings: Opening[];
  /** The most texts on any line. */
  width: number;
  /** The index of the first row of figures; -1 in a table of words. */
  firstData: number;
  /** Of the lines from there on, those that are rows of figures. */
  dataShare: number;
  mostlyLabelled: boolean;
  /** The first line is shaded as rows further down are. */
  opensWithStripe: boolean;
}

function opensWithStripe(lines: readonly Line[], across: Separator[]): boolean {
  const shades = across.filter(({ evidence }) => evidence === "fill");
  const over = shades.findLast(({ at }) => at < middleOf(lines[0]));
  return !!over && shades.some(({ at, colour }) => colour === over.colour && at > lines[1].baseline);
}

function surveyOf(lines: readonly Line[], across: Separator[]): Survey {
  const fullest = fullestOf(lines);
  const figures = lines.map(figureCount);
  const usualFigures = median(figures) || Infinity;
  const isLabelled = (line: Line): boolean =>
    centreX(line.chunks[0]) < fullest.chunks[0].right || line.left < fullest.left + line.size;
  const isData = (line: Line, index: number): boolean =>
    figures[index] > 0 && figures[index] >= Math.min(usualFigures, 0.4 * (line.chunks.length - 1));
  const data = lines.filter(isData);
  const mostlyLabelled = shareOf(data, isLabelled) > 0.7;
  const first = lines.findIndex(
    (line, index) => isData(line, index) && (isLabelled(line) || !mostlyLabelled || index > 3),
  );
  const rest = lines.slice(first);
  const hasFigures = first >= 0 && data.length >= 0.3 * countOf(rest, (line) => line.chunks.length > 1);
  const openings = lines.slice(0, MAX_HEADER_LINES + 1).map((line, index): Opening => {
    const rules = index ? between(across, lines[index - 1].baseline, middleOf(line)) : [];
    const labelled = isLabelled(line);
    return {
      line,
      labelled,
      cells: line.chunks.length - Number(labelled),
      isData: isData(line, index),
      bold: line.chunks.every((chunk) => chunk.bold),
      ruledAbove: rules.length > 0 && shareOf(fullest.chunks.slice(1), (chunk) => passes(rules, centreX(chunk))) > 0.95,
      shadedAbove: rules.every(({ evidence }) => evidence === "fill"),
      step: index ? stepInEms(lines[index - 1], line) : 0,
    };
  });
  return {
    openings,
    width: fullest.chunks.length,
    firstData: hasFigures ? first : -1,
    dataShare: data.length / rest.length,
    mostlyLabelled,
    opensWithStripe: opensWithStripe(lines, across),
  };
}

/** The headings on staggered lines are of one level. */
const mostCells = (openings: Opening[]): number =>
  Math.max(
    ...openings.map(
      ({ cells, step }, index) => cells + (index && step < MIN_LINE_STEP_IN_EMS ? openings[index - 1].cells : 0),
    ),
  );

const weightsOf = ({ line }: Opening): string => line.chunks.map((chunk) => Number(chunk.bold)).join("");

function opensWithRow({ openings, width, firstData, opensWithStripe }: Survey): boolean {
  const [first, second, third] = openings;
  const [text, value] = first.line.chunks;
  // The tail of a sentence is the rest of a row from the page before.
  if (!value) return firstData < 0 && /^\p{Ll}{3}/u.test(text.text);
  // A reference such as an invoice's number is a value, though it is no figure.
  if (width === 2 && value.shape === "text" && !value.bold && /^\S*\d{3}\S*$/.test(value.text)) return true;
  if (width === 2 && opensWithStripe && !value.bold) return true;
  // Where text runs from the right, so do labels and their values.
  if (width === 2 && RIGHT_TO_LEFT.test(value.text) && weightsOf(first) === weightsOf(second) && third?.ruledAbove)
    return true;
  // Where every row is ruled, the first rule sets nothing apart: a first row like the others is one of them.
  if (!first.labelled) return false;
  if (weightsOf(first) === "10") {
    const [next, further] = openings.filter(({ ruledAbove }) => ruledAbove);
    if (further && weightsOf(next) === "10") return true;
  }
  if (!third?.ruledAbove || weightsOf(first) !== weightsOf(second)) return false;
  return first.isData && figureCount(first.line) === figureCount(second.line);
}

const readsAsSentence = ({ chunks }: Line): boolean =>
  sumOf(chunks, ({ words }) => countOf(words, ({ text }) => startsLowerCase(text))) > Math.max(3, chunks.length / 2);

/** Whether the lines under the rule over line `index` are a further level of the header. */
function goesOn({ openings, width, firstData, mostlyLabelled }: Survey, index: number): boolean {
  const next = openings[index].cells ? index : index + 1;
  const end = firstData < 0 ? openings.length - 1 : Math.min(firstData, openings.length - 1);
  if (next >= end || !openings[next].cells) return false;
  const most = mostCells(openings.slice(0, index));
  const isFiner = mostCells(openings.slice(next, firstData < 0 ? next + 3 : Math.min(next + 3, firstData))) > most;
  const { labelled, cells, bold } = openings[next];
  // The first row's text may start above its label and its figures.
  const isText =
    openings[next].line.chunks.some(isLong) &&
    !openings.slice(next + 1, firstData + 1).some(({ ruledAbove }) => ruledAbove);
  if (firstData >= 0) return isFiner || (!labelled && mostlyLabelled && cells > 1 && !isText);
  const hasSentences = openings.slice(next, next + 2).some((opening) => !opening.bold && readsAsSentence(opening.line));
  return isFiner && !hasSentences && most < width - 1 && (bold || !labelled || most === 0);
}

/** Whether the last line over a separator is a section's label, or a row with the first stripe under it. */
function endsInRow(openings: Opening[], count: number): boolean {
  const [heading, last, next] = openings.slice(count - 2);
  if (!heading.labelled || !heading.bold || last.bold || last.line.chunks[0].text.startsWith("(")) return false;
  return !last.cells || (next.shadedAbove && last.labelled && last.cells >= heading.cells);
}

/** Up to the first rule that has no finer headings under it; 0 if there is none. */
function byRule(survey: Survey): number {
  const { openings, firstData } = survey;
  const count = openings.findIndex(({ ruledAbove }, index) => ruledAbove && !goesOn(survey, index));
  if (count > 1 && endsInRow(openings, count)) return count - 1;
  if (count < 0 || firstData < 0 || count <= firstData) return Math.max(0, count);
  // Figures may head columns too, but only as the finest level, just over the header's rule.
  if (count > firstData + 1) return 0;
  if (!firstData) return count;
  const [above, figures] = [openings.slice(0, firstData), openings[firstData]];
  const hasOwnRule = openings.slice(0, firstData + 1).some(({ ruledAbove }) => ruledAbove);
  const isRow = hasOwnRule && figures.labelled && !figures.bold && above.some(({ labelled }) => labelled);
  return figures.cells > mostCells(above) && !isRow ? count : 0;
}

/** Up to the first row of figures, less what stands above that row and still belongs to the body. */
function byFigures({ openings, width, firstData }: Survey): number {
  const data = openings[firstData];
  let count = firstData;
  const isSectionLabel = ({ cells, step }: Opening): boolean => !cells && !(step && step < MIN_LINE_STEP_IN_EMS);
  while (count && isSectionLabel(openings[count - 1])) count--;
  const header = openings.slice(0, count);
  const isFull = ({ line }: Opening): boolean => line.chunks.length >= Math.max(2, 0.6 * width);

  // A second labelled line, set and spaced as the rows are, is a row that happens to have no figures.
  const [, second] = header.filter(
    (opening) => opening.labelled && (isFull(opening) || (opening.bold && opening.cells > 0)),
  );
  if (
    second &&
    isFull(second) &&
    second.bold === data.bold &&
    (width === 2 || Math.abs(second.step - data.step) < 0.05 || second.step > 1.35)
  )
    return header.indexOf(second);

  // The first row's text may start above its figures. The header then ends at the wider step after its own last line.
  const after = header.findLastIndex(({ line }) => line.chunks.length >= Math.max(2, width - 1)) + 1;
  const isApart = after > 0 && after < count && openings[after].step > Math.max(1.3, 1.15 * openings[count].step);
  return isApart ? after : count;
}

/** No heading is a long line that breaks off. */
const runsOver = (chunk: Chunk): boolean => isLong(chunk) && endsOpen(chunk.text);

function byStyle({ openings, width }: Survey): number {
  const plain = openings.findIndex(({ bold }) => !bold);
  if (plain > 0) return openings.slice(0, plain).findLastIndex(({ cells }) => cells > 0) + 1;
  const [first, second] = openings;
  // A first line whose texts run on below it is part of a row, unless it is set apart.
  const runsOn = !second.labelled && !second.ruledAbove && second.line.chunks.some(({ text }) => startsLowerCase(text));
  return Number(width > 2 && !first.isData && !runsOn && !first.line.chunks.some(runsOver));
}

export function countHeaderLines(lines: readonly Line[], across: Separator[]): number {
  if (lines.length < 2) return 0;
  const survey = surveyOf(lines, across);
  if (opensWithRow(survey)) return 0;
  const { openings, width, firstData, dataShare } = survey;
  // In two columns of labels and mixed values, the first figure is only one more value.
  const figuresTell = firstData >= 0 && firstData < openings.length && (width > 2 || dataShare >= 0.75);
  return byRule(survey) || (figuresTell ? byFigures(survey) : byStyle(survey));
}
