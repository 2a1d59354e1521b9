/** What stands between two fragments in reading order. */
import { heightOf, overlapX, type Rect } from "../../geometry/rect.ts";
import type { Block } from "../../model/block.ts";
import { captionSubject } from "../../model/captions.ts";
import { frameRect, rectOfBox } from "../../model/display.ts";
import { NOTE_MARKER, startsLowerCase } from "../../page/patterns.ts";
import type { Fingerprint } from "./fingerprint.ts";
import type { Recurs } from "./recurrence.ts";
import { captionNumber, marginForm, saysContinued } from "./wording.ts";

/** Logos and ornaments are lower than this; a picture that parts two tables is taller. */
const MAX_ORNAMENT_HEIGHT_IN_POINTS = 72;
const MAX_CONTINUED_NOTE_LENGTH = 200;
const MAX_NOTE_GAP_IN_EMS = 4;
const MAX_REST_GAP_IN_EMS = 1.5;

export type Role = "harmless" | "repeated" | "continued" | "heading" | "caption" | "note" | "content";

/** What stands over a table's first fragment, and may be printed again over the later ones. */
export interface Lead {
  wordings: () => ReadonlySet<string>;
  /** The number in its caption. */
  number: string | undefined;
}

export interface Surroundings {
  earlier: Fingerprint;
  later: Fingerprint;
  lead: Lead;
  recurs: Recurs;
}

/** The last lines of a cut cell, which their own page took for a paragraph above the table. */
export interface Rest {
  block: Extract<Block, { text: string }>;
  /** Of the later fragment. */
  column: number;
}

export interface Gap {
  roles: Set<Role>;
  /** How far down the earlier page is filled, and where the later one starts to be, each in its frame. */
  filledTo: number;
  startsAt: number;
  /** The ids of the titles and "continued" notes that a join would make redundant. */
  redundant: string[];
  rests: Rest[];
}

export function leadOf(before: readonly Block[], captionId: string | undefined): Lead {
  const texts = before.filter((block) => "text" in block);
  const caption = texts.find(({ id }) => id === captionId);
  let known: Set<string> | undefined;
  return {
    wordings: () => (known ??= new Set(texts.map(({ text }) => marginForm(text)))),
    number: caption && captionNumber(caption.text),
  };
}

/** The part that a block plays at a break. `isAbove` says that it stands over the later fragment. */
function roleOf(block: Block, isAbove: boolean, around: Surroundings): Role {
  if (block.type === "furniture" || block.type === "footnote" || block.type === "comment") return "harmless";
  if (block.type === "failed") return "note";
  if (!("text" in block)) {
    const isSmall = block.type === "visual" && heightOf(rectOfBox(block.box)) <= MAX_ORNAMENT_HEIGHT_IN_POINTS;
    return isSmall || around.recurs(block) ? "harmless" : "content";
  }
  const { text, type, id } = block;
  const isCaption = type === "caption" || captionSubject(text) === "table";
  if (text.length <= MAX_CONTINUED_NOTE_LENGTH && saysContinued(text)) {
    const number = isCaption ? captionNumber(text) : undefined;
    return number && around.lead.number && number !== around.lead.number ? "caption" : "continued";
  }
  const wording = marginForm(text);
  if (!wording) return "harmless";
  if (isAbove && around.lead.wordings().has(wording)) return "repeated";
  if (isCaption)
    return isAbove && around.lead.number && captionNumber(text) === around.lead.number ? "harmless" : "caption";
  if (around.recurs(block)) return "harmless";
  if (type === "heading") return "heading";
  if (isAbove) return "content";
  return around.earlier.table.notes?.includes(id) || NOTE_MARKER.test(text) ? "harmless" : "note";
}

/** "Table 2 (continued)" says no more than "Table 2. Costs" did. */
function saysNothingNew(block: Block, { wordings }: Lead): boolean {
  const wording = "text" in block ? marginForm(block.text) : "";
  return !wording || [...wordings()].some((earlier) => earlier.startsWith(wording));
}

/** It stands close above one column of words. In the first column, only a small letter tells it from a title. */
function restOf(block: Block, rect: Rect, later: Fingerprint): Rest | undefined {
  const { columnEdges, columnTexts, textSize, top } = later.source;
  if (block.type !== "paragraph" || later.isSideways || top - rect.bottom > MAX_REST_GAP_IN_EMS * textSize)
    return undefined;
  const column = columnTexts.findIndex(({ left }) => Math.abs(left - rect.left) <= textSize / 2);
  const fits = column >= 0 && rect.right <= columnEdges[column + 1] + textSize && later.types[column] === "text";
  return fits && !block.styles?.[0].bold && (column > 0 || startsLowerCase(block.text)) ? { block, column } : undefined;
}

export function gapOf(between: readonly Block[], around: Surroundings): Gap {
  const { earlier, later, lead } = around;
  const gap: Gap = {
    roles: new Set(),
    filledTo: earlier.source.bottom,
    startsAt: later.source.top,
    redundant: [],
    rests: [],
  };
  for (const block of between) {
    const isOnLaterPage = block.page === later.frame.number;
    const rect = frameRect(isOnLaterPage ? later.frame : earlier.frame, block.box);
    const isAbove =
      isOnLaterPage &&
      (block.page !== earlier.frame.number || overlapX(rect, later.source) > overlapX(rect, earlier.source));
    const rest = isAbove ? restOf(block, rect, later) : undefined;
    if (rest) gap.rests.push(rest);
    const role = rest ? "harmless" : roleOf(block, isAbove, around);
    gap.roles.add(role);
    if (role === "repeated" || (role === "continued" && saysNothingNew(block, lead))) gap.redundant.push(block.id);
    if (block.type === "furniture") continue;
    // A letterhead pushes the table down, and notes take room from it.
    if (isAbove) gap.startsAt = Math.min(gap.startsAt, rect.top);
    else if (rect.top < gap.filledTo + MAX_NOTE_GAP_IN_EMS * earlier.source.textSize) {
      gap.filledTo = Math.max(gap.filledTo, rect.bottom);
    }
  }
  return gap;
}
