import type { Finding } from "../../src/inspect/finding.ts";
import type { Document } from "../../src/model/document.ts";
import type { PageResult } from "../../src/pipeline/analyse-page.ts";
import { FORMATS } from "../../src/write/formats.ts";
import { countCoverage } from "../../src/write/view.ts";
import type { Doubt, Summary } from "./protocol.ts";
import { pagesShowing } from "./table-parts.ts";

function doubtsAbout(finding: Finding): Doubt[] {
  const { subject, variant } = finding;
  const open: Record<Doubt["about"], boolean> = {
    continuation: subject?.type === "table" && subject.continuation === "possible",
    table: subject?.type === "table" && subject.doubtful,
    signer: subject?.type === "visual" && subject.signer?.status === "suggested",
    unknown: variant === "unknown",
    failed: variant === "failed",
  };
  return (Object.keys(open) as Doubt["about"][]).filter((about) => open[about]).map((about) => ({ about, finding }));
}

export function summaryOf(document: Document, results: readonly PageResult[], objects: readonly Finding[]): Summary {
  const tables = document.tables.filter(({ parent }) => !parent);
  return {
    pages: results.map(({ info, frame: { toDisplay } }) => ({
      ...info,
      sideways: Math.abs(toDisplay[1]) > Math.abs(toDisplay[0]),
    })),
    tableCount: tables.length,
    tablePages: tables.flatMap(pagesShowing),
    objectPages: document.visuals.map(({ page }) => page),
    coverage: countCoverage(document.coverage),
    doubts: objects.flatMap(doubtsAbout),
    formats: Object.values(FORMATS).map(({ name, label, extension, tablesOnly }) => ({
      name,
      label,
      extension,
      empty: tablesOnly && !document.tables.length,
    })),
  };
}
