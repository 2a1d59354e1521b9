/** Checks the options of a conversion and fills in their defaults. */
import type { Decision, Decisions } from "../model/decisions.ts";
import { GridwrightError } from "../model/errors.ts";
import { DEFAULT_LIMITS, type Limits } from "../model/limits.ts";
import type { ConvertOptions, Settings } from "../model/options.ts";

const badOption = (message: string): GridwrightError => new GridwrightError("bad-option", message);

/** The first choice is the default. */
function choice<Value extends string>(name: string, value: Value | undefined, choices: Value[]): Value {
  if (value !== undefined && !choices.includes(value)) throw badOption(`${name} must be one of ${choices.join(", ")}`);
  return value ?? choices[0];
}

function limitsWith(raised: Partial<Limits> = {}): Limits {
  const given = Object.entries(raised).filter(([, value]) => value !== undefined);
  for (const [name, value] of given) {
    if (!Object.hasOwn(DEFAULT_LIMITS, name)) throw badOption(`there is no limit called ${name}`);
    if (!(value > 0)) throw badOption(`the ${name} limit must be a number above 0`);
  }
  return { ...DEFAULT_LIMITS, ...Object.fromEntries(given) };
}

/** The hash that ties a decisions file to its PDF. */
export async function sha256Of(bytes: Uint8Array): Promise<string> {
  const { sha256 } = await import("@noble/hashes/sha2.js");
  return sha256(bytes).toHex();
}

async function decisionsFor(bytes: Uint8Array, file: Decisions | undefined): Promise<Decision[]> {
  if (file && file.sha256.toLowerCase() !== (await sha256Of(bytes))) {
    throw new GridwrightError("bad-decisions", "the decisions were made for another file: its SHA-256 differs");
  }
  return file?.decisions ?? [];
}

export async function settingsFor(bytes: Uint8Array, options: ConvertOptions): Promise<Settings> {
  return {
    ...options,
    ocr: choice("ocr", options.ocr, ["auto", "off", "force"]),
    lang: options.lang ?? "eng",
    assets: choice("assets", options.assets, ["none", "embed"]),
    furniture: choice("furniture", options.furniture, ["drop", "keep"]),
    hiddenText: choice("hiddenText", options.hiddenText, ["drop", "keep"]),
    join: options.join ?? true,
    limits: limitsWith(options.limits),
    decisions: await decisionsFor(bytes, options.decisions),
  };
}

/** The ascending page numbers that a range such as "1-3,7,9-" selects. Pages past the end are passed over. */
export function pageNumbers(ranges: string | undefined, pageCount: number): number[] {
  const numbers = new Set<number>();
  for (const range of (ranges ?? "1-").split(",")) {
    const [, from, dash, to] = /^\s*(\d+)\s*([-–]\s*(\d*))?\s*$/.exec(range) ?? [];
    const [first, last] = [Number(from), dash ? Number(to || Infinity) : Number(from)];
    if (!(first >= 1 && last >= first)) throw badOption(`"${range}" is not a page range such as 1-3,7`);
    for (let number = first; number <= Math.min(last, pageCount); number++) numbers.add(number);
  }
  if (ranges && !numbers.size) throw badOption(`no page is in the range ${ranges}: the last page is ${pageCount}`);
  return [...numbers].sort((a, b) => a - b);
}
