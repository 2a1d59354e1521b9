/** Path construction, painting and clipping (ISO 32000, 8.5). */
import type { Matrix } from "../../geometry/matrix.ts";
import { isRectangle } from "../../geometry/polygon.ts";
import { contains, emptyRect, extendByPoints, intersection, type Rect } from "../../geometry/rect.ts";
import type { Colour, Paint, Subpath } from "../../model/marks.ts";
import { withClipPath } from "./clip-shape.ts";
import type { ColourSpace } from "./colour.ts";
import { opacityOf, opaquePartsOfFill } from "./opacity.ts";
import type { Sheet } from "./sheet.ts";
import type { Sketcher } from "./sketch.ts";
import type { State } from "./state.ts";

export const FILL = 1;
export const STROKE = 2;
export const EVEN_ODD = 4;
export const CLOSE = 8;

const CURVE_STEP_IN_POINTS = 3;
const MOST_CURVE_STEPS = 8;

/** A point counts this much towards the page's decompressed bytes, so that one endless path cannot fill the memory. */
const POINT_COST_IN_BYTES = 32;

export class PathPainter {
  private subpaths: Subpath[] | undefined = undefined;
  /** Those of the path that is being painted. */
  private readonly bounds = emptyRect();
  private lastPaint: Paint = { colour: 0, opacity: 0.5, pattern: false };
  private open: Subpath | undefined = undefined;
  private x = 0.5;
  private y = 0.5;
  /** FILL after W and EVEN_ODD after W*, until the painting operator that follows applies it. */
  private clipRule = 0;
  private readonly sheet: Sheet;
  private readonly sketcher: Sketcher;

  constructor(sheet: Sheet, sketcher: Sketcher) {
    this.sheet = sheet;
    this.sketcher = sketcher;
  }

  moveTo(m: Matrix, x: number, y: number): void {
    this.x = m[0] * x + m[2] * y + m[4];
    this.y = m[1] * x + m[3] * y + m[5];
    this.open = undefined;
  }

  lineTo(m: Matrix, x: number, y: number): void {
    const { points } = this.current();
    this.x = m[0] * x + m[2] * y + m[4];
    this.y = m[1] * x + m[3] * y + m[5];
    points.push(this.x, this.y);
    this.sheet.spend(POINT_COST_IN_BYTES);
  }

  /** `x1` is NaN where the first control point is the current point. */
  curveTo(m: Matrix, x1: number, y1: number, x2: number, y2: number, x3: number, y3: number): void {
    const subpath = this.current();
    const { x: ax, y: ay } = this;
    const bx = Number.isNaN(x1) ? ax : m[0] * x1 + m[2] * y1 + m[4];
    const by = Number.isNaN(x1) ? ay : m[1] * x1 + m[3] * y1 + m[5];
    const cx = m[0] * x2 + m[2] * y2 + m[4];
    const cy = m[1] * x2 + m[3] * y2 + m[5];
    const dx = m[0] * x3 + m[2] * y3 + m[4];
    const dy = m[1] * x3 + m[3] * y3 + m[5];
    const length =
      Math.abs(bx - ax) +
      Math.abs(by - ay) +
      Math.abs(cx - bx) +
      Math.abs(cy - by) +
      Math.abs(dx - cx) +
      Math.abs(dy - cy);
    const steps = Math.min(MOST_CURVE_STEPS, 2 + Math.floor(length / CURVE_STEP_IN_POINTS));
    for (let step = 1; step < steps; step++) {
      const t = step / steps;
      const u = 1 - t;
      subpath.points.push(
        u * u * (u * ax + 3 * t * bx) + t * t * (3 * u * cx + t * dx),
        u * u * (u * ay + 3 * t * by) + t * t * (3 * u * cy + t * dy),
      );
    }
    subpath.points.push(dx, dy);
    subpath.curved = true;
    this.x = dx;
    this.y = dy;
    this.sheet.spend(steps * POINT_COST_IN_BYTES);
  }

  rectangle(m: Matrix, left: number, bottom: number, width: number, height: number): void {
    this.moveTo(m, left, bottom);
    const { x, y } = this;
    const acrossX = m[0] * width;
    const acrossY = m[1] * width;
    const upX = m[2] * height;
    const upY = m[3] * height;
    const points = [x, y, x + acrossX, y + acrossY, x + acrossX + upX, y + acrossY + upY, x + upX, y + upY];
    this.add({ points, closed: true, curved: false });
    this.sheet.spend(4 * POINT_COST_IN_BYTES);
  }

  close(): void {
    if (!this.open) return;
    const { points } = this.open;
    this.open.closed = true;
    this.open = undefined;
    this.x = points[0];
    this.y = points[1];
    if (points.length > 4 && points[points.length - 2] === this.x && points[points.length - 1] === this.y) {
      points.pop();
      points.pop();
    }
  }

  clipBy(rule: number): void {
    this.clipRule = rule;
  }

  /** Ends the path. `mode` is a sum of CLOSE, FILL, STROKE and EVEN_ODD, or 0 to paint nothing. */
  paint(state: State, mode: number): void {
    if (mode & CLOSE) this.close();
    const { subpaths, clipRule, bounds } = this;
    this.open = this.subpaths = undefined;
    this.clipRule = 0;
    if (!subpaths) return;
    bounds.left = bounds.top = Infinity;
    bounds.right = bounds.bottom = -Infinity;
    for (let index = 0; index < subpaths.length; index++) extendByPoints(bounds, subpaths[index].points);
    const rectangular = isRectangle(subpaths);
    if (mode) this.addMark(state, mode, subpaths, rectangular);
    if (!clipRule) return;
    if (!contains(bounds, state.clip)) state.clip = intersection(state.clip, bounds);
    if (!rectangular) state.clipShape = withClipPath(state.clipShape, subpaths, clipRule === EVEN_ODD, bounds);
  }

  /** Most paths have one subpath, and pushing it onto an empty array would make room for seventeen. */
  private add(subpath: Subpath): void {
    if (this.subpaths) this.subpaths.push(subpath);
    else this.subpaths = [subpath];
  }

  private paintOf(state: State, colour: Colour, alpha: number, space: ColourSpace): Paint {
    const opacity = opacityOf(state, this.bounds, colour, alpha, space);
    const last = this.lastPaint;
    if (last.colour !== colour || last.opacity !== opacity || last.pattern !== space.pattern)
      this.lastPaint = { colour, opacity, pattern: space.pattern };
    return this.lastPaint;
  }

  private current(): Subpath {
    if (!this.open) {
      this.open = { points: [this.x, this.y], closed: false, curved: false };
      this.add(this.open);
    }
    return this.open;
  }

  private addMark(state: State, mode: number, subpaths: Subpath[], rectangular: boolean): void {
    const { sheet, bounds } = this;
    const strokeWidth = mode & STROKE ? strokeWidthOf(state, bounds) : 0;
    const reach = strokeWidth / 2;
    sheet.graphics.push({
      kind: "path",
      id: sheet.nextId(),
      left: bounds.left - reach,
      top: bounds.top - reach,
      right: bounds.right + reach,
      bottom: bounds.bottom + reach,
      clip: state.clip,
      hiddenLayer: sheet.hiddenLayer,
      tag: sheet.tag,
      artifact: sheet.artifact,
      annotation: sheet.annotation,
      isOpaqueOver: mode & FILL ? opaquePartsOfFill(sheet, state, this.sketcher) : undefined,
      subpaths,
      rectangular,
      fill: mode & FILL ? this.paintOf(state, state.fillColour, state.fillAlpha, state.fillSpace) : undefined,
      evenOdd: (mode & EVEN_ODD) !== 0,
      stroke: mode & STROKE ? this.paintOf(state, state.strokeColour, state.strokeAlpha, state.strokeSpace) : undefined,
      strokeWidth,
      dashed: (mode & STROKE) !== 0 && state.dashed,
    });
  }
}

/** Where the axes are scaled differently, a level or upright line takes the scale across it. */
function strokeWidthOf({ matrix: m, lineWidth }: State, bounds: Rect): number {
  const vertical = m[1] * m[1] + m[3] * m[3];
  const horizontal = m[0] * m[0] + m[2] * m[2];
  const mean = Math.abs(m[0] * m[3] - m[1] * m[2]);
  const squared = bounds.top === bounds.bottom ? vertical : bounds.left === bounds.right ? horizontal : mean;
  return Math.abs(lineWidth) * Math.sqrt(squared);
}
