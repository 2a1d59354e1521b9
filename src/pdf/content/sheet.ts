import type { Rect } from "../../geometry/rect.ts";
import { checkLimit, type Limits } from "../../model/limits.ts";
import type { AnnotationMark, Failure, Glyphs, Graphic, MarkId, Tag, TextRun } from "../../model/marks.ts";

/** Pages are read one at a time and without a pause, so they all collect their glyphs in one buffer. */
const buffer = { x: new Float32Array(8192), y: new Float32Array(8192), advance: new Float32Array(8192) };

/** The marks of the page that is being read, and what the next one is painted under. */
export class Sheet {
  markCount = 0;
  readonly places = buffer;
  readonly text: string[] = [];
  readonly runs: TextRun[] = [];
  readonly graphics: Graphic[] = [];
  readonly failures: Failure[] = [];
  hiddenLayer = false;
  tag: Tag | undefined = undefined;
  artifact: string | undefined = undefined;
  annotation: AnnotationMark | undefined = undefined;
  private decompressedBytes = 0;

  constructor(readonly limits: Limits) {}

  nextId(): MarkId {
    checkLimit(this.limits, "marksPerPage", this.markCount + 1);
    return this.markCount++;
  }

  /** Makes room for up to `count` more glyphs. */
  reserveGlyphs(count: number): void {
    const needed = this.text.length + count;
    if (needed <= buffer.x.length) return;
    // A code is at most four bytes long, and `count` is a number of bytes.
    checkLimit(this.limits, "marksPerPage", this.markCount + count / 4);
    for (const key of ["x", "y", "advance"] as const) {
      const larger = new Float32Array(needed * 2);
      larger.set(buffer[key]);
      buffer[key] = larger;
    }
  }

  /** Counts content each time it is run, so that forms which call each other many times are stopped. */
  spend(bytes: number): void {
    this.decompressedBytes += bytes;
    checkLimit(this.limits, "decompressedBytes", this.decompressedBytes);
  }

  fail({ left, top, right, bottom }: Rect, message: string): void {
    const last = this.failures.at(-1);
    if (this.hiddenLayer || !(right > left && bottom > top)) return;
    if (last?.message === message && last.left === left && last.top === top) return;
    this.failures.push({ left, top, right, bottom, stage: "pdf", message });
  }

  glyphs(): Glyphs {
    const { text } = this;
    const { length } = text;
    // One allocation for the three arrays: it is the allocations that cost.
    const all = new Float32Array(length * 3);
    const [x, y, advance] = [buffer.x, buffer.y, buffer.advance].map((values, index) => {
      all.set(values.subarray(0, length), index * length);
      return all.subarray(index * length, (index + 1) * length);
    });
    return { x, y, advance, text };
  }
}
