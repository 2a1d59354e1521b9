import { concatMap } from "../geometry/series.ts";
import type { MarkList, Piece } from "../model/marks.ts";
import { phraseOf } from "./phrase.ts";
import type { Page, Phrase } from "./types.ts";

/** Whatever is found is struck off `taken`. */
function without<T extends Piece>(pieces: readonly T[], taken: Set<MarkList>): T[] {
  const rest: T[] = [];
  for (let i = 0; i < pieces.length; i++) if (!taken.delete(pieces[i].marks)) rest.push(pieces[i]);
  return rest;
}

function withoutWords(phrases: Phrase[], taken: Set<MarkList>): Phrase[] {
  return concatMap(phrases, (phrase) => {
    const words = taken.size ? without(phrase.words, taken) : phrase.words;
    if (words.length === phrase.words.length) return [phrase];
    return words.length ? [phraseOf(words)] : [];
  });
}

/** What is left of a page once a stage has taken some words, phrases, rules, fills and drawings. */
export function pageWithout(page: Page, pieces: readonly (Piece & Partial<Phrase>)[]): Page {
  if (!pieces.length) return page;
  // A piece is known by its list of marks, which its copies in turned frames share.
  const taken = new Set<MarkList>();
  for (let i = 0; i < pieces.length; i++) taken.add(pieces[i].marks);
  const rest = {
    ...page,
    phrases: without(page.phrases, taken),
    overlays: without(page.overlays, taken),
    rules: without(page.rules, taken),
    fills: without(page.fills, taken),
    drawings: without(page.drawings, taken),
  };
  if (!taken.size) return rest;
  // These are words, and phrases that the stage cut or joined itself.
  for (let i = 0; i < pieces.length; i++) {
    const { marks, words } = pieces[i];
    if (words && taken.delete(marks)) for (const word of words) taken.add(word.marks);
  }
  rest.phrases = withoutWords(rest.phrases, taken);
  rest.overlays = withoutWords(rest.overlays, taken);
  return rest;
}
