import { touches } from "../geometry/rect.ts";
import { RectIndex } from "../geometry/rect-index.ts";
import type { Claim, SuppressionReason } from "../model/coverage.ts";
import type { AnnotationMark, Graphic, PageMarks } from "../model/marks.ts";
import type { Settings } from "../model/options.ts";
import { isComment, isToggle, isTrimming, mayRepeat } from "./annotations.ts";
import { backgroundsOf } from "./backgrounds.ts";
import { fieldPhrases, isCovered, takeFieldValues } from "./fields.ts";
import { letteringOf } from "./lettering.ts";
import { applyLinks, takeTextLines } from "./markup.ts";
import { sortPaint } from "./paint.ts";
import { inPageOrder } from "./phrase.ts";
import { withRedactions } from "./redactions.ts";
import { isPlainBox } from "./shapes.ts";
import { stretchBounds, stretchesOf } from "./stretches.ts";
import { Suppressed } from "./suppressed.ts";
import { withSymbols } from "./symbols.ts";
import { setText } from "./text.ts";
import { tracingsOf } from "./traced.ts";
import { uprightMarks } from "./turn.ts";
import type { Page } from "./types.ts";
import { sceneOf, visibleStretches } from "./visibility.ts";

/** The graphics that are no content. Backgrounds and the trimmings of annotations are suppressed. */
function setAside(
  graphics: readonly Graphic[],
  redundant: ReadonlyMap<Graphic, SuppressionReason>,
  spokenFor: ReadonlySet<Graphic>,
  suppressed: Suppressed,
): Graphic[] {
  return graphics.filter((graphic) => {
    const annotation = graphic.kind === "annotation" ? graphic : graphic.annotation;
    if (annotation && spokenFor.has(graphic)) return true;
    const isTrim = annotation && !graphic.hiddenLayer && isTrimming(graphic, annotation);
    const isSheetEdge = graphic.kind === "ink" && graphic.artifact !== undefined;
    const reason = isTrim || isSheetEdge ? "decoration" : redundant.size > 0 && redundant.get(graphic);
    if (reason) suppressed.add(reason, graphic, [graphic.id]);
    return reason;
  });
}

/** Marks to what a reader sees. Claims, as suppressed, whatever cannot be seen. */
export function composePage(painted: PageMarks, settings: Settings): { page: Page; claims: Claim[] } {
  const marks = uprightMarks(painted);
  const keepsHidden = settings.hiddenText === "keep";
  const suppressed = new Suppressed();
  const lettering = letteringOf(marks);
  const stretches = stretchesOf(lettering, marks.runs, suppressed);
  const scene = sceneOf(marks, stretches);
  const special = marks.graphics.filter((graphic): boolean => !isPlainBox(graphic));
  const annotations = special.filter(
    (graphic): graphic is AnnotationMark => graphic.kind === "annotation" && (keepsHidden || !graphic.hiddenLayer),
  );
  const fields = takeFieldValues(annotations, lettering, stretches, scene);
  const { visible, concealed } = keepsHidden
    ? { visible: fields.stretches, concealed: [] }
    : visibleStretches(lettering, fields.stretches, scene, suppressed);
  const unseen = concealed.length > 0 && new RectIndex(concealed.map(stretchBounds), marks);
  const harmless = unseen ? annotations.filter((annotation) => !mayRepeat(annotation, unseen)) : annotations;
  const isInSight = (comment: AnnotationMark): boolean =>
    touches(comment, scene.page) && !(comment.subtype === "FreeText" && isCovered(comment, scene));
  const comments = harmless.filter((annotation) => isComment(annotation) && (keepsHidden || isInSight(annotation)));

  const spokenFor = new Set([...comments, ...fields.values.map(({ widget }) => widget)]);
  const redundant = backgroundsOf(scene, visible);
  for (const tracing of tracingsOf(special, visible)) redundant.set(tracing, "duplicate");
  const aside = new Set(setAside(special, redundant, spokenFor, suppressed));
  const graphics = aside.size ? marks.graphics.filter((graphic) => !aside.has(graphic)) : marks.graphics;
  const { rules, fills, drawings } = sortPaint(graphics, scene, suppressed);
  const { phrases, overlays, typedRules } = setText(marks, lettering, visible, rules, suppressed);
  const typedValues = fieldPhrases(
    fields.values.filter(({ widget }) => !isToggle(widget)),
    phrases,
    marks,
  );

  const { number, width, height, toDisplay, scan } = marks;
  const page = withSymbols(
    {
      number,
      width,
      height,
      toDisplay,
      phrases: inPageOrder(phrases.concat(typedValues)),
      rules,
      fills,
      drawings,
      overlays,
      comments,
      scan,
    },
    fields.values.filter(({ widget }) => isToggle(widget)),
  );
  page.rules = takeTextLines(page).concat(typedRules);
  page.phrases = withRedactions(page, scene.surfaces, concealed);
  applyLinks(page, harmless);
  return { page, claims: suppressed.claims() };
}
