import { revealsNothing } from "../coverage/title.ts";
import { withUnclaimedShown } from "../coverage/unclaimed.ts";
import { layOutDocument } from "../layout/document-layout.ts";
import type { Document } from "../model/document.ts";
import { isSignature, NOT_AUTHENTICATED } from "../model/signatures.ts";
import { joinTables } from "../tables/join/join.ts";
import { refuseStrayDecisions } from "../visuals/decisions.ts";
import type { PageResult } from "./analyse-page.ts";
import type { Conversion } from "./open.ts";

/** The one pass over all pages: furniture, heading levels and tables that continue. */
export function assemble({ source, settings }: Conversion, pages: PageResult[]): Document {
  const flow = layOutDocument(pages, source.outline(), settings);
  const relations = [...pages.flatMap((page) => page.relations), ...flow.relations];
  const joined = joinTables(pages, { ...flow, relations }, settings);
  const { title, pageCount } = source;
  const isWhole = pages.length === pageCount;
  const showsTitle = title && (settings.hiddenText === "keep" || revealsNothing(title, joined, isWhole));
  const visuals = pages.flatMap((page) => page.visuals.map(({ visual }) => visual));
  const document: Document = {
    version: 1,
    source: {
      ...(settings.name && { name: settings.name }),
      ...(showsTitle && { title }),
      pageCount,
    },
    pages: pages.map((page) => page.info),
    blocks: joined.blocks,
    tables: joined.tables,
    visuals,
    ...(visuals.some(isSignature) && { signatures: NOT_AUTHENTICATED }),
    relations: joined.relations,
    coverage: joined.coverage,
  };
  refuseStrayDecisions(document, settings.decisions);
  return withUnclaimedShown(
    document,
    pages.flatMap((page) => page.unclaimed),
  );
}
