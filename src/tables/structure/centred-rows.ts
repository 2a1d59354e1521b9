/** Rows whose cells are centred on each other may have no space between them, but each is symmetrical. */
import { startsLowerCase } from "../../page/patterns.ts";
import { MIN_LINE_STEP_IN_EMS, stepInEms } from "../lines.ts";
import { type FittedLine, isLabelled } from "./fit.ts";

const MAX_LABEL_DEPTH_IN_LINES = 16;

const overlapsAbove = (band: readonly FittedLine[], index: number): boolean =>
  index > 0 && stepInEms(band[index - 1], band[index]) < MIN_LINE_STEP_IN_EMS;

/** The index of the last line of the row that starts at `start`, if it has one line of label at its middle. */
function centredEnd(band: readonly FittedLine[], start: number): number | undefined {
  const depth = band.slice(start, start + MAX_LABEL_DEPTH_IN_LINES).findIndex(isLabelled);
  if (depth < 0) return undefined;
  const [first, label, last] = [band[start], band[start + depth], band.at(start + 2 * depth)];
  if (!last || band.slice(start + depth + 1, start + 2 * depth + 1).some(isLabelled)) return undefined;
  return Math.abs(first.baseline + last.baseline - 2 * label.baseline) < 0.3 * label.size
    ? start + 2 * depth
    : undefined;
}

/** The first line of each row, if a label stands between two lines and the whole band can be cut round its labels. */
export function startsOfCentredRows(band: readonly FittedLine[]): Set<FittedLine> | undefined {
  const isBetweenLines = (line: FittedLine, index: number): boolean =>
    overlapsAbove(band, index) && isLabelled(line) && band[index - 1].size >= line.size;
  if (!band.some(isBetweenLines)) return undefined;
  const starts = new Set<FittedLine>();
  for (let start = 0; start < band.length;) {
    const end = centredEnd(band, start);
    if (
      end === undefined ||
      (end === start && band[start].entries.length < 2 && startsLowerCase(band[start].chunks[0].text))
    )
      return undefined;
    if (overlapsAbove(band, start)) return undefined;
    starts.add(band[start]);
    start = end + 1;
  }
  return starts.size > 1 ? starts : undefined;
}
