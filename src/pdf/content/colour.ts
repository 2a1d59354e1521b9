/** Colour spaces (ISO 32000, 8.6), converted to RGB by formula: profiles and calibration are not applied. */
import type { Colour } from "../../model/marks.ts";
import { asDict, Dict, type Direct, oncePerDict, type Store } from "../syntax/objects.ts";
import { keptBytes } from "../syntax/streams.ts";
import { readFunction } from "./functions.ts";
import type { Resources } from "./resources.ts";

export interface ColourSpace {
  components: number;
  /** The colour of the components that start at `values[at]`. */
  toRgb: (values: ArrayLike<number>, at: number) => Colour;
  /** The colour that choosing the space sets. */
  initial: Colour;
  pattern: boolean;
  /** False for the colorant None. */
  paints: boolean;
  /** Its one component counts entries of a palette. */
  indexed: boolean;
}

const channel = (value: number): number => (value > 0 ? (value < 1 ? Math.round(value * 255) : 255) : 0);
const rgb = (red: number, green: number, blue: number): Colour =>
  (channel(red) << 16) | (channel(green) << 8) | channel(blue);

function space(components: number, toRgb: ColourSpace["toRgb"], traits: Partial<ColourSpace> = {}): ColourSpace {
  const { initial = 0, pattern = false, paints = true, indexed = false } = traits;
  return { components, toRgb, initial, pattern, paints, indexed };
}

export const DEVICE_GREY = space(1, (values, at) => channel(values[at]) * 0x010101);
export const DEVICE_RGB = space(3, (values, at) => rgb(values[at], values[at + 1], values[at + 2]));
export const DEVICE_CMYK = space(4, (values, at) => {
  const light = 1 - values[at + 3];
  return rgb((1 - values[at]) * light, (1 - values[at + 1]) * light, (1 - values[at + 2]) * light);
});

const MID_GREY = 0x808080;
const PATTERN = space(0, () => MID_GREY, { initial: MID_GREY, pattern: true });

/** Lightness is kept; hue is only roughly right. */
const LAB = space(3, (values, at) => {
  const [lightness, a, b] = [values[at] / 100, values[at + 1] / 200, values[at + 2] / 200];
  return rgb(lightness + a + b / 3, lightness - a / 2, lightness - b);
});

const BY_NAME = new Map([
  ...["DeviceGray", "CalGray", "G"].map((name) => [name, DEVICE_GREY] as const),
  ...["DeviceRGB", "CalRGB", "RGB"].map((name) => [name, DEVICE_RGB] as const),
  ...["DeviceCMYK", "CalCMYK", "CMYK"].map((name) => [name, DEVICE_CMYK] as const),
  ["Lab", LAB],
  ["Pattern", PATTERN],
]);

/** Indexed over DeviceN over ICCBased is as deep as the standard allows. */
const DEEPEST_SPACE = 4;
const MOST_COLORANTS = 32;
/** Profiles are not read. One for Lab is known by its lightness, which goes up to 100. */
const MOST_RGB_LEVEL = 2;
const parsed = new WeakMap<object, ColourSpace>();

export function colourSpaceOf(value: Direct, resources: Resources): ColourSpace {
  const named = typeof value === "string" && !BY_NAME.has(value);
  return readSpace(named ? resources.definer("ColorSpace", value)?.get(value) : value, resources.owner.store, 0);
}

function readSpace(value: Direct, store: Store, depth: number): ColourSpace {
  if (typeof value === "string") return BY_NAME.get(value) ?? DEVICE_GREY;
  if (!Array.isArray(value) || depth > DEEPEST_SPACE) return DEVICE_GREY;
  let result = parsed.get(value);
  if (!result) {
    result = readFamily(
      value.slice(0, 4).map((item) => store.resolve(item)),
      store,
      depth + 1,
    );
    parsed.set(value, result);
  }
  return result;
}

function readFamily([family, first, second, third]: Direct[], store: Store, depth: number): ColourSpace {
  switch (family) {
    case "ICCBased": {
      const components = asDict(first)?.number("N");
      if (components === 3 && (asDict(first)?.numbers("Range")[1] ?? 1) > MOST_RGB_LEVEL) return LAB;
      return components === 1 ? DEVICE_GREY : components === 4 ? DEVICE_CMYK : DEVICE_RGB;
    }
    case "Indexed":
    case "I":
      return indexed(readSpace(first, store, depth), third instanceof Dict ? keptBytes(third) : third);
    case "Separation":
    case "DeviceN": {
      const colorants = Array.isArray(first) ? first.slice(0, MOST_COLORANTS) : [first];
      const paints = colorants.some((name) => name !== "None");
      return tinted(colorants.length, readSpace(second, store, depth), asDict(third), paints);
    }
    case "Pattern": {
      const base = first === undefined ? PATTERN : readSpace(first, store, depth);
      return space(base.components, base.toRgb, { initial: MID_GREY, pattern: true });
    }
    default:
      return readSpace(family, store, depth);
  }
}

function indexed(base: ColourSpace, table: Direct): ColourSpace {
  if (!(table instanceof Uint8Array)) return DEVICE_GREY;
  const toRgb = (values: ArrayLike<number>, at: number): Colour => {
    const start = Math.round(values[at]) * base.components;
    const entry = [...table.subarray(start, start + base.components)];
    return base.toRgb(
      entry.map((byte, index) => (base !== LAB ? byte / 255 : index ? byte - 128 : byte / 2.55)),
      0,
    );
  };
  return space(1, toRgb, { initial: toRgb([0], 0), indexed: true });
}

function tinted(components: number, alternate: ColourSpace, transform: Dict | undefined, paints: boolean): ColourSpace {
  const evaluate = transform && readFunction(transform);
  const [paper = 0] = evaluate?.(new Array(components).fill(0)) ?? [];
  const mixed = alternate === DEVICE_RGB && paper > MOST_RGB_LEVEL ? LAB : alternate;
  const toRgb = (values: ArrayLike<number>, at: number): Colour => {
    const tints = Array.from({ length: components }, (_, index) => values[at + index]);
    if (evaluate) return mixed.toRgb(evaluate(tints), 0);
    return DEVICE_GREY.toRgb([1 - tints.reduce((sum, tint) => sum + tint, 0)], 0);
  };
  return space(components, toRgb, { initial: toRgb(new Array(components).fill(1), 0), paints });
}

/** The colour halfway along a gradient. Any other pattern is taken as grey. */
export const patternColour = oncePerDict((pattern: Dict): Colour => {
  const shading = pattern.dict("Shading");
  const functions = shading?.list("Function").map((item) => item instanceof Dict && readFunction(item)) ?? [];
  if (!shading || !functions.length) return MID_GREY;
  const [from = 0, to = 1] = shading.numbers("Domain");
  const middle = (from + to) / 2;
  const values = functions.flatMap((evaluate) => (evaluate ? evaluate([middle, middle]) : []));
  return values.length ? readSpace(shading.get("ColorSpace"), pattern.store, 0).toRgb(values, 0) : MID_GREY;
});
