/** Whole pages: tables or their look-alikes among prose, each with its truth. */
import {
  financialGrid,
  type Grid,
  groupedGrid,
  keyValueGrid,
  plainGrid,
  printedHtml,
  truthHtml,
  wrappedGrid,
} from "./grids.ts";
import { LOOK_ALIKES } from "./look-alikes.ts";
import { CLOSED_LOOKS, LOOKS, type Look, tableCss } from "./looks.ts";
import { Random, times } from "./random.ts";
import { label, paragraph, sentence } from "./wording.ts";

export interface Sample {
  name: string;
  html: string;
  /** Its tables, as HTML with nothing but cells and spans. */
  truth: string;
  tagged: boolean;
}

/** One table, with the name of its kind and look. */
interface Subject {
  title: string;
  grid: Grid;
  look: Look;
}

const FONTS = ["Liberation Serif", "Liberation Sans", "DejaVu Sans Condensed", "serif", "sans-serif"];
const GENERAL_LOOKS = (Object.keys(LOOKS) as Look[]).filter((look) => look !== "financial");

const KINDS = [
  "plain",
  "spans",
  "wrapped",
  "financial",
  "plain",
  "key-value",
  "in-columns",
  "spans",
  "two",
  "negative",
] as const;
type Kind = (typeof KINDS)[number];

function subjectOf(random: Random, kind: Kind): Subject {
  if (kind === "financial") return { title: kind, grid: financialGrid(random), look: kind };
  // With nothing drawn, a group's title does not show which columns it spans.
  const look = random.pick(
    kind === "spans" ? GENERAL_LOOKS.filter((each) => each !== "bare" && each !== "horizontal") : GENERAL_LOOKS,
  );
  const title = `${kind}-${look}`;
  if (kind === "spans") return { title, look, grid: groupedGrid(random, CLOSED_LOOKS.includes(look)) };
  if (kind === "wrapped") return { title, look, grid: wrappedGrid(random) };
  if (kind === "key-value") return { title, look, grid: keyValueGrid(random) };
  return { title, look, grid: plainGrid(random, kind === "in-columns" ? 3 : 7) };
}

function tableWithProse(random: Random, { grid, look, title }: Subject, index: number): string {
  const id = `table${index}`;
  const caption = random.chance(0.6) ? `<p><b>Table ${index + 1}.</b> ${label(random, 3)}</p>` : "";
  const note = random.chance(0.3) ? `<p><small>Note: ${sentence(random)}</small></p>` : "";
  const table = printedHtml(grid, id);
  const parts = random.chance(0.75) ? caption + table + note : table + caption;
  const css = tableCss(random, id, look, /wrapped|financial/.test(title));
  return `<style>${css}</style><div style="break-inside: avoid">${parts}</div><p>${paragraph(random)}</p>`;
}

/** Sample `index` of the series that `seed` names. It does not depend on how many are made. */
export function sampleOf(seed: number, index: number): Sample {
  const random = new Random(Math.imul(seed, 0x2c1b3c6d) + Math.imul(index, 0x297a2d39));
  const kind = KINDS[index % KINDS.length];
  const subjects = times(kind === "negative" ? 0 : kind === "two" ? 2 : 1, () => subjectOf(random, kind));
  const decoys = random.some(
    Object.keys(LOOK_ALIKES),
    kind === "negative" ? 2 : +(kind === "plain" && random.chance(0.5)),
  );
  const prose = (count: number): string => times(count, () => `<p>${paragraph(random)}</p>`).join("");
  const content = [
    prose(kind === "in-columns" ? 3 : 1),
    ...subjects.map((subject, i) => tableWithProse(random, subject, i)),
    ...decoys.map((decoy) => LOOK_ALIKES[decoy](random) + prose(1)),
    prose(kind === "in-columns" ? 5 : 0),
  ].join("\n");
  const html = `<!doctype html><meta charset="utf-8"><style>
    body { font: ${random.pick([9, 10, 10, 11])}pt/${random.pick([1.15, 1.25, 1.4])} ${random.pick(FONTS)};
      margin: 0; padding: 60px; width: 700px; text-align: ${random.pick(["left", "justify"])} }
    main { columns: ${kind === "in-columns" ? 2 : "auto"}; column-gap: 24px } p { margin: 0.6em 0 }
    </style><h2>${label(random, 2)}</h2><main>${content}</main>`;
  return {
    name: [String(index).padStart(4, "0"), subjects[0]?.title ?? kind, ...decoys].join("-"),
    html,
    truth: `${subjects.map(({ grid }) => truthHtml(grid)).join("\n\n")}\n`,
    tagged: random.chance(0.15),
  };
}
