/** What each kind of annotation contributes to a page, and what becomes of the paint of its appearance. */
import { holdsCentre, type Rect } from "../geometry/rect.ts";
import type { RectIndex } from "../geometry/rect-index.ts";
import type { AnnotationMark, Graphic } from "../model/marks.ts";

/** Notes and text markup, whose paint only says where they apply. */
const NOTES = new Set(["Text", "FreeText", "Caret", "Highlight", "Underline", "Squiggly", "StrikeOut", "Redact"]);
const OVER_WORDS = new Set(["Link", "Highlight", "Underline", "Squiggly", "StrikeOut"]);
const UNPRINTED = new Set(["Link", "Popup"]);
/** Those whose contents describe them, and are no remark about the page. */
const SELF_DESCRIBING = new Set(["Link", "Popup", "Widget", "Stamp", "Redact"]);

export const isToggle = ({ field }: AnnotationMark): boolean => field?.type === "checkbox" || field?.type === "radio";

export function isComment({ subtype, contents, hasAppearance }: AnnotationMark): boolean {
  if (!contents?.trim() || SELF_DESCRIBING.has(subtype)) return false;
  return subtype !== "FreeText" || !hasAppearance;
}

/** A link's address, and the contents of a highlight, often repeat the words under them. */
export function mayRepeat(annotation: AnnotationMark, words: RectIndex<Rect>): boolean {
  return OVER_WORDS.has(annotation.subtype) && words.meeting(annotation).some((word) => holdsCentre(annotation, word));
}

/** Whether an annotation, or a graphic of its appearance, only frames or points at the content of the page. */
export function isTrimming(graphic: Graphic, { subtype, field, hasAppearance }: AnnotationMark): boolean {
  if (field?.type === "signature") return !field.signed && graphic.kind !== "image";
  if (subtype === "Widget") return graphic.kind !== "image";
  if (NOTES.has(subtype) || UNPRINTED.has(subtype)) return true;
  return graphic.kind === "annotation" && hasAppearance && subtype !== "Ink" && subtype !== "Stamp";
}
