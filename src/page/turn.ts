import { compose, invert, type Matrix, mapX, mapY, transformRect } from "../geometry/matrix.ts";
import type { Rect } from "../geometry/rect.ts";
import { maxBy } from "../geometry/series.ts";
import type { Frame, PageMarks, TextRun } from "../model/marks.ts";
import { moveGraphic } from "../model/move-graphic.ts";
import { headingOf } from "./lettering.ts";
import { inPageOrder, phraseOf } from "./phrase.ts";
import { ruleOf } from "./pieces.ts";
import type { Page, Phrase, Rule, Turn, Word } from "./types.ts";
import { changedWord } from "./word.ts";

/** The frame in which text of this turn is upright, and the map into it. */
function turnFrame({ number, width, height, toDisplay }: Frame, turn: Turn): { frame: Frame; matrix: Matrix } {
  const matrices: Matrix[] = [
    [0, -1, 1, 0, 0, width],
    [-1, 0, 0, -1, width, height],
    [0, 1, -1, 0, height, 0],
  ];
  const matrix = matrices[turn - 1];
  const size = turn === 2 ? { width, height } : { width: height, height: width };
  return { frame: { number, ...size, toDisplay: compose(invert(matrix), toDisplay) }, matrix };
}

const moved = <T extends Rect>(item: T, matrix: Matrix): T => ({ ...item, ...transformRect(matrix, item) });

/** Copies a phrase into a frame where its text has turned `by` more quarters clockwise. */
export function movePhrase(phrase: Phrase, matrix: Matrix, by: number): Phrase {
  const moveWord = (word: Word): Word => {
    const turn = ((word.turn + by) % 4) as Turn;
    const [x, y] = word.turn % 2 ? [word.baseline, word.top] : [word.left, word.baseline];
    const baseline = turn % 2 ? mapX(matrix, x, y) : mapY(matrix, x, y);
    return changedWord(word, { ...transformRect(matrix, word), turn, baseline });
  };
  const copy = phraseOf(phrase.words.map(moveWord));
  copy.marks = phrase.marks;
  return copy;
}

export function moveRule(rule: Rule, matrix: Matrix): Rule {
  const copy = ruleOf(transformRect(matrix, rule), rule.marks, rule.colour, rule.style);
  copy.horizontal = rule.horizontal === (matrix[0] !== 0);
  return copy;
}

/** The page in the frame where text of this turn is upright. Everything in it is a copy that shares its `marks`. */
export function turnPage(page: Page, turn: Turn): Page {
  if (!turn) return page;
  const { frame, matrix } = turnFrame(page, turn);
  return {
    ...frame,
    phrases: inPageOrder(page.phrases.map((phrase) => movePhrase(phrase, matrix, 4 - turn))),
    rules: page.rules.map((rule) => moveRule(rule, matrix)),
    fills: page.fills.map((fill) => moved(fill, matrix)),
    drawings: page.drawings.map((item) => ({ ...moved(item, matrix), graphic: moveGraphic(item.graphic, matrix) })),
    overlays: page.overlays.map((phrase) => movePhrase(phrase, matrix, 4 - turn)),
    comments: page.comments.map((comment) => moveGraphic(comment, matrix)),
    // Its pixels are not turned, so they would lie in the wrong place.
    scan: undefined,
  };
}

function prevailingTurn(runs: readonly TextRun[]): Turn {
  if (!runs.some(headingOf)) return 0;
  const glyphCounts = [0, 0, 0, 0];
  for (const run of runs) {
    const heading = headingOf(run);
    if (heading % 90 === 0 && !run.hiddenLayer) glyphCounts[heading / 90] += run.end - run.start;
  }
  return maxBy<Turn>([0, 1, 2, 3], (turn) => glyphCounts[turn]) ?? 0;
}

/** The marks in the frame where most of their text is upright. */
export function uprightMarks(marks: PageMarks): PageMarks {
  const turn = marks.scan ? 0 : prevailingTurn(marks.runs);
  if (!turn) return marks;
  const { frame, matrix } = turnFrame(marks, turn);
  const { x, y } = marks.glyphs;
  return {
    ...marks,
    ...frame,
    glyphs: {
      ...marks.glyphs,
      x: x.map((value, i) => mapX(matrix, value, y[i])),
      y: y.map((value, i) => mapY(matrix, x[i], value)),
    },
    runs: marks.runs.map((run) => ({
      ...run,
      angle: (run.angle + 360 - 90 * turn) % 360,
      clip: transformRect(matrix, run.clip),
    })),
    graphics: marks.graphics.map((graphic) => moveGraphic(graphic, matrix)),
  };
}
