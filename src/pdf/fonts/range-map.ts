interface Range<T> {
  low: number;
  high: number;
  value: T;
  order: number;
  /** The highest code of this range and all that sort before it. */
  reach: number;
}

export const RANGE_COST_IN_BYTES = 80;

/** Real ranges overlap only a few deep. Without a bound, every search could be made to visit them all. */
const MOST_OVERLAPS = 1024;

/** Values for ranges of codes. Where ranges overlap, the one that was added last wins. */
export class RangeMap<T> {
  private readonly ranges: Range<T>[] = [];
  private sorted = true;

  add(low: number, high: number, value: T): void {
    const { ranges } = this;
    if (ranges.length && ranges[ranges.length - 1].high >= low) this.sorted = false;
    ranges.push({ low, high: Math.max(low, high), value, order: ranges.length, reach: Math.max(low, high) });
  }

  find(code: number): Range<T> | undefined {
    if (!this.sorted) this.sort();
    const { ranges } = this;
    let after = 0;
    for (let end = ranges.length; after < end;) {
      const middle = (after + end) >>> 1;
      if (ranges[middle].low <= code) after = middle + 1;
      else end = middle;
    }
    let found: Range<T> | undefined;
    for (let index = after - 1; index >= Math.max(0, after - MOST_OVERLAPS) && ranges[index].reach >= code; index--) {
      const range = ranges[index];
      if (range.high >= code && (!found || range.order > found.order)) found = range;
    }
    return found;
  }

  private sort(): void {
    this.ranges.sort((a, b) => a.low - b.low);
    let reach = 0;
    for (const range of this.ranges) range.reach = reach = Math.max(reach, range.high);
    this.sorted = true;
  }
}
