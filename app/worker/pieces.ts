/** The result views, one page at a time, from the same writers as the downloads. */
import type { Block } from "../../src/model/block.ts";
import type { Document } from "../../src/model/document.ts";
import type { Visual } from "../../src/model/visual.ts";
import { visualHtml, wrappedTable } from "../../src/write/html/objects.ts";
import { blocksHtml } from "../../src/write/html/page.ts";
import { isItem, type View } from "../../src/write/view.ts";
import type { Piece, PieceView } from "./protocol.ts";
import { jsonPieces, markdownPieces } from "./source-pieces.ts";
import { partsOn, type TablePart } from "./table-parts.ts";

export type Pieces = (view: PieceView, page: number) => Promise<Piece[]>;

function blockPiece(block: Block, view: View): Piece {
  const html = blocksHtml([block], view, {});
  // Each item is a piece of its own, so its list cannot nest it.
  const depth = isItem(block) ? block.level - 1 : 0;
  return {
    id: "ref" in block ? block.ref : block.id,
    html: depth ? `<div style="margin-inline-start:${depth * 1.5}em">${html}</div>` : html,
  };
}

function tablePieces(parts: readonly TablePart[], view: View): Piece[] {
  const cellIds = Object.fromEntries(parts.map((part) => [part.table.id, part.cellIds]));
  const outer = parts.filter(({ table }) => !table.parent);
  return outer.map(({ table }) => ({ id: table.id, html: wrappedTable(table, view, false), cellIds }));
}

function renderedPieces(page: number, parts: readonly TablePart[], whole: View): Piece[] {
  // A caption stays a block of its own here, so that it can be chosen.
  const view: View = { ...whole, textBlock: () => undefined };
  const tables = new Map(tablePieces(parts, view).map((piece) => [piece.id, piece]));
  const blocks = view.blocks.filter((block) => block.page === page);
  const own = blocks.map((block) => (block.type === "table" && tables.get(block.ref)) || blockPiece(block, view));
  // The later parts of a long table have no block.
  return [...tables.values()].filter((piece) => !own.includes(piece)).concat(own);
}

export function piecesOf(document: Document, view: View, crop: (visual: Visual) => Promise<Visual>): Pieces {
  let markdown: Map<number, Piece[]> | undefined;
  return async (name, page) => {
    if (name === "source") {
      markdown ??= markdownPieces(document, view);
      return markdown.get(page) ?? [];
    }
    const parts = document.tables.flatMap((table) => partsOn(page, table));
    const records = parts.map(({ record }) => record);
    if (name === "json") return jsonPieces(document, page, records);
    const visuals = await Promise.all(document.visuals.filter((visual) => visual.page === page).map(crop));
    if (name === "objects") return visuals.map((visual) => ({ id: visual.id, html: visualHtml(visual, view) }));
    const pictured: View = { ...view, visual: (id) => visuals.find((visual) => visual.id === id) ?? view.visual(id) };
    return name === "tables" ? tablePieces(parts, pictured) : renderedPieces(page, parts, pictured);
  };
}
