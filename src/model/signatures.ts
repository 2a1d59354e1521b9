import type { Visual } from "./visual.ts";

/** Said beside the text, never in it, of whatever holds a signature. */
export const NOT_AUTHENTICATED = "not authenticated";

export const isSignature = (visual: Visual): boolean => visual.class === "signature";
