/** What was found in pixels, as marks like those that a PDF paints. */
import { compose, type Matrix, mapPoint, transformRect } from "../../geometry/matrix.ts";
import { centreX, centreY, heightOf, holdsCentre, type Rect, widthOf } from "../../geometry/rect.ts";
import type { Graphic, PageMarks, Painted, PathMark, TextRun, Typeface } from "../../model/marks.ts";
import type { Shade } from "../image/shades.ts";
import { TURN_TO_PAGE } from "../ocr/strips.ts";
import type { SetWord } from "../ocr/typeset.ts";
import type { InkRegion } from "../scan/ink.ts";
import type { RasterRule } from "../scan/rules.ts";
import { angleOf } from "./keep.ts";

/** All in the pixels of one reading. */
export interface Findings {
  words: SetWord[];
  rules: RasterRule[];
  shades: Shade[];
  ink: InkRegion[];
  edges: Rect[];
}

export const NO_FINDINGS: Findings = { words: [], rules: [], shades: [], ink: [], edges: [] };

const REGULAR: Typeface = { name: "Recognised", bold: false, italic: false, monospace: false, math: false };
const BOLD: Typeface = { ...REGULAR, bold: true };
/** A confidence of 1 is kept for the PDF's own text. */
const MAX_CONFIDENCE = 0.99;
/** A shade lies under the page's own marks, though it is numbered after them. */
const SHADE_OPACITY = 0.99;
const MAX_RULE_POINTS = 2;

type Shape = Pick<PathMark, keyof Rect | "subpaths" | "rectangular" | "fill" | "stroke" | "strokeWidth" | "dashed">;

export function boxShape({ left, top, right, bottom }: Rect, level: number, opacity: number): Shape {
  const subpaths = [{ points: [left, top, right, top, right, bottom, left, bottom], closed: true, curved: false }];
  const fill = { colour: Math.min(255, level) * 0x010101, opacity, pattern: false };
  return {
    left,
    top,
    right,
    bottom,
    subpaths,
    rectangular: true,
    fill,
    stroke: undefined,
    strokeWidth: 0,
    dashed: false,
  };
}

function ruleShape(box: Rect, dashed: boolean): Shape {
  const [x, y] = [centreX(box), centreY(box)];
  const points = widthOf(box) > heightOf(box) ? [box.left, y, box.right, y] : [x, box.top, x, box.bottom];
  return {
    ...box,
    subpaths: [{ points, closed: false, curved: false }],
    rectangular: false,
    fill: undefined,
    stroke: { colour: 0, opacity: 1, pattern: false },
    strokeWidth: Math.min(MAX_RULE_POINTS, widthOf(box), heightOf(box)),
    dashed,
  };
}

/** `toFrame` maps the findings' pixels to the page's frame, and turns by whole quarters only. */
export function appendFindings(
  marks: PageMarks,
  { words, rules, shades, ink, edges }: Findings,
  toFrame: Matrix,
): PageMarks {
  const clip = { left: 0, top: 0, right: marks.width, bottom: marks.height };
  const painted: Painted = { clip, hiddenLayer: false, tag: undefined, artifact: undefined, annotation: undefined };
  let id = marks.markCount;
  const shapes = [
    ...shades.map((shade) => boxShape(transformRect(toFrame, shade), shade.level, SHADE_OPACITY)),
    ...rules.map((rule) => ruleShape(transformRect(toFrame, rule), rule.dashed)),
  ];
  const inkMark = (region: Rect, inkPixels: number, artifact: string | undefined): Graphic => ({
    kind: "ink",
    id: id++,
    inkPixels,
    ...transformRect(toFrame, region),
    ...painted,
    artifact,
  });
  const graphics: Graphic[] = [
    ...shapes.map((shape): Graphic => ({ kind: "path", id: id++, evenOdd: false, ...shape, ...painted })),
    ...ink.map((region) => inkMark(region, region.pixels, undefined)),
    ...edges.map((edge) => inkMark(edge, 0, "Artifact")),
  ];
  const scale = Math.hypot(toFrame[0], toFrame[1]);
  const [x, y, advance] = [[...marks.glyphs.x], [...marks.glyphs.y], [...marks.glyphs.advance]];
  const text = [...marks.glyphs.text];
  const runs = words.map((word): TextRun => {
    const place = compose(TURN_TO_PAGE[word.turn], toFrame);
    const start = text.length;
    [x[start], y[start]] = mapPoint(place, word.start, word.baseline);
    advance.push((word.end - word.start) * scale);
    text.push(word.text);
    return {
      ...painted,
      start,
      end: start + 1,
      firstMark: id++,
      typeface: word.bold ? BOLD : REGULAR,
      size: Math.round(2 * word.size * scale) / 2,
      angle: (90 * Math.round(angleOf(place) / 90) + 360) % 360,
      vertical: false,
      colour: shades.some((shade) => shade.level < 128 && holdsCentre(shade, word)) ? 0xffffff : 0,
      opacity: 1,
      varied: false,
      stroked: false,
      confidence: Math.min(MAX_CONFIDENCE, word.confidence),
    };
  });
  return {
    ...marks,
    markCount: id,
    glyphs: { x: Float32Array.from(x), y: Float32Array.from(y), advance: Float32Array.from(advance), text },
    runs: [...marks.runs, ...runs],
    graphics: [...marks.graphics, ...graphics],
  };
}
