/** A scanner that is set too light breaks the thin strokes of letters, and leaves each in several pieces. */
import { sumOf } from "../../geometry/series.ts";
import type { Component } from "../image/components.ts";
import { dilate } from "../image/morphology.ts";
import { letterLike, longSideOf } from "./letters.ts";
import { type Prepared, withComponents } from "./prepare.ts";

const MAX_PRINT_POINTS = 12;
const MIN_LETTERS = 30;
/** Sound print has its dots and commas, and a speckled page many more pieces but little ink in them. */
const MIN_PIECES_PER_LETTER = 2.4;
const MIN_INK_SHARE_IN_PIECES = 0.1;
/** Dots, dirt and screens do not grow into letters. */
const MAX_PIECES_LEFT_SHARE = 0.65;

function piecesOf({ components, pixelsPerPoint }: Prepared): { count: number; letters: number; inkShare: number } {
  const small = components.filter((each) => longSideOf(each) < MAX_PRINT_POINTS * pixelsPerPoint);
  const letters = letterLike(small, pixelsPerPoint);
  const inkOf = (some: Component[]): number => sumOf(some, (each) => each.pixels);
  return { count: small.length, letters: letters.length, inkShare: 1 - inkOf(letters) / inkOf(small) };
}

/** The page with its ink a pixel thicker all round, if that puts broken letters together. */
export function withStrokesMended(prepared: Prepared): Prepared {
  const { count, letters, inkShare } = piecesOf(prepared);
  if (letters < MIN_LETTERS || count < MIN_PIECES_PER_LETTER * letters || inkShare < MIN_INK_SHARE_IN_PIECES)
    return prepared;
  const mended = withComponents({ ...prepared, darkness: dilate(prepared.darkness, 1) });
  return piecesOf(mended).count < MAX_PIECES_LEFT_SHARE * count ? mended : prepared;
}
