import { accountFor } from "../coverage/ledger.ts";
import { layOutPage, type PageLayout } from "../layout/page-layout.ts";
import type { CoverageEntry } from "../model/coverage.ts";
import { rounded } from "../model/display.ts";
import type { PageInfo, Relation } from "../model/document.ts";
import type { Frame } from "../model/marks.ts";
import { composePage } from "../page/compose.ts";
import { withRecognisedText } from "../raster/recognise-page.ts";
import { findTables } from "../tables/find.ts";
import type { PageTable, RejectedTable } from "../tables/types.ts";
import { describeVisuals } from "../visuals/describe.ts";
import { findFigures } from "../visuals/figures.ts";
import { findInkObjects } from "../visuals/ink-objects.ts";
import type { PageVisual } from "../visuals/types.ts";
import type { Conversion } from "./open.ts";

/** All that is kept of a page: small, plain data that can cross to another thread. */
export interface PageResult {
  info: PageInfo;
  frame: Frame;
  layout: PageLayout;
  tables: PageTable[];
  rejectedTables: RejectedTable[];
  visuals: PageVisual[];
  relations: Relation[];
  coverage: CoverageEntry[];
}

export async function analysePage({ source, pixels, settings }: Conversion, number: number): Promise<PageResult> {
  const painted = source.readPage(number);
  const marks = await withRecognisedText(painted, pixels, settings);
  const seen = composePage(marks, settings);
  const inked = await findInkObjects(seen.page, pixels, settings);
  const tabled = findTables(inked.rest, settings);
  const drawn = findFigures(tabled.rest, tabled.tables, inked.visuals, settings);
  const laidOut = layOutPage(drawn.rest, tabled.tables, drawn.visuals, marks.failures);
  const relations = await describeVisuals(seen.page, drawn.visuals, tabled.tables, pixels, settings);
  const claims = [seen, inked, tabled, drawn, laidOut].flatMap((stage) => stage.claims);
  const { width, height, toDisplay } = seen.page;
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
    visuals: drawn.visuals,
    relations,
    coverage: accountFor(marks, seen.page, claims),
  };
}
