/** What may leave the document as more than text. */

const HTML_ESCAPES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

export const escapeHtml = (text: string): string =>
  /[&<>"]/.test(text) ? text.replace(/[&<>"]/g, (character) => HTML_ESCAPES[character]) : text;

export const hasLineBreak = (text: string): boolean => text.includes("\n") || text.includes("\r");

export const oneLine = (text: string): string => (hasLineBreak(text) ? text.replace(/[\r\n]+/g, " ") : text);

export type Attributes = Record<string, string | number | false | undefined>;

/** Attributes for an HTML tag, each with a space before it. Those with no value are left out. */
export function attributes(values: Attributes): string {
  let written = "";
  for (const name in values) {
    const value = values[name];
    if (value !== undefined && value !== false) written += ` ${name}="${escapeHtml(oneLine(String(value)))}"`;
  }
  return written;
}

const percentEncoded = (character: string): string =>
  character === "(" ? "%28" : character === ")" ? "%29" : encodeURIComponent(character);

/** Encodes whatever would end a URL early in Markdown. */
const inert = (url: string): string => url.replace(/[\s\p{Cc}()<>"\\|`[\]]/gu, percentEncoded);

export const safeLink = (url: string | undefined): string | undefined =>
  url && /^(https?:\/\/|mailto:)/i.test(url) ? inert(url) : undefined;

/** A crop is embedded, or a file beside the output. Nothing that a saved document names is fetched from elsewhere. */
export function safeAsset(asset: string | undefined): string | undefined {
  if (!asset || /^data:image\/png;base64,[\w+/=]*$/.test(asset)) return asset;
  return asset.startsWith("/") ? undefined : inert(asset.replace(/[%:?#&]/g, percentEncoded));
}
