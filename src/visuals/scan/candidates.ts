/** Groups likely fragments into boxes in several ways. */
import { touchingGroups } from "../../geometry/connect.ts";
import { boundsOf, centreY, heightOf, holdsCentre, padded, type Rect } from "../../geometry/rect.ts";
import { maxBy, sumOf } from "../../geometry/series.ts";
import type { Fragment, Survey } from "./survey.ts";

export const INK_CLASSES = ["signature", "stamp", "handwriting"] as const;
export type InkClass = (typeof INK_CLASSES)[number];
/** Their places in `INK_CLASSES`, and in every list that has an entry for each class. */
export const [SIGNATURE, STAMP, HANDWRITING] = INK_CLASSES.keys();

export interface RatedFragment extends Fragment {
  /** The chance that it belongs to each of `INK_CLASSES`. */
  chances: number[];
}

export interface Candidate extends Rect {
  members: RatedFragment[];
  /** The ink of all its members. */
  pixels: number;
  /** How many of the groupings gave this box. */
  votes: number;
  isIsland: boolean;
}

export const MIN_FRAGMENT_CHANCE = 0.04;
const THRESHOLDS = [0.12, 0.3, 0.5, 0.72];
const MIN_PEN_CHANCE = 0.15;
/** Across and down, in pixels. */
const PEN_REACHES = [
  [8, 2],
  [22, 4],
  [50, 4],
];
/** Lifting a seal leaves wide gaps in the strokes under it. */
const LIFTED_REACHES = [...PEN_REACHES, [30, 20], [90, 8]];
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
  return [...Map.groupBy(group, (each) => centreY(each) < cut).values()];
}

export function candidatesOf(
  rated: RatedFragment[],
  kind: number,
  { islands, irregularIslands, seals }: Survey,
): Candidate[] {
  const isStamp = kind === STAMP;
  const candidates = new Map<string, Candidate>();
  /** Whether the box is new. */
  const propose = ({ left, top, right, bottom }: Rect, members: RatedFragment[], isIsland: boolean): boolean => {
    const sides = [right - left, bottom - top];
    if (Math.min(...sides) < MIN_SIDE_IN_PIXELS || Math.max(...sides) > MAX_SIDE_IN_PIXELS) return false;
    const pixels = sumOf(members, (each) => each.pixels);
    if (pixels < MIN_PIXELS) return false;
    const key = [left, top, right, bottom].map((edge) => Math.round(edge / 4)).join();
    const candidate = candidates.get(key) ?? { left, top, right, bottom, members, pixels, votes: 0, isIsland };
    candidates.set(key, candidate);
    candidate.isIsland ||= isIsland;
    return ++candidate.votes === 1;
  };
  const proposeGroup = (group: RatedFragment[], splits: number): void => {
    if (propose(boundsOf(group), group, false) && splits > 0)
      for (const part of unstacked(group)) proposeGroup(part, splits - 1);
  };
  const selections = THRESHOLDS.map((threshold) => rated.filter(({ chances }) => chances[kind] >= threshold));
  // Fragment by fragment, a neat signature is hard to tell from other writing.
  if (kind === SIGNATURE)
    selections.push(rated.filter(({ chances }) => chances[SIGNATURE] + chances[HANDWRITING] >= MIN_PEN_CHANCE));
  for (const likely of selections) {
    for (const [across, down] of isStamp ? STAMP_REACHES : seals.length ? LIFTED_REACHES : PEN_REACHES) {
      const reaches = likely.map((fragment) => ({ ...padded(fragment, across / 2, down / 2), fragment }));
      for (const group of touchingGroups(reaches, 0))
        proposeGroup(
          group.map(({ fragment }) => fragment),
          isStamp ? 0 : 2,
        );
    }
  }
  // A stamp's frame and neat lettering can pass for print, and a faint stroke for dirt, but a mark usually stands clear.
  const possible = rated.filter(({ chances }) => chances[kind] >= MIN_FRAGMENT_CHANCE);
  for (const island of isStamp ? islands : irregularIslands)
    propose(
      island,
      possible.filter((fragment) => holdsCentre(island, fragment)),
      true,
    );
  return [...candidates.values()];
}
