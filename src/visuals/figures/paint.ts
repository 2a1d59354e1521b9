/** Sorts what is left of a page's paint by the part that it can play in a figure. */
import { areaOf, heightOf, type Rect, widthOf } from "../../geometry/rect.ts";
import type { Graphic, PathMark, Piece } from "../../model/marks.ts";
import type { Page } from "../../page/types.ts";
import { type PageText, textShare } from "./page-text.ts";

/**
 * Pictures, shapes and ink make a figure by themselves. Blocks, which are plain rectangles, do when they stand like
 * bars. Trim (rules, and the boxes behind labels) only joins a figure, and a backdrop never does.
 */
export type Role = "picture" | "shape" | "ink" | "block" | "trim" | "backdrop";

export interface Paint extends Piece {
  role: Role;
  graphic: Graphic | undefined;
  /** No figure has taken it. */
  spare: boolean;
}

const MAX_HAIRLINE_IN_EMS = 0.3;
const MAX_BAR_HEIGHT_IN_EMS = 3.5;
const MIN_PROSE_SHARE_OF_BOX = 0.08;
const MIN_PROSE_SHARE_OF_PICTURE = 0.15;
const MIN_TEXT_SHARE_OF_LABEL_BOX = 0.15;
const MIN_BACKDROP_SHARE_OF_PAGE = 0.7;

export const fillsPage = (rect: Rect, page: Page): boolean =>
  areaOf(rect) >= MIN_BACKDROP_SHARE_OF_PAGE * page.width * page.height;

/** Whether a path only runs along its own bounds, as a frame with square or rounded corners does. */
function isFrame(path: PathMark): boolean {
  const slack = (path.stroke ? path.strokeWidth / 2 : 0) + 0.1 * Math.min(widthOf(path), heightOf(path));
  return path.subpaths.every(({ points }) => {
    for (let i = 0; i < points.length; i += 2) {
      const next = i + 2 < points.length ? i + 2 : i;
      const x = (points[i] + points[next]) / 2;
      const y = (points[i + 1] + points[next + 1]) / 2;
      if (Math.min(x - path.left, path.right - x, y - path.top, path.bottom - y) > slack) return false;
    }
    return true;
  });
}

function roleOf(piece: Piece, graphic: Graphic | undefined, page: Page, text: PageText): Role {
  if (graphic?.kind === "ink") return "ink";
  if (graphic?.kind === "annotation") return "backdrop";
  const isPicture = graphic?.kind === "image";
  const width = widthOf(piece);
  const height = heightOf(piece);
  const shorter = Math.min(width, height);
  const longer = Math.max(width, height);
  if (!isPicture && shorter <= MAX_HAIRLINE_IN_EMS * text.em && longer > text.em) return graphic ? "trim" : "block";
  if (longer < 1.5 * text.em) return isPicture ? "picture" : graphic ? "shape" : "block";
  if (fillsPage(piece, page) && (isPicture ? page.scan || text.isAmple : !graphic || text.prose.items.length))
    return "backdrop";
  const prose = textShare(piece, text.prose);
  if (prose >= (isPicture ? MIN_PROSE_SHARE_OF_PICTURE : MIN_PROSE_SHARE_OF_BOX)) return "backdrop";
  const loose = textShare(piece, text.loose);
  const labelled = loose >= MIN_TEXT_SHARE_OF_LABEL_BOX;
  const isTitleBar = height < MAX_BAR_HEIGHT_IN_EMS * text.em && width > 5 * height;
  if (isTitleBar && loose + prose > 0) return "trim";
  if (isPicture) return labelled ? "trim" : "picture";
  if (graphic?.kind === "path" && !isFrame(graphic)) return "shape";
  if (prose > 0) return "backdrop";
  return labelled || (graphic?.kind === "path" && !graphic.fill) ? "trim" : "block";
}

export function paintOf(page: Page, text: PageText): Paint[] {
  const paint: Paint[] = [];
  const add = ({ left, top, right, bottom, marks }: Piece, role: Role, graphic: Graphic | undefined): void => {
    paint.push({ left, top, right, bottom, marks, role, graphic, spare: true });
  };
  for (const rule of page.rules) add(rule, "trim", undefined);
  for (const fill of page.fills) add(fill, roleOf(fill, undefined, page, text), undefined);
  for (const drawing of page.drawings) add(drawing, roleOf(drawing, drawing.graphic, page, text), drawing.graphic);
  return paint;
}
