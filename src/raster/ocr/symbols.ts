/** Marks that a text recogniser passes over or misreads, but whose shapes say what they are. */
import { boundsOf, heightOf, padded, type Rect, widthOf } from "../../geometry/rect.ts";
import { sumOf } from "../../geometry/series.ts";
import type { Component } from "../image/components.ts";
import { densityOf } from "../scan/letters.ts";

export function dashOf(part: Component, em: number): string | undefined {
  const [width, height] = [widthOf(part), heightOf(part)];
  if (width < 0.19 * em || width < 1.8 * height || height > 0.22 * em || densityOf(part) < 0.6) return undefined;
  return width < 0.42 * em ? "-" : width < 0.78 * em ? "–" : "—";
}

const isSquarish = (rect: Rect): boolean => Math.abs(Math.log(widthOf(rect) / heightOf(rect))) < 0.25;

export const isBullet = (part: Component, em: number): boolean =>
  isSquarish(part) && densityOf(part) > 0.72 && heightOf(part) > 0.22 * em && heightOf(part) < 0.7 * em;

/** A solid box as high as a line of text. */
export const isRedaction = (part: Component, em: number): boolean =>
  densityOf(part) > 0.9 && heightOf(part) > 0.7 * em && heightOf(part) < 2 * em && widthOf(part) > 1.5 * heightOf(part);

function inkWithin({ runs }: Component, { left, top, right, bottom }: Rect): number {
  let pixels = 0;
  for (let at = 0; at < runs.length; at += 3) {
    if (runs[at] >= top && runs[at] < bottom)
      pixels += Math.max(0, Math.min(right, runs[at + 2]) - Math.max(left, runs[at + 1]));
  }
  return pixels;
}

/** A square frame, which unlike an O has ink in its corners. */
function checkBoxOf(parts: Component[], em: number): string | undefined {
  const box = boundsOf(parts);
  const side = widthOf(box);
  if (!isSquarish(box) || side < 0.55 * em || side > 2 * em) return undefined;
  const frame = parts.find((part) => widthOf(part) === side);
  if (!frame) return undefined;
  const { runs } = frame;
  const fullRows = runs.filter((_, at) => at % 3 === 0 && runs[at + 2] - runs[at + 1] >= 0.88 * side);
  const wall = Math.ceil(0.14 * side);
  const isWalled = (left: number): boolean => {
    const rows = runs.filter((_, at) => at % 3 === 0 && runs[at + 1] < left + wall && runs[at + 2] > left);
    return new Set(rows).size >= 0.92 * heightOf(box);
  };
  const hasLids = fullRows[0] < box.top + wall && fullRows[fullRows.length - 1] >= box.bottom - wall;
  if (!hasLids || !isWalled(box.left) || !isWalled(box.right - wall)) return undefined;
  const inside = padded(box, -0.25 * side);
  return sumOf(parts, (part) => inkWithin(part, inside)) > 0.1 * widthOf(inside) * heightOf(inside) ? "☒" : "☐";
}

export function symbolOf(parts: Component[], em: number): string | undefined {
  if (parts.length > 1) return parts.length <= 3 ? checkBoxOf(parts, em) : undefined;
  return isBullet(parts[0], em) ? "•" : (dashOf(parts[0], em) ?? checkBoxOf(parts, em));
}
