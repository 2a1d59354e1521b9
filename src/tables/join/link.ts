/** Walks the document once and links each fragment to the table that it continues. */

import { overlapX } from "../../geometry/rect.ts";
import { groupBy } from "../../geometry/series.ts";
import type { Block } from "../../model/block.ts";
import type { Observations } from "../../model/common.ts";
import { frameRect } from "../../model/display.ts";
import type { Relation } from "../../model/document.ts";
import type { Frame } from "../../model/marks.ts";
import type { Table } from "../../model/table.ts";
import type { PageTable } from "../types.ts";
import { type Role, recurrence, roleOf, type Surroundings } from "./between.ts";
import { type Chain, chainOf, type Link, lastOf, placeColumns } from "./chain.ts";
import { isCutRow } from "./cut-row.ts";
import { type Fingerprint, fingerprintOf, isHeaderAlone } from "./fingerprint.ts";
import { follows, type Gap, type Judgement, judge } from "./judge.ts";
import { captionNumber, marginForm } from "./wording.ts";

/** A table that neighbouring pages both print beside another, such as a statement's account details, is this short. */
const MAX_LETTERHEAD_ROWS = 8;

export interface TablePage {
  info: { ocr?: true };
  frame: Frame;
  tables: PageTable[];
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
  lead?: Pick<Surroundings, "lead" | "number">;
}

export class Linker {
  readonly #blocks: readonly Block[];
  readonly #blocksOn: Map<number, Block[]>;
  readonly #sources = new Map<string, { source: PageTable; page: TablePage }>();
  readonly #recurs: (block: Block) => boolean;
  readonly #linked: Linked = { chains: [], doubts: [], keptApart: new Map(), redundant: new Set() };

  constructor(pages: readonly TablePage[], blocks: readonly Block[]) {
    this.#blocks = blocks;
    this.#blocksOn = groupBy(blocks, ({ page }) => page);
    for (const page of pages) for (const source of page.tables) this.#sources.set(source.table.id, { source, page });
    this.#recurs = recurrence(this.#blocksOn, (block) => {
      if ("text" in block) return marginForm(block.text);
      const table = this.#tableOf(block);
      if (!table) return `${block.type} ${Math.round(block.box[2] - block.box[0])}`;
      return table.rowCount > MAX_LETTERHEAD_ROWS ? table.id : table.cells.map(({ text }) => marginForm(text)).join();
    });
  }

  #tableOf(block: Block): Table | undefined {
    return block.type === "table" ? this.#sources.get(block.ref)?.source.table : undefined;
  }

  /** `decided` says which tables a person joined (true) or split (false); `joins` whether others may be joined. */
  link(decided: ReadonlyMap<string, boolean>, joins: boolean): Linked {
    let open: Open | undefined;
    this.#blocks.forEach((block, index) => {
      const found = block.type === "table" ? this.#sources.get(block.ref) : undefined;
      if (!found) return;
      const { source, page } = found;
      const decision = decided.get(source.table.id);
      if (decision === undefined && this.#isLetterhead(block, page)) return;
      const print = fingerprintOf(source, page.frame, page.info.ocr === true);
      if (open && (decision !== undefined || follows(lastOf(open.chain).print, print))) {
        if (this.#continues(open, print, index, decision, joins)) return;
      }
      open = { chain: chainOf(print), start: index, end: index };
    });
    return this.#linked;
  }

  #isLetterhead(block: Block, { tables }: TablePage): boolean {
    const rowCount = this.#tableOf(block)?.rowCount ?? 0;
    return rowCount <= MAX_LETTERHEAD_ROWS && tables.length > 1 && this.#recurs(block);
  }

  #continues(open: Open, print: Fingerprint, index: number, decision: boolean | undefined, joins: boolean): boolean {
    const { gap, redundant } = this.#gapBefore(open, print, index);
    const judgement = judge(open.chain, print, gap);
    const observations = decision === undefined ? judgement.observations : { ...judgement.observations, decision: 1 };
    if (decision ?? (joins && judgement.verdict === "join")) {
      extend(open.chain, print, { ...judgement, observations });
      if (open.chain.links.length === 2) this.#linked.chains.push(open.chain);
      for (const { id } of redundant) this.#linked.redundant.add(id);
      open.end = index;
      return true;
    }
    this.#linked.keptApart.set(print.table.id, observations);
    if (decision === undefined && judgement.verdict !== "apart") {
      const to = open.chain.links[0].print.table.id;
      this.#linked.doubts.push({ type: "possible-continuation", from: print.table.id, to, observations });
    }
    return false;
  }

  #leadOf({ chain, start }: Open): Pick<Surroundings, "lead" | "number"> {
    const { table, frame } = chain.links[0].print;
    const onPage = this.#blocksOn.get(frame.number) ?? [];
    const caption = onPage.find(({ id }) => id === table.caption);
    const before = onPage.slice(0, onPage.indexOf(this.#blocks[start]));
    return {
      lead: new Set(before.flatMap((block) => ("text" in block ? marginForm(block.text) : []))),
      number: caption && "text" in caption && before.includes(caption) ? captionNumber(caption.text) : undefined,
    };
  }

  #gapBefore(open: Open, later: Fingerprint, index: number): { gap: Gap; redundant: Block[] } {
    const earlier = lastOf(open.chain).print;
    open.lead ??= this.#leadOf(open);
    const around: Surroundings = { ...open.lead, last: earlier.table, recurs: this.#recurs };
    const roles = new Set<Role>();
    const redundant: Block[] = [];
    let filledTo = earlier.source.bottom;
    let startsAt = later.source.top;
    for (const block of this.#blocks.slice(open.end + 1, index)) {
      const rect = frameRect(block.page === later.frame.number ? later.frame : earlier.frame, block.box);
      const isAbove =
        block.page === later.frame.number &&
        (block.page !== earlier.frame.number || overlapX(rect, later.source) > overlapX(rect, earlier.source));
      const role = roleOf(block, isAbove, around);
      roles.add(role);
      if (role === "repeated" || (role === "continued" && "text" in block && saysNothingNew(block.text, around.lead)))
        redundant.push(block);
      if (block.type === "furniture") continue;
      // Notes take room from the table, and a letterhead pushes it down.
      const reach = 4 * earlier.source.textSize;
      if (isAbove) startsAt = Math.min(startsAt, rect.top);
      else if (rect.top < filledTo + reach) filledTo = Math.max(filledTo, rect.bottom);
    }
    return { gap: { roles, filledTo, startsAt }, redundant };
  }
}

/** "Table 2 (continued)" says no more than "Table 2. Costs" did. */
function saysNothingNew(text: string, lead: ReadonlySet<string>): boolean {
  const wording = marginForm(text);
  return !wording || [...lead].some((earlier) => earlier.startsWith(wording));
}

function extend(chain: Chain, print: Fingerprint, { match, repeat, observations }: Judgement): void {
  const columns = placeColumns(chain, print, match.columns);
  const link: Link = { print, columns, repeatedRows: repeat?.rows ?? 0, startsCut: false, joinedBy: observations };
  link.startsCut = isCutRow(lastOf(chain), link);
  if (link.startsCut) observations.cutRow = 1;
  chain.headerRows = Math.max(chain.headerRows, repeat?.headerRows ?? 0);
  const { print: first } = chain.links[0];
  if (!chain.headerRows && isHeaderAlone(first) && print.types.includes("number")) chain.headerRows = 1;
  chain.links.push(link);
}
