/** Clusters paint into the regions that are worth keeping as objects. */
import {
  areaOf,
  boundsOf,
  contains,
  heightOf,
  holdsCentre,
  type Rect,
  sharedArea,
  widthOf,
} from "../../geometry/rect.ts";
import { clusterBy, countOf } from "../../geometry/series.ts";
import { type Cluster, clustersOf } from "../clusters.ts";
import { type PageText, textShare } from "./page-text.ts";
import type { Paint } from "./paint.ts";

export type Region = Cluster<Paint>;

const REACH_IN_EMS = 0.6;
const PANEL_REACH_IN_EMS = 2;
const MAX_ICON_IN_EMS = 2;
const MIN_THICKNESS_IN_EMS = 0.45;
const MAX_PROSE_SHARE = 0.1;
const MIN_BARS = 3;
/** Up to this many rules or bands that touch a picture belong to the page's design, as under a letterhead. */
const MAX_STRAY_TRIM = 4;

const isDrawn = ({ role }: Paint): boolean => role === "picture" || role === "shape" || role === "ink";
const regionOf = (members: Paint[]): Region => ({ ...boundsOf(members), members });

/** Whether some blocks are equally thick, start from one axis and differ in length. */
function hasBars(paint: Paint[]): boolean {
  const blocks = paint.filter(({ role }) => role === "block");
  if (blocks.length < MIN_BARS) return false;
  const standOn = (
    edge: (bar: Rect) => number,
    thickness: (bar: Rect) => number,
    length: (bar: Rect) => number,
  ): boolean =>
    clusterBy(blocks, edge, 0.5)
      .flatMap((aligned) => clusterBy(aligned, thickness, 0.5))
      .some((bars) => clusterBy(bars, length, 1).length >= MIN_BARS);
  return standOn((bar) => bar.bottom, widthOf, heightOf) || standOn((bar) => bar.left, heightOf, widthOf);
}

/** Bullets, icons and flourishes are too small or too thin to be objects. */
function isSizeable(rect: Rect, em: number): boolean {
  const [width, height] = [widthOf(rect), heightOf(rect)];
  return Math.max(width, height) > MAX_ICON_IN_EMS * em && Math.min(width, height) > MIN_THICKNESS_IN_EMS * em;
}

/** The regions in one cluster. One that spreads over prose or a table is clustered again without what stretched it. */
function regionsIn(cluster: Region, text: PageText, tables: readonly Rect[]): Region[] {
  const { members } = cluster;
  const drawn = members.filter(isDrawn);
  const bars = hasBars(members);
  if (!drawn.length && !bars) return [];
  const again = (kept: Paint[]): Region[] =>
    clustersOf(kept, REACH_IN_EMS * text.em).flatMap((part) => regionsIn(part, text, tables));
  const overTable = tables.some((table) => sharedArea(table, cluster) > areaOf(table) / 2);
  if (overTable || textShare(cluster, text.prose) > MAX_PROSE_SHARE) {
    const compact = members.filter(
      (paint) =>
        paint.role === "picture" ||
        (widthOf(paint) < 0.6 * widthOf(cluster) && heightOf(paint) < 0.6 * heightOf(cluster)),
    );
    if (compact.length < members.length) return again(compact);
    if (drawn.length < members.length) return again(drawn);
  }
  if (!bars && drawn.length < members.length) {
    const core = boundsOf(drawn);
    const slight =
      areaOf(core) < areaOf(cluster) / 2 &&
      countOf(members, (paint) => !contains(core, paint, text.em)) <= MAX_STRAY_TRIM;
    const onlyIcons = drawn.length < 8 && !drawn.some((paint) => isSizeable(paint, text.em));
    if (slight || onlyIcons) return again(drawn);
  }
  // However small, a drawing in a table may be a cell's value: a tick, an arrow or a flag.
  const inTable = tables.some((table) => holdsCentre(table, cluster));
  const isValue = inTable && Math.min(widthOf(cluster), heightOf(cluster)) > MIN_THICKNESS_IN_EMS * text.em;
  return isSizeable(cluster, text.em) || isValue ? [cluster] : [];
}

/** Joins the panels of one drawing. Pictures that stand side by side stay apart, as each may have a caption. */
function joinPanels(regions: Region[], text: PageText, tables: readonly Rect[]): Region[] {
  return clustersOf(regions, PANEL_REACH_IN_EMS * text.em).flatMap((group) => {
    if (group.members.length === 1) return group.members;
    const members = group.members.flatMap((region) => region.members);
    const apart =
      members.every(({ role }) => role === "picture") ||
      textShare(group, text.prose) > 0 ||
      tables.some((table) => sharedArea(table, group) > 0);
    return apart ? group.members : [regionOf(members)];
  });
}

export function findRegions(paint: Paint[], text: PageText, tables: readonly Rect[]): Region[] {
  const foreground = paint.filter(({ role }) => role !== "backdrop");
  if (foreground.every(({ role }) => role === "trim")) return [];
  const regions = clustersOf(foreground, REACH_IN_EMS * text.em).flatMap((cluster) => regionsIn(cluster, text, tables));
  return joinPanels(regions, text, tables);
}
