import { areaOf, type Rect, sharedArea } from "../geometry/rect.ts";
import { firstPassing } from "../geometry/series.ts";
import type { Block } from "../model/block.ts";
import type { Claim } from "../model/coverage.ts";
import { displayBox, frameRect } from "../model/display.ts";
import type { Failure } from "../model/marks.ts";
import { commonSize } from "../page/common-size.ts";
import { pageWithout } from "../page/remainder.ts";
import type { Page, Phrase } from "../page/types.ts";
import type { PageTable } from "../tables/types.ts";
import type { PageVisual } from "../visuals/types.ts";

import { withoutBridges } from "./bridges.ts";
import { withDropCapitals } from "./drop-capitals.ts";
import { bodyFlow, insertByPosition, type Owned, ownedOf, rimFlow } from "./flow.ts";
import { lineNumbersOf } from "./line-numbers.ts";
import { type Line, mirrored, objectLine, phraseLine, readsFromRight } from "./lines.ts";
import { commentOf, overlayOf, turnedFlow } from "./loose.ts";
import { marginOf, type Strip, stripsOf } from "./margins.ts";
import { tiedLines } from "./ties.ts";
import type { Draft, PageLayout, Sheet } from "./types.ts";

export type { PageLayout };

interface PlacedObject {
  rect: Rect;
  block: Block;
}

const MIN_RULE_IN_EMS = 8;

function objectsOf(page: Page, tables: PageTable[], visuals: PageVisual[], failures: Failure[]): PlacedObject[] {
  if (!tables.length && !visuals.length && !failures.length) return [];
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

/** A picture behind or across the text would close every gutter. */
const liesOnText = (object: Line, lines: readonly Line[]): boolean =>
  object.object?.type !== "table" &&
  lines.some(
    (line) => line.bottom > object.top && line.top < object.bottom && sharedArea(object, line) > 0.3 * areaOf(line),
  );

/** Blocks that lie wholly in a doubtful strip stay in the columns, but repetition may still show them to be furniture. */
function markDoubtful(body: readonly Owned[], strips: readonly Strip[]): void {
  for (const strip of strips) {
    for (let index = 0; index < body.length; index++) {
      const { draft } = body[index];
      if (draft.top >= strip.top && draft.bottom <= strip.bottom && !draft.ready) draft.margin = marginOf(strip);
    }
  }
}

/** The lines of text with the objects that stand among them. An object that lies on the text is added to `loose`. */
function withObjects(text: Line[], objects: readonly Line[], page: Page, loose: Owned[]): Line[] {
  const lines = text.slice();
  for (const line of objects) {
    if (liesOnText(line, text)) loose.push(ownedOf({ kind: "object", lines: [line] }, line, page));
    else lines.push(line);
  }
  return lines;
}

/** The running header, the columns with whatever is loose among them, and the running footer. */
function sheetFlow(lines: Line[], loose: readonly Owned[], page: Page, sheet: Sheet): Owned[] {
  const head: Owned[] = [];
  const foot: Owned[] = [];
  const rim = new Set<Line>();
  const doubtful: Strip[] = [];
  for (const strip of stripsOf(lines, page.height, sheet)) {
    if (strip.score < 1) doubtful.push(strip);
    else {
      for (const line of strip.lines) rim.add(line);
      if (strip.side === "top") head.push(...rimFlow(strip, page));
      else foot.unshift(...rimFlow(strip, page));
    }
  }

  const body = bodyFlow(rim.size ? lines.filter((line) => !rim.has(line)) : lines, page, sheet);
  markDoubtful(body, doubtful);
  return head.concat(insertByPosition(body, loose), foot);
}

function uprightFlow(page: Page, phrases: Phrase[], objects: readonly PlacedObject[], loose: Owned[]): Owned[] {
  const fromRight = readsFromRight(phrases);
  const facing = (rect: Rect): Rect => (fromRight ? mirrored(rect) : rect);
  for (const { draft } of loose) Object.assign(draft, facing(frameRect(page, draft.box)));
  const text = tiedLines(withDropCapitals(withoutBridges(phrases)).map((phrase) => phraseLine(phrase, fromRight)));
  const em = commonSize(text);
  const rules = page.rules.filter((rule) => rule.horizontal && rule.right - rule.left > MIN_RULE_IN_EMS * em);
  const placed = objects.map(({ rect, block }) => objectLine(facing(rect), block));
  return sheetFlow(withObjects(text, placed, page, loose), loose, page, { em, rules: rules.map(facing) });
}

const isTurned = ({ turn }: Phrase): boolean => turn !== 0;

/** Turned phrases come last. */
const uprightOf = (phrases: Phrase[]): Phrase[] =>
  phrases.at(-1)?.turn ? phrases.slice(0, firstPassing(phrases, isTurned)) : phrases;

function looseOn(page: Page, upright: readonly Phrase[], tables: readonly Rect[]): Owned[] {
  const turned = page.phrases.slice(upright.length);
  const loose = turned.length ? turnedFlow(page, turned, [...upright, ...tables]) : [];
  for (const phrase of page.overlays) loose.push(overlayOf(page, phrase));
  for (const mark of page.comments) loose.push(commentOf(page, mark));
  return loose;
}

/** Takes every remaining phrase, overlay and comment, and orders them with the tables, visuals and failures. */
export function layOutPage(
  whole: Page,
  tables: PageTable[],
  visuals: PageVisual[],
  failures: Failure[],
): { layout: PageLayout; claims: Claim[] } {
  const lineNumbers = lineNumbersOf(uprightOf(whole.phrases), whole.height);
  const page = pageWithout(whole, lineNumbers);
  const upright = uprightOf(page.phrases);
  const loose = looseOn(page, upright, tables);
  const flow = uprightFlow(page, upright, objectsOf(page, tables, visuals, failures), loose);
  const claims: Claim[] = lineNumbers.length
    ? [{ state: "suppressed", reason: "line-number", pieces: lineNumbers }]
    : [];
  const drafts: Draft[] = [];
  for (let index = 0; index < flow.length; index++) {
    const { draft, pieces } = flow[index];
    // A line of leaders alone, such as a dotted line to write on, leaves no text.
    if (!draft.ready && !draft.content.text && !draft.target) {
      claims.push({ state: "suppressed", reason: "decoration", pieces });
      continue;
    }
    draft.id = `p${page.number}-b${drafts.push(draft)}`;
    if (draft.ready) draft.ready.id = draft.id;
    if (pieces.length) claims.push({ state: "represented", owner: draft.id, pieces });
  }
  return { layout: { drafts }, claims };
}
