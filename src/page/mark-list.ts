/** Lists of marks. Most of a piece's marks were painted one after another, so they are stored as ranges. */
import type { MarkId, MarkList } from "../model/marks.ts";

/** `count` marks from `first` on. */
export const markRange = (first: MarkId, count: number): MarkList => (count > 1 ? [first, 1 - count] : [first]);

export function markCountOf(marks: MarkList): number {
  let count = 0;
  for (let i = 0; i < marks.length; i++) count += marks[i] < 0 ? -marks[i] : 1;
  return count;
}

/** The mark that was added last, of a list that has some. */
export function lastMarkOf(marks: MarkList): MarkId {
  const tail = marks[marks.length - 1];
  return tail < 0 ? marks[marks.length - 2] - tail : tail;
}

export function addMarks(marks: MarkList, more: MarkList): void {
  for (let i = 0; i < more.length; i++) addEntry(marks, more[i]);
}

/** Adds an id, or a negative count of the ids after the last one. */
export function addEntry(marks: MarkList, entry: number): void {
  const end = marks.length - 1;
  const hasRange = end > 0 && marks[end] < 0;
  const step = end >= 0 && entry === lastMarkOf(marks) + 1 ? -1 : entry;
  if (hasRange && step < 0) marks[end] += step;
  else marks.push(step);
}
