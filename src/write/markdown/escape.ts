/** Keeps text from being read as Markdown, with as few backslashes as that takes. */

/** A bare URL is read up to the next space, backslashes and markup included, so one that holds any must be broken. */
function urlBeforeMarkup(end: string): string {
  const rest = String.raw`\S{0,2000}?(?:[\\*~[\]<|\x60]|:\S|${UNSAFE.entity}|[^\p{L}\p{N}]_|_(?![\p{L}\p{N}])|${end}|(?<=\S{2000}))`;
  // With the `i` flag, each class of letters would take as long to compile as a page takes to write.
  return String.raw`:(?<=[Hh][Tt]{2}[Pp][Ss]?:)(?=//${rest})|\.(?<=[Ww]{3}\.)(?=${rest})`;
}

const UNSAFE = {
  always: String.raw`[\\*~[\x60]`,
  emphasis: String.raw`_(?:(?<![\p{L}\p{N}]_)|(?![\p{L}\p{N}]))`,
  tag: String.raw`<(?!\s)`,
  entity: String.raw`&(?=#?\w{1,32};)`,
};
const TEXT_DIRECTIVE = String.raw`:(?=[^\s!-/:-@[-\x60{-~])`;

/** Most text has nothing to escape, and this finds that out in one quick pass. */
const MAYBE_UNSAFE = /[\\*~[`_<&]|:\S|www\./i;

export type Escape = (text: string, beforeMarkup: boolean) => string;

function escaper(directives: boolean): Escape {
  const rules = [...Object.values(UNSAFE), ...(directives ? [TEXT_DIRECTIVE] : [])];
  // Even making such a pattern takes a while, so each waits for a text that needs it.
  const patterns = new Map<string, RegExp>();
  return (text, beforeMarkup) => {
    if (!MAYBE_UNSAFE.test(text)) return text;
    const end = beforeMarkup ? "$" : "(?!)";
    const pattern = patterns.get(end) ?? new RegExp([...rules, urlBeforeMarkup(end)].join("|"), "gu");
    patterns.set(end, pattern);
    return text.replace(pattern, "\\$&");
  };
}

export const escapeGfm = escaper(false);
export const escapePdfmd = escaper(true);

/** What would open a heading, list, quotation, table or directive at the start of a line. */
export function escapeLineStart(line: string): string {
  if (/^[#>+\-=:|]/.test(line)) return `\\${line}`;
  return line.replace(/^(\d{1,9})([.)])(?=\s|$)/, "$1\\$2");
}

/** A fence of backticks that is longer than any in the text. */
export function fenceFor(text: string, shortest: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return "`".repeat(Math.max(shortest, longest + 1));
}
