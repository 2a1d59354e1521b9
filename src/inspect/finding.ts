import type { Observations, Place } from "../model/common.ts";
import type { Signer, VisualClass } from "../model/visual.ts";

export const LAYER_NAMES = {
  tables: "Tables",
  cells: "Cells",
  objects: "Objects",
  text: "Text",
  rejected: "Rejected",
  coverage: "Coverage",
  marks: "Marks",
} as const;
export type Layer = keyof typeof LAYER_NAMES;

export interface Columns {
  /** 0 where the edges are x positions on the displayed page; 1 where the table lies sideways and they are y. */
  axis: 0 | 1;
  /** The edges between the columns. */
  edges: number[];
}

/** A table's fragment, as a decision about it needs it. */
export interface TableSubject extends Place {
  type: "table";
  columns: Columns;
  /** How it stands to the fragment before it; "none" when there is none that it could continue. */
  continuation: "joined" | "possible" | "apart" | "none";
  doubtful: boolean;
}

export interface VisualSubject extends Place {
  type: "visual";
  class: VisualClass;
  signer: Signer | undefined;
}

export type Subject = TableSubject | VisualSubject | (Place & { type: "candidate" });

/** Something that was found on a page, with its evidence: what an overlay draws and a panel explains. */
export interface Finding extends Place {
  id: string;
  layer: Layer;
  /** The table's kind, the object's class, the ledger's state or the like. It picks the colour. */
  variant: string;
  title: string;
  /** Those with no value are not shown. */
  facts: Record<string, string | number | undefined>;
  observations: Record<string, Observations | undefined>;
  /** The block, table or object that holds it in the result, and the page on which that starts. */
  holder?: { id: string; page: number };
  /** What a person can decide about. */
  subject?: Subject;
}

export const percent = (share: number): string => `${Math.round(share * 100)}%`;

export const capitalised = (name: string): string => name[0].toUpperCase() + name.slice(1).replaceAll("-", " ");
