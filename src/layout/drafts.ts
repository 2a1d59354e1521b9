/** Paragraphs to drafts: their text, their look, and what their own page says they are. */
import { boundsOf, centreX, overlapX, type Rect, widthOf } from "../geometry/rect.ts";

import type { Block } from "../model/block.ts";
import type { RichText } from "../model/common.ts";
import { displayBox } from "../model/display.ts";
import type { Frame } from "../model/marks.ts";
import { captionSubject, listMarkerOf } from "../page/patterns.ts";
import { richText } from "../page/rich-text.ts";
import { pageLabelOf } from "./line-kinds.ts";
import { blockTagOf, type Line, mirrored, wordsOf } from "./lines.ts";
import type { Paragraph } from "./paragraphs.ts";
import { NO_STYLE, styleOf } from "./styles.ts";
import type { Draft } from "./types.ts";

const MAX_CODE_SPACES = 120;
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
    target: "",
    style: NO_STYLE,
    lineCount: 0,
    column: -1,
    indent: 0,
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

function isGapped({ phrases, size }: Line): boolean {
  return (
    phrases.length > 1 &&
    phrases.some(
      (phrase, i) =>
        i > 0 &&
        (i > 1 || phrases[0].text.length > 11 || !/[\d.)]|^.$/.test(phrases[0].text)) &&
        overlapX(phrase, phrases[i - 1]) < -1.5 * size,
    )
  );
}

/** Indents, runs of spaces and blank lines are put back from the positions. */
function codeText(lines: readonly Line[]): RichText {
  const rows = lines.map(wordsOf);
  const left = rows.reduce((least, words) => Math.min(least, words[0].left), Infinity);
  const pitch = lines.reduce(
    (least, line, i) => (i ? Math.min(least, line.baseline - lines[i - 1].baseline) : least),
    1.6 * lines[0].size,
  );
  let text = "";
  rows.forEach((words, index) => {
    if (index) text += lines[index].baseline - lines[index - 1].baseline > 1.6 * pitch ? "\n\n" : "\n";
    const sample = lines[index].sample ?? words[0];
    const advance = widthOf(sample) / sample.text.length || 1;
    let x = left;
    for (const word of words) {
      const spaces = Math.min(MAX_CODE_SPACES, Math.round((word.left - x) / advance));
      text += " ".repeat(Math.max(spaces, word === words[0] || word.glued ? 0 : 1)) + word.text;
      x = word.right;
    }
  });
  return { text };
}

function setContent(draft: Draft, { kind, lines }: Paragraph): void {
  if (kind === "code") draft.content = codeText(lines);
  else if (kind === "formula") draft.content = { text: lines.map((line) => richText([wordsOf(line)]).text).join("\n") };
  else if (kind === "contents") {
    const last = lines[lines.length - 1];
    draft.target = pageLabelOf(last);
    draft.content = richText(
      lines.map((line) => wordsOf(line === last ? { ...line, phrases: line.phrases.slice(0, -1) } : line)),
    );
  } else {
    draft.content = richText(lines.map(wordsOf));
    const { text } = draft.content;
    const marker = listMarkerOf(text);
    if (captionSubject(text) || draft.role === "Caption") draft.type = "caption";
    else if (kind === "text" && marker && text.length > marker.length) {
      draft.type = "list-item";
      draft.marker = marker;
    }
  }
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
  draft.centred =
    lines.some((line) => line.left > column.left + 1.5 * line.size) &&
    lines.every((line) => Math.abs(centreX(line) - centreX(column)) < line.size);
  draft.gapped = lines.some(isGapped);
  draft.opensIndented = first.left > (lines[1] ?? column).left + 0.6 * first.size;
  draft.room = (lines.length > 2 ? bounds : column).right - last.right;
  draft.endsFull = draft.room < Math.max(2 * last.size, 0.12 * widthOf(column));
  setContent(draft, paragraph);
  return draft;
}
