/** Turns a converted document into findings, page by page. */

import type { Block } from "../model/block.ts";
import type { CoverageEntry } from "../model/coverage.ts";
import type { Document, Relation } from "../model/document.ts";
import { isSignature, NOT_AUTHENTICATED } from "../model/signatures.ts";
import type { Visual } from "../model/visual.ts";
import type { PageResult } from "../pipeline/analyse-page.ts";
import { visualLabel } from "../write/view.ts";
import { capitalised, type Finding, percent } from "./finding.ts";
import { cellFinding, fragmentFinding, rejectedFinding } from "./table-findings.ts";

export interface Findings {
  /** The tables, visual objects and failures of the whole document, by page. */
  objects: Finding[];
  /** Those of one page, with its cells, text, rejected candidates and ledger. */
  onPage(page: number): Finding[];
}

const pageOf = ({ page }: { page: number }): number => page;

export function findingsOf(document: Document, results: readonly PageResult[]): Findings {
  const outgoing = Map.groupBy(document.relations, ({ from }) => from);
  const objects = [
    ...fragmentFindings(document, results),
    ...document.visuals.map((visual) => visualFinding(visual, outgoing.get(visual.id) ?? [])),
    ...document.blocks.flatMap(failureFinding),
  ].sort((a, b) => a.page - b.page);
  const objectsByPage = Map.groupBy(objects, pageOf);
  const texts = Map.groupBy(document.blocks.flatMap(textFindings), pageOf);
  const ledger = Map.groupBy(document.coverage, pageOf);
  const rejected = new Map(results.map(({ info, rejectedTables }) => [info.number, rejectedTables]));
  const cellPlaces = document.tables.flatMap((table) =>
    table.cells.flatMap(({ places }, index) => places.map((place) => ({ table, index, place }))),
  );
  const cells = Map.groupBy(cellPlaces, ({ place }) => place.page);
  const onPage = (page: number): Finding[] => {
    const owners = [...(objectsByPage.get(page) ?? []), ...(texts.get(page) ?? [])];
    // The ledger names a joined table, not its fragment on this page.
    const byId = new Map(owners.map((owner) => [owner.holder?.id ?? owner.id, owner]));
    return [
      ...owners,
      ...(rejected.get(page) ?? []).map(rejectedFinding),
      ...(cells.get(page) ?? []).map(({ table, index, place }) => cellFinding(table, index, place)),
      ...(ledger.get(page) ?? []).map((entry, i) => ledgerFinding(entry, i, byId.get(entry.owner ?? ""))),
    ];
  };
  return { objects, onPage };
}

function fragmentFindings({ tables, relations }: Document, results: readonly PageResult[]): Finding[] {
  const onPages = new Map(results.flatMap((page) => page.tables.map(({ table }) => [table.id, table])));
  const doubts = new Map(
    relations.filter(({ type }) => type === "possible-continuation").map((one) => [one.from, one]),
  );
  const fragments = tables.flatMap((table) => table.fragments.map((fragment) => ({ table, fragment })));
  return fragments.flatMap(({ table, fragment }, i) => {
    const found = onPages.get(fragment.id);
    const context = { previous: fragments[i - 1], possibleContinuation: doubts.get(fragment.id) };
    return found ? [fragmentFinding({ table, fragment, found, ...context })] : [];
  });
}

function visualFinding(visual: Visual, relations: Relation[]): Finding {
  const { id, page, box, signer, ink } = visual;
  const related = relations.filter(({ type }) => type !== "signed-by");
  return {
    id,
    page,
    box,
    layer: "objects",
    variant: visual.class,
    title: visualLabel({ ...visual, signer: undefined, alt: undefined }),
    facts: {
      Confidence: percent(visual.confidence),
      Signer: signer && `${signer.name} (${signer.status}: ${signer.basis.replace("-", " ")})`,
      Signature: isSignature(visual) ? NOT_AUTHENTICATED : undefined,
      Text: visual.text,
      Description: visual.alt,
      Ink: ink && `${ink.colour}, ${ink.strokeWidth} pt strokes, ${percent(ink.density)} dense`,
      ...Object.fromEntries(related.map(({ type, to, name }) => [capitalised(type), name ?? to])),
    },
    observations: { "What was measured": visual.observations },
    subject: { type: "visual", page, box, class: visual.class, signer },
  };
}

function failureFinding(block: Block): Finding[] {
  if (block.type !== "failed") return [];
  const { id, page, box, stage, message } = block;
  const facts = { Stage: stage, Cause: message };
  return [{ id, page, box, layer: "objects", variant: "failed", title: "Unreadable region", facts, observations: {} }];
}

function textFindings(block: Block): Finding[] {
  if (!("text" in block)) return [];
  const { id, type, text } = block;
  const facts = { Text: text, Level: "level" in block ? block.level : undefined };
  const holder = { id, page: block.page };
  return [block, ...(block.continued ?? [])].map(({ page, box }): Finding => {
    return { id, page, box, layer: "text", variant: type, title: capitalised(type), facts, observations: {}, holder };
  });
}

function ledgerFinding(entry: CoverageEntry, i: number, owner: Finding | undefined): Finding {
  const { page, box, state, marks, reason, stage, message } = entry;
  return {
    id: `p${page}-l${i + 1}`,
    page,
    box,
    layer: "coverage",
    variant: state,
    title: capitalised(state),
    facts: { "Part of": entry.owner, Reason: reason, Stage: stage, Cause: message, Marks: marks },
    observations: {},
    holder: owner && (owner.holder ?? { id: owner.id, page }),
  };
}
