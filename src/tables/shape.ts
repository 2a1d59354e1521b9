/** What a short text looks like. These are hints for structure; typed values are read later, and strictly. */
import { listMarkerOf } from "../page/patterns.ts";

export type Shape = "number" | "year" | "date" | "placeholder" | "text";

const MAX_VALUE_LENGTH = 36;
const YEAR = /^(?:FY ?)?(?:19|20)\d\d(?:[-–/](?:\d\d){1,2})?[^\p{L}\d.,%]{0,4}$/u;
/** Digits and signs, with at most one short unit or exponent among them. */
const NUMBER = /^(?:[A-Z]{1,3} ?(?=[$€£])|(?:USD|EUR|GBP|CHF) )?[^\p{L}\d]*\d\P{L}*(?:\p{L}{1,3}\P{L}*)?$/u;
const DATE =
  /^(?:\d\d?[ -])?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:r?uary|ch|il|e|y|ust|t|t?ember|ober)?\.?[ -]\d[\d, ]*$/i;
const PLACEHOLDER =
  /^(?:[$€£] ?)?(?:[-–—−‒―_.…*†‡#×✓✔✗✘√☒☐x]{1,3}|n[./]?[adms]\.?|\((?:na|x|[a-z])\)|yes|no)(?: ?%)?$/i;

export function shapeOf(text: string): Shape {
  if (text.length > MAX_VALUE_LENGTH) return "text";
  if (!/\d/.test(text)) return text.length < 9 && PLACEHOLDER.test(text) ? "placeholder" : "text";
  if (NUMBER.test(text)) return YEAR.test(text) ? "year" : "number";
  return DATE.test(text) ? "date" : "text";
}

export function isCurrencySign(text: string): boolean {
  if (text.length > 3) return false;
  const last = text.charCodeAt(text.length - 1);
  return (last === 0x24 || last > 0x7f) && /^[A-Z]{0,2}\p{Sc}$/u.test(text);
}

/** A bullet, or the number of a list item or a note, with nothing after it. */
export const isListMarker = (text: string): boolean =>
  text.length < 8 && (listMarkerOf(text) === text || /^[⁰¹²³⁴-⁹⁽⁾†‡]+$/.test(text));

/** Ends where no label or sentence would: on a comma, a hyphen, an open bracket or a joining word. */
export const endsOpen = (text: string): boolean =>
  /(?:[,&/\u00ad]|\p{L}-|\d–|\([^)]*|\b(?:of|and|or|the|to|for|in|on|by|from|with|at|as|an|before|per|than|de|du|des|et|und|der|y))$/u.test(
    text,
  );

export const TOTAL_LABEL =
  /^(?:(?:grand|sub)[- ]?)?totale?s?\b|^(?:sum|summe|gesamt|insgesamt|totaal|razem|итого|всего|укупно|合計|合计|总计|小計|小计|합계)(?!\p{L})|\btotal$/iu;
