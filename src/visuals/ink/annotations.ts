/** Marks that the file itself declares: signed signature fields, and ink and stamp annotations. */
import { boundsOf, heightOf, holdsCentre, padded, widthOf } from "../../geometry/rect.ts";
import type { AnnotationMark, Piece } from "../../model/marks.ts";
import { phraseOf } from "../../page/phrase.ts";
import type { Drawing, Page, Phrase } from "../../page/types.ts";
import { clustersOf } from "../clusters.ts";
import { textOf } from "../figures/labels.ts";
import type { Finding } from "../types.ts";
import { classOfWriting, signingContext } from "./context.ts";
import { isPath } from "./pen-paths.ts";
import { inkColourOf, inkOf, measureStrokes } from "./strokes.ts";

/** Viewers may save each stroke of a word as an annotation of its own. */
const STROKE_REACH_IN_POINTS = 8;

function declaredMark({ graphic }: Drawing): AnnotationMark | undefined {
  const annotation = graphic.kind === "annotation" ? graphic : graphic.annotation;
  if (!annotation) return undefined;
  const { subtype, field } = annotation;
  return subtype === "Ink" || subtype === "Stamp" || (field?.type === "signature" && field.signed)
    ? annotation
    : undefined;
}

/** An annotation's appearance is painted after it, and after everything on the page itself. */
const isPaintedBy = (annotation: AnnotationMark, piece: Piece): boolean =>
  piece.marks[0] > annotation.id && holdsCentre(padded(annotation, 1), piece);

function printedBy(annotation: AnnotationMark, page: Page): Phrase[] {
  return [...page.phrases, ...page.overlays].flatMap(({ words }) => {
    const own = words.filter((word) => isPaintedBy(annotation, word));
    return own.length ? [phraseOf(own)] : [];
  });
}

function findingOf(annotations: AnnotationMark[], drawings: Drawing[], page: Page): Finding {
  const [annotation] = annotations;
  const lines = annotation.subtype === "Ink" ? [] : printedBy(annotation, page);
  const frames = [...page.rules, ...page.fills].filter((piece) => annotations.some((each) => isPaintedBy(each, piece)));
  const painted = [
    ...drawings.filter(({ graphic }) => graphic.kind !== "annotation"),
    ...frames,
    ...lines.flatMap(({ words }) => words),
  ];
  const bounds = boundsOf(painted.length ? painted : drawings);
  const paths = drawings.filter(isPath).map(({ graphic }) => graphic);
  const strokes = paths.length ? measureStrokes(paths, bounds) : undefined;
  const context = signingContext(bounds, page);
  const isField = annotation.field !== undefined;
  // Viewers place a drawn or photographed signature as a stamp annotation too.
  const signsAsStamp =
    !lines.length && widthOf(bounds) > 1.4 * heightOf(bounds) && (!strokes || strokes.squareness < 0.12);
  const written = classOfWriting(bounds, context);
  const isWriting = annotation.subtype === "Ink" || (signsAsStamp && written.class === "signature");
  return {
    ...(isField ? { class: "signature", confidence: 1 } : isWriting ? written : { class: "stamp", confidence: 0.95 }),
    bounds,
    pieces: [...new Set([...drawings, ...painted])],
    observations: { ...strokes, ...context, [isField ? "signatureField" : "annotation"]: 1 },
    ink: strokes && inkOf(inkColourOf(paths[0]), strokes),
    text: textOf(lines) || annotation.contents,
    field: annotation.field,
  };
}

export function findDeclaredMarks(page: Page): Finding[] {
  const findings: Finding[] = [];
  const strokes = [];
  for (const [annotation, drawings] of Map.groupBy(page.drawings, declaredMark)) {
    if (annotation?.subtype === "Ink") strokes.push({ ...boundsOf(drawings), annotation, drawings });
    else if (annotation) findings.push(findingOf([annotation], drawings, page));
  }
  for (const { members } of clustersOf(strokes, STROKE_REACH_IN_POINTS)) {
    findings.push(
      findingOf(
        members.map(({ annotation }) => annotation),
        members.flatMap(({ drawings }) => drawings),
        page,
      ),
    );
  }
  return findings;
}
