import type { Block } from "../../model/block.ts";
import type { Place } from "../../model/common.ts";
import type { Document } from "../../model/document.ts";
import { GridwrightError } from "../../model/errors.ts";
import type { Table } from "../../model/table.ts";
import { BlockWriter, blockGroups } from "../markdown/blocks.ts";
import { tableMarkdown } from "../markdown/objects.ts";
import { type View, viewOf, visualsIn } from "../view.ts";
import { tablePieces } from "./table-pieces.ts";
import { textPieces } from "./text-pieces.ts";

export interface ChunkOptions {
  /** The most characters in a chunk's text; 2,000 by default. Only a table's header with one row may be longer. */
  size?: number;
}

export interface Chunk {
  /** The id of its first block or its table, and which piece of that it is. */
  id: string;
  source?: string;
  type: "text" | "table";
  /** GitHub Markdown. */
  text: string;
  /** The headings that it stands under, outermost first. */
  headings: string[];
  pages: number[];
  boxes: Place[];
  table?: { id: string; rows: [number, number] };
}

/** Some Markdown that is not cut further. */
interface Passage {
  id: string;
  text: string;
  places: Place[];
  isHeading: boolean;
  table?: Chunk["table"];
}

interface Section {
  headings: string[];
  blocks: Block[];
}

/** The document in pieces for retrieval. No chunk crosses a heading or mixes a table with prose. */
export function toChunks(document: Document, { size = 2000 }: ChunkOptions = {}): Chunk[] {
  if (!Number.isInteger(size) || size < 1) {
    throw new GridwrightError("bad-option", "the chunk size must be a whole number of characters, 1 or more");
  }
  const view = viewOf(document);
  const writer = new BlockWriter(view, "chunk");
  const captions = new Set(document.tables.flatMap(({ caption, parent }) => (parent ? [] : caption)));
  const { name } = document.source;
  return sectionsOf(view.blocks.filter(({ id }) => !captions.has(id))).flatMap(({ headings, blocks }) => {
    const passages = blockGroups(blocks).flatMap((group) =>
      group[0].type === "table"
        ? tablePassages(view.table(group[0].ref), view, writer, size)
        : textPassages(group, writer, size),
    );
    return packed(passages, size).map(({ id, text, places, table }): Chunk => {
      const pages = [...new Set(places.map(({ page }) => page))].sort((a, b) => a - b);
      const type = table ? "table" : "text";
      return { id, ...(name && { source: name }), type, text, headings, pages, boxes: places, ...(table && { table }) };
    });
  });
}

/** A heading that is followed at once by a deeper one shares that one's section. */
function sectionsOf(blocks: readonly Block[]): Section[] {
  const sections: Section[] = [{ headings: [], blocks: [] }];
  let path: { level: number; text: string }[] = [];
  for (const block of blocks) {
    if (block.type === "heading") {
      path = [...path.filter(({ level }) => level < block.level), block];
      const previous = sections[sections.length - 1].blocks.at(-1);
      if (previous?.type !== "heading" || previous.level >= block.level) sections.push({ headings: [], blocks: [] });
      sections[sections.length - 1].headings = path.map(({ text }) => text);
    }
    sections[sections.length - 1].blocks.push(block);
  }
  return sections;
}

function placesOf(block: Block): Place[] {
  return [{ page: block.page, box: block.box }, ...(("continued" in block && block.continued) || [])];
}

function textPassages(group: readonly Block[], writer: BlockWriter, size: number): Passage[] {
  const [{ id, type }] = group;
  const places = group.flatMap(placesOf);
  const pieces = textPieces(writer.write(group), size);
  return pieces.map((text, i) => ({ id: `${id}.${i + 1}`, text, places, isHeading: type === "heading" }));
}

function tablePassages(table: Table, view: View, writer: BlockWriter, size: number): Passage[] {
  const caption = view.textBlock(table.caption);
  const lead = caption ? `${writer.write([caption])}\n\n` : "";
  const pieces = tablePieces(table, size, (piece) => lead + tableMarkdown(piece, view, writer));
  const passages = pieces.map(({ text, places, rows }, i): Passage => {
    return { id: `${table.id}.${i + 1}`, text, places, isHeading: false, table: { id: table.id, rows } };
  });
  const worded = visualsIn(table, view).filter(({ text }) => text);
  return passages.concat(
    worded.flatMap(({ id, page, box }) => textPassages([{ type: "visual", id, ref: id, page, box }], writer, size)),
  );
}

/** Fills chunks with neighbouring passages. A heading that would stand alone lives on in the next one's path. */
function packed(passages: readonly Passage[], size: number): Passage[] {
  const chunks: Passage[] = [];
  for (const passage of passages) {
    const last = chunks.at(-1);
    if (last && !last.table && !passage.table && last.text.length + 2 + passage.text.length <= size) {
      last.text += `\n\n${passage.text}`;
      last.places.push(...passage.places);
      last.isHeading &&= passage.isHeading;
    } else {
      if (last?.isHeading) chunks.pop();
      chunks.push({ ...passage, places: [...passage.places] });
    }
  }
  return chunks;
}
