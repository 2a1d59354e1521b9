/** Whether a table's rules part groups of rows, and not single rows whose cells wrap. */
import { countOf } from "../../geometry/series.ts";
import { type FittedLine, isLabelled } from "./fit.ts";
import { breakScore, MAX_LINES_COMPARED } from "./row-breaks.ts";
import type { RowHabits } from "./row-habits.ts";

/** A line with a label and only one cell must show hardly any sign of wrapping. */
const PLAIN_ROW_SCORE = 1.4;

/** In a table of words: whether most lines that could start a further row in their band plainly do. */
export function rulesPartGroups(bands: readonly FittedLine[][], habits: RowHabits, boxed: boolean): boolean {
  // Where each group has one label, the second column names its rows.
  const hasOneLabel = (band: FittedLine[]): boolean =>
    countOf(band, isLabelled) < (habits.holdsNames[1] && band.length > 2 ? band.length : 2);
  const key = bands.every(hasOneLabel) ? 1 : 0;
  const unruled = { ...habits, ruled: false };
  let further = 0;
  let plain = 0;
  for (const whole of bands) {
    const band = whole.filter(({ entries }) => entries[entries.length - 1].last >= key);
    const keyed = [...band.keys()].filter((index) => band[index].entries.some(({ first }) => first === key));
    for (const index of keyed.slice(1)) {
      const line = band[index];
      const above = band.slice(Math.max(0, index - MAX_LINES_COMPARED), index);
      further++;
      const cells = line.entries.length;
      if (cells > 1 && breakScore(above, line, unruled) > (cells > 2 ? 0.5 : PLAIN_ROW_SCORE) - key / 2) plain++;
    }
  }
  // Cells that are ruled on every side often hold lines that were broken by hand.
  return boxed
    ? plain >= Math.max(2, bands.length, 0.7 * further)
    : plain >= Math.max(1, 0.3 * bands.length, 0.55 * further);
}
