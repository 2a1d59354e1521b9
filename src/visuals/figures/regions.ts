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
import type { Page } from "../../page/types.ts";
import { type Cluster, clustersOf } from "../clusters.ts";
import { chromaOf, isDark } from "../ink/colour.ts";
import { centredIn, type PageText, textShare } from "./page-text.ts";
import { fillsPage, type Paint } from "./paint.ts";

export type Region = Cluster<Paint>;

const REACH_IN_EMS = 0.6;
const PANEL_REACH_IN_EMS = 2;
const MAX_ICON_IN_EMS = 2;
const MIN_THICKNESS_IN_EMS = 0.45;
const MIN_CHARACTER_IN_EMS = 0.6;
const MIN_GALLERY_PICTURE_IN_EMS = 8;
const MAX_PROSE_SHARE = 0.1;
const MAX_LETTERING_HEIGHT_IN_EMS = 3.2;
/** A chart may hold its title, a note and its source. */
const MAX_PROSE_LINES = 8;
const MIN_BARS = 3;
/** Up to this many rules or bands that touch a picture belong to the page's design, as under a letterhead. */
const MAX_STRAY_TRIM = 4;
const MAX_OUTLYING_TEXTS = 12;
/** Fewer small shapes than this among rules are bullets or ticks, not the points of a plot. */
const MIN_MARKERS = 8;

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

/** Whether paint is a line or two of letters drawn as outlines, as formulas often are. They cannot be left out unread. */
export function isLettering(region: Region, em: number): boolean {
  if (heightOf(region) > MAX_LETTERING_HEIGHT_IN_EMS * em) return false;
  const drawn = region.members.filter(isDrawn);
  const letters = drawn.flatMap(({ graphic }) =>
    graphic?.kind === "path" && graphic.fill && chromaOf(graphic.fill.colour) < 0.2 && isDark(graphic.fill.colour)
      ? graphic.subpaths.filter(({ curved }) => curved)
      : [],
  );
  const shapes = new Set(letters.map(({ points }) => points.length));
  return (
    shapes.size >= 2 && letters.length >= 0.6 * drawn.length && widthOf(region) > Math.max(em, 1.3 * heightOf(region))
  );
}

/** Bullets, icons and flourishes are too small or too thin to be objects. */
function isSizeable(rect: Rect, em: number): boolean {
  const width = widthOf(rect);
  const height = heightOf(rect);
  return Math.max(width, height) > MAX_ICON_IN_EMS * em && Math.min(width, height) > MIN_THICKNESS_IN_EMS * em;
}

const holdsProse = (area: Rect, { prose }: PageText): boolean =>
  textShare(area, prose) > MAX_PROSE_SHARE || centredIn(area, prose).length > MAX_PROSE_LINES;

/** For a cluster that spreads over prose or a table: its paint without what stretched it, in sets to be kept apart. */
function unstretched(cluster: Region): Paint[][] | undefined {
  const { members } = cluster;
  const isCompact = (paint: Paint): boolean =>
    paint.role === "picture" || (widthOf(paint) < 0.6 * widthOf(cluster) && heightOf(paint) < 0.6 * heightOf(cluster));
  if (!members.every(isCompact)) return [members.filter(isCompact)];
  if (!members.every(isDrawn)) return [members.filter(isDrawn)];
  const byRole = [...Map.groupBy(members, ({ role }) => role).values()];
  return byRole.length > 1 ? byRole : undefined;
}

/** Whether a cluster's rules and boxes belong to the page, as a letterhead's or a form's do, and not to its drawing. */
function hasStrayTrim(cluster: Region, drawn: Paint[], { em, loose }: PageText): boolean {
  if (drawn.length < MIN_MARKERS && !drawn.some((paint) => isSizeable(paint, em))) return true;
  const core = boundsOf(drawn);
  if (areaOf(core) >= areaOf(cluster) / 2) return false;
  // A plotted series runs along its axis, however flat it is.
  const longSideOf = widthOf(cluster) > heightOf(cluster) ? widthOf : heightOf;
  if (longSideOf(core) < longSideOf(cluster) / 4) return true;
  const isOutlying = (rect: Rect): boolean => holdsCentre(cluster, rect) && !contains(core, rect, em);
  return (
    drawn.every(({ role }) => role === "picture") ||
    countOf(cluster.members, isOutlying) <= MAX_STRAY_TRIM ||
    countOf(loose.meeting(cluster), (phrase) => isOutlying(phrase) && /\p{L}{4}/u.test(phrase.text)) >
      MAX_OUTLYING_TEXTS
  );
}

/** Large pictures that only stand close. The strips or tiles of one picture meet exactly, and its layers overlap. */
function isGallery({ members }: Region, em: number): boolean {
  const isLarge = (paint: Paint): boolean =>
    paint.role === "picture" && Math.min(widthOf(paint), heightOf(paint)) >= MIN_GALLERY_PICTURE_IN_EMS * em;
  return members.length > 1 && members.every(isLarge) && clustersOf(members, 0.5).length === members.length;
}

function regionsIn(cluster: Region, text: PageText, tables: readonly Rect[]): Region[] {
  const drawn = cluster.members.filter(isDrawn);
  const bars = drawn.length < cluster.members.length && hasBars(cluster.members);
  if (!drawn.length && !bars) return [];
  const again = (kept: Paint[]): Region[] =>
    clustersOf(kept, REACH_IN_EMS * text.em).flatMap((part) => regionsIn(part, text, tables));
  const overTable = tables.some((table) => sharedArea(table, cluster) > areaOf(table) / 2);
  if (overTable || holdsProse(cluster, text)) {
    const parts = unstretched(cluster);
    if (parts) return parts.flatMap(again);
    // Shapes that are woven through the text are the page's design.
    if (drawn[0].role === "shape") return [];
  }
  if (isGallery(cluster, text.em)) return cluster.members.map((picture) => regionOf([picture]));
  if (isLettering(cluster, text.em) && widthOf(boundsOf(drawn)) > widthOf(cluster) / 2) return [cluster];
  if (!bars && drawn.length < cluster.members.length && hasStrayTrim(cluster, drawn, text)) return again(drawn);
  // However small, a drawing in a table may be a cell's value: a tick, an arrow or a flag.
  const inTable = tables.some((table) => holdsCentre(table, cluster));
  const isValue = inTable && Math.min(widthOf(cluster), heightOf(cluster)) > MIN_THICKNESS_IN_EMS * text.em;
  const mayBeCharacter = (paint: Paint): boolean =>
    paint.role === "ink" && heightOf(paint) >= MIN_CHARACTER_IN_EMS * text.em && widthOf(paint) >= heightOf(paint) / 4;
  return isSizeable(cluster, text.em) || isValue || drawn.some(mayBeCharacter) ? [cluster] : [];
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

/** The dirt of a photocopy can chain up all round a page. One region of it would say nothing of where anything is. */
export function smallerThanPage(region: Region, page: Page, em: number): Region[] {
  const ink = fillsPage(region, page) ? region.members.filter(({ role }) => role === "ink") : [];
  if (!ink.length) return [region];
  const isLong = (paint: Paint): boolean => widthOf(paint) > page.width / 2 || heightOf(paint) > page.height / 2;
  const short = clustersOf(
    ink.filter((paint) => !isLong(paint)),
    0,
  );
  const alone = (paint: Paint): Region => regionOf([paint]);
  const parts = short.flatMap((part) => (fillsPage(part, page) ? part.members.map(alone) : [part]));
  return [...ink.filter(isLong).map(alone), ...parts].filter((part) => isSizeable(part, em));
}

export function findRegions(paint: Paint[], text: PageText, tables: readonly Rect[]): Region[] {
  const foreground = paint.filter(({ role }) => role !== "backdrop");
  if (foreground.every(({ role }) => role === "trim")) return [];
  const regions = clustersOf(foreground, REACH_IN_EMS * text.em).flatMap((cluster) => regionsIn(cluster, text, tables));
  return joinPanels(regions, text, tables);
}
