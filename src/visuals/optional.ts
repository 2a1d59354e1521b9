import { GridwrightError } from "../model/errors.ts";
import type { Settings } from "../model/options.ts";

/**
 * The result of work that only adds to an object, or nothing if it fails. The renderer refuses some damaged files that
 * the reader can mend, and that must cost a crop and not the page.
 */
export async function ifPossible<T>(work: Promise<T>, { signal }: Settings): Promise<T | undefined> {
  try {
    return await work;
  } catch (error) {
    signal?.throwIfAborted();
    if (error instanceof GridwrightError && (error.code === "limit" || error.code === "missing-language")) throw error;
    return undefined;
  }
}
