/** The unseen text that a scanner's own OCR laid over a page, checked against the ink. */
import { invert, transformRect } from "../../geometry/matrix.ts";
import { areaOf, padded, type Rect } from "../../geometry/rect.ts";
import { countOf, groupBy, maxBy, shareOf, sumOf } from "../../geometry/series.ts";
import type { PageMarks, TextRun } from "../../model/marks.ts";
import { runBounds, wordRuns } from "../marks/glyphs.ts";
import type { Dissection } from "./dissect.ts";
import { footprintOf } from "./footprint.ts";
import type { Line } from "./lines.ts";
import type { Prepared } from "./prepare.ts";

export interface CheckedLayer {
  /** Its words. Those with no letters beneath them, as under a redaction, are switched off. */
  runs: TextRun[];
  /** The lines that it leaves out. */
  missed: Line[];
  /** Whether those are few enough to be pen strokes and logos. */
  complete: boolean;
}

const MAX_GARBLED_SHARE = 0.1;
const MIN_SOUND_SHARE_OF_LETTERS = 0.5;
const MIN_COMPLETE_SHARE_OF_LETTERS = 0.9;

/** The quarter turns by which most of a layer's text lies clockwise from upright. */
export function layerTurn(layer: TextRun[]): number {
  const turns = groupBy(layer, (run) => Math.round(run.angle / 90) % 4);
  return maxBy(turns, ([, runs]) => sumOf(runs, (run) => run.end - run.start))?.[0] ?? 0;
}

function inkShare({ darkness, inkLevel, toDisplay }: Prepared, shown: Rect): number {
  const area = transformRect(invert(toDisplay), shown);
  let count = 0;
  for (let y = Math.max(0, Math.round(area.top)); y < Math.min(darkness.height, area.bottom); y++) {
    for (let x = Math.max(0, Math.round(area.left)); x < Math.min(darkness.width, area.right); x++) {
      if (darkness.data[y * darkness.width + x] >= inkLevel) count++;
    }
  }
  return count / areaOf(area);
}

/** Undefined if the layer is garbled, or does not lie on the page's text. */
export function checkLayer(
  marks: PageMarks,
  layer: TextRun[],
  { prepared, lines }: Dissection,
): CheckedLayer | undefined {
  const { glyphs } = marks;
  const text = layer.flatMap((run) => glyphs.text.slice(run.start, run.end));
  if (shareOf(text, (glyph) => /[\p{Co}\p{Cc}\ufffd]/u.test(glyph)) > MAX_GARBLED_SHARE) return undefined;
  const words = layer.flatMap((run) => wordRuns(glyphs, run));
  const boxes = words.map((word) => runBounds(glyphs, word));
  const isSpelt = footprintOf(
    boxes.map((box) => padded(box, 2, 1)),
    marks,
    prepared.toDisplay,
  );
  const missed = lines.filter((line) => countOf(line.parts, isSpelt) < 0.25 * line.parts.length);
  const lettersIn = (some: Line[]): number => sumOf(some, (line) => line.parts.length);
  const share = 1 - lettersIn(missed) / (lettersIn(lines) || 1);
  if (share < MIN_SOUND_SHARE_OF_LETTERS) return undefined;
  const runs = words.map((word, index) => {
    const end = glyphs.text[word.end - 1] === " " && word.end - 1 > word.start ? word.end - 1 : word.end;
    const middle = runBounds(glyphs, { ...word, size: 0.55 * word.size }, word.start, end);
    const isBlackedOut = end - word.start > 1 && inkShare(prepared, middle) > 0.88;
    return { ...word, hiddenLayer: isBlackedOut || !(inkShare(prepared, padded(boxes[index], 0, 1)) > 0.003) };
  });
  return { runs, missed, complete: share >= MIN_COMPLETE_SHARE_OF_LETTERS };
}
