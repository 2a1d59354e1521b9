import { concatMap, runsOf, sumOf } from "../geometry/series.ts";
import { FILLER, kindOf } from "./characters.ts";
import { addMarks } from "./mark-list.ts";
import { replaceWords } from "./phrase.ts";
import type { Word } from "./types.ts";

/** Three dots are an ellipsis or a missing value, and four an ellipsis that ends a sentence. */
const MIN_LEADER_DOTS = 5;
const MAX_DOT_GAP_IN_EMS = 1.1;
/** Where a long label leaves room for only a few dots, they end where the page's other leaders do. */
const MAX_LEADER_END_OFFSET_IN_EMS = 0.6;

const isDots = ({ text }: Word): boolean => (kindOf(text[0] ?? "") & FILLER) !== 0 && /^[.·․‥…⋯]+$/.test(text);

const dotsIn = (words: readonly Word[]): number =>
  sumOf(words, ({ text }) => text.length * (/^[…⋯]/.test(text) ? 2 : 1));

function leaderOf(words: readonly Word[]): Word {
  const [leader] = words;
  for (const { text, marks, right } of words.slice(1)) {
    leader.text += text;
    leader.right = right;
    addMarks(leader.marks, marks);
  }
  leader.script = undefined;
  leader.leader = true;
  return leader;
}

/** Replaces each row of dots that leads the eye along a line with one leader. */
export function markLeaders(lines: readonly Word[][]): void {
  const dotted = concatMap(lines, (line) => {
    if (!line.some(isDots)) return [];
    const continues = (a: Word, b: Word): boolean =>
      isDots(a) && isDots(b) && b.left - a.right <= MAX_DOT_GAP_IN_EMS * a.size;
    return [{ line, runs: runsOf(line, continues) }];
  });
  const isLong = (run: readonly Word[]): boolean => isDots(run[0]) && dotsIn(run) >= MIN_LEADER_DOTS;
  const ends = [
    ...new Set(dotted.flatMap(({ runs }) => runs.filter(isLong).map((run) => Math.round(run[run.length - 1].right)))),
  ];
  const isShort = (run: readonly Word[], before: Word | undefined): boolean => {
    const { right, size } = run[run.length - 1];
    if (!isDots(run[0]) || !before || run[0].left - before.right > MAX_DOT_GAP_IN_EMS * size) return false;
    if (run[0].glued && dotsIn(run) === 1) return false;
    return ends.some((end) => Math.abs(end - right) <= MAX_LEADER_END_OFFSET_IN_EMS * size);
  };
  for (const { line, runs } of dotted) {
    const words = concatMap(runs, (run, i) =>
      isLong(run) || isShort(run, runs[i - 1]?.at(-1)) ? [leaderOf(run)] : run,
    );
    replaceWords(line, words);
  }
}
