import type { Document } from "../model/document.ts";

const squeezed = (text: string): string => text.replace(/\s/g, "").toLowerCase();

/**
 * A file's title is often a copy of its first heading, made before any of that was blacked out. So it is safe only if
 * the pages print it, or if all of them were read and none conceals anything.
 */
export function revealsNothing(
  title: string,
  { blocks, coverage }: Pick<Document, "blocks" | "coverage">,
  isWhole: boolean,
): boolean {
  if (isWhole && !coverage.some(({ reason }) => reason === "covered" || reason === "hidden")) return true;
  const wanted = squeezed(title);
  return blocks.some((block) => block.type === "heading" && squeezed(block.text).includes(wanted));
}
