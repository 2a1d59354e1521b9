/** Reads Markdown back with remark, as a consumer would. */
import { DomUtils, parseDocument } from "htmlparser2";
import remarkDirective from "remark-directive";
import remarkFrontmatter from "remark-frontmatter";
import remarkGfm from "remark-gfm";
import remarkParse from "remark-parse";
import { unified } from "unified";

const pdfmd = unified().use(remarkParse).use(remarkFrontmatter).use(remarkGfm).use(remarkDirective);
const gfm = unified().use(remarkParse).use(remarkGfm);

export const parsePdfmd = (source: string): any => pdfmd.parse(source);
export const parseGfm = (source: string): any => gfm.parse(source);

export const squeezed = (text: string) => text.replace(/\s+/g, " ").trim();

export const nodesIn = (node: any, type: string): any[] => [
  ...(node.type === type ? [node] : []),
  ...(node.children ?? []).flatMap((child: any) => nodesIn(child, type)),
];

const INLINE_TAGS = /^(a|strong|em|del|code|sup|sub)$/;
const INLINE_NODES = /^(text|strong|emphasis|delete|inlineCode|link|html)$/;

function htmlText(node: any): string {
  if (node.type === "text") return node.data;
  const inner = (node.children ?? []).map(htmlText).join("");
  return node.type === "root" || INLINE_TAGS.test(node.name) ? inner : ` ${inner} `;
}

function rawText(node: any): string {
  if (node.type === "yaml") return "";
  if (node.type === "html") return htmlText(parseDocument(node.value));
  const inner = node.value ?? (node.children ?? []).map(rawText).join("");
  return INLINE_NODES.test(node.type) ? inner : ` ${inner} `;
}

/** What a reader sees of a node. */
export const textOf = (node: any) => squeezed(rawText(node));

/** `null` stands in the slots that a spanning cell covers after its first. */
export type Grid = (string | null)[][];

export function htmlGrid(html: string): Grid {
  const table = DomUtils.findOne(({ name }) => name === "table", parseDocument(html).children)!;
  const tags = (node: any, pattern: RegExp) => node.children.filter((child: any) => pattern.test(child.name));
  return tags(table, /^t(head|body)$/).flatMap((group: any) => {
    const rows = tags(group, /^tr$/);
    const grid: Grid = rows.map(() => []);
    rows.forEach((tr: any, row: number) => {
      let column = 0;
      for (const cell of tags(tr, /^t[hd]$/)) {
        while (grid[row][column] !== undefined) column++;
        const { rowspan = 1, colspan = 1 } = cell.attribs;
        // As in a browser, a row span ends with its group.
        for (const slots of grid.slice(row, row + Number(rowspan))) {
          for (let i = 0; i < colspan; i++) slots[column + i] = null;
        }
        grid[row][column] = squeezed(htmlText(cell));
      }
    });
    return grid;
  });
}

/** Pipe tables and HTML tables in order. A blank pipe header is no row. */
export function gridsIn(node: any): Grid[] {
  if (node.type === "html") return node.value.startsWith("<table") ? [htmlGrid(node.value)] : [];
  if (node.type !== "table") return (node.children ?? []).flatMap(gridsIn);
  const rows = node.children.map((row: any) => row.children.map(textOf));
  return [rows[0].some(Boolean) ? rows : rows.slice(1)];
}
