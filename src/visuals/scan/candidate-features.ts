/** Measures a candidate box as a whole: its ink, the likely ink that it leaves out, and what stands round it. */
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
import { maxBy, sumOf } from "../../geometry/series.ts";
import { boundsOfSize } from "../../raster/image/bitmap.ts";
import { type Candidate, INK_CLASSES, type RatedFragment } from "./candidates.ts";
import { CHANNEL, describeArea, describeSides } from "./channels.ts";
import { frameOf, inkPoints } from "./frame.ts";
import { describeSetting } from "./print-rows.ts";
import { radiiFromNearest } from "./seals.ts";
import type { Survey } from "./survey.ts";

type Measure = (fragment: RatedFragment) => number;

/** The mean over a candidate's pixels. */
const meanIn = ({ members, pixels }: Candidate, measure: Measure): number =>
  sumOf(members, (each) => each.pixels * measure(each)) / pixels;

function describeShape(candidate: Candidate, { letterHeight }: Survey, features: number[]): void {
  const { members, pixels } = candidate;
  const [width, height] = [widthOf(candidate), heightOf(candidate)];
  const meanOf = (measure: Measure): number => meanIn(candidate, measure);
  features.push(width, height, width / height, height / letterHeight, pixels, pixels / areaOf(candidate));
  features.push(candidate.votes, Number(candidate.isIsland), areaOf(boundsOf(members)) / areaOf(candidate));
  for (const measure of ["slope", "wander", "recurring", "letters"] as const)
    features.push(meanOf(({ blot }) => blot.line[measure]));
  for (const measure of ["novelty", "baselineMates"] as const) features.push(meanOf(({ blot }) => blot[measure]));

  const blots = [...new Set(members.map(({ blot }) => blot))];
  const blotHeight = meanOf(({ blot }) => heightOf(blot.component));
  const blotWidth = meanOf(({ blot }) => widthOf(blot.component));
  features.push(blots.length, blots.length / width, pixels / sumOf(blots, ({ component }) => component.pixels));
  features.push(blotHeight, blotWidth, blotHeight / height, blotWidth / width, blotWidth / blotHeight);
  features.push(sumOf(blots, ({ holes }) => holes) / width);
  // How far the pen went for each unit of width.
  features.push((pixels * meanOf(({ blot }) => blot.counts[CHANNEL.edge] / blot.component.pixels)) / width);

  const [x, y] = [meanOf(centreX), meanOf(centreY)];
  const across = meanOf((each) => (centreX(each) - x) ** 2);
  const down = meanOf((each) => (centreY(each) - y) ** 2);
  const slope = meanOf((each) => (centreX(each) - x) * (centreY(each) - y)) / (across + 1);
  features.push(Math.sqrt(across) / width, Math.sqrt(down) / height, slope, Math.sqrt(down));
  features.push((x - candidate.left) / width, (y - candidate.top) / height);
  // Two marks, one above the other, leave a thin band between them.
  const bands = [0, 1, 2, 3, 4].map((band) =>
    meanOf((each) => Number(Math.floor((5 * (centreY(each) - candidate.top)) / height) === band)),
  );
  features.push(...bands, Math.min(bands[0] + bands[1], bands[3] + bands[4]) - 2 * bands[2]);
  const { ring, rectangle, tilt } = frameOf(inkPoints(members));
  features.push(ring, rectangle, tilt);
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

/** A box that leaves likely ink just outside it is only a part of the mark. */
function describeChances(
  candidate: Candidate,
  kind: number,
  rated: RatedFragment[],
  page: Rect,
  features: number[],
): void {
  const { left, top, right, bottom, members } = candidate;
  features.push(...INK_CLASSES.map((_, each) => meanIn(candidate, ({ chances }) => chances[each])));
  features.push(meanIn(candidate, ({ chances }) => Number(chances[kind] > 0.8)));
  features.push(members.reduce((least, { chances }) => Math.min(least, chances[kind]), 1));
  const around = padded(candidate, 150, 90);
  const near = rated.filter((fragment) => holdsCentre(around, fragment));
  const inside = massesIn(candidate, near);
  const own = inside[kind];
  features.push(own, own / areaOf(candidate), ...inside.map((mass) => mass / own));
  // Negative depths look at the box's own edges, which likely ink should reach.
  for (const [across, down] of [
    [-widthOf(candidate) / 5, -heightOf(candidate) / 4],
    [24, 16],
    [70, 44],
  ]) {
    const grown = [
      { left: left - across, top, right, bottom },
      { left, top, right: right + across, bottom },
      { left, top: top - down, right, bottom },
      { left, top, right, bottom: bottom + down },
    ].map((area) => massesIn(area, near)[kind] / own - 1);
    features.push(...grown, grown[0] + grown[1], grown[2] + grown[3]);
  }
  for (const masses of [massesIn(around, near), massesIn(page, rated)])
    features.push(...masses.map((mass, each) => (mass - inside[each]) / own));
}

function describeSurroundings(box: Rect, { sheet, channels, rows, seals }: Survey, features: number[]): void {
  const { left, top, right, bottom } = box;
  features.push(centreX(box) / sheet.width, centreY(box) / sheet.height, radiiFromNearest(seals, box));
  const seal = maxBy(seals, (each) => -radiiFromNearest([each], box));
  features.push(seal ? (centreX(box) - seal.x) / seal.radius : -99);
  describeArea(channels, padded(box, 3), "directions", features);
  describeArea(channels, { left, top: bottom - 6, right, bottom: bottom + 42 }, "kinds", features);
  describeArea(channels, { left, top: top - 42, right, bottom: top + 6 }, "kinds", features);
  describeSides(channels, padded(box, 70, 50), 60, features);
  describeSides(channels, box, 24, features);
  describeSides(channels, box, 90, features);
  const across = { left: 0, right: sheet.width };
  describeArea(channels, { ...across, top: 0, bottom: top }, "coarse", features);
  describeArea(channels, { ...across, top, bottom }, "coarse", features);
  describeArea(channels, { ...across, top: top - 240, bottom: top }, "coarse", features);
  describeArea(channels, { ...across, top: bottom + 60, bottom: bottom + 300 }, "coarse", features);
  describeSetting(rows, box, sheet.width, features);
}

export function candidateFeatures(
  candidate: Candidate,
  kind: number,
  rated: RatedFragment[],
  survey: Survey,
): number[] {
  const features: number[] = [];
  describeShape(candidate, survey, features);
  describeChances(candidate, kind, rated, boundsOfSize(survey.sheet), features);
  describeSurroundings(candidate, survey, features);
  return features;
}
