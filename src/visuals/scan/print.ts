/** How much each component looks like type, which repeats its shapes and stands on a line. No word is read for it. */
import { areaOf, centreX, heightOf, widthOf } from "../../geometry/rect.ts";
import type { Component } from "../../raster/image/components.ts";
import { NO_LINE, type TextLine, textLinesOf } from "./text-lines.ts";

export interface Likeness {
  /** How many other components have its shape, up to a few. */
  twins: number;
  /** From 0 to 1: how far the most similar one differs. */
  novelty: number;
  /** How many of its neighbours end on its baseline, and how many of those also share its top. */
  baselineMates: number;
  heightMates: number;
  line: TextLine;
}

const SHAPE_GRID = 4;
const SHAPE_CELLS = SHAPE_GRID ** 2;
const MIN_LETTER_IN_PIXELS = 6;
const MAX_LETTER_IN_PIXELS = 60;
const MAX_TWINS = 4;
const MAX_TWIN_DIFFERENCE = 0.11;
/** Bound the work on a page of halftone dots. */
const MAX_COMPARISONS_IN_SIZE = 40;
const MAX_MATES_IN_ROW = 200;
const MATE_REACH_IN_PIXELS = 60;
const NEAR = [0, -1, 1];

/** The share of the component's ink in each cell of a grid over its bounds. */
function writeShape(component: Component, shapes: Float32Array, offset: number): void {
  const { runs, left, top, pixels } = component;
  const across = SHAPE_GRID / widthOf(component);
  const down = SHAPE_GRID / heightOf(component);
  for (let i = 0; i < runs.length; i += 3) {
    const row = offset + SHAPE_GRID * (((runs[i] - top + 0.5) * down) | 0);
    for (let x = runs[i + 1]; x < runs[i + 2]; x++) shapes[row + (((x - left + 0.5) * across) | 0)] += 1 / pixels;
  }
}

function shapeDifference(shapes: Float32Array, a: number, b: number): number {
  let difference = 0;
  for (let cell = 0; cell < SHAPE_CELLS; cell++)
    difference += Math.abs(shapes[a * SHAPE_CELLS + cell] - shapes[b * SHAPE_CELLS + cell]);
  return difference / 2;
}

export function printLikeness(components: Component[]): Likeness[] {
  const likenesses = components.map(
    (): Likeness => ({ twins: 0, novelty: 1, baselineMates: 0, heightMates: 0, line: NO_LINE }),
  );
  const letters = [...components.keys()].filter((index) => {
    const height = heightOf(components[index]);
    return height >= MIN_LETTER_IN_PIXELS && height <= MAX_LETTER_IN_PIXELS && areaOf(components[index]) < 4000;
  });
  const shapes = new Float32Array(components.length * SHAPE_CELLS);
  for (const index of letters) writeShape(components[index], shapes, index * SHAPE_CELLS);
  const sizeKey = (index: number): number => 1024 * heightOf(components[index]) + widthOf(components[index]);
  const bySize = Map.groupBy(letters, sizeKey);
  const byBaseline = Map.groupBy(letters, (index) => components[index].bottom);

  const findTwins = (index: number, likeness: Likeness): void => {
    for (let near = 0; near < 9; near++) {
      const others = bySize.get(sizeKey(index) + 1024 * NEAR[(near / 3) | 0] + NEAR[near % 3]) ?? [];
      const step = Math.ceil(others.length / MAX_COMPARISONS_IN_SIZE);
      for (let i = 0; i < others.length; i += step) {
        if (others[i] === index) continue;
        const difference = shapeDifference(shapes, index, others[i]);
        likeness.novelty = Math.min(likeness.novelty, difference);
        if (difference <= MAX_TWIN_DIFFERENCE && ++likeness.twins === MAX_TWINS) return;
      }
    }
  };
  const findMates = (component: Component, likeness: Likeness): void => {
    for (const shift of NEAR) {
      const others = byBaseline.get(component.bottom + shift) ?? [];
      for (let i = 0; i < Math.min(others.length, MAX_MATES_IN_ROW); i++) {
        const other = components[others[i]];
        if (
          other === component ||
          Math.abs(centreX(other) - centreX(component)) > MATE_REACH_IN_PIXELS + widthOf(component) / 2
        )
          continue;
        likeness.baselineMates++;
        if (Math.abs(other.top - component.top) <= 1) likeness.heightMates++;
      }
    }
  };
  for (const index of letters) {
    findTwins(index, likenesses[index]);
    findMates(components[index], likenesses[index]);
  }
  const lines = textLinesOf(
    letters.map((index) => components[index]),
    (letter) => likenesses[letters[letter]].twins >= 2,
  );
  for (const [letter, index] of letters.entries()) likenesses[index].line = lines[letter];
  return likenesses;
}

export const isPrinted = ({ twins, baselineMates }: Likeness): boolean => twins >= 2 && baselineMates >= 2;
export const isAligned = ({ baselineMates, heightMates }: Likeness): boolean => baselineMates >= 3 && heightMates >= 1;
