/** The graphics state (ISO 32000, 8.4), in display coordinates. */
import { compose, IDENTITY, type Matrix } from "../../geometry/matrix.ts";
import { emptyRect, type Rect } from "../../geometry/rect.ts";
import type { Colour } from "../../model/marks.ts";
import { type Font, fontOf } from "../fonts/font.ts";
import { asNumber, Dict, oncePerDict } from "../syntax/objects.ts";
import type { ClipShape } from "./clip-shape.ts";
import { DEVICE_GREY } from "./colour.ts";
import type { MaskMaker, SoftMask } from "./soft-mask.ts";

const LARGEST_SCALE = 1e15;

/** What the enclosing transparency groups are painted with, from the outermost. */
interface Groups {
  /** Those other than Normal. */
  blendModes: string[];
  softMasks: SoftMask[];
}

export class State {
  fillSpace = DEVICE_GREY;
  strokeSpace = DEVICE_GREY;
  fillColour: Colour = 0;
  strokeColour: Colour = 0;
  fillPattern: Dict | undefined = undefined;
  fillAlpha = 1;
  strokeAlpha = 1;
  /** The product of the alphas that the enclosing transparency groups are painted with. */
  groupAlpha = 1;
  blendMode = "Normal";
  softMask: SoftMask | undefined = undefined;
  groups: Groups | undefined = undefined;
  clipShape: ClipShape | undefined = undefined;
  lineWidth = 1;
  dashed = false;
  font: Font | undefined = undefined;
  fontSize = 0;
  characterSpacing = 0;
  wordSpacing = 0;
  horizontalScale = 1;
  leading = 0;
  rise = 0;
  renderMode = 0;
  matrix: Matrix;
  clip: Rect;

  constructor(matrix: Matrix, clip: Rect) {
    this.matrix = matrix;
    this.clip = clip;
  }

  /** A scale that no page can mean collapses to a point, which keeps every coordinate finite. */
  transform(matrix: Matrix): void {
    const m = compose(matrix, this.matrix);
    const extent = Math.abs(m[0]) + Math.abs(m[1]) + Math.abs(m[2]) + Math.abs(m[3]) + Math.abs(m[4]) + Math.abs(m[5]);
    this.matrix = extent < LARGEST_SCALE ? m : [0, 0, 0, 0, 0, 0];
  }

  /** Spelt out, because a spread is several times slower. */
  copy(from: State): this {
    this.matrix = from.matrix;
    this.clip = from.clip;
    this.fillSpace = from.fillSpace;
    this.strokeSpace = from.strokeSpace;
    this.fillColour = from.fillColour;
    this.strokeColour = from.strokeColour;
    this.fillPattern = from.fillPattern;
    this.fillAlpha = from.fillAlpha;
    this.strokeAlpha = from.strokeAlpha;
    this.groupAlpha = from.groupAlpha;
    this.blendMode = from.blendMode;
    this.groups = from.groups;
    this.softMask = from.softMask;
    this.clipShape = from.clipShape;
    this.lineWidth = from.lineWidth;
    this.dashed = from.dashed;
    this.font = from.font;
    this.fontSize = from.fontSize;
    this.characterSpacing = from.characterSpacing;
    this.wordSpacing = from.wordSpacing;
    this.horizontalScale = from.horizontalScale;
    this.leading = from.leading;
    this.rise = from.rise;
    this.renderMode = from.renderMode;
    return this;
  }
}

// V8 throws optimised code away when a field that held only integers first takes a fraction, so let that happen now.
Object.assign(new State(IDENTITY, emptyRect()), {
  fillAlpha: 0.5,
  strokeAlpha: 0.5,
  groupAlpha: 0.5,
  lineWidth: 0.5,
  fontSize: 0.5,
  characterSpacing: 0.5,
  wordSpacing: 0.5,
  horizontalScale: 0.5,
  leading: 0.5,
  rise: 0.5,
});

/** What a graphics state parameter dictionary sets. Producers apply the same few before every mark. */
const parametersOf = oncePerDict((dict: Dict): Partial<State> & { mask: Dict | "None" | undefined } => {
  const { entries } = dict;
  const mode = dict.name("BM") ?? dict.list("BM")[0];
  const [dashes] = dict.list("D");
  const [font, size] = dict.list("Font");
  return {
    fillAlpha: entries.has("ca") ? alphaOf(dict.number("ca")) : undefined,
    strokeAlpha: entries.has("CA") ? alphaOf(dict.number("CA")) : undefined,
    lineWidth: entries.has("LW") ? (dict.number("LW") ?? 1) : undefined,
    mask: entries.has("SMask") ? (dict.dict("SMask") ?? "None") : undefined,
    blendMode: entries.has("BM") ? (typeof mode === "string" && mode !== "Compatible" ? mode : "Normal") : undefined,
    dashed: entries.has("D") ? Array.isArray(dashes) && dashes.length > 0 : undefined,
    font: font instanceof Dict ? fontOf(font) : undefined,
    fontSize: font instanceof Dict ? asNumber(size) : undefined,
  };
});

export function applyParameters(state: State, dict: Dict | undefined, masks: MaskMaker): void {
  if (!dict) return;
  const set = parametersOf(dict);
  state.fillAlpha = set.fillAlpha ?? state.fillAlpha;
  state.strokeAlpha = set.strokeAlpha ?? state.strokeAlpha;
  state.lineWidth = set.lineWidth ?? state.lineWidth;
  if (set.mask) state.softMask = set.mask === "None" ? undefined : masks.softMaskOf(set.mask, state.matrix);
  state.blendMode = set.blendMode ?? state.blendMode;
  state.dashed = set.dashed ?? state.dashed;
  state.font = set.font ?? state.font;
  state.fontSize = set.fontSize ?? state.fontSize;
}

const alphaOf = (value: number | undefined): number => Math.min(1, Math.max(0, value ?? 1));

/** What is inside a transparency group is composed alone, and then painted as one object. */
export function enterGroup(state: State): void {
  state.groupAlpha *= state.fillAlpha;
  state.fillAlpha = state.strokeAlpha = 1;
  const { blendModes = [], softMasks = [] } = state.groups ?? {};
  state.groups = {
    blendModes: state.blendMode === "Normal" ? blendModes : [...blendModes, state.blendMode],
    softMasks: state.softMask ? [...softMasks, state.softMask] : softMasks,
  };
  state.softMask = undefined;
  state.blendMode = "Normal";
}
