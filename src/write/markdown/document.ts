import type { Document } from "../../model/document.ts";
import { viewOf } from "../view.ts";
import { BlockWriter, blockGroups } from "./blocks.ts";

/** PDFMD: GitHub Markdown with directives for what it cannot say. */
export function toMarkdown(document: Document): string {
  const view = viewOf(document);
  const writer = new BlockWriter(view, "pdfmd");
  const parts = [frontMatter(document)];
  let pagesMarked = 0;
  const markPagesUpTo = (page: number): void => {
    while (document.pages[pagesMarked]?.number <= page)
      parts.push(`<!-- page ${document.pages[pagesMarked++].number} -->`);
  };
  for (const group of blockGroups(view.blocks)) {
    markPagesUpTo(group[0].page);
    parts.push(writer.write(group));
  }
  markPagesUpTo(Infinity);
  return `${parts.join("\n\n")}\n`;
}

/** Plain GitHub Markdown. */
export function toGfm(document: Document): string {
  const view = viewOf(document);
  const writer = new BlockWriter(view, "gfm");
  const parts = blockGroups(view.blocks).map((group) => writer.write(group));
  return `${parts.join("\n\n")}\n`;
}

/** A file name with an extension is a string to YAML as it stands. JSON's strings are YAML's too. */
const yamlString = (text: string): string => (/^\w[\w .-]*\.[a-z]{3,4}$/i.test(text) ? text : JSON.stringify(text));

function frontMatter({ source, coverage }: Document): string {
  const counts = { represented: 0, suppressed: 0, unknown: 0, failed: 0 };
  for (const { state } of coverage) counts[state]++;
  const summary = Object.entries(counts).map(([state, count]) => `${state}: ${count}`);
  const name = source.name ? `source: ${yamlString(source.name)}\n` : "";
  return `---\npdfmd: 1\n${name}coverage: { ${summary.join(", ")} }\n---`;
}
