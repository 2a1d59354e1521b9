import { phraseOf } from "../page/phrase.ts";
import type { Phrase, Word } from "../page/types.ts";

const MIN_SIZE_IN_EMS = 1.8;

/** Puts each large initial letter back at the start of the first line beside it, at that line's size. */
export function withDropCapitals(phrases: Phrase[]): Phrase[] {
  const capitals = phrases.filter(
    ({ text }) => text.length <= 2 && text !== text.toLowerCase() && /^["“‘«]?.$/.test(text),
  );
  let result = phrases;
  for (const capital of capitals.slice(0, 24)) {
    const beside = result.filter(
      (phrase) =>
        capital.size >= MIN_SIZE_IN_EMS * phrase.size &&
        phrase.baseline > capital.top &&
        phrase.baseline < capital.baseline + 0.5 * phrase.size &&
        Math.abs(phrase.left - capital.right) < 1.2 * phrase.size,
    );
    if (beside.length < 2) continue;
    const [first, ...rest] = beside[0].words;
    const { top, bottom, baseline, size } = first;
    const initial: Word = {
      ...first,
      text: capital.text,
      marks: capital.words.flatMap((word) => word.marks),
      left: capital.left,
      right: capital.right,
      top,
      bottom,
      baseline,
      size,
    };
    const opening = phraseOf([initial, { ...first, glued: true }, ...rest]);
    result = result.filter((phrase) => phrase !== capital).map((phrase) => (phrase === beside[0] ? opening : phrase));
  }
  return result;
}
