import { intersection } from "../geometry/rect.ts";
import type { Claim } from "../model/coverage.ts";
import type { Decision } from "../model/decisions.ts";
import { displayBox, rounded } from "../model/display.ts";
import type { Frame } from "../model/marks.ts";
import type { Visual } from "../model/visual.ts";
import { reclassify } from "./decisions.ts";
import type { Finding, PageVisual } from "./types.ts";

/** Numbers findings down the page, after `earlier` visuals, applies reclassifications and claims their pieces. */
export function visualsOf(
  frame: Frame,
  findings: Finding[],
  earlier: number,
  decisions: readonly Decision[],
): { visuals: PageVisual[]; claims: Claim[] } {
  const paper = { left: 0, top: 0, right: frame.width, bottom: frame.height };
  const sorted = findings.toSorted((a, b) => a.bounds.top - b.bounds.top || a.bounds.left - b.bounds.left);
  const visuals = sorted.map((finding, index): PageVisual => {
    const { ink, text, alt, field } = finding;
    const bounds = intersection(finding.bounds, paper);
    const visual: Visual = {
      id: `p${frame.number}-v${earlier + index + 1}`,
      class: finding.class,
      page: frame.number,
      box: displayBox(frame, bounds),
      confidence: rounded(finding.confidence),
      observations: Object.fromEntries(
        Object.entries(finding.observations).map(([name, value]) => [name, rounded(value)]),
      ),
      ...(ink && { ink }),
      ...(text && { text }),
      ...(alt && { alt }),
    };
    return { ...bounds, visual, field };
  });
  reclassify(
    visuals.map(({ visual }) => visual),
    decisions,
  );
  const claims = visuals.map(
    ({ visual }, index): Claim => ({
      state: visual.class === "unknown" ? "unknown" : "represented",
      owner: visual.id,
      pieces: sorted[index].pieces,
    }),
  );
  return { visuals, claims };
}
