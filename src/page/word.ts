import type { MarkList, TextRun, Typeface } from "../model/marks.ts";
import { ASCENT_IN_EMS, DESCENT_IN_EMS } from "./lettering.ts";
import type { Word } from "./types.ts";

/** What a word takes from the run that it is set in. */
export type Lettered = Pick<TextRun, "size" | "typeface" | "stroked" | "colour" | "confidence" | "tag" | "artifact">;

const PLAIN: Typeface = { name: "", bold: false, italic: false, monospace: false, math: false };

export function plainLettering(size: number): Lettered {
  return { size, typeface: PLAIN, stroked: false, colour: 0, confidence: 1, tag: undefined, artifact: undefined };
}

/** Every word is made here, so that all have one shape for the engine. */
export function wordOf(
  run: Lettered,
  text: string,
  left: number,
  right: number,
  baseline: number,
  marks: MarkList,
): Word {
  const { size, typeface } = run;
  return {
    left,
    top: baseline - ASCENT_IN_EMS * size,
    right,
    bottom: baseline + DESCENT_IN_EMS * size,
    marks,
    text,
    baseline,
    size,
    turn: 0,
    typeface,
    bold: typeface.bold || run.stroked,
    colour: run.colour,
    glued: false,
    script: undefined,
    underline: false,
    strike: false,
    link: undefined,
    leader: false,
    confidence: run.confidence,
    tag: run.tag,
    artifact: run.artifact,
  };
}

export function changedWord(word: Word, changes: Partial<Word>): Word {
  return Object.assign(wordOf(plainLettering(word.size), "", 0, 0, 0, word.marks), word, changes);
}

// V8 throws away the compiled code of every stage when a field of Word is first changed or first holds a fraction.
// Doing both now, before anything is compiled, saves a fifth of the time on a long document.
changedWord(wordOf(plainLettering(0.5), "", 0, 0, 0, []), {
  ...{ left: 0.5, top: 0.5, right: 0.5, bottom: 0.5, baseline: 0.5, size: 1.5, confidence: 0.5, marks: [], text: "a" },
  ...{
    turn: 1,
    typeface: { ...PLAIN },
    bold: true,
    colour: 1,
    glued: true,
    script: "sub",
    underline: true,
    strike: true,
  },
  ...{ link: "", leader: true, tag: { role: "", parent: undefined, alt: undefined }, artifact: "" },
});
