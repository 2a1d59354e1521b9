import type { RichText, StyleRun } from "../../model/common.ts";
import { attributes, escapeHtml, hasLineBreak, safeLink } from "../safe.ts";
import { scriptText } from "../view.ts";

const textHtml = (text: string): string =>
  hasLineBreak(text) ? escapeHtml(text).replace(/\r\n?|\n/g, "<br>") : escapeHtml(text);

export const element = (tag: string, content: string): string => `<${tag}>${content}</${tag}>`;

export function emphasisHtml(content: string, run: StyleRun): string {
  let html = content;
  if (run.italic) html = element("em", html);
  if (run.bold) html = element("strong", html);
  return run.strike ? element("del", html) : html;
}

function runHtml(text: string, run: StyleRun, linkNotes: boolean): string {
  const script = run.script && scriptText(text);
  let html = textHtml(script ?? text);
  if (run.code) html = element("code", html);
  if (script) html = element(run.script === "super" ? "sup" : "sub", html);
  html = emphasisHtml(html, run);
  const href = linkNotes && run.note ? `#${run.note}` : safeLink(run.link);
  return href ? `<a${attributes({ href })}>${html}</a>` : html;
}

/** Always one line, since a blank line would end an HTML block in Markdown. */
export function inlineHtml({ text, styles }: RichText, linkNotes: boolean): string {
  if (!styles) return textHtml(text);
  let html = "";
  let at = 0;
  for (const run of styles) {
    html += textHtml(text.slice(at, run.start)) + runHtml(text.slice(run.start, run.end), run, linkNotes);
    at = run.end;
  }
  return html + textHtml(text.slice(at));
}
