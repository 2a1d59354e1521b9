/** Cutting and joining finished text, with its style runs. */
import type { RichText, StyleRun } from "../model/common.ts";
import { lineJoin } from "./hyphens.ts";

const withRuns = (text: string, styles: StyleRun[]): RichText => (styles.length ? { text, styles } : { text });

function movedRuns({ styles = [] }: RichText, by: number, length: number): StyleRun[] {
  return styles
    .map((run) => ({ ...run, start: Math.max(0, run.start + by), end: Math.min(length, run.end + by) }))
    .filter((run) => run.end > run.start);
}

/** What follows the first `count` characters and any space after them. */
export function textAfter(content: RichText, count: number): RichText {
  const text = content.text.slice(count).trimStart();
  return withRuns(text, movedRuns(content, text.length - content.text.length, text.length));
}

export function joinedText(head: RichText, tail: RichText): RichText {
  const lastWord = head.text.slice(head.text.lastIndexOf(" ") + 1);
  const join = lineJoin(lastWord, tail.text.split(" ", 1)[0]);
  const kept = join === "drop-hyphen" ? head.text.slice(0, -1) : head.text;
  const start = join === "space" ? `${kept} ` : kept;
  const text = start + tail.text;
  return withRuns(text, [...movedRuns(head, 0, kept.length), ...movedRuns(tail, start.length, text.length)]);
}

/** Each part starts a new line of one text. */
export function stackedText(parts: readonly RichText[]): RichText {
  let text = "";
  const styles: StyleRun[] = [];
  for (const part of parts) {
    if (text && part.text) text += "\n";
    if (part.styles) for (const run of movedRuns(part, text.length, Infinity)) styles.push(run);
    text += part.text;
  }
  return withRuns(text, styles);
}

/** Gives a stretch of the text a run of its own that refers to a footnote. */
export function setNote(content: RichText, start: number, end: number, note: string): void {
  const { styles = [] } = content;
  const own = styles.find((run) => run.start <= start && run.end >= end);
  content.styles = [
    ...styles.filter((run) => run.start < start).map((run) => ({ ...run, end: Math.min(run.end, start) })),
    { ...own, start, end, note },
    ...styles.filter((run) => run.end > end).map((run) => ({ ...run, start: Math.max(run.start, end) })),
  ];
}
