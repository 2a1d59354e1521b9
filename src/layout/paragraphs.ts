/** The lines of a column to paragraphs. */
import { centreX, overlapX } from "../geometry/rect.ts";
import { median } from "../geometry/series.ts";
import { captionSubject } from "../model/captions.ts";
import { BARE_NUMBER, endsSentence, isCapitals, listMarkerOf, startsLowerCase } from "../page/patterns.ts";
import { isLineBreak } from "./line-breaks.ts";
import type { LineKind } from "./line-kinds.ts";
import { type Line, wordsOf } from "./lines.ts";
import { isSpacedApart, type Measure, opensParagraph, type Seam, seamOf } from "./paragraph-breaks.ts";
import { sectionNumberOf } from "./section-numbers.ts";
import { isSameSize } from "./styles.ts";

export interface Paragraph {
  kind: LineKind;
  lines: Line[];
}

const USUAL_LEADING_IN_EMS = 1.3;
const MAX_LEADING_IN_EMS = 3.3;
/** Wider leading than this could be the space between paragraphs, unless several lines show it. */
const MAX_LONE_LEADING_IN_EMS = 2.7;
const LEADING_SAMPLES = 9;
const MAX_TITLE_LEADING_IN_EMS = 2.2;
const MAX_LABEL_CHARACTERS = 16;
const BARE_LABEL = /^\S+ \S*[\w.]$/;
const MAX_CONTENTS_WRAPS = 3;
const MAX_CODE_GAP_IN_EMS = 3;
const MAX_FORMULA_GAP_IN_EMS = 1.2;

/** Scripts from Hebrew and Arabic on have no capitals to show where a sentence starts. */
const startsMidSentence = (text: string): boolean =>
  startsLowerCase(text) || text.charCodeAt(0) > 0x2e80 || /^[\u0590-\u0fff]/.test(text);

const endsMidPhrase = (text: string): boolean =>
  / (?:of|for|and|the|with|from|&|und|für|et|de|des|pour|para)$/i.test(text);

/** The distance between baselines in ems, measured where a sentence plainly runs on from one line to the next. */
export function leadingOf(columns: readonly Line[][], em: number): number {
  const pitches: number[] = [];
  for (const lines of columns) {
    for (let i = 1; i < lines.length && pitches.length < LEADING_SAMPLES; i++) {
      const above = lines[i - 1];
      const line = lines[i];
      const pitch = (line.baseline - above.baseline) / em;
      if (!isSameSize(above.size, em) || !isSameSize(line.size, em) || pitch < 0.8 || pitch > MAX_LEADING_IN_EMS)
        continue;
      const isFull = above.width > 12 * em && above.right > line.right - 4 * em;
      if (isFull && startsMidSentence(line.text) && !endsSentence(above.text)) pitches.push(pitch);
    }
  }
  const sure = pitches.length > 2 ? pitches : pitches.filter((pitch) => pitch <= MAX_LONE_LEADING_IN_EMS);
  return sure.length ? median(sure) : USUAL_LEADING_IN_EMS;
}

/** A contents entry may wrap, and then only its last line has the page number. */
function wrapsInContents({ paragraph, above, line, runsOn }: Seam): boolean {
  if (paragraph.length > MAX_CONTENTS_WRAPS || !isSameSize(above.size, line.size)) return false;
  if (runsOn || endsMidPhrase(above.text)) return true;
  if (/^\d/.test(line.text)) return false;
  const [number, title] = wordsOf(paragraph[0]);
  const hangsUnderTitle =
    title !== undefined &&
    BARE_NUMBER.test(number.text) &&
    Math.abs(title.left - line.left) < 1 &&
    Math.abs(above.bold - line.bold) < 0.5;
  return hangsUnderTitle || above.width > 0.6 * line.width;
}

/** A title that breaks off after "of" or "and" goes on in the next line of its style, however that one is placed. */
const dangles = ({ above, line }: Seam, { em }: Measure): boolean =>
  (above.bold > 0.9 || above.size > 1.1 * em) &&
  above.size === line.size &&
  above.sample?.typeface === line.sample?.typeface &&
  line.baseline - above.baseline < MAX_TITLE_LEADING_IN_EMS * line.size &&
  overlapX(above, line) > 0 &&
  endsMidPhrase(above.text) &&
  !listMarkerOf(line.text);

/** The title of a table or figure, under a label that has a line to itself. */
function titlesLabel({ paragraph, above, line }: Seam, { em }: Measure): boolean {
  if (paragraph.length > 1 || above.text.length > MAX_LABEL_CHARACTERS || !BARE_LABEL.test(above.text)) return false;
  if (!captionSubject(above.text) || captionSubject(line.text) || line.size > 1.25 * above.size) return false;
  const isAligned = Math.abs(above.left - line.left) < 1 || Math.abs(centreX(above) - centreX(line)) < line.size;
  const isStyled = line.bold > 0.9 || line.italic > 0.9 || line.size < 0.95 * em || isCapitals(line.text);
  const pitch = (line.baseline - above.baseline) / line.size;
  return isAligned && !sectionNumberOf(line.text) && pitch < (isStyled ? MAX_TITLE_LEADING_IN_EMS : 1.5);
}

function goesOn(open: Paragraph, kind: LineKind, line: Line, next: Line | undefined, measure: Measure): boolean {
  const above = open.lines[open.lines.length - 1];
  if (kind === "code" || kind === "formula") {
    return (
      open.kind === kind &&
      line.top - above.bottom < (kind === "code" ? MAX_CODE_GAP_IN_EMS : MAX_FORMULA_GAP_IN_EMS) * line.size
    );
  }
  if (kind === "object" || open.kind !== "text") return false;
  const seam = seamOf(open.lines, line, next, measure);
  const isClose = !isSpacedApart(seam, measure);
  if (kind !== "text") return isClose && wrapsInContents(seam);
  if ((isClose && !opensParagraph(seam, measure)) || dangles(seam, measure)) return true;
  line.afterBreak = (isClose && isLineBreak(seam)) || titlesLabel(seam, measure);
  return line.afterBreak;
}

export function paragraphsOf(lines: readonly Line[], kinds: readonly LineKind[], measure: Measure): Paragraph[] {
  const paragraphs: Paragraph[] = [];
  let open: Paragraph | undefined;
  for (let index = 0; index < lines.length; index++) {
    const next = index + 1 < lines.length ? lines[index + 1] : undefined;
    if (open && goesOn(open, kinds[index], lines[index], next, measure)) {
      open.lines.push(lines[index]);
      open.kind = kinds[index];
    } else {
      open = { kind: kinds[index], lines: [lines[index]] };
      paragraphs.push(open);
    }
  }
  return paragraphs;
}
