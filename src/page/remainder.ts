import { concatMap } from "../geometry/series.ts";
import type { Piece } from "../model/marks.ts";
import { phraseOf } from "./phrase.ts";
import type { Page, Phrase } from "./types.ts";

/** What is left of a page once a stage has taken some words, rules, fills and drawings. */
export function pageWithout(page: Page, pieces: readonly Piece[]): Page {
  if (!pieces.length) return page;
  // A piece is known by its list of marks, which its copies in turned frames share.
  const taken = new Set(pieces.map((piece) => piece.marks));
  const remains = (piece: Piece): boolean => !taken.has(piece.marks);
  const remainderOf = (phrase: Phrase): Phrase[] => {
    if (phrase.words.every(remains)) return [phrase];
    const words = phrase.words.filter(remains);
    return words.length ? [phraseOf(words)] : [];
  };
  return {
    ...page,
    phrases: concatMap(page.phrases, remainderOf),
    overlays: concatMap(page.overlays, remainderOf),
    rules: page.rules.filter(remains),
    fills: page.fills.filter(remains),
    drawings: page.drawings.filter(remains),
  };
}
