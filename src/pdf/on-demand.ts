/** Reading is synchronous. Where it first needs code or data that loads on demand, it stops, waits and starts again. */
import { GridwrightError } from "../model/errors.ts";

class StillLoading {
  readonly loaded: Promise<void>;

  constructor(loaded: Promise<void>) {
    this.loaded = loaded;
  }
}

/** A getter for something that is loaded on first use. Call it only under `withLoading`. */
export function onDemand<T>(load: () => Promise<T>): () => T {
  let value: T | undefined;
  const keep = (loaded: T): void => {
    value = loaded;
  };
  return (): T => {
    if (value === undefined) throw new StillLoading(load().then(keep));
    return value;
  };
}

export async function withLoading<T>(read: () => T): Promise<T> {
  for (;;) {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof StillLoading)) throw error;
      await error.loaded;
    }
  }
}

export const isLimit = (error: unknown): boolean => error instanceof GridwrightError && error.code === "limit";

/** For every `catch` that carries on past damage: a limit, or a wait for loading, is not damage. */
export function rethrowUnlessDamage(error: unknown): void {
  if (error instanceof StillLoading || isLimit(error)) throw error;
}

/** The result of `read`, or undefined if what it reads is damaged. */
export function unlessDamaged<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    rethrowUnlessDamage(error);
    return undefined;
  }
}
