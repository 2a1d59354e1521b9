/** Walks the document once and links each fragment to the table that it continues. */

import type { Block } from "../../model/block.ts";
import type { Observations } from "../../model/common.ts";
import type { CoverageEntry } from "../../model/coverage.ts";
import type { Relation } from "../../model/document.ts";
import type { Frame } from "../../model/marks.ts";
import type { PageTable } from "../types.ts";
import { gapOf, type Lead, leadOf, type Rest } from "./between.ts";
import { type Chain, chainOf, type Link, lastOf, placeColumns } from "./chain.ts";
import { isCutRow } from "./cut-row.ts";
import { Fingerprint, isHeaderAlone } from "./fingerprint.ts";
import { follows, type Judgement, judge, plainlyApart } from "./judge.ts";
import type { LooseLine } from "./loose-lines.ts";
import { recurrenceIn } from "./recurrence.ts";

/** More blocks than this are no letterhead, title or notes: tables so far apart are not neighbours. */
const MAX_BLOCKS_AT_BREAK = 40;

export interface TablePage {
  info: { ocr?: true };
  frame: Frame;
  tables: PageTable[];
  looseLines: LooseLine[];
}

/** The parts of a document that refer to its tables. */
export interface Flow {
  blocks: Block[];
  relations: Relation[];
  coverage: CoverageEntry[];
}

export interface Linked {
  /** Only those of more than one fragment. */
  chains: Chain[];
  doubts: Relation[];
  /** Why a table does not continue the one before it, by its id. */
  keptApart: Map<string, Observations>;
  /** The ids of the titles and "continued" notes that a joined table makes redundant. */
  redundant: Set<string>;
}

/** A table as far as it has been read. */
interface Open {
  chain: Chain;
  /** Where its first and its last fragment stand among the blocks. */
  start: number;
  end: number;
  lead: Lead | undefined;
}

/** `decided` says which tables a person joined (true) or split (false); `joins` whether others may be joined. */
export function linkFragments(
  pages: readonly TablePage[],
  blocks: readonly Block[],
  decided: ReadonlyMap<string, boolean>,
  joins: boolean,
): Linked {
  const linked: Linked = { chains: [], doubts: [], keptApart: new Map(), redundant: new Set() };
  const sources = new Map(pages.flatMap((page) => page.tables.map((source) => [source.table.id, { source, page }])));
  const recurs = recurrenceIn(blocks, (block) => ("ref" in block ? sources.get(block.ref)?.source.table : undefined));

  /** Adds the fragment at `index` to the open table, or records why not. */
  function continues(open: Open, later: Fingerprint, index: number): boolean {
    const { chain } = open;
    const earlier = lastOf(chain).print;
    const decision = decided.get(later.table.id);
    if (decision === undefined && (index - open.end > MAX_BLOCKS_AT_BREAK || !follows(earlier, later))) return false;
    const { table: head, frame } = chain.links[0].print;
    open.lead ??= leadOf(
      blocks
        .slice(Math.max(0, open.start - MAX_BLOCKS_AT_BREAK), open.start)
        .filter(({ page }) => page === frame.number),
      head.caption,
    );
    const gap = gapOf(blocks.slice(open.end + 1, index), { earlier, later, lead: open.lead, recurs });
    const parting = decision === undefined && plainlyApart(earlier, later, gap);
    if (parting) {
      linked.keptApart.set(later.table.id, parting);
      return false;
    }
    const judgement = judge(chain, later, gap);
    const { verdict, observations } = judgement;
    if (decision !== undefined) observations.decision = 1;
    if (decision ?? (joins && verdict === "join")) {
      extend(chain, later, judgement, gap.rests);
      if (chain.links.length === 2) linked.chains.push(chain);
      for (const id of gap.redundant) linked.redundant.add(id);
      return true;
    }
    linked.keptApart.set(later.table.id, observations);
    if (decision === undefined && verdict !== "apart") {
      linked.doubts.push({ type: "possible-continuation", from: later.table.id, to: head.id, observations });
    }
    return false;
  }

  let open: Open | undefined;
  for (let index = 0; index < blocks.length; index++) {
    const block = blocks[index];
    const found = block.type === "table" && sources.get(block.ref);
    if (!found) continue;
    const { source, page } = found;
    const isLetterhead = page.tables.length > 1 && !decided.has(source.table.id) && recurs(block);
    if (isLetterhead) continue;
    const print = new Fingerprint(source, page.frame, page.info.ocr === true);
    if (open && continues(open, print, index)) open.end = index;
    else open = { chain: chainOf(print), start: index, end: index, lead: undefined };
  }
  return linked;
}

function extend(chain: Chain, print: Fingerprint, { match, repeat, observations }: Judgement, rests: Rest[]): void {
  const columns = placeColumns(chain, print, match.columns);
  const link: Link = {
    print,
    columns,
    repeatedRows: repeat?.rows ?? 0,
    startsCut: false,
    rests: repeat ? [] : rests,
    joinedBy: observations,
  };
  link.startsCut = !link.rests.length && isCutRow(lastOf(chain), link);
  if (link.startsCut || link.rests.length) observations.cutRow = 1;
  chain.headerRows = Math.max(chain.headerRows, repeat?.headerRows ?? 0);
  const { print: first } = chain.links[0];
  if (!chain.headerRows && isHeaderAlone(first) && print.types.includes("number")) chain.headerRows = 1;
  chain.links.push(link);
}
