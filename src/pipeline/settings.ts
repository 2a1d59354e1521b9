import { GridwrightError } from "../model/errors.ts";
import { DEFAULT_LIMITS } from "../model/limits.ts";
import type { ConvertOptions, Settings } from "../model/options.ts";

export async function settingsFor(_bytes: Uint8Array, options: ConvertOptions): Promise<Settings> {
  return {
    ...options,
    ocr: options.ocr ?? "auto",
    lang: options.lang ?? "eng",
    assets: options.assets ?? "none",
    furniture: options.furniture ?? "drop",
    hiddenText: options.hiddenText ?? "drop",
    join: options.join ?? true,
    decisions: options.decisions?.decisions ?? [],
    limits: { ...DEFAULT_LIMITS, ...options.limits },
  };
}

/** The ascending page numbers that a range such as "1-3,7,9-" selects. */
export function pageNumbers(ranges: string | undefined, pageCount: number): number[] {
  const numbers = new Set<number>();
  for (const range of (ranges ?? "1-").split(",")) {
    const match = /^\s*(\d+)\s*(-\s*(\d*))?\s*$/.exec(range);
    if (!match) throw new GridwrightError("bad-option", `"${range}" is not a page range such as 1-3,7`);
    const last = match[2] ? Number(match[3] || pageCount) : Number(match[1]);
    for (let number = Number(match[1]); number <= Math.min(last, pageCount); number++) numbers.add(number);
  }
  return [...numbers].sort((a, b) => a - b);
}
