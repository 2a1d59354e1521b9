/** What the words round a break say about it. */
import { plainForm } from "../../page/patterns.ts";

const CONTINUED_WORDS =
  "continued|concluded|continues|cont['’]?d|fortsetzung|fortgesetzt|à suivre|continuación|continuação|vervolg|" +
  "ciąg dalszy|продолжение|окончание";
/** These have other meanings, unless they stand in brackets or after a table's number. */
const SHORT_WORDS = "cont|continuation|forts|suite|contin[uú]a|segue";
const CONTINUED = new RegExp(
  [
    String.raw`(?:^|[(\[,.:–—-]|\d|table) ?(?:${CONTINUED_WORDS})\.?(?: ?[)\].…:]|$| (?:on|from|overleaf|auf|von|en|de|na|табл)[^)]{0,25}\)?$)`,
    String.raw`[(\[](?:${SHORT_WORDS})\.?[)\]]|(?<=^tab\S* [\d.]+)[,.:–— -]+(?:${SHORT_WORDS})\.?$`,
    "[(（](?:続き?|续|續|계속)[)）]|续表|續表|つづき|次ページ[へに]続く|يتبع",
  ].join("|"),
  "iu",
);
/** A text longer than any title is compared as it stands. */
const MAX_TITLE_LENGTH = 240;

/** "(continued)", "Table 2, cont." or "Continued on next page"; not "continued growth". */
export const saysContinued = (text: string): boolean => CONTINUED.test(text);

const PAGE_NUMBER =
  /\b(?:page|seite|página|pagina|p\.) ?\d+(?: ?(?:of|von|de|di|sur|\/) ?\d+)?|^[-– ]*\d+(?: ?(?:of|\/) ?\d+)?[-– ]*$/gi;

/** The wording that must agree for a text to be the same one printed again. Units are part of it. */
export const repeatedForm = (text: string): string =>
  plainForm(text.replace(CONTINUED, "")) + (text.match(/[\p{Sc}%]/gu)?.join("") ?? "");

/** The same for text beside a table, where a page number may differ too. */
export const marginForm = (text: string): string =>
  text.length > MAX_TITLE_LENGTH ? text : repeatedForm(text.replace(PAGE_NUMBER, ""));

/** The number in "Table 2.1 Costs". */
export const captionNumber = (text: string): string | undefined =>
  /^\P{N}{0,24}?(\d+(?:[.\-–]\d+)*[a-z]?\b|\b[IVX]+\b)/u.exec(text)?.[1];

const CARRIED =
  /(?:carried|brought|balance) (?:forward|fwd|over|down)|\b[bc]\/f(?:wd)?\b|übertrag|à reporter|suma y sigue|riporto|繰越|[过承][次前]页/i;
const PARTIAL =
  /sub[- ]?total|page total|total (?:for |of )?(?:this )?page|running total|zwischensumme|sous[- ]total|小計|小计/i;
const WHOLE =
  /^(?:(?:grand|overall|net|invoice) ?)?(?:totals?|totale|totaal|sum|summe|gesamt\p{L}*|итого|всего|合計|合计|総計|总计)?(?:general|général|amount|due|amountdue)?$/u;

export const saysCarried = (label: string): boolean => CARRIED.test(label);

/** What a total row sums, by its label. "Total assets" may close a table, or only a part of one. */
export function totalScope(label: string): "part" | "whole" | "unclear" {
  if (CARRIED.test(label) || PARTIAL.test(label)) return "part";
  return label && WHOLE.test(plainForm(label)) ? "whole" : "unclear";
}
