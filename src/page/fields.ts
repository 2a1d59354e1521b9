/** The values of form fields as words, where their appearance does not give them. */
import { centreY, contains, heightOf, holdsCentre, padded, type Rect, touches, widthOf } from "../geometry/rect.ts";
import { type PageSize, RectIndex } from "../geometry/rect-index.ts";
import { maxBy } from "../geometry/series.ts";
import type { AnnotationMark, MarkList } from "../model/marks.ts";
import { isToggle } from "./annotations.ts";
import { visualWords } from "./bidi.ts";
import type { Lettering } from "./lettering.ts";
import { giveMarks, phraseOf } from "./phrase.ts";
import { cutStretch, marksOf, type Stretch, stretchBounds } from "./stretches.ts";
import type { Phrase, Word } from "./types.ts";
import type { Scene } from "./visibility.ts";
import { plainLettering, wordOf } from "./word.ts";

const FIELD_TEXT_IN_POINTS = 10;
const CHARACTER_WIDTH_IN_EMS = 0.5;
const MIN_COMB_GAP_IN_EMS = 0.2;

/** A field that is written from its value, with the marks that the value stands for. */
export interface FieldValue {
  widget: AnnotationMark;
  marks: MarkList;
}

/** A comb field gives each character a box of its own. */
function isComb(lettering: Lettering, shown: readonly Stretch[]): boolean {
  const glyphs = shown.flatMap((stretch) => cutStretch(lettering, stretch, () => true));
  const isApart = (glyph: Stretch, i: number): boolean =>
    i === 0 || glyph.left - glyphs[i - 1].right > MIN_COMB_GAP_IN_EMS * glyph.run.size;
  return glyphs.length > 1 && glyphs.every(isApart);
}

export function isCovered(widget: AnnotationMark, { surfaces }: Scene): boolean {
  return surfaces
    .meeting(widget)
    .some(({ graphic, opaque }) => opaque && graphic.id > widget.id && graphic.annotation?.subtype !== "Widget");
}

/** Takes out the appearances that say less than their field's value: none, one that is cut off, a comb or a tick. */
export function takeFieldValues(
  widgets: readonly AnnotationMark[],
  lettering: Lettering,
  stretches: Stretch[],
  scene: Scene,
): { values: FieldValue[]; stretches: Stretch[] } {
  if (!widgets.some((widget) => widget.field)) return { values: [], stretches };
  const appearances = Map.groupBy(stretches, (stretch) => stretch.run.annotation?.id);
  const isCutOff = (stretch: Stretch): boolean =>
    !contains(stretch.run.clip, stretchBounds(stretch), stretch.run.size / 2);
  const needsValue = (widget: AnnotationMark): boolean => {
    if (
      !widget.field ||
      !touches(widget, scene.page) ||
      widthOf(widget) < 1 ||
      heightOf(widget) < 1 ||
      isCovered(widget, scene)
    )
      return false;
    if (isToggle(widget)) return true;
    const { field } = widget;
    if ((field?.type !== "text" && field?.type !== "choice") || !field.value?.trim()) return false;
    const shown = appearances.get(widget.id);
    return !shown || shown.some(isCutOff) || isComb(lettering, shown);
  };
  const values = widgets
    .filter(needsValue)
    .map((widget) => ({ widget, marks: [widget.id, ...(appearances.get(widget.id) ?? []).flatMap(marksOf)] }));
  const replaced = new Set(values.map(({ widget }): number | undefined => widget.id));
  return { values, stretches: stretches.filter((stretch) => !replaced.has(stretch.run.annotation?.id)) };
}

/** The line of text that something small, such as a field or a bullet, stands in. */
export function lineBeside(box: Rect, phrases: readonly Phrase[]): Phrase | undefined {
  const middle = centreY(box);
  const level = phrases.filter((phrase) => !phrase.turn && phrase.top < middle && middle < phrase.bottom);
  return maxBy(level, (phrase) => -Math.max(phrase.left - box.right, box.left - phrase.right));
}

function valuePhrases({ widget, marks }: FieldValue, beside: Phrase | undefined): Phrase[] {
  const lines = (widget.field?.value ?? "")
    .split(/[\r\n]+/)
    .flatMap((line) => (line.trim() ? [visualWords(line)] : []));
  const size = Math.min(beside?.size ?? FIELD_TEXT_IN_POINTS, heightOf(widget) / lines.length / (lines[1] ? 1.2 : 1));
  const isOneLine = lines.length === 1 && heightOf(widget) < 3 * size;
  const firstBaseline = isOneLine ? (beside?.baseline ?? centreY(widget) + 0.3 * size) : widget.top + size;
  const inset = Math.min(2, widthOf(widget) / 4);
  return lines.map((texts, row) => {
    // A long value is squeezed, so that it stays in its own cell.
    const step = Math.min(CHARACTER_WIDTH_IN_EMS * size, (widthOf(widget) - 2 * inset) / texts.join(" ").length);
    let next = widget.left + inset;
    const words = texts.map((text, i): Word => {
      const left = next;
      next += (text.length + 0.5) * step;
      const baseline = firstBaseline + row * 1.2 * size;
      return wordOf(plainLettering(size), text, left, left + text.length * step, baseline, row || i ? [] : marks);
    });
    return phraseOf(words);
  });
}

/** The values of text and choice fields, but for those that the page itself prints in their place. */
export function fieldPhrases(values: readonly FieldValue[], pagePhrases: readonly Phrase[], page: PageSize): Phrase[] {
  if (!values.length) return [];
  const phrases = new RectIndex(pagePhrases, page);
  const squeezed = (text: string): string => text.replace(/\s/g, "");
  return values.flatMap((value) => {
    const near = phrases.meeting(value.widget);
    const printed = near.flatMap(({ words }) => words.filter((word) => holdsCentre(value.widget, word)));
    if (squeezed(printed.map((word) => word.text).join("")) !== squeezed(value.widget.field?.value ?? "")) {
      return valuePhrases(value, lineBeside(value.widget, phrases.meeting(padded(value.widget, page.width, 0))));
    }
    for (const phrase of near) if (phrase.words.includes(printed[0])) giveMarks(phrase, printed[0], value.marks);
    return [];
  });
}
