/** A running head has a title and a page number far apart, and would pass for the header of a table under it. */
import { countOf } from "../../geometry/series.ts";
import { PAGE_LABEL } from "../../page/patterns.ts";
import type { Page } from "../../page/types.ts";
import { type Chunk, isValue, type Line } from "../chunks.ts";
import { stepInEms } from "../lines.ts";
import { inLineWith } from "./grow.ts";

const MAX_DEPTH_IN_PAGE_HEIGHTS = 0.13;
const MIN_STEP_IN_EMS = 2.2;

export function withoutRunningHead(lines: Line[], { height, rules }: Page): Line[] {
  const [head, next] = lines;
  if (!next || head.bottom > MAX_DEPTH_IN_PAGE_HEIGHTS * height || stepInEms(head, next) < MIN_STEP_IN_EMS)
    return lines;
  const { chunks } = head;
  const isPageNumber = ({ text, shape }: Chunk): boolean => shape === "number" && PAGE_LABEL.test(text);
  const isRunningHead =
    chunks.length < 4 &&
    countOf(chunks, isValue) < chunks.length &&
    (isPageNumber(chunks[0]) || isPageNumber(chunks[chunks.length - 1])) &&
    !inLineWith(head, next) &&
    !rules.some(({ top, bottom }) => top < head.baseline && bottom > head.top - head.size);
  return isRunningHead ? lines.slice(1) : lines;
}
