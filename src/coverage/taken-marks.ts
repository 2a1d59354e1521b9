import type { MarkId, MarkList } from "../model/marks.ts";

const MARKS_PER_WORD = 32;

/** The marks of a page that have been claimed, a bit for each, so that a line of text is taken in a step or two. */
export class TakenMarks {
  count = 0;
  private readonly bits: number[];

  constructor(markCount: number) {
    this.bits = new Array(Math.ceil(markCount / MARKS_PER_WORD)).fill(0);
  }

  has(mark: MarkId): boolean {
    return (this.bits[mark >> 5] & (1 << (mark & 31))) !== 0;
  }

  add(marks: MarkList): void {
    const { bits } = this;
    for (let i = 0, mark = 0; i < marks.length; i++) {
      if (marks[i] >= 0) mark = marks[i];
      const end = mark + (marks[i] < 0 ? -marks[i] : 1);
      while (mark < end) {
        const length = Math.min(MARKS_PER_WORD - (mark & 31), end - mark);
        const wanted = ~(-2 << (length - 1)) << (mark & 31);
        this.count += length;
        for (let again = bits[mark >> 5] & wanted; again; again &= again - 1) this.count--;
        bits[mark >> 5] |= wanted;
        mark += length;
      }
    }
  }
}
