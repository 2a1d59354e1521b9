import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../../src/model/errors.ts";

/** Pages that only fly past during a scroll ask nothing of the worker. */
const SETTLE_MILLISECONDS = 40;

export const windowWidth = signal(innerWidth);
addEventListener("resize", () => {
  windowWidth.value = innerWidth;
});

export interface Loaded<Value> {
  value?: Value;
  error?: string;
}

/** Loads a value whenever the inputs change, and keeps the old one until the new one is there. */
export function useLoaded<Value>(load: () => Promise<Value>, inputs: unknown[]): Loaded<Value> {
  const [loaded, setLoaded] = useState<Loaded<Value>>({});
  useEffect(() => {
    let wanted = true;
    const timer = setTimeout(async () => {
      const outcome = await load().then(
        (value) => ({ value }),
        (error) => ({ error: messageOf(error) }),
      );
      if (wanted) setLoaded(outcome);
    }, SETTLE_MILLISECONDS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, inputs);
  return loaded;
}
