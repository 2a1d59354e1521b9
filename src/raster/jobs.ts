/** Reads the parts of a page that triage chose, and puts what they hold in the place of their marks. */
import { compose, transformRect } from "../geometry/matrix.ts";
import {
  areaOf,
  centreY,
  contains,
  heightOf,
  padded,
  type Rect,
  sharedArea,
  touches,
  widthOf,
} from "../geometry/rect.ts";
import { RectIndex } from "../geometry/rect-index.ts";
import { median, sumOf } from "../geometry/series.ts";
import type { Graphic, PageMarks, TextRun } from "../model/marks.ts";
import type { Component } from "./image/components.ts";
import { appendFindings, type Findings } from "./marks/append.ts";
import { runBounds, wordRuns } from "./marks/glyphs.ts";
import { keepMarks } from "./marks/keep.ts";
import { readText } from "./ocr/read-text.ts";
import { type SetWord, typeset } from "./ocr/typeset.ts";
import type { Pixels } from "./pixels.ts";
import { type Dissection, dissect, dissectUpright } from "./scan/dissect.ts";
import { footprintOf, printedWords } from "./scan/footprint.ts";
import { inkRegions } from "./scan/ink.ts";
import { checkLayer, layerTurn } from "./scan/layer.ts";
import { shortSideOf } from "./scan/letters.ts";
import { lineOf } from "./scan/lines.ts";
import { type Prepared, prepare, scanOf, turnUpright } from "./scan/prepare.ts";
import type { Job } from "./triage.ts";

type Mark = Graphic | TextRun;

export interface Reading {
  prepared: Prepared;
  findings: Findings;
  /** The page's own marks that give way, and what some of them become. */
  dropped: Mark[];
  rewritten: TextRun[];
}

/** A picture of text has less unexplained ink than this, as a share of what was read. A diagram has more. */
const MAX_PICTURE_INK_SHARE = 0.2;
/** A page with more ink than this and no text is a photograph. */
const MIN_PHOTOGRAPH_INK_SHARE = 0.05;
const MIN_PART_CONFIDENCE = 0.75;
const SHEET_EDGE_POINTS = 8;
const MARGIN_SHARE = 0.05;

/** Keeps only the ink that passes a test. */
function restricted(dissection: Dissection, isWanted: (part: Component) => boolean): Dissection {
  const lines = dissection.lines.flatMap((line) => {
    const parts = line.parts.filter(isWanted);
    if (parts.length === line.parts.length) return [line];
    return parts.length > 0.1 * line.parts.length ? [lineOf(parts, line.sideways)] : [];
  });
  return { ...dissection, lines, loose: dissection.loose.filter(isWanted) };
}

/** The edge of the sheet shows in a scan as a line, a smear or a black margin. */
function withoutSheetEdges(dissection: Dissection, { kind, area }: Job): Dissection {
  if (kind !== "page") return dissection;
  const { prepared, rules, loose } = dissection;
  const inner = padded(area, -SHEET_EDGE_POINTS);
  const isInside = (found: Rect): boolean => touches(inner, transformRect(prepared.toDisplay, found));
  const isMargin = (part: Component): boolean => {
    const shown = transformRect(prepared.toDisplay, part);
    const spansSide = widthOf(shown) > 0.6 * widthOf(area) || heightOf(shown) > 0.6 * heightOf(area);
    return (
      spansSide &&
      !contains(padded(area, -MARGIN_SHARE * widthOf(area)), shown) &&
      shortSideOf(shown) < 0.2 * shortSideOf(area)
    );
  };
  return restricted(
    { ...dissection, rules: rules.filter(isInside), loose: loose.filter(isInside) },
    (part) => !isMargin(part),
  );
}

function leaderWord(leader: Rect, size: number): SetWord {
  const { left, top, right, bottom } = leader;
  const text = ".".repeat(Math.max(5, Math.round((2 * widthOf(leader)) / size)));
  return {
    left,
    top,
    right,
    bottom,
    text,
    confidence: 0.9,
    turn: 0,
    start: left,
    end: right,
    baseline: bottom,
    size,
    bold: false,
  };
}

async function findingsOf(dissection: Dissection): Promise<Findings> {
  const { prepared, rules, leaders, rest, read } = dissection;
  const text = await readText({ ...dissection, em: prepared.em }, read);
  const words = typeset(text.lines, rest);
  const sizeBeside = (leader: Rect): number =>
    words.find((word) => Math.abs(word.baseline - centreY(leader)) < 0.3 * word.size)?.size ?? prepared.em;
  return {
    words: [...words, ...leaders.map((leader) => leaderWord(leader, sizeBeside(leader)))],
    rules,
    shades: prepared.shades,
    ink: inkRegions(text.rejected, rules, prepared.em),
  };
}

/** The ink that the page's own text does not already account for. */
function unaccounted(dissection: Dissection, marks: PageMarks, job: Job): Dissection {
  const isPrinted = footprintOf(printedWords(marks, job), marks, dissection.prepared.toDisplay);
  return restricted(withoutSheetEdges(dissection, job), (part) => !isPrinted(part));
}

/** Paint that stays on the page as marks of its own is not reported a second time from its pixels. */
function withoutKeptPaint(findings: Findings, marks: PageMarks, job: Job, { toDisplay }: Prepared): Findings {
  const replaced = new Set(job.graphics);
  const after = job.graphics[0]?.id ?? -1;
  const kept = marks.graphics.filter(
    (graphic) =>
      graphic.id > after &&
      graphic.kind !== "annotation" &&
      !replaced.has(graphic) &&
      areaOf(graphic) < areaOf(job.area) / 4,
  );
  const index = new RectIndex(kept, marks);
  const isNew = (found: Rect): boolean => {
    const shown = transformRect(toDisplay, found);
    return !index.meeting(shown).some((graphic) => sharedArea(padded(graphic, 2), shown) > 0.7 * areaOf(shown));
  };
  const { words, rules, shades, ink } = findings;
  return { words, rules: rules.filter(isNew), shades: shades.filter(isNew), ink: ink.filter(isNew) };
}

async function readLayered(marks: PageMarks, job: Job, level: Prepared, pixels: Pixels): Promise<Reading | undefined> {
  const dissection = unaccounted(dissect(turnUpright(level, layerTurn(job.layer)), pixels), marks, job);
  const layer = checkLayer(marks, job.layer, dissection);
  if (!layer) return undefined;
  const { prepared, loose } = dissection;
  const isSpelt = footprintOf(
    layer.runs.map((run) => runBounds(marks.glyphs, run)),
    marks,
    prepared.toDisplay,
  );
  const unread = [
    ...loose.filter((part) => !isSpelt(part)),
    ...(layer.complete ? layer.missed.flatMap((line) => line.parts) : []),
  ];
  const findings = await findingsOf({
    ...dissection,
    lines: layer.complete ? [] : layer.missed,
    loose: unread,
    leaders: [],
  });
  // The picture stays: it is what makes unseen text an OCR layer.
  return {
    prepared,
    findings: withoutKeptPaint(findings, marks, job, prepared),
    dropped: job.layer,
    rewritten: layer.runs,
  };
}

async function readPicture(marks: PageMarks, job: Job, pixels: Pixels): Promise<Reading | undefined> {
  const level = await prepare(pixels, marks.number, job.area, job.kind === "page");
  const layered = job.layer.length ? await readLayered(marks, job, level, pixels) : undefined;
  if (layered) return layered;
  const dissection = unaccounted(await dissectUpright(level, pixels), marks, job);
  const { prepared } = dissection;
  const findings = withoutKeptPaint(await findingsOf(dissection), marks, job, prepared);
  const unexplained = sumOf(findings.ink, (region) => region.pixels);
  const isPhotograph =
    findings.words.length < 3 && unexplained > MIN_PHOTOGRAPH_INK_SHARE * prepared.darkness.data.length;
  const isDiagram =
    job.kind === "picture" && unexplained >= MAX_PICTURE_INK_SHARE * 0.3 * sumOf(findings.words, areaOf);
  if (isDiagram || (isPhotograph && !job.area.bilevel)) return undefined;
  const rewritten = job.layer.map((run) => ({ ...run, hiddenLayer: true }));
  return { prepared, findings, dropped: [...job.graphics, ...job.runs, ...job.layer], rewritten };
}

async function readLettering(marks: PageMarks, job: Job, pixels: Pixels): Promise<Reading> {
  const prepared = await prepare(pixels, marks.number, job.area, false);
  const runs = job.runs.flatMap((run) => wordRuns(marks.glyphs, run));
  const boxOf = (mark: Mark): Rect => ("kind" in mark ? mark : runBounds(marks.glyphs, mark));
  const isLettering = footprintOf([...job.graphics, ...runs].map(boxOf), marks, prepared.toDisplay);
  const dissection = restricted(unaccounted(dissect(prepared, pixels), marks, job), isLettering);
  const { words } = await findingsOf({ ...dissection, leaders: [] });
  const read = new RectIndex(
    words.map((word) => padded(transformRect(prepared.toDisplay, word), 1.5)),
    marks,
  );
  const isRead = (graphic: Graphic): boolean => {
    const near = read.meeting(graphic);
    if (near.some((word) => contains(word, graphic))) return true;
    const isManyLetters = graphic.kind === "path" && graphic.subpaths.length >= near.length;
    return isManyLetters && sumOf(near, (word) => sharedArea(word, graphic)) > 0.3 * areaOf(graphic);
  };
  return {
    prepared,
    findings: { words, rules: [], shades: [], ink: [] },
    dropped: [...job.graphics.filter(isRead), ...job.runs],
    rewritten: runs.filter((run) => !read.meeting(padded(boxOf(run), 0, -0.4 * run.size)).length),
  };
}

function survivors(marks: PageMarks, readings: Reading[]): Mark[] {
  const dropped = new Set(readings.flatMap((reading) => reading.dropped));
  const kept = [...marks.graphics, ...marks.runs].filter((mark) => !dropped.has(mark));
  return [...kept, ...readings.flatMap((reading) => reading.rewritten)];
}

/** The page in the frame of its scan: upright and level. */
function asScan(marks: PageMarks, reading: Reading): PageMarks {
  const { prepared, findings } = reading;
  const { pixelsPerPoint: scale, darkness } = prepared;
  const frame = {
    number: marks.number,
    width: darkness.width / scale,
    height: darkness.height / scale,
    toDisplay: compose([scale, 0, 0, scale, 0, 0], prepared.toDisplay),
  };
  const kept = keepMarks(marks, survivors(marks, [reading]), frame);
  // What the PDF reader could not decode has now been read.
  const failures = findings.words.length && !marks.glyphs.text.length ? [] : kept.failures;
  return { ...appendFindings(kept, findings, [1 / scale, 0, 0, 1 / scale, 0, 0]), failures, scan: scanOf(prepared) };
}

/** Part of a digital page only gives way to text that was read well. */
const isLegible = (words: SetWord[]): boolean => median(words.map((word) => word.confidence)) >= MIN_PART_CONFIDENCE;

export async function runJobs(marks: PageMarks, jobs: Job[], pixels: Pixels): Promise<PageMarks> {
  const readings: Reading[] = [];
  for (const job of jobs) {
    const reading = await (job.kind === "lettering" ? readLettering : readPicture)(marks, job, pixels);
    if (reading && job.kind === "page") return asScan(marks, reading);
    if (reading && isLegible(reading.findings.words)) readings.push(reading);
  }
  if (!readings.length) return marks;
  let result = keepMarks(marks, survivors(marks, readings), marks);
  for (const { findings, prepared } of readings) result = appendFindings(result, findings, prepared.toDisplay);
  return result;
}
