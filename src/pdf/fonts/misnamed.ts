/**
 * The Advent 3B2 typesetter, behind many journals, names the glyphs of its maths fonts after the slots that they fill.
 * Taken at its word, it prints "p = −0.05" as "p ¼ 0:05".
 */
import { dingbatAt } from "./unicode.ts";

/** The first 34 slots of TeX's symbol font, which it names C0, C1 and so on. */
const LOW_SYMBOLS = "−⋅×∗÷⋄±∓⊕⊖⊗⊘⊙◯°•≍≡⊆⊇≤≥⪯⪰∼≈⊂⊃≪≫≺≻←→";

/** Pairs of the character that a slot is named after, and the one that it holds. */
const pairs = (list: string): Map<string, string> => new Map(list.split(" ").map(([named, held]) => [named, held]));
const SYMBOLS = pairs('¼= þ+ ð( Þ) ½[ !→ "↑ #↓ $↔ 0′ 1∞ 2∈ 8∀ 9∃ f{ g} h⟨ i⟩ j| k‖ p√ r∇');
const ITALICS = pairs(":. ;, =/ @∂");

export type Correction = (named: string, glyphName: string) => string | undefined;

function symbolFor(named: string, glyphName: string): string | undefined {
  const slot = Number(/^C(\d+)$/.exec(glyphName)?.[1]);
  return slot === 138 ? "]" : (LOW_SYMBOLS[slot] ?? SYMBOLS.get(named));
}

/** What a glyph of this font really shows, given its name and the text of that name. Undefined for an honest font. */
export function correctionFor(fontName: string): Correction | undefined {
  if (/^(TeXCMMathsSymbols|AdvP4C4E74|AdvMT_?SY|AdvMacMthSy)/.test(fontName)) return symbolFor;
  if (/^(TeXCMMathsItalic|AdvP4C4E51)/.test(fontName)) return (named: string): string | undefined => ITALICS.get(named);
  if (!/^AdvGreek/.test(fontName)) return undefined;
  return (named: string): string | undefined =>
    /^[A-Za-z]$/.test(named) ? dingbatAt(named.charCodeAt(0), "Symbol") : undefined;
}
