import { accountFor } from "../coverage/ledger.ts";
import { adoptUnclaimed } from "../coverage/unclaimed.ts";
import { layOutPage, type PageLayout } from "../layout/page-layout.ts";
import type { CoverageEntry } from "../model/coverage.ts";
import { rounded } from "../model/display.ts";
import type { PageInfo, Relation } from "../model/document.ts";
import { GridwrightError, messageOf } from "../model/errors.ts";
import { checkLimit } from "../model/limits.ts";
import type { Frame, PageMarks } from "../model/marks.ts";
import type { Visual } from "../model/visual.ts";
import { composePage } from "../page/compose.ts";
import type { Page } from "../page/types.ts";
import { withRecognisedText } from "../raster/recognise-page.ts";
import { findTables } from "../tables/find.ts";
import { type LooseLine, looseLinesOf } from "../tables/join/loose-lines.ts";
import type { PageTable, RejectedTable } from "../tables/types.ts";
import { cropOf, describeVisuals } from "../visuals/describe.ts";
import { findFigures } from "../visuals/figures.ts";
import { findInkObjects } from "../visuals/ink-objects.ts";
import { ifPossible } from "../visuals/optional.ts";
import type { PageVisual } from "../visuals/types.ts";
import type { Conversion } from "./open.ts";

/** All that is kept of a page: small, plain data that can cross to another thread. */
export interface PageResult {
  info: PageInfo;
  frame: Frame;
  layout: PageLayout;
  tables: PageTable[];
  rejectedTables: RejectedTable[];
  looseLines: LooseLine[];
  visuals: PageVisual[];
  relations: Relation[];
  coverage: CoverageEntry[];
  /** The regions that no stage claimed. */
  unclaimed: Visual[];
}

type Observer = (page: Page) => void;

async function analyseMarks(
  painted: PageMarks,
  marks: PageMarks,
  { pixels, settings }: Conversion,
  onSeen?: Observer,
): Promise<PageResult> {
  const seen = composePage(marks, settings);
  onSeen?.(seen.page);
  const inked = await findInkObjects(seen.page, pixels, settings);
  const tabled = findTables(inked.rest, settings);
  const drawn = findFigures(tabled.rest, tabled.tables, inked.visuals, settings);
  const relations = await describeVisuals(seen.page, drawn.visuals, tabled.tables, pixels, settings);
  // Rules outside tables are claimed by now, but they still show where sections of the page end.
  const laidOut = layOutPage({ ...drawn.rest, rules: tabled.rest.rules }, tabled.tables, drawn.visuals, marks.failures);
  const claims = seen.claims.concat(inked.claims, tabled.claims, drawn.claims, laidOut.claims);
  const coverage = accountFor(marks, seen.page, claims);
  const unclaimed = adoptUnclaimed(coverage);
  for (const visual of settings.assets === "embed" ? unclaimed : [])
    visual.asset = await ifPossible(cropOf(visual, pixels), settings);
  const { number, width, height, toDisplay } = seen.page;
  const ocr = marks.runs.some((run) => run.confidence < 1);
  return {
    info: {
      number,
      width: rounded(painted.width),
      height: rounded(painted.height),
      marks: marks.markCount,
      ...(ocr && { ocr }),
    },
    frame: { number, width, height, toDisplay },
    layout: laidOut.layout,
    tables: tabled.tables,
    rejectedTables: tabled.rejected,
    looseLines: looseLinesOf(drawn.rest),
    visuals: drawn.visuals,
    relations,
    coverage,
    unclaimed,
  };
}

/** A page with nothing on it but the failure, so that a fault costs one page and shows at its place. */
function failedPage(painted: PageMarks, stage: string, error: unknown): PageMarks {
  const failure = { left: 0, top: 0, right: painted.width, bottom: painted.height, stage, message: messageOf(error) };
  return { ...painted, markCount: 0, runs: [], graphics: [], failures: [failure] };
}

/** `onSeen` is shown the words, rules and drawings of the page before any stage takes them. */
export async function analysePage(conversion: Conversion, number: number, onSeen?: Observer): Promise<PageResult> {
  const { source, pixels, settings } = conversion;
  settings.signal?.throwIfAborted();
  checkLimit(settings.limits, "seconds", conversion.secondsSpent);
  const start = performance.now();
  const painted = await source.readPage(number);
  let stage = "recognition";
  try {
    const marks = await withRecognisedText(painted, pixels, settings);
    stage = "analysis";
    return await analyseMarks(painted, marks, conversion, onSeen);
  } catch (error) {
    settings.signal?.throwIfAborted();
    if (error instanceof GridwrightError) throw error;
    return await analyseMarks(painted, failedPage(painted, stage, error), conversion, onSeen);
  } finally {
    conversion.secondsSpent += (performance.now() - start) / 1000;
  }
}
