export type Row = readonly (string | number)[];

/** Prints a Markdown table whose columns also line up in a terminal. */
export function printTable(title: string, header: Row, rows: readonly Row[]): void {
  const widths = header.map((_, i) => Math.max(3, ...[header, ...rows].map((row) => String(row[i] ?? "").length)));
  const line = (row: Row): string => `| ${widths.map((width, i) => String(row[i] ?? "").padEnd(width)).join(" | ")} |`;
  const rule = widths.map((width) => "-".repeat(width));
  console.log([`\n### ${title}\n`, ...[header, rule, ...rows].map(line)].join("\n"));
}
