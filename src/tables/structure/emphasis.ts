/** A line under one figure of a row marks it as the best or the like, and parts no rows. */
import { firstPassing } from "../../geometry/series.ts";
import type { Chunk, Line } from "../chunks.ts";
import { between, lengthOf, type Separator } from "../separators.ts";

const MAX_FIGURE_WIDTH_IN_EMS = 10;
const MAX_DROP_IN_EMS = 0.5;

const fits = ({ from, to }: Separator, { left, right, size }: Chunk): boolean =>
  Math.abs(from - left) < 0.15 * size && Math.abs(to - right) < 0.15 * size;

/** Lines under all the figures of a row stay, since they come before a sum. */
export function withoutEmphasis(across: Separator[], lines: readonly Line[], em: number): Separator[] {
  return across.filter((rule) => {
    if (lengthOf(rule) > MAX_FIGURE_WIDTH_IN_EMS * em) return true;
    const line = lines[firstPassing(lines, ({ baseline }) => baseline > rule.at - MAX_DROP_IN_EMS * em)];
    if (!line || line.baseline > rule.at) return true;
    const figures = line.chunks.filter(({ shape }) => shape === "number");
    if (!figures.some((figure) => fits(rule, figure))) return true;
    return between(across, line.baseline, line.baseline + MAX_DROP_IN_EMS * em).length === figures.length;
  });
}
