import { isBullet } from "./patterns.ts";
import type { Word } from "./types.ts";

const MIN_RISE_IN_EMS = 0.17;
const MIN_DROP_IN_EMS = 0.08;
const MAX_GAP_IN_EMS = 0.6;
const MAX_CHARACTERS_ON_BULLET = 3;
export const MAX_SCRIPT_SIZE_RATIO = 0.9;

function scriptOn(base: Word, word: Word, gap: number): Word["script"] {
  if (word.size > MAX_SCRIPT_SIZE_RATIO * base.size || gap > MAX_GAP_IN_EMS * base.size || word.confidence < 1) return;
  // A large bullet often stands off the line of its item.
  if (word.text.length > MAX_CHARACTERS_ON_BULLET && isBullet(base.text)) return;
  const rise = (base.baseline - word.baseline) / base.size;
  if (rise >= MIN_RISE_IN_EMS) return "super";
  return rise <= -MIN_DROP_IN_EMS ? "sub" : undefined;
}

/** Marks the words that are smaller than the text next to them, and raised or lowered from its baseline. */
export function markScripts(words: readonly Word[]): void {
  let base = 0;
  for (let i = 0; i < words.length; i++) {
    const word = words[i];
    let script = base < i ? scriptOn(words[base], word, word.left - words[i - 1].right) : undefined;
    if (!script && i + 1 < words.length) script = scriptOn(words[i + 1], word, words[i + 1].left - word.right);
    if (script) word.script = script;
    else base = i;
  }
}
