import type { RichText, StyleRun } from "../../model/common.ts";
import { element, emphasisHtml } from "../html/inline.ts";
import { hasLineBreak, oneLine, safeLink } from "../safe.ts";
import { scriptText } from "../view.ts";
import { type Escape, escapeLineStart, fenceFor } from "./escape.ts";

export interface InlineDialect {
  /** PDFMD, which has directives and may use HTML for a style. Otherwise plain GitHub Markdown. */
  pdfmd: boolean;
  escape: Escape;
  /** The label by which a mark can refer to this footnote, if it can. */
  noteLabel(id: string): string | undefined;
}

const LETTER_OR_DIGIT = /[\p{L}\p{N}]/u;
const SPACE_OR_PUNCTUATION = /[\s\p{P}]/u;

/** Whether a `*` between these characters opens or closes emphasis in every CommonMark parser. */
const delimits = (outer: string | undefined, inner: string): boolean =>
  outer === undefined || SPACE_OR_PUNCTUATION.test(outer) || LETTER_OR_DIGIT.test(inner);

function codeSpan(text: string): string {
  const fence = fenceFor(text, 1);
  const pad = fence.length > 1 ? " " : "";
  return fence + pad + oneLine(text) + pad + fence;
}

/** A run's text with every style but emphasis. */
function runContent(text: string, run: StyleRun, dialect: InlineDialect, mayBeCode: boolean): string {
  const script = run.script && scriptText(text);
  const link = safeLink(run.link);
  // A backslash before a pipe cannot be written in a code span in a table.
  const isCode = run.code && mayBeCode && !text.includes("\\|");
  let content = isCode ? codeSpan(script ?? text) : dialect.escape(script ?? text, true);
  if (link && !isCode) content = content.replaceAll("]", "\\]").replace(/^\^/, "\\^");
  if (script && dialect.pdfmd) content = element(run.script === "super" ? "sup" : "sub", content);
  else if (script && run.script === "super" && LETTER_OR_DIGIT.test(script[0])) content = `\\^${content}`;
  return link ? `[${content}](${link.replace(/&(?=#?\w{1,32};)/g, "\\&")})` : content;
}

function emphasised(
  content: string,
  run: StyleRun,
  before: string | undefined,
  after: string | undefined,
): string | undefined {
  const stars = "*".repeat((run.bold ? 2 : 0) + (run.italic ? 1 : 0));
  const inner = run.strike ? `~~${content}~~` : content;
  return delimits(before, inner[0]) && delimits(after, inner[inner.length - 1]) ? stars + inner + stars : undefined;
}

/** Markup can change the meaning of the character next to it: `![` is an image, and `[^1](` a link. */
function joined(left: string, right: string): string {
  if (right[0] === "[" && left.endsWith("!")) return `${left.slice(0, -1)}\\!${right}`;
  return (right[0] === "(" || right[0] === ":") && left.endsWith("]") ? `${left}\\${right}` : left + right;
}

export function inlineMarkdown({ text, styles }: RichText, dialect: InlineDialect): string {
  if (!styles) return dialect.escape(text, false).trim();
  let written = "";
  let at = 0;
  for (const run of styles) {
    const raw = text.slice(run.start, run.end);
    const core = raw.trim();
    if (!core) continue;
    const start = run.start + raw.indexOf(core);
    const end = start + core.length;
    const touching = at > 0 && at === start;
    const label = run.note && dialect.noteLabel(run.note);
    let markup = label ? `[^${label}]` : runContent(core, run, dialect, !touching || !written.endsWith("`"));
    const isEmphasised = !label && (run.bold || run.italic || run.strike);
    if (isEmphasised) {
      // Delimiters that touch would merge into one run.
      const delimited =
        touching && /[*~]$/.test(written) ? undefined : emphasised(markup, run, text[start - 1], text[end]);
      markup = delimited ?? (dialect.pdfmd ? emphasisHtml(markup, run) : markup);
    }
    // A style that left no markup is escaped with the text around it.
    if (!(isEmphasised && dialect.pdfmd) && markup === dialect.escape(core, true)) continue;
    written = joined(joined(written, dialect.escape(text.slice(at, start), true)), markup);
    at = end;
  }
  return joined(written, dialect.escape(text.slice(at), false)).trim();
}

/** Text that starts a line. Its own line breaks are kept, and the later lines start with `indent`. */
export function paragraphMarkdown(content: RichText, dialect: InlineDialect, indent = ""): string {
  const inline = inlineMarkdown(content, dialect);
  if (!hasLineBreak(inline)) return escapeLineStart(inline);
  const lines = inline.split(/[\r\n]/).map((line) => escapeLineStart(line.trim()));
  return lines.filter(Boolean).join(`  \n${indent}`);
}

/** Puts a printed marker, such as "(a)", before a text. */
export function withMarker(marker: string, { text, styles }: RichText): RichText {
  const shift = marker.length + 1;
  return {
    text: `${marker} ${text}`,
    styles: styles?.map((run) => ({ ...run, start: run.start + shift, end: run.end + shift })),
  };
}
