/** The PDFMD and JSON views. */
import type { Document } from "../../src/model/document.ts";
import type { Table } from "../../src/model/table.ts";
import { type MarkdownPart, pdfmdParts } from "../../src/write/markdown/document.ts";
import { escapeHtml } from "../../src/write/safe.ts";
import type { View } from "../../src/write/view.ts";
import type { Piece } from "./protocol.ts";
import { isShownInParts } from "./table-parts.ts";

const sourcePiece = (id: string | undefined, text: string): Piece => ({ id, html: `<pre>${escapeHtml(text)}</pre>` });

/** Cuts a long table's source where each page's rows start. */
function cutByPage(part: MarkdownPart): MarkdownPart[] {
  return part.text.split(/\n(?=<tbody data-page=)/).map((text) => {
    return { ...part, text, page: Number(/^<tbody data-page="(\d+)"/.exec(text)?.[1] ?? part.page) };
  });
}

export function markdownPieces(document: Document, view: View): Map<number, Piece[]> {
  const refs = new Map(view.blocks.map((block) => [block.id, "ref" in block ? block.ref : block.id]));
  const long = new Set<string | undefined>(document.tables.filter(isShownInParts).map(({ id }) => id));
  const parts = pdfmdParts(document)
    .map((part) => ({ ...part, id: part.id && refs.get(part.id) }))
    .flatMap((part) => (long.has(part.id) ? cutByPage(part) : [part]));
  const pages = [...Map.groupBy(parts, ({ page }) => page)];
  return new Map(pages.map(([page, own]) => [page, own.map(({ id, text }) => sourcePiece(id, text))]));
}

/** A line for each field, and for each of a table's fragments and cells. */
function recordJson(record: object): string {
  const fields = Object.entries(record).filter(([, value]) => value !== undefined);
  const lines = fields.map(([name, value]) => {
    if (!Array.isArray(value) || typeof value[0] !== "object") return `  "${name}": ${JSON.stringify(value)}`;
    return `  "${name}": [\n${value.map((item) => `    ${JSON.stringify(item)}`).join(",\n")}\n  ]`;
  });
  return `{\n${lines.join(",\n")}\n}`;
}

/** The records of one page, with the given ones of its tables. */
export function jsonPieces(document: Document, page: number, tables: Table[]): Piece[] {
  const isHere = (item: { page: number }): boolean => item.page === page;
  const [blocks, visuals] = [document.blocks.filter(isHere), document.visuals.filter(isHere)];
  const ids = new Set([...blocks, ...tables, ...visuals].map(({ id }) => id));
  const lists: Record<string, object[]> = {
    pages: document.pages.filter(({ number }) => number === page),
    blocks,
    tables,
    visuals,
    relations: document.relations.filter(({ from }) => ids.has(from)),
    coverage: document.coverage.filter(isHere),
  };
  return Object.entries(lists).flatMap(([name, records]) => {
    const pieces = records.map((record) =>
      "id" in record ? sourcePiece(`${record.id}`, recordJson(record)) : sourcePiece(undefined, JSON.stringify(record)),
    );
    return pieces.length ? [{ id: undefined, html: `<p class="list-name">${name}</p>` }, ...pieces] : [];
  });
}
