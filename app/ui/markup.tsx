import type { JSX } from "preact";

/** HTML from the library's writers and overlay code, which escape everything that comes from a PDF. */
export function Markup({ html, ...rest }: { html: string } & JSX.IntrinsicElements["div"]): JSX.Element {
  return <div {...rest} dangerouslySetInnerHTML={{ __html: html }} />;
}

/** The finding that an event happened on. */
export function findingAt({ target }: Event): { id: string; page: number } | undefined {
  const element = (target as Element).closest("[data-id]");
  const id = element?.getAttribute("data-id");
  return id ? { id, page: Number(element?.closest("[data-page]")?.getAttribute("data-page")) } : undefined;
}

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
