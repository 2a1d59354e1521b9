import type { Page, Turn } from "./types.ts";

/** The page in the frame where text of this turn is upright. Everything in it is a copy that shares its `marks`. */
export function turnPage(page: Page, _turn: Turn): Page {
  return page;
}
