import { extend, type Rect } from "../../geometry/rect.ts";
import { checkLimit, type Limits, limitError } from "../../model/limits.ts";
import type { AnnotationMark, Failure, Glyphs, Graphic, MarkId, Tag, TextRun } from "../../model/marks.ts";

/** A step is about what one edge of an outline takes to test. Real pages stay far below this, which takes seconds. */
const MOST_STEPS = 1e9;
const STEPS_PER_TEST = 40;

/** Pages are read one at a time and without a pause, so they all collect their glyphs in one buffer. */
const buffer: Glyphs = glyphBuffer(1 << 14);

function glyphBuffer(length: number): Glyphs {
  const [x, y, advance] = [0, 1, 2].map(() => new Float32Array(length));
  return { x, y, advance, text: new Array(length).fill("") };
}

/** The marks of the page that is being read, and what the next one is painted under. */
export class Sheet {
  markCount = 0;
  glyphCount = 0;
  readonly buffer = buffer;
  readonly runs: TextRun[] = [];
  readonly graphics: Graphic[] = [];
  readonly failures: Failure[] = [];
  hiddenLayer = false;
  tag: Tag | undefined = undefined;
  artifact: string | undefined = undefined;
  annotation: AnnotationMark | undefined = undefined;
  private decompressedBytes = 0;
  private steps = 0;
  readonly limits: Limits;

  constructor(limits: Limits) {
    this.limits = limits;
  }

  /** The first of `count` new ids. */
  nextId(count = 1): MarkId {
    const first = this.markCount;
    this.markCount += count;
    if (this.markCount > this.limits.marksPerPage) throw limitError(this.limits, "marksPerPage");
    return first;
  }

  /** Makes room for up to `count` more glyphs. */
  reserveGlyphs(count: number): void {
    const needed = this.glyphCount + count;
    // A code is at most four bytes long, and `count` is a number of bytes.
    checkLimit(this.limits, "marksPerPage", this.markCount + count / 4);
    const larger = glyphBuffer(needed * 2);
    for (const key of ["x", "y", "advance"] as const) larger[key].set(buffer[key]);
    for (let index = 0; index < this.glyphCount; index++) larger.text[index] = buffer.text[index];
    Object.assign(buffer, larger);
  }

  /** Counts content each time it is run, so that forms which call each other many times are stopped. */
  spend(bytes: number): void {
    this.decompressedBytes += bytes;
    if (this.decompressedBytes > this.limits.decompressedBytes) throw limitError(this.limits, "decompressedBytes");
  }

  /** Counts one test of what is seen through masks, clips and pictures. Too many fail the page, and not the file. */
  exert(steps: number): void {
    this.steps += STEPS_PER_TEST + steps;
    if (this.steps > MOST_STEPS) throw new RangeError("too many masks, clips and pictures overlap its text");
  }

  fail({ left, top, right, bottom }: Rect, message: string): void {
    const { failures } = this;
    if (this.hiddenLayer || !(right > left && bottom > top)) return;
    const same = failures.find((failure) => failure.message === message);
    // One entry for each kind of damage, however often it recurs.
    if (same) extend(same, { left, top, right, bottom });
    else failures.push({ left, top, right, bottom, stage: "pdf", message });
  }

  glyphs(): Glyphs {
    const length = this.glyphCount;
    // One allocation for the three arrays: it is the allocations that cost.
    const all = new Float32Array(length * 3);
    const [x, y, advance] = [buffer.x, buffer.y, buffer.advance].map((values, index) => {
      all.set(values.subarray(0, length), index * length);
      return all.subarray(index * length, (index + 1) * length);
    });
    return { x, y, advance, text: buffer.text.slice(0, length) };
  }
}
