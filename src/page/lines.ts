/** Stretches of one heading to lines: everything along one baseline, with its scripts, across the whole page. */
import { sortInPlace } from "../geometry/series.ts";
import { SPACE } from "./characters.ts";
import type { Lettering } from "./lettering.ts";
import { MAX_SCRIPT_SIZE_RATIO } from "./scripts.ts";
import { cutStretch, type Stretch } from "./stretches.ts";

const MAX_BASELINE_SPREAD_IN_EMS = 0.28;
/** Text this many times the size of its neighbour, such as a drop capital, is not in its line. */
const MAX_SIZE_RATIO = 2.1;
const MAX_RISE_IN_EMS = 0.65;
const MAX_DROP_IN_EMS = 0.5;
const MAX_SCRIPT_GAP_IN_EMS = 0.4;
const MAX_LOOSE_SCRIPT_GAP_IN_EMS = 0.2;
const MAX_LOOSE_SCRIPT_WIDTH_IN_EMS = 4;
/** How many neighbours by baseline are tried as the base of a script that was painted apart from it. */
const MAX_BASES_TRIED = 40;
const MAX_BASE_STRETCHES = 200;

/** Stretches that follow each other both in paint order and along a line. */
interface Strip {
  stretches: Stretch[];
  left: number;
  right: number;
  /** Those of its main text. */
  baseline: number;
  size: number;
}

function isScriptPlace(size: number, baseline: number, baseSize: number, baseBaseline: number): boolean {
  const drop = (baseline - baseBaseline) / baseSize;
  const isSmaller = size <= MAX_SCRIPT_SIZE_RATIO * baseSize && size * MAX_SIZE_RATIO >= baseSize;
  return isSmaller && drop >= -MAX_RISE_IN_EMS && drop <= MAX_DROP_IN_EMS;
}

/** Adds the stretch to the strip if it goes on from there, as more text, as a script or as the base of one. */
function extendStrip(strip: Strip, stretch: Stretch): boolean {
  const { size, confidence } = stretch.run;
  const em = Math.max(size, strip.size);
  const gap = stretch.left - strip.right;
  // A subscript may start beneath the superscript before it.
  const previous = strip.stretches[strip.stretches.length - 1];
  const isStacked =
    size <= MAX_SCRIPT_SIZE_RATIO * strip.size && previous.run.size <= MAX_SCRIPT_SIZE_RATIO * strip.size;
  const earliest = isStacked
    ? strip.right - MAX_LOOSE_SCRIPT_WIDTH_IN_EMS * em
    : Math.max(strip.right - 2 * em, previous.left - 0.2 * em);
  if (gap > em || stretch.left < earliest) return false;
  const isLevel =
    Math.abs(stretch.baseline - strip.baseline) <= MAX_BASELINE_SPREAD_IN_EMS * Math.min(size, strip.size);
  const isClose = gap <= MAX_SCRIPT_GAP_IN_EMS * em && confidence === 1;
  const isBase =
    isClose &&
    strip.right - strip.left <= MAX_LOOSE_SCRIPT_WIDTH_IN_EMS * em &&
    isScriptPlace(strip.size, strip.baseline, size, stretch.baseline);
  if (isBase) {
    strip.size = size;
    strip.baseline = stretch.baseline;
  } else if (isLevel ? em > MAX_SIZE_RATIO * Math.min(size, strip.size) : !isClose) return false;
  else if (!isLevel && !isScriptPlace(size, stretch.baseline, strip.size, strip.baseline)) return false;
  const isScript =
    size <= MAX_SCRIPT_SIZE_RATIO * strip.size && Math.abs(stretch.baseline - strip.baseline) > 0.05 * size;
  if (isScript) stretch.place = Math.max(stretch.place, previous.place);
  strip.stretches.push(stretch);
  strip.right = Math.max(strip.right, stretch.right);
  return true;
}

function stripsOf(stretches: readonly Stretch[]): Strip[] {
  const strips: Strip[] = [];
  let strip: Strip | undefined;
  for (let i = 0; i < stretches.length; i++) {
    const stretch = stretches[i];
    if (strip && extendStrip(strip, stretch)) continue;
    const { left, right, baseline } = stretch;
    strip = { stretches: [stretch], left, right, baseline, size: stretch.run.size };
    strips.push(strip);
  }
  return strips;
}

/** Whether the base leaves room for the script beside one of its glyphs. If so, it is cut open there. */
function makesRoom(lettering: Lettering, base: Strip, script: Strip): boolean {
  const { x, advance, kinds } = lettering;
  const middle = (script.left + script.right) / 2;
  let nearest = Infinity;
  for (const { start, end } of base.stretches) {
    for (let glyph = start; glyph < end; glyph++) {
      if (kinds[glyph] & SPACE) continue;
      const [left, right] = [x[glyph], x[glyph] + advance[glyph]];
      if (left < middle && middle < right && Math.abs(lettering.y[glyph] - base.baseline) < 0.1 * base.size)
        return false;
      nearest = Math.min(nearest, Math.max(script.left - right, left - script.right));
    }
  }
  if (nearest > MAX_LOOSE_SCRIPT_GAP_IN_EMS * base.size) return false;
  base.stretches = base.stretches.flatMap((stretch) =>
    stretch.left < middle && middle < stretch.right
      ? cutStretch(lettering, stretch, (glyph) => x[glyph] > middle)
      : stretch,
  );
  return true;
}

/** The strip next to which a short one stands as a script, among the strips sorted by baseline. */
function baseOf(lettering: Lettering, strips: readonly Strip[], index: number, step: 1 | -1): Strip | undefined {
  const script = strips[index];
  for (let i = index + step, tried = 0; i >= 0 && i < strips.length && tried < MAX_BASES_TRIED; i += step, tried++) {
    const base = strips[i];
    if (Math.abs(base.baseline - script.baseline) > script.size * MAX_SIZE_RATIO * MAX_RISE_IN_EMS) break;
    if (
      script.size > MAX_SCRIPT_SIZE_RATIO * base.size ||
      !base.stretches.length ||
      base.stretches.length > MAX_BASE_STRETCHES
    )
      continue;
    const gap = Math.max(script.left - base.right, base.left - script.right);
    if (gap > MAX_LOOSE_SCRIPT_GAP_IN_EMS * base.size) continue;
    if (isScriptPlace(script.size, script.baseline, base.size, base.baseline) && makesRoom(lettering, base, script))
      return base;
  }
  return undefined;
}

function adoptLooseScripts(lettering: Lettering, strips: readonly Strip[]): void {
  let largest = 0;
  for (let i = 0; i < strips.length; i++) if (strips[i].size > largest) largest = strips[i].size;
  for (let i = 0; i < strips.length; i++) {
    const script = strips[i];
    if (
      script.size > MAX_SCRIPT_SIZE_RATIO * largest ||
      script.right - script.left > MAX_LOOSE_SCRIPT_WIDTH_IN_EMS * script.size ||
      script.stretches[0].run.confidence < 1
    )
      continue;
    const base = baseOf(lettering, strips, i, 1) ?? baseOf(lettering, strips, i, -1);
    if (base) base.stretches.push(...script.stretches.splice(0));
  }
}

/** Adds a strip to the line that it is level with, or as a new one. */
function addStrip(lines: Strip[], strip: Strip): void {
  const line = lineFor(lines, strip);
  if (!line) lines.push(strip);
  else {
    for (let i = 0; i < strip.stretches.length; i++) line.stretches.push(strip.stretches[i]);
    line.baseline = (line.baseline + strip.baseline) / 2;
  }
}

/** Lines from the top, each with its stretches from the left. */
export function linesOf(lettering: Lettering, stretches: readonly Stretch[]): Stretch[][] {
  const strips = sortInPlace(stripsOf(stretches), byBaseline);
  adoptLooseScripts(lettering, strips);
  const lines: Strip[] = [];
  for (let i = 0; i < strips.length; i++) if (strips[i].stretches.length) addStrip(lines, strips[i]);
  return lines.map((line) => sortInPlace(line.stretches, byPlace));
}

const byBaseline = (a: Strip, b: Strip): number => a.baseline - b.baseline;
const byPlace = (a: Stretch, b: Stretch): number => a.place - b.place;

function lineFor(lines: readonly Strip[], strip: Strip): Strip | undefined {
  for (let i = lines.length - 1; i >= 0 && i >= lines.length - 3; i--) {
    const line = lines[i];
    const smaller = Math.min(line.size, strip.size);
    const isLevel = strip.baseline - line.baseline <= MAX_BASELINE_SPREAD_IN_EMS * smaller;
    if (isLevel && Math.max(line.size, strip.size) <= MAX_SIZE_RATIO * smaller) return line;
  }
  return undefined;
}
