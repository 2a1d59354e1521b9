/** The marks on a scanned page, with the words and ink that belong to each. */
import { areaOf, contains, holdsCentre, padded, type Rect, sharedArea } from "../../geometry/rect.ts";
import { sumOf } from "../../geometry/series.ts";
import type { Scan } from "../../model/marks.ts";

import { phraseOf } from "../../page/phrase.ts";
import type { Page, Word } from "../../page/types.ts";
import type { Pixels } from "../../raster/pixels.ts";
import { textOf } from "../figures/labels.ts";
import { signingContext } from "../ink/context.ts";
import { inkOf } from "../ink/strokes.ts";
import type { Finding } from "../types.ts";
import type { Candidate } from "./candidates.ts";
import { type ClassModel, type Detection, MIN_CONFIDENCE, rateCandidates, withoutRivals } from "./detect.ts";
import { type Fragment, type Survey, surveyOf } from "./fragments.ts";
import { inContext } from "./in-context.ts";
import { colourUnder, measureInk } from "./measure.ts";
import { scaled, sheetOf } from "./sheet.ts";
import { MIN_RING, readStamp } from "./stamp-text.ts";
import { unpackForest } from "./trees.ts";
import weights from "./weights.json" with { type: "json" };

const MODELS = (weights as ClassModel<string>[]).map(
  ({ fragments, candidates, calibration }): ClassModel => ({
    fragments: unpackForest(fragments),
    candidates: unpackForest(candidates),
    calibration,
  }),
);

const MIN_SURE_CONFIDENCE = 0.85;
const MIN_SHARE_OF_WORD = 0.6;
const MIN_SHARE_OF_REGION = 0.5;
/** What recognition reads this much of, and surely, is print in an unusual face. */
const MAX_READ_SHARE_OF_PEN = 0.7;

const pixelsIn = (area: Rect, fragments: readonly Fragment[]): number =>
  sumOf(fragments, (fragment) => (fragment.pixels * sharedArea(area, fragment)) / areaOf(fragment));

/** The words of a text layer come with no confidence of their own, which is given as 1. */
const isSure = ({ confidence, text }: Word): boolean =>
  confidence >= MIN_SURE_CONFIDENCE && confidence < 1 && /[\p{L}\d]{2}/u.test(text);

/** A name that a signature crosses, or a line that runs on under a seal, is still print. */
function staysPrint(word: Word, mark: Detection, isRound: boolean, page: Page): boolean {
  if (!isSure(word)) return false;
  return (
    mark.class === "signature" ||
    (isRound && page.phrases.some((line) => line.words.includes(word) && !contains(mark, line)))
  );
}

/** The marks in a survey, in the page's frame. Their members stay in the sheet's pixels. */
function detectionsIn(survey: Survey, pixelsPerPoint: number, page: Page): (Detection & Candidate)[] {
  const candidates = rateCandidates(survey, MODELS).map((candidate) => ({
    ...candidate,
    ...scaled(candidate, 1 / pixelsPerPoint),
  }));
  const isAccepted = ({ confidence }: Detection): boolean => confidence >= MIN_CONFIDENCE;
  const stamps = withoutRivals(candidates.filter((each) => each.class === "stamp" && isAccepted(each)));
  const seals = stamps.filter(({ members }) => measureInk(members, pixelsPerPoint).ring >= MIN_RING);
  return withoutRivals(candidates.map((candidate) => inContext(candidate, seals, page)).filter(isAccepted));
}

/** A mark's own reading, and then whatever else the page's recognition was sure of in it. */
function textWith(ownReading: string, words: Word[]): string {
  const others = words.filter((word) => (isSure(word) || word.confidence === 1) && !ownReading.includes(word.text));
  return `${ownReading}\n${textOf(others.map((word) => phraseOf([word])))}`.trim();
}

/** A scan's pixels also show what was painted over it, so the marks in `known` are not found again. */
export async function findScanMarks(
  page: Page,
  scan: Scan,
  known: readonly Finding[],
  pixels: Pixels,
): Promise<Finding[]> {
  const sheet = sheetOf(scan);
  const { pixelsPerPoint } = sheet;
  const survey = surveyOf(sheet);
  const words = new Set([...page.phrases, ...page.overlays].flatMap((phrase) => phrase.words));
  const inkOfWord = (word: Word, fragments: Fragment[]): number => pixelsIn(scaled(word, pixelsPerPoint), fragments);
  const findings: Finding[] = [];
  for (const mark of detectionsIn(survey, pixelsPerPoint, page)) {
    if (known.some(({ bounds }) => sharedArea(bounds, mark) > areaOf(mark) / 2)) continue;
    const { members, class: kind, confidence } = mark;
    const measures = measureInk(members, pixelsPerPoint);
    const inked = [...words].filter(
      (word) =>
        holdsCentre(mark, word) && inkOfWord(word, members) >= MIN_SHARE_OF_WORD * inkOfWord(word, survey.fragments),
    );
    const readAsPrint = Math.min(
      1,
      sumOf(inked.filter(isSure), (word) => inkOfWord(word, members)) / sumOf(members, (each) => each.pixels),
    );
    if (kind !== "stamp" && readAsPrint > MAX_READ_SHARE_OF_PEN) continue;
    const taken = inked.filter((word) => !staysPrint(word, mark, measures.ring >= MIN_RING, page));
    for (const word of taken) words.delete(word);
    const regions = page.drawings.filter(
      (drawing) =>
        drawing.graphic.kind === "ink" && sharedArea(padded(mark, 2), drawing) >= MIN_SHARE_OF_REGION * areaOf(drawing),
    );
    const stamped = kind === "stamp" ? await readStamp(scan, padded(mark, -1), measures, pixels) : "";
    findings.push({
      class: kind,
      confidence,
      bounds: mark,
      pieces: [...taken, ...regions, ...page.rules.filter((rule) => contains(mark, rule))],
      observations: { ...measures, ...signingContext(mark, page), readAsPrint },
      ink: inkOf(scan.colour ? colourUnder(members, scan.colour, scan.pixelsPerPoint / pixelsPerPoint) : 0, measures),
      text: kind === "signature" ? undefined : textWith(stamped, taken),
    });
  }
  return findings;
}
