/** Groups likely fragments into boxes in several ways, and measures each box as a whole. */
import { touchingGroups } from "../../geometry/connect.ts";
import {
  areaOf,
  boundsOf,
  centreX,
  centreY,
  heightOf,
  holdsCentre,
  padded,
  type Rect,
  widthOf,
} from "../../geometry/rect.ts";
import { groupBy, maxBy, sumOf } from "../../geometry/series.ts";
import { boundsOfSize } from "../../raster/image/bitmap.ts";
import { describeArea } from "./channels.ts";
import { describeSides, type Fragment, type Survey } from "./fragments.ts";
import { frameOf } from "./frame.ts";

export const INK_CLASSES = ["signature", "stamp", "handwriting"] as const;
export type InkClass = (typeof INK_CLASSES)[number];

export interface RatedFragment extends Fragment {
  /** The chance that it belongs to each of `INK_CLASSES`. */
  chances: number[];
}

export interface Candidate extends Rect {
  members: RatedFragment[];
  /** How many of the groupings gave this box. */
  votes: number;
  isIsland: boolean;
}

export const MIN_FRAGMENT_CHANCE = 0.04;
const THRESHOLDS = [0.12, 0.3, 0.5, 0.72];
/** Across and down, in pixels. */
const PEN_REACHES = [
  [8, 2],
  [22, 4],
  [50, 4],
];
const STAMP_REACHES = [
  [6, 6],
  [18, 18],
  [44, 44],
];
const MIN_SIDE_IN_PIXELS = 10;
const MIN_PIXELS = 80;
const MIN_STACK_IN_PIXELS = 44;
const MAX_SIDE_IN_PIXELS = 1100;

/** The parts above and below the row that crosses the least ink: signatures and lines of writing often touch. */
function unstacked(group: RatedFragment[]): RatedFragment[][] {
  const bounds = boundsOf(group);
  const height = heightOf(bounds);
  if (height < MIN_STACK_IN_PIXELS) return [];
  const rows = Array.from({ length: 13 }, (_, step) => bounds.top + height * (0.2 + step / 20));
  const crossed = (y: number): number => sumOf(group, (each) => (Math.abs(centreY(each) - y) < 9 ? each.pixels : 0));
  const cut = maxBy(rows, (y) => -(crossed(y) + 20) * (1 + Math.abs(y - centreY(bounds)) / height)) ?? 0;
  return [...groupBy(group, (each) => centreY(each) < cut).values()];
}

export function candidatesOf(rated: RatedFragment[], kind: number, { islands }: Survey): Candidate[] {
  const isStamp = INK_CLASSES[kind] === "stamp";
  const candidates = new Map<string, Candidate>();
  /** Whether the box is new. */
  const propose = ({ left, top, right, bottom }: Rect, members: RatedFragment[], isIsland: boolean): boolean => {
    const sides = [right - left, bottom - top];
    if (Math.min(...sides) < MIN_SIDE_IN_PIXELS || Math.max(...sides) > MAX_SIDE_IN_PIXELS) return false;
    if (sumOf(members, ({ pixels }) => pixels) < MIN_PIXELS) return false;
    const key = [left, top, right, bottom].map((edge) => Math.round(edge / 4)).join();
    const candidate = candidates.get(key) ?? { left, top, right, bottom, members, votes: 0, isIsland };
    candidates.set(key, candidate);
    candidate.isIsland ||= isIsland;
    return ++candidate.votes === 1;
  };
  const proposeGroup = (group: RatedFragment[], splits: number): void => {
    if (propose(boundsOf(group), group, false) && splits > 0)
      for (const part of unstacked(group)) proposeGroup(part, splits - 1);
  };
  for (const threshold of THRESHOLDS) {
    const likely = rated.filter(({ chances }) => chances[kind] >= threshold);
    for (const [across, down] of isStamp ? STAMP_REACHES : PEN_REACHES) {
      const reaches = likely.map((fragment) => ({ ...padded(fragment, across / 2, down / 2), fragment }));
      for (const group of touchingGroups(reaches, 0))
        proposeGroup(
          group.map(({ fragment }) => fragment),
          isStamp ? 0 : 2,
        );
    }
  }
  // A stamp's frame and neat lettering can pass for print, but it usually stands clear of the page's own.
  const possible = rated.filter(({ chances }) => chances[kind] >= MIN_FRAGMENT_CHANCE);
  for (const island of islands)
    propose(
      island,
      possible.filter((fragment) => holdsCentre(island, fragment)),
      true,
    );
  return [...candidates.values()];
}

/** The ink in an area that is expected to be of each class. */
function massesIn(area: Rect, rated: readonly RatedFragment[]): number[] {
  const masses = INK_CLASSES.map(() => 0);
  for (const fragment of rated) {
    if (!holdsCentre(area, fragment)) continue;
    for (let kind = 0; kind < masses.length; kind++) masses[kind] += fragment.pixels * fragment.chances[kind];
  }
  return masses;
}

export function candidateFeatures(
  candidate: Candidate,
  kind: number,
  rated: RatedFragment[],
  survey: Survey,
): number[] {
  const { sheet, channels, letterHeight } = survey;
  const { members, left, top, right, bottom } = candidate;
  const [width, height] = [widthOf(candidate), heightOf(candidate)];
  const pixels = sumOf(members, (each) => each.pixels);
  const meanOf = (measure: (each: RatedFragment) => number): number =>
    sumOf(members, (each) => each.pixels * measure(each)) / pixels;
  const row = [
    width,
    height,
    width / height,
    height / letterHeight,
    pixels,
    pixels / areaOf(candidate),
    candidate.votes,
  ];
  row.push(centreX(candidate) / sheet.width, centreY(candidate) / sheet.height);
  row.push(...INK_CLASSES.map((_, each) => meanOf(({ chances }) => chances[each])));
  row.push(
    meanOf(({ chances }) => Number(chances[kind] > 0.8)),
    members.reduce((least, { chances }) => Math.min(least, chances[kind]), 1),
  );

  row.push(Number(candidate.isIsland), areaOf(boundsOf(members)) / areaOf(candidate));
  for (const measure of ["slope", "wander", "recurring", "letters"] as const)
    row.push(meanOf(({ blot }) => blot.line[measure]));

  const blots = [...new Set(members.map(({ blot }) => blot))];
  row.push(blots.length, blots.length / width, pixels / sumOf(blots, ({ component }) => component.pixels));
  row.push(
    meanOf(({ blot }) => heightOf(blot.component)) / height,
    meanOf(({ blot }) => widthOf(blot.component)) / width,
  );
  row.push(
    meanOf(({ blot }) => heightOf(blot.component)),
    meanOf(({ blot }) => widthOf(blot.component)),
  );
  row.push(
    meanOf(({ blot }) => blot.novelty),
    meanOf(({ blot }) => blot.baselineMates),
    sumOf(blots, ({ holes }) => holes) / width,
  );
  const spreadOf = (position: (each: Rect) => number): number =>
    Math.sqrt(Math.max(0, meanOf((each) => position(each) ** 2) - meanOf(position) ** 2));
  row.push(spreadOf(centreX) / width, spreadOf(centreY) / height);

  // A box that leaves likely ink just outside it is only a part of the mark.
  const near = rated.filter((fragment) => holdsCentre(padded(candidate, 150, 90), fragment));
  const inside = massesIn(candidate, near);
  const own = inside[kind];
  row.push(own, own / areaOf(candidate), ...inside.map((mass) => mass / own));
  for (const [across, down] of [
    [24, 0],
    [70, 0],
    [0, 16],
    [0, 44],
  ])
    row.push(massesIn(padded(candidate, across, down), near)[kind] / own);
  row.push(...massesIn(padded(candidate, 150, 90), near).map((mass, each) => (mass - inside[each]) / own));
  row.push(own / massesIn(boundsOfSize(sheet), rated)[kind]);

  const { ring, rectangle, tilt } = frameOf(inkPoints(members));
  row.push(ring, rectangle, tilt);
  describeArea(channels, padded(candidate, 3), "directions", row);
  describeArea(channels, { left, top: bottom - 6, right, bottom: bottom + 42 }, "kinds", row);
  describeArea(channels, { left, top: top - 42, right, bottom: top + 6 }, "kinds", row);
  // A closing and a name are short lines, with nothing beyond their ends.
  describeSides(channels, padded(candidate, 70, 50), 60, row);
  describeSides(channels, candidate, 24, row);
  describeSides(channels, candidate, 90, row);
  const across = { left: 0, right: sheet.width };
  describeArea(channels, { ...across, top: 0, bottom: top }, "coarse", row);
  describeArea(channels, { ...across, top, bottom }, "coarse", row);
  describeArea(channels, { ...across, top: top - 240, bottom: top }, "coarse", row);
  describeArea(channels, { ...across, top: bottom + 60, bottom: bottom + 300 }, "coarse", row);
  return row;
}

const MAX_POINTS = 700;

/** A sample of the ends of the runs of some fragments' components, as x, y pairs. */
export function inkPoints(members: readonly Fragment[]): number[] {
  const bounds = boundsOf(members);
  const components = [...new Set(members.map(({ blot }) => blot.component))];
  const step = 3 * Math.ceil(sumOf(components, ({ runs }) => runs.length / 3) / MAX_POINTS);
  const points: number[] = [];
  let at = 0;
  for (const { runs } of components) {
    for (; at < runs.length; at += step) {
      if (runs[at] < bounds.top || runs[at] > bounds.bottom) continue;
      for (let x = runs[at + 1]; x < runs[at + 2]; x += 5)
        if (x >= bounds.left && x <= bounds.right) points.push(x, runs[at]);
    }
    at -= runs.length;
  }
  return points;
}
