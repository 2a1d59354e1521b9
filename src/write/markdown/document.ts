import type { Document } from "../../model/document.ts";
import { isSignature, NOT_AUTHENTICATED } from "../../model/signatures.ts";
import { countCoverage, viewOf } from "../view.ts";
import { BlockWriter, blockGroups } from "./blocks.ts";

export interface MarkdownPart {
  text: string;
  page: number;
  /** The id of the block that it starts with. */
  id?: string;
}

/** The front matter, the page comments and the blocks, in order. */
export function pdfmdParts(document: Document): MarkdownPart[] {
  const { pages } = document;
  const writer = new BlockWriter(viewOf(document), "pdfmd");
  const parts: MarkdownPart[] = [{ text: frontMatter(document), page: pages[0]?.number ?? 1 }];
  let marked = 0;
  const markPagesUpTo = (last: number): void => {
    for (; pages[marked]?.number <= last; marked++) {
      parts.push({ text: `<!-- page ${pages[marked].number} -->`, page: pages[marked].number });
    }
  };
  for (const group of blockGroups(document.blocks)) {
    const [{ page, id }] = group;
    markPagesUpTo(page);
    parts.push({ text: writer.write(group), page, id });
  }
  markPagesUpTo(Infinity);
  return parts;
}

/** PDFMD: GitHub Markdown with directives for what it cannot say. */
export function toMarkdown(document: Document): string {
  const texts = pdfmdParts(document).map(({ text }) => text);
  return `${texts.join("\n\n")}\n`;
}

/** Plain GitHub Markdown. */
export function toGfm(document: Document): string {
  const view = viewOf(document);
  const writer = new BlockWriter(view, "gfm");
  const parts = blockGroups(view.blocks).map((group) => writer.write(group));
  // A link definition is the one comment that every renderer leaves out.
  if (document.visuals.some(isSignature)) parts.push(`[//]: # (Signatures are ${NOT_AUTHENTICATED}.)`);
  return `${parts.join("\n\n")}\n`;
}

/** A file name with an extension is a string to YAML as it stands. JSON's strings are YAML's too. */
const yamlString = (text: string): string => (/^\w[\w .-]*\.[a-z]{3,4}$/i.test(text) ? text : JSON.stringify(text));

function frontMatter({ source, coverage, visuals }: Document): string {
  const summary = Object.entries(countCoverage(coverage)).map(([state, count]) => `${state}: ${count}`);
  const caveat = visuals.some(isSignature) ? `signatures: ${NOT_AUTHENTICATED}\n` : "";
  const name = source.name ? `source: ${yamlString(source.name)}\n` : "";
  return `---\npdfmd: 1\n${name}coverage: { ${summary.join(", ")} }\n${caveat}---`;
}
