/** What tables say, apart from how they look. A grid is its own truth. */
import { type Random, times } from "./random.ts";
import { amount, type ColumnKind, FIGURE_KINDS, grouped, label, name, paragraph, TEXT_KINDS } from "./wording.ts";

export interface GridCell {
  text: string;
  /** CSS classes that the styles know: number, wrap, group, section, total, indent. */
  classes?: string;
  columnSpan?: number;
  rowSpan?: number;
  /** A currency sign, set at the far left of the cell. */
  sign?: string;
}

export interface Grid {
  header: GridCell[][];
  body: GridCell[][];
}

const classOf = (kind: ColumnKind): string => (kind.numeric ? "number" : "");

function recordsOf(random: Random, kinds: readonly ColumnKind[], count: number): GridCell[][] {
  const emptyShare = random.pick([0, 0, 0, 0.08, 0.2]);
  const blank = random.pick(["", "", "–"]);
  return times(count, (row) => [
    { text: label(random, random.chance(0.15) ? 2 : 1) },
    ...kinds.map((kind) => ({
      text: row && random.chance(emptyShare) ? blank : kind.value(random),
      classes: classOf(kind),
    })),
  ]);
}

export function plainGrid(random: Random, maxColumns: number): Grid {
  const pool = random.pick([FIGURE_KINDS, FIGURE_KINDS, [...FIGURE_KINDS, ...TEXT_KINDS], TEXT_KINDS]);
  const kinds = times(random.integer(2, maxColumns - 1), () => random.pick(pool));
  const hasTwoLines = random.chance(0.3);
  const titles = kinds.map((kind) => ({
    text:
      hasTwoLines && random.chance(0.6)
        ? `${name(random)}\n${random.pick(["(%)", "per unit", "in total"])}`
        : name(random),
    classes: classOf(kind),
  }));
  const corner = { text: random.chance(0.8) ? name(random) : "" };
  return { header: [[corner, ...titles]], body: recordsOf(random, kinds, random.integer(3, 12)) };
}

/** Two header rows with groups. Only rules on every side can show that a cell spans rows. */
export function groupedGrid(random: Random, spansRows: boolean): Grid {
  const measures = times(random.integer(2, 3), () => ({
    title: name(random),
    kind: random.pick(FIGURE_KINDS.slice(0, 5)),
  }));
  const groups = times(measures.length === 2 ? random.integer(2, 3) : 2, () => label(random));
  const columns = groups.flatMap(() => measures);
  const titles = groups.map((text) => ({ text, columnSpan: measures.length, classes: "group" }));
  const subtitles = columns.map(({ title }) => ({ text: title, classes: "number" }));
  const body = recordsOf(
    random,
    columns.map(({ kind }) => kind),
    random.integer(4, 10),
  );
  if (!spansRows)
    return {
      header: [
        [{ text: "" }, ...titles],
        [{ text: name(random) }, ...subtitles],
      ],
      body,
    };
  for (let row = 0, rowSpan = 1; row < body.length; row += rowSpan) {
    rowSpan = Math.min(random.integer(1, 3), body.length - row);
    body[row].unshift({ text: name(random), rowSpan });
  }
  return { header: [[...times(2, () => ({ text: name(random), rowSpan: 2 })), ...titles], subtitles], body };
}

export function wrappedGrid(random: Random): Grid {
  const kinds = times(random.integer(1, 2), () => random.pick([...FIGURE_KINDS, ...TEXT_KINDS]));
  const place = random.integer(1, kinds.length + 1);
  const body = recordsOf(random, kinds, random.integer(3, 6)).map((row) =>
    row.toSpliced(place, 0, {
      text: random.chance(0.75) ? paragraph(random, random.integer(1, 2)) : label(random),
      classes: "wrap",
    }),
  );
  return { header: [body[0].map(({ classes }) => ({ text: name(random), classes }))], body };
}

export function keyValueGrid(random: Random): Grid {
  const colon = random.chance(0.3) ? ":" : "";
  const value = (): string => random.pick([...FIGURE_KINDS, ...TEXT_KINDS, ...TEXT_KINDS]).value(random);
  return {
    header: [],
    body: times(random.integer(4, 9), () => [{ text: label(random) + colon, classes: "key" }, { text: value() }]),
  };
}

/** A statement in sections, each closed by its true sum. */
export function financialGrid(random: Random): Grid {
  const latest = random.integer(2008, 2024);
  const years = times(random.integer(2, 4), (i) => String(latest - i));
  const sign = random.pick(["$", "$", "€", undefined]);
  const figures = (values: number[], classes: string, isSigned: boolean): GridCell[] =>
    values.map((value) => ({
      text: value < 0 ? `(${grouped(-value)})` : value ? grouped(value) : "—",
      classes: `number ${classes} ${value < 0 ? "" : "positive"}`,
      sign: isSigned ? sign : undefined,
    }));
  const body = times(random.integer(1, 3), (section): GridCell[][] => {
    const title = label(random);
    const value = (): number => (random.chance(0.06) ? 0 : amount(random) * (random.chance(0.18) ? -1 : 1));
    const rows = times(random.integer(2, 5), () => years.map(value));
    const sums = years.map((_, column) => rows.reduce((sum, row) => sum + row[column], 0));
    return [
      [{ text: `${title}:`, classes: "section" }, ...years.map(() => ({ text: "" }))],
      ...rows.map((row, i) => [
        { text: label(random, random.pick([1, 1, 2, 2, 3, 7])), classes: "indent" },
        ...figures(row, "", section + i === 0),
      ]),
      [{ text: `Total ${title.toLowerCase()}`, classes: "total" }, ...figures(sums, "total", true)],
    ];
  }).flat();
  const header: GridCell[][] = [
    [{ text: random.pick(["", "(in thousands)"]) }, ...years.map((text) => ({ text, classes: "number year" }))],
  ];
  if (random.chance(0.5))
    header.unshift([{ text: "" }, { text: "Year ended 30 June", columnSpan: years.length, classes: "group" }]);
  return { header, body };
}

function rowsHtml(rows: readonly GridCell[][], cellHtml: (cell: GridCell, spans: string) => string): string {
  const spansOf = ({ columnSpan = 1, rowSpan = 1 }: GridCell): string =>
    (columnSpan > 1 ? ` colspan="${columnSpan}"` : "") + (rowSpan > 1 ? ` rowspan="${rowSpan}"` : "");
  return rows.map((row) => `<tr>${row.map((cell) => cellHtml(cell, spansOf(cell))).join("")}</tr>\n`).join("");
}

export function printedHtml({ header, body }: Grid, id: string): string {
  const cellAs =
    (tag: string) =>
    ({ text, classes = "", sign }: GridCell, spans: string): string =>
      `<${tag} class="${classes}"${spans}><div>${sign ? `<i>${sign}</i>` : ""}${text.replace("\n", "<br>")}</div></${tag}>`;
  return `<table id="${id}"><thead>${rowsHtml(header, cellAs("th"))}</thead><tbody>${rowsHtml(body, cellAs("td"))}</tbody></table>`;
}

export function truthHtml({ header, body }: Grid): string {
  const cell = ({ text, sign }: GridCell, spans: string): string =>
    `<td${spans}>${sign ? `${sign} ` : ""}${text.replace(/\s/g, " ")}</td>`;
  return `<table>\n${rowsHtml([...header, ...body], cell)}</table>`;
}
