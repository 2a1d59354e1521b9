/** Paragraphs to drafts: their text, their look, and what their own page says they are. */
import { boundsOf, overlapX, type Rect, widthOf } from "../geometry/rect.ts";

import type { Block } from "../model/block.ts";
import { captionSubject } from "../model/captions.ts";
import type { RichText } from "../model/common.ts";
import { displayBox } from "../model/display.ts";
import type { Frame } from "../model/marks.ts";
import { listMarkerOf } from "../page/patterns.ts";
import { pageLabelOf } from "./line-kinds.ts";
import { blockTagOf, isLeader, type Line, mirrored, wordsOf } from "./lines.ts";
import { textOf } from "./paragraph-text.ts";
import type { Paragraph } from "./paragraphs.ts";
import { sectionNumberOf } from "./section-numbers.ts";
import { NO_STYLE, styleOf } from "./styles.ts";
import type { Draft } from "./types.ts";

const NO_TEXT: RichText = { text: "" };

export function blankDraft(frame: Frame, type: Draft["type"], rect: Rect, shown: Rect = rect): Draft {
  return {
    left: rect.left,
    top: rect.top,
    right: rect.right,
    bottom: rect.bottom,
    id: "",
    page: frame.number,
    box: displayBox(frame, shown),
    type,
    ready: undefined,
    content: NO_TEXT,
    marker: "",
    number: undefined,
    target: "",
    style: NO_STYLE,
    lineCount: 0,
    column: -1,
    indent: 0,
    hang: Infinity,
    afterBreak: false,
    centred: false,
    gapped: false,
    opensIndented: false,
    endsFull: false,
    room: Infinity,
    spaceAbove: Infinity,
    spaceBelow: Infinity,
    role: "",
    level: 1,
    margin: undefined,
  };
}

export function readyDraft(frame: Frame, rect: Rect, block: Block): Draft {
  const draft = blankDraft(frame, block.type, rect);
  draft.ready = block;
  draft.box = block.box;
  return draft;
}

function isCentredIn(column: Rect, lines: readonly Line[]): boolean {
  let isSetIn = false;
  for (let index = 0; index < lines.length; index++) {
    const { left, right, size } = lines[index];
    if (Math.abs(left + right - column.left - column.right) >= 2 * size) return false;
    isSetIn ||= left > column.left + 1.5 * size;
  }
  return isSetIn;
}

function isGapped({ phrases, size }: Line): boolean {
  for (let i = 1; i < phrases.length; i++) {
    const isAfterNumber = i === 1 && phrases[0].text.length <= 11 && /[\d.)]|^.$/.test(phrases[0].text);
    if (isLeader(phrases[i])) return true;
    if (!isAfterNumber && overlapX(phrases[i], phrases[i - 1]) < -1.5 * size) return true;
  }
  return false;
}

/** A label makes a caption of a paragraph, and a marker a list item. */
function setTypeByOpening(draft: Draft, first: Line): void {
  const { text } = draft.content;
  if (captionSubject(text) || draft.role === "Caption") {
    draft.type = "caption";
    return;
  }
  const marker = listMarkerOf(text);
  if (!marker || marker === text) return;
  draft.type = "list-item";
  draft.marker = marker;
  const words = wordsOf(first);
  if (words.length > 1 && words[0].text === marker && first.left <= draft.left) draft.hang = words[1].left;
}

const TYPES = {
  text: "paragraph",
  "run-in": "heading",
  code: "code",
  formula: "formula",
  contents: "contents-entry",
  object: "visual",
} as const;

export function draftOf(paragraph: Paragraph, column: Rect, frame: Frame): Draft {
  const { lines, kind } = paragraph;
  const first = lines[0];
  if (first.object) return readyDraft(frame, first, first.object);
  const last = lines[lines.length - 1];
  const bounds = boundsOf(lines);
  const shown = first.mirrored ? mirrored(bounds) : bounds;
  const draft = blankDraft(frame, TYPES[kind], bounds, shown);
  draft.style = styleOf(lines);
  draft.role = blockTagOf(first)?.role ?? "";
  draft.lineCount = lines.length;
  draft.indent = first.left - column.left;
  draft.centred = isCentredIn(column, lines);
  draft.gapped = lines.some(isGapped);
  draft.opensIndented = first.left > (lines[1] ?? column).left + 0.6 * first.size;
  draft.room = (lines.length > 2 ? bounds : column).right - last.right;
  draft.endsFull = draft.room < Math.max(2 * last.size, 0.12 * widthOf(column));
  draft.content = textOf(paragraph);
  draft.number = sectionNumberOf(draft.content.text);
  if (kind === "contents") draft.target = pageLabelOf(last);
  if (kind === "text") setTypeByOpening(draft, first);
  return draft;
}
