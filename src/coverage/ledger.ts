import type { Claim, CoverageEntry } from "../model/coverage.ts";
import type { Frame, PageMarks } from "../model/marks.ts";

/** One entry for each claim, with its pieces in `frame`. The first claim on a mark holds; the unclaimed are unknown. */
export function accountFor(_marks: PageMarks, _frame: Frame, _claims: Claim[]): CoverageEntry[] {
  return [];
}
