/** Browsers show text that is filled with a picture through a soft mask of its letters, and set the text itself unseen. */
import type { Matrix } from "../../geometry/matrix.ts";
import type { Glyphs, TextRun } from "../../model/marks.ts";
import { unlessDamaged } from "../on-demand.ts";
import type { Dict } from "../syntax/objects.ts";
import type { Sheet } from "./sheet.ts";
import { ScratchSheet } from "./sketch.ts";
import type { SoftMask } from "./soft-mask.ts";

/** The two copies of a letter are placed by different matrices, and rounded apart. */
const NEIGHBOURS = [-1, 0, 1].flatMap((dx) => [-1, 0, 1].map((dy) => [dx, dy]));

type FormPainter = (sheet: Sheet, form: Dict, matrix: Matrix) => void;

const keyOf = ({ x, y, text }: Glyphs, glyph: number, dx = 0, dy = 0): string =>
  `${text[glyph]} ${Math.round(x[glyph]) + dx} ${Math.round(y[glyph]) + dy}`;

function lettersOf(page: Sheet, masks: readonly SoftMask[], paint: FormPainter): Set<string> {
  const letters = new Set<string>();
  const textless = new Set<Dict>();
  for (const { form, matrix } of masks) {
    if (!form || textless.has(form)) continue;
    const sheet = new ScratchSheet(page);
    unlessDamaged(() => paint(sheet, form, matrix));
    if (!sheet.runs.length) textless.add(form);
    for (const { start, end, opacity } of sheet.runs) {
      for (let glyph = start; opacity && glyph < end; glyph++) letters.add(keyOf(sheet.buffer, glyph));
    }
  }
  return letters;
}

/** Makes each unseen run seen whose letters all stand, at the same places, in the page's soft masks. */
export function revealMaskedLetters(sheet: Sheet, masks: readonly SoftMask[], paint: FormPainter): void {
  const unseen = masks.length ? sheet.runs.filter((run) => !run.opacity) : [];
  if (!unseen.length) return;
  const letters = lettersOf(sheet, masks, paint);
  const { buffer } = sheet;
  const isShown = ({ start, end }: TextRun): boolean =>
    buffer.text
      .slice(start, end)
      .every((text, i) => !text.trim() || NEIGHBOURS.some(([dx, dy]) => letters.has(keyOf(buffer, start + i, dx, dy))));
  for (const run of letters.size ? unseen.filter(isShown) : []) {
    run.opacity = 1;
    run.varied = true;
  }
}
