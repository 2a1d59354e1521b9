/** The marks on a scanned page, with the words and ink that belong to each. */
import { areaOf, contains, padded, sharedArea } from "../../geometry/rect.ts";
import type { Piece, Scan } from "../../model/marks.ts";
import { phraseOf } from "../../page/phrase.ts";
import type { Page, Word } from "../../page/types.ts";
import type { Pixels } from "../../raster/pixels.ts";
import { textOf } from "../figures/labels.ts";
import { signingContext } from "../ink/context.ts";
import { inkOf } from "../ink/strokes.ts";
import type { Finding } from "../types.ts";
import { frameOf, inkPoints } from "./frame.ts";
import { cluesRound, withClues } from "./in-context.ts";
import { isSure, ownsWord, readShareOf, type ScanMark } from "./mark-words.ts";
import { colourUnder, measureInk } from "./measure.ts";
import { type ClassModel, type InkDetection, rateBoxes } from "./rating.ts";
import { acceptedAmong } from "./rivals.ts";
import { boundsOfSeal, radiiFromNearest, sealsAmong } from "./seals.ts";
import { scaled, sheetOf } from "./sheet.ts";
import { readStamp } from "./stamp-text.ts";
import { unpackForest } from "./trees.ts";
import weights from "./weights.json" with { type: "json" };

const MODELS = weights.classes.map(
  ({ fragments, candidates, calibration }): ClassModel => ({
    fragments: unpackForest(fragments),
    candidates: unpackForest(candidates),
    calibration,
  }),
);

/** A confidence of 1 is kept for what the file or a person says. */
const MAX_CONFIDENCE = 0.99;
const MIN_SHARE_OF_REGION = 0.5;
/** What recognition reads this much of, and surely, is print in an unusual face. */
const MAX_READ_SHARE_OF_PEN = 0.7;

/** The grouping that won may lack parts of a seal's rings, or take in what touches it, so a seal is measured by its circle. */
function measured(mark: InkDetection, pixelsPerPoint: number): ScanMark {
  const { members, survey } = mark;
  const measures = measureInk(members, pixelsPerPoint);
  const [seal] = mark.class === "stamp" ? sealsAmong([scaled(mark, pixelsPerPoint)], survey.sheet) : [];
  if (!seal) return { ...mark, measures, pixelsPerPoint, outline: padded(mark, -1) };
  const within = survey.fragments.filter((fragment) => radiiFromNearest([seal], fragment) < 1);
  const ring = Math.max(measures.ring, frameOf(inkPoints(within)).ring);
  const outline = scaled(boundsOfSeal(seal), 1 / pixelsPerPoint);
  return { ...mark, measures: { ...measures, ring }, pixelsPerPoint, outline };
}

function marksOn(scan: Scan, page: Page): ScanMark[] {
  const sheet = sheetOf(scan);
  const { pixelsPerPoint } = sheet;
  const { boxes, seals } = rateBoxes(sheet, MODELS);
  const weighed = boxes
    .map((box) => ({ ...box, ...scaled(box, 1 / pixelsPerPoint) }))
    .map((box) =>
      box.class === "signature" ? withClues(box, cluesRound(box, page, seals.length > 0), weights.shifts) : box,
    );
  return acceptedAmong(weighed).map((mark) => measured(mark, pixelsPerPoint));
}

/** A mark's own reading, and then whatever else the page's recognition was sure of in it. */
function textWith(ownReading: string, words: Word[]): string {
  const others = words.filter((word) => (isSure(word) || word.confidence === 1) && !ownReading.includes(word.text));
  return `${ownReading}\n${textOf(others.map((word) => phraseOf([word])))}`.trim();
}

/** The unread ink and the rules that lie in a mark. */
function paintIn(mark: ScanMark, { drawings, rules }: Page): Piece[] {
  const regions = drawings.filter(
    (drawing) =>
      drawing.graphic.kind === "ink" && sharedArea(padded(mark, 2), drawing) >= MIN_SHARE_OF_REGION * areaOf(drawing),
  );
  return [...regions, ...rules.filter((rule) => contains(mark, rule))];
}

/** A scan's pixels also show what was painted over it, so the marks in `known` are not found again. */
export async function findScanMarks(
  page: Page,
  scan: Scan,
  known: readonly Finding[],
  pixels: Pixels,
): Promise<Finding[]> {
  const lines = [...page.phrases, ...page.overlays];
  const free = new Map(lines.flatMap((line) => line.words.map((word) => [word, line] as const)));
  const findings: Finding[] = [];
  for (const mark of marksOn(scan, page)) {
    if (known.some(({ bounds }) => sharedArea(bounds, mark) > areaOf(mark) / 2)) continue;
    const { members, class: kind, measures, pixelsPerPoint } = mark;
    const readAsPrint = readShareOf(mark, [...free.keys()]);
    if (kind !== "stamp" && readAsPrint > MAX_READ_SHARE_OF_PEN) continue;
    const words = [...free].filter(([word, line]) => ownsWord(mark, word, line)).map(([word]) => word);
    for (const word of words) free.delete(word);
    const stamped = kind === "stamp" ? await readStamp(scan, mark.outline, measures, pixels) : "";
    findings.push({
      class: kind,
      confidence: Math.min(MAX_CONFIDENCE, mark.confidence),
      bounds: mark,
      pieces: [...words, ...paintIn(mark, page)],
      observations: { ...measures, ...signingContext(mark, page), readAsPrint },
      ink: inkOf(scan.colour ? colourUnder(members, scan.colour, scan.pixelsPerPoint / pixelsPerPoint) : 0, measures),
      text: kind === "signature" ? undefined : textWith(stamped, words),
    });
  }
  return findings;
}
