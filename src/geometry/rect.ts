/** An upright rectangle in points, with y growing downwards. */
export interface Rect {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export const widthOf = (rect: Rect): number => rect.right - rect.left;
export const heightOf = (rect: Rect): number => rect.bottom - rect.top;
export const areaOf = (rect: Rect): number => widthOf(rect) * heightOf(rect);
export const centreX = (rect: Rect): number => (rect.left + rect.right) / 2;
export const centreY = (rect: Rect): number => (rect.top + rect.bottom) / 2;

export const byLeft = (a: Rect, b: Rect): number => a.left - b.left;

/** The width that two rectangles share; a negative result is the gap between them. */
export const overlapX = (a: Rect, b: Rect): number => Math.min(a.right, b.right) - Math.max(a.left, b.left);

/** The height that two rectangles share; a negative result is the gap between them. */
export const overlapY = (a: Rect, b: Rect): number => Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);

export const sharedArea = (a: Rect, b: Rect): number => Math.max(0, overlapX(a, b)) * Math.max(0, overlapY(a, b));

export const touches = (a: Rect, b: Rect, reach = 0): boolean => overlapX(a, b) >= -reach && overlapY(a, b) >= -reach;

export function contains(outer: Rect, inner: Rect, slack = 0): boolean {
  return (
    inner.left >= outer.left - slack &&
    inner.right <= outer.right + slack &&
    inner.top >= outer.top - slack &&
    inner.bottom <= outer.bottom + slack
  );
}

export function holdsCentre(outer: Rect, inner: Rect): boolean {
  const x = centreX(inner);
  const y = centreY(inner);
  return x >= outer.left && x <= outer.right && y >= outer.top && y <= outer.bottom;
}

/** The rectangle that `extend` turns into whatever it is first given. */
export const emptyRect = (): Rect => ({ left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity });

/** Grows `target` in place until it holds `rect`. */
export function extend(target: Rect, { left, top, right, bottom }: Rect): void {
  if (left < target.left) target.left = left;
  if (top < target.top) target.top = top;
  if (right > target.right) target.right = right;
  if (bottom > target.bottom) target.bottom = bottom;
}

/** The same for a list of x, y pairs. */
export function extendByPoints(target: Rect, points: readonly number[]): void {
  for (let i = 0; i < points.length; i += 2) {
    const x = points[i];
    const y = points[i + 1];
    if (x < target.left) target.left = x;
    if (x > target.right) target.right = x;
    if (y < target.top) target.top = y;
    if (y > target.bottom) target.bottom = y;
  }
}

export function boundsOf(rects: readonly Rect[]): Rect {
  const bounds = emptyRect();
  for (let i = 0; i < rects.length; i++) extend(bounds, rects[i]);
  return bounds;
}

export function boundsOfPoints(points: readonly number[]): Rect {
  const bounds = emptyRect();
  extendByPoints(bounds, points);
  return bounds;
}

export function intersection(a: Rect, b: Rect): Rect {
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  };
}

export function padded(rect: Rect, x: number, y = x): Rect {
  return { left: rect.left - x, top: rect.top - y, right: rect.right + x, bottom: rect.bottom + y };
}
