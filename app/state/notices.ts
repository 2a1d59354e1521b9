import { signal } from "@preact/signals";
import { messageOf } from "../../src/model/errors.ts";

const NOTICE_MILLISECONDS = 3000;

export const notice = signal<{ text: string; failed: boolean } | undefined>(undefined);

export const sentence = (message: string): string =>
  message.replace(/^./, (first) => first.toUpperCase()).replace(/\.?$/, ".");

/** It stays until it is dismissed. */
export function reportFailure(doing: string, error: unknown): void {
  notice.value = { text: `${doing} failed: ${messageOf(error)}`, failed: true };
}

/** Says that something is under way, and then that it is done or has failed. */
export async function announce(doing: string, done: string, work: () => Promise<unknown>): Promise<void> {
  notice.value = { text: `${doing}…`, failed: false };
  try {
    await work();
    const shown = { text: done, failed: false };
    notice.value = shown;
    setTimeout(() => {
      if (notice.value === shown) notice.value = undefined;
    }, NOTICE_MILLISECONDS);
  } catch (error) {
    reportFailure(doing, error);
  }
}
