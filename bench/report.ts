export type Row = readonly (string | number)[];

/** Of nothing, nothing is missing. */
export const share = (part: number, whole: number): number => (whole ? part / whole : 1);

export const percent = (part: number, whole: number): string => `${(100 * share(part, whole)).toFixed(3)}%`;

/** Prints a Markdown table whose columns also line up in a terminal. */
export function printTable(title: string, header: Row, rows: readonly Row[]): void {
  const widths = header.map((_, i) => Math.max(3, ...[header, ...rows].map((row) => String(row[i] ?? "").length)));
  const line = (row: Row): string => `| ${widths.map((width, i) => String(row[i] ?? "").padEnd(width)).join(" | ")} |`;
  const rule = widths.map((width) => "-".repeat(width));
  console.log([`\n### ${title}\n`, ...[header, rule, ...rows].map(line)].join("\n"));
}
