import { areaOf, boundsOf, overlapX, type Rect, sharedArea, widthOf } from "../geometry/rect.ts";
import { groupBy } from "../geometry/series.ts";
import type { Block } from "../model/block.ts";
import type { Claim } from "../model/coverage.ts";
import { displayBox, frameRect } from "../model/display.ts";
import type { AnnotationMark, Failure, Frame, Piece } from "../model/marks.ts";
import { pageWithout } from "../page/remainder.ts";
import { richText } from "../page/rich-text.ts";
import { turnPage } from "../page/turn.ts";
import type { Page, Phrase } from "../page/types.ts";
import type { PageTable } from "../tables/types.ts";
import type { PageVisual } from "../visuals/types.ts";
import { columnsOf, type Sheet } from "./columns.ts";
import { blankDraft, draftOf, readyDraft } from "./drafts.ts";
import { withDropCapitals } from "./drop-capitals.ts";
import { isTypewritten, kindsOf } from "./line-kinds.ts";
import { lineNumbersOf } from "./line-numbers.ts";
import {
  commonSize,
  joinLines,
  type Line,
  mirrored,
  objectLine,
  phraseLine,
  readsFromRight,
  rowsOf,
  tiedLines,
} from "./lines.ts";
import { type Strip, stripsOf } from "./margins.ts";
import { leadingOf, paragraphsOf } from "./paragraphs.ts";
import { splitRunIn } from "./run-in-headings.ts";
import type { Draft, PageLayout } from "./types.ts";

export type { PageLayout };

/** A draft with the marks that it stands for. */
interface Owned {
  draft: Draft;
  pieces: Piece[];
}

interface PlacedObject {
  rect: Rect;
  block: Block;
}

const MIN_RULE_IN_EMS = 8;
const MAX_SIDE_MARGIN_IN_PAGE_WIDTHS = 0.1;

function piecesOf(lines: readonly Line[]): Piece[] {
  const pieces: Piece[] = [];
  for (const line of lines) for (const phrase of line.phrases) for (const word of phrase.words) pieces.push(word);
  return pieces;
}

function objectsOf(page: Page, tables: PageTable[], visuals: PageVisual[], failures: Failure[]): PlacedObject[] {
  const inCells = new Set<string>();
  for (const { table } of visuals.length ? tables : []) {
    for (const cell of table.cells)
      for (const part of cell.parts ?? []) if (part.type === "visual") inCells.add(part.ref);
  }
  const placeOf = (rect: Rect): Pick<Block, "id" | "page" | "box"> => ({
    id: "",
    page: page.number,
    box: displayBox(page, rect),
  });
  return [
    ...tables
      .filter(({ table }) => !table.parent)
      .map((rect): PlacedObject => ({ rect, block: { ...placeOf(rect), type: "table", ref: rect.table.id } })),
    ...visuals
      .filter(({ visual }) => !inCells.has(visual.id))
      .map((rect): PlacedObject => ({ rect, block: { ...placeOf(rect), type: "visual", ref: rect.visual.id } })),
    ...failures.map(
      (rect): PlacedObject => ({
        rect,
        block: { ...placeOf(rect), type: "failed", stage: rect.stage, message: rect.message },
      }),
    ),
  ];
}

/** Puts what has no place in the columns before the first block that starts below its top. */
function insertByPosition(flow: Owned[], loose: readonly Owned[]): Owned[] {
  if (!loose.length) return flow;
  const before = groupBy(loose, ({ draft }) => {
    const isBelow = (other: Owned): boolean => other.draft.top >= draft.top;
    const under = flow.find((other) => isBelow(other) && overlapX(other.draft, draft) > 0);
    const lastAbove = flow.findLastIndex((other) => !isBelow(other) && overlapX(other.draft, draft) > 0);
    return under ?? (lastAbove < 0 ? flow.find(isBelow) : flow[lastAbove + 1]);
  });
  return [...flow.flatMap((owned) => [...(before.get(owned) ?? []), owned]), ...(before.get(undefined) ?? [])];
}

function bodyOf(lines: Line[], frame: Frame, sheet: Sheet, strips: readonly Strip[]): Owned[] {
  const columns = columnsOf(lines, sheet);
  const leading = leadingOf(columns, sheet.em);
  const typewritten = isTypewritten(lines);
  const stripByPhrase = new Map(
    strips.flatMap((strip) => strip.lines.map((line) => [line.phrases[0], strip] as const)),
  );
  const flow: Owned[] = [];
  columns.forEach((column, number) => {
    const bounds = boundsOf(column);
    let above: Draft | undefined;
    for (const paragraph of paragraphsOf(column, kindsOf(column, typewritten), leading, sheet.em).flatMap(splitRunIn)) {
      const draft = draftOf(paragraph, bounds, frame);
      draft.column = number;
      if (above && !(above.ready && above.bottom > draft.top)) {
        draft.spaceAbove = draft.top - above.bottom - (Math.min(leading, 1.5) - 1) * sheet.em;
        above.spaceBelow = draft.spaceAbove;
      }
      const strip = stripByPhrase.get(paragraph.lines[0].phrases[0]);
      if (strip && paragraph.lines.every((line) => stripByPhrase.has(line.phrases[0])))
        draft.margin = { side: strip.side, score: strip.score };
      flow.push({ draft, pieces: piecesOf(paragraph.lines) });
      above = draft;
    }
  });
  return flow;
}

/** Each row of a strip that looks like furniture is a block, outside the columns. */
function rimOf({ lines, side, score }: Strip, frame: Frame, page: Rect): Owned[] {
  return rowsOf(lines).map((row) => {
    const whole = [joinLines(row)];
    const draft = draftOf({ kind: "text", lines: whole }, page, frame);
    draft.margin = { side, score };
    return { draft, pieces: piecesOf(whole) };
  });
}

/** A picture behind or across the text would close every gutter. */
const liesOnText = (object: Line, lines: readonly Line[]): boolean =>
  object.object?.type !== "table" && lines.some((line) => sharedArea(object, line) > 0.3 * areaOf(line));

function uprightFlow(
  page: Page,
  phrases: Phrase[],
  objects: readonly PlacedObject[],
  loose: readonly Owned[],
): Owned[] {
  const fromRight = readsFromRight(phrases);
  const facing = (rect: Rect): Rect => (fromRight ? mirrored(rect) : rect);
  const text = tiedLines(withDropCapitals(phrases).map((phrase) => phraseLine(phrase, fromRight)));
  const em = commonSize(text);
  const rules = page.rules.filter((rule) => rule.horizontal && widthOf(rule) > MIN_RULE_IN_EMS * em).map(facing);
  const sheet: Sheet = { em, rules };
  const placed = groupBy(
    objects.map(({ rect, block }) => objectLine(facing(rect), block)),
    (object) => liesOnText(object, text),
  );
  const lines = text.concat(placed.get(false) ?? []);
  const strips = stripsOf(lines, page.height, sheet);
  const apart = strips.filter((strip) => strip.score >= 1);
  const taken = new Set(apart.flatMap((strip) => strip.lines));
  const bounds = boundsOf(lines);
  const rim = (side: string): Owned[] =>
    apart
      .filter((strip) => strip.side === side)
      .flatMap((strip) => rimOf(strip, page, bounds))
      .sort((a, b) => a.draft.top - b.draft.top);
  const body = bodyOf(
    lines.filter((line) => !taken.has(line)),
    page,
    sheet,
    strips,
  );
  const behind = (placed.get(true) ?? []).map((line) => ({
    draft: draftOf({ kind: "object", lines: [line] }, bounds, page),
    pieces: [],
  }));
  for (const { draft } of loose) Object.assign(draft, facing(frameRect(page, draft.box)));
  return [...rim("top"), ...insertByPosition(body, [...behind, ...loose]), ...rim("bottom")];
}

/** Turned text is laid out in its own frame. In the side margins it is a download stamp or a thumb index. */
function turnedFlow(page: Page, turned: Phrase[], upright: readonly Rect[]): Owned[] {
  const body = boundsOf(upright);
  return [...groupBy(turned, (phrase) => phrase.turn)].flatMap(([turn, phrases]) => {
    const frame = turnPage({ ...page, phrases, rules: [], fills: [], drawings: [], overlays: [], comments: [] }, turn);
    const lines = tiedLines(frame.phrases.map((phrase) => phraseLine(phrase, false)));
    const flow = bodyOf(lines, frame, { em: commonSize(lines), rules: [] }, []);
    for (const { draft } of flow) {
      const rect = frameRect(page, draft.box);
      const depth = Math.min(rect.right, page.width - rect.left) / page.width;
      const isOutside = upright.length > 0 && overlapX(rect, body) < 0;
      draft.column = -1;
      if (depth < MAX_SIDE_MARGIN_IN_PAGE_WIDTHS && draft.lineCount <= 2 && draft.type !== "caption") {
        draft.margin = { side: "side", score: isOutside || depth < MAX_SIDE_MARGIN_IN_PAGE_WIDTHS / 2 ? 1.5 : 0.5 };
      }
    }
    return flow;
  });
}

const isPale = (colour: number): boolean => (colour >> 16) + ((colour >> 8) & 255) + (colour & 255) > 3 * 150;

function overlayOf(page: Page, phrase: Phrase): Owned {
  const [word] = phrase.words;
  const isWatermark = word.artifact !== undefined || isPale(word.colour) || phrase.size > 0.04 * page.width;
  const draft = blankDraft(page, isWatermark ? "watermark" : "paragraph", phrase);
  draft.content = richText([phrase.words]);
  return { draft, pieces: phrase.words };
}

function commentOf(page: Page, mark: AnnotationMark): Owned {
  const { left, top, right, bottom, author, contents = "" } = mark;
  const block: Block = {
    id: "",
    page: page.number,
    box: displayBox(page, mark),
    type: "comment",
    text: contents,
    ...(author && { author }),
  };
  return { draft: readyDraft(page, mark, block), pieces: [{ left, top, right, bottom, marks: [mark.id] }] };
}

/** Takes every remaining phrase, overlay and comment, and orders them with the tables, visuals and failures. */
export function layOutPage(
  whole: Page,
  tables: PageTable[],
  visuals: PageVisual[],
  failures: Failure[],
): { layout: PageLayout; claims: Claim[] } {
  const lineNumbers = lineNumbersOf(
    whole.phrases.filter((phrase) => phrase.turn === 0),
    whole.height,
  );
  const page = pageWithout(whole, lineNumbers);
  const upright = page.phrases.filter((phrase) => phrase.turn === 0);
  const turned = page.phrases.filter((phrase) => phrase.turn !== 0);
  const loose = [
    ...(turned.length ? turnedFlow(page, turned, [...upright, ...tables]) : []),
    ...page.overlays.map((phrase) => overlayOf(page, phrase)),
    ...page.comments.map((mark) => commentOf(page, mark)),
  ];
  const flow = uprightFlow(page, upright, objectsOf(page, tables, visuals, failures), loose);
  const claims: Claim[] = lineNumbers.length
    ? [{ state: "suppressed", reason: "line-number", pieces: lineNumbers }]
    : [];
  flow.forEach(({ draft, pieces }, index) => {
    draft.id = `p${page.number}-b${index + 1}`;
    if (draft.ready) draft.ready.id = draft.id;
    if (pieces.length) claims.push({ state: "represented", owner: draft.id, pieces });
  });
  return { layout: { drafts: flow.map(({ draft }) => draft) }, claims };
}
