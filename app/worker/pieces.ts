/** The result views, one page at a time, from the same writers as the downloads. */
import { groupBy } from "../../src/geometry/series.ts";
import type { Block } from "../../src/model/block.ts";
import type { Document } from "../../src/model/document.ts";
import type { Visual } from "../../src/model/visual.ts";
import { visualHtml, wrappedTable } from "../../src/write/html/objects.ts";
import { blocksHtml } from "../../src/write/html/page.ts";
import { pdfmdParts } from "../../src/write/markdown/document.ts";
import { escapeHtml } from "../../src/write/safe.ts";
import type { View } from "../../src/write/view.ts";
import type { Piece, PieceView } from "./protocol.ts";

export type Pieces = (view: PieceView, page: number) => Promise<Piece[]>;

const findingId = (block: Block): string => ("ref" in block ? block.ref : block.id);

const sourcePiece = (id: string | undefined, text: string): Piece => ({ id, html: `<pre>${escapeHtml(text)}</pre>` });

function renderedPiece(block: Block, view: View): Piece {
  const html = blocksHtml([block], view, {});
  // Each item is a piece of its own, so its list cannot nest it.
  const depth = block.type === "list-item" || block.type === "contents-entry" ? block.level - 1 : 0;
  return {
    id: findingId(block),
    html: depth ? `<div style="margin-inline-start:${depth * 1.5}em">${html}</div>` : html,
  };
}

/** A line for each field, and for each of a table's fragments and cells. */
function recordJson(record: object): string {
  const fields = Object.entries(record).filter(([, value]) => value !== undefined);
  const lines = fields.map(([name, value]) => {
    const isRecords = Array.isArray(value) && typeof value[0] === "object";
    const json = isRecords
      ? `[\n${value.map((item) => `    ${JSON.stringify(item)}`).join(",\n")}\n  ]`
      : JSON.stringify(value);
    return `  "${name}": ${json}`;
  });
  return `{\n${lines.join(",\n")}\n}`;
}

function jsonPieces(lists: Record<string, object[]>): Piece[] {
  return Object.entries(lists).flatMap(([name, records]) => {
    const pieces = records.map((record) =>
      "id" in record ? sourcePiece(`${record.id}`, recordJson(record)) : sourcePiece(undefined, JSON.stringify(record)),
    );
    return pieces.length ? [{ id: undefined, html: `<p class="list-name">${name}</p>` }, ...pieces] : [];
  });
}

export function piecesOf(document: Document, view: View, crop: (visual: Visual) => Promise<Visual>): Pieces {
  let sourceParts: Map<number, ReturnType<typeof pdfmdParts>> | undefined;

  return async (name, page) => {
    const here = <Item extends { page: number }>(items: Item[]): Item[] => items.filter((item) => item.page === page);
    const [blocks, visuals] = [here(view.blocks), here(document.visuals)];
    const tables = document.tables.filter(({ fragments }) => fragments[0].page === page);
    if (name === "source") {
      sourceParts ??= groupBy(pdfmdParts(document), (part) => part.page);
      const ids = new Map(blocks.map((block) => [block.id, findingId(block)]));
      return (sourceParts.get(page) ?? []).map(({ id, text }) => sourcePiece(id && ids.get(id), text));
    }
    if (name === "json") {
      const ids = new Set([...blocks, ...tables, ...visuals].map(({ id }) => id));
      const relations = document.relations.filter(({ from }) => ids.has(from));
      const pages = document.pages.filter(({ number }) => number === page);
      return jsonPieces({
        pages,
        blocks: here(document.blocks),
        tables,
        visuals,
        relations,
        coverage: here(document.coverage),
      });
    }
    const cropped = new Map((await Promise.all(visuals.map(crop))).map((visual) => [visual.id, visual]));
    const pictured: View = { ...view, visual: (id) => cropped.get(id) ?? view.visual(id) };
    if (name === "objects") return [...cropped].map(([id, visual]) => ({ id, html: visualHtml(visual, view) }));
    if (name === "tables")
      return tables
        .filter(({ parent }) => !parent)
        .map((table) => ({ id: table.id, html: wrappedTable(table, pictured, false) }));
    // A caption stays a block of its own here, so that it can be chosen.
    return blocks.map((block) => renderedPiece(block, { ...pictured, textBlock: () => undefined }));
  };
}
