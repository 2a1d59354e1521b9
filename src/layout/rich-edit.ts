/** Cutting and joining finished text, with its style runs. */
import type { RichText, StyleRun } from "../model/common.ts";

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
  const end = head.text.slice(-2);
  const isBroken = /\p{Ll}[-\u00AD‐]$/u.test(end) && /^\p{Ll}/u.test(tail.text);
  const kept = isBroken ? head.text.slice(0, -1) : head.text;
  const isTight = isBroken || /\S[-‐]$|[\u2E80-\u9FFF\uFF00-\uFFEF]$/.test(end);
  const start = isTight ? kept : `${kept} `;
  const text = start + tail.text;
  return withRuns(text, [...movedRuns(head, 0, kept.length), ...movedRuns(tail, start.length, text.length)]);
}
