import type { Block } from "../../model/block.ts";
import type { Place } from "../../model/common.ts";
import type { Document } from "../../model/document.ts";
import { GridwrightError } from "../../model/errors.ts";
import { isSignature, NOT_AUTHENTICATED } from "../../model/signatures.ts";
import type { Table } from "../../model/table.ts";
import { BlockWriter, blockGroups } from "../markdown/blocks.ts";
import { tableMarkdown } from "../markdown/objects.ts";
import { type View, viewOf, visualsIn } from "../view.ts";
import { tablePieces } from "./table-pieces.ts";
import { textPieces } from "./text-pieces.ts";

/** A title or an introduction is repeated in every piece of its table, so it must leave them room. */
const MAX_TITLE_CHARACTERS = 200;
const MAX_TITLE_SHARE_OF_CHUNK = 0.25;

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
  /** Present if it, or the table that it is a piece of, holds a signature. */
  signatures?: typeof NOT_AUTHENTICATED;
}

/** Some Markdown that is not cut further. */
interface Passage {
  id: string;
  text: string;
  places: Place[];
  isHeading: boolean;
  isSigned: boolean;
  table?: Chunk["table"];
  /** The table that it is a note of. */
  noteOf?: string;
}

interface Section {
  headings: string[];
  blocks: Block[];
}

interface Context {
  view: View;
  writer: BlockWriter;
  size: number;
  /** By the id of their table. */
  titles: Map<string, Block>;
  /** The id of each note's table. */
  notes: Map<string, string>;
}

/** The document in pieces for retrieval. No chunk crosses a heading, and a table shares one only with its title and notes. */
export function toChunks(document: Document, { size = 2000 }: ChunkOptions = {}): Chunk[] {
  if (!Number.isInteger(size) || size < 1) {
    throw new GridwrightError("bad-option", "the chunk size must be a whole number of characters, 1 or more");
  }
  const view = viewOf(document);
  const notes = new Map(document.tables.flatMap(({ id, notes = [] }) => notes.map((note) => [note, id] as const)));
  const titles = titlesOf(view, notes, Math.min(MAX_TITLE_CHARACTERS, MAX_TITLE_SHARE_OF_CHUNK * size));
  const context: Context = { view, writer: new BlockWriter(view, "chunk"), size, titles, notes };
  const moved = new Set(titles.values());
  return sectionsOf(view.blocks.filter((block) => !moved.has(block))).flatMap(({ headings, blocks }) => {
    const passages = blockGroups(blocks).flatMap((group) =>
      group[0].type === "table" ? tablePassages(view.table(group[0].ref), context) : textPassages(group, context),
    );
    return packed(passages, size).map((passage) => chunkOf(passage, headings, document.source.name));
  });
}

function chunkOf({ id, text, places, table, isSigned }: Passage, headings: string[], source?: string): Chunk {
  return {
    id,
    ...(source && { source }),
    type: table ? "table" : "text",
    text,
    headings,
    pages: [...new Set(places.map(({ page }) => page))].sort((a, b) => a - b),
    boxes: places,
    ...(table && { table }),
    ...(isSigned && { signatures: NOT_AUTHENTICATED }),
  };
}

/**
 * What says which table it is: its caption, or else a short paragraph just above it that no full stop closes, such as
 * "31 December 2024" or "Inventories consisted of:".
 */
function titlesOf(view: View, notes: Context["notes"], maxCharacters: number): Context["titles"] {
  const titles: Context["titles"] = new Map();
  view.blocks.forEach((block, i) => {
    if (block.type !== "table") return;
    const above = view.blocks[i - 1];
    const leadsIn =
      above?.type === "paragraph" &&
      above.page === block.page &&
      above.text.length <= maxCharacters &&
      !/[.!?。]["”)]?$/.test(above.text) &&
      !notes.has(above.id);
    const title = view.textBlock(view.table(block.ref).caption) ?? (leadsIn && above);
    if (title) titles.set(block.ref, title);
  });
  return titles;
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

function textPassages(group: readonly Block[], { view, writer, size, notes }: Context): Passage[] {
  const [first] = group;
  const about = {
    places: group.flatMap(placesOf),
    isHeading: first.type === "heading",
    isSigned: first.type === "visual" && isSignature(view.visual(first.ref)),
    noteOf: notes.get(first.id),
  };
  return textPieces(writer.write(group), size).map((text, i) => ({ id: `${first.id}.${i + 1}`, text, ...about }));
}

function tablePassages(table: Table, context: Context): Passage[] {
  const { view, writer, size } = context;
  const title = context.titles.get(table.id);
  const lead = title ? `${writer.write([title])}\n\n` : "";
  const visuals = visualsIn(table, view);
  const pieces = tablePieces(table, size, (piece) => lead + tableMarkdown(piece, view, writer));
  const passages = pieces.map(
    ({ text, places, rows }, i): Passage => ({
      id: `${table.id}.${i + 1}`,
      text,
      places: title && i === 0 ? [...placesOf(title), ...places] : places,
      isHeading: false,
      isSigned: visuals.some(isSignature),
      table: { id: table.id, rows },
    }),
  );
  const worded = visuals.filter(({ text }) => text);
  return passages.concat(
    worded.flatMap(({ id, page, box }) => textPassages([{ type: "visual", id, ref: id, page, box }], context)),
  );
}

/** Prose goes with prose, and a note with its table. */
const mayFollow = (last: Passage, next: Passage): boolean =>
  !next.table && (!last.table || next.noteOf === last.table.id);

/** Fills chunks with neighbouring passages. A heading that would stand alone lives on in the next one's path. */
function packed(passages: readonly Passage[], size: number): Passage[] {
  const chunks: Passage[] = [];
  for (const passage of passages) {
    const last = chunks.at(-1);
    if (last && mayFollow(last, passage) && last.text.length + 2 + passage.text.length <= size) {
      last.text += `\n\n${passage.text}`;
      last.places.push(...passage.places);
      last.isHeading &&= passage.isHeading;
      last.isSigned ||= passage.isSigned;
    } else {
      if (last?.isHeading) chunks.pop();
      chunks.push({ ...passage, places: [...passage.places] });
    }
  }
  return chunks;
}
