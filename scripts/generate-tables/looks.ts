/** How tables look: each look is CSS for one table, written as rules nested in it. */
import type { Random } from "./random.ts";

const TINTS = ["#e8eef7", "#eeeeee", "#cceeff", "#e9f3e4", "#fbf1dc"];
const DARKS = ["#1f3864", "#444444", "#7a1f1f", "#1d5c4a"];

function stroke(random: Random): string {
  const colour = random.pick(["#000", "#000", "#555", "#aaa", ...DARKS]);
  return `${random.pick(["1px solid", "1px solid", "1px solid", "2px solid", "1px dotted", "1px dashed", "3px double"])} ${colour}`;
}

const headerBand = (random: Random): string =>
  random.pick([`th { background: ${random.pick(TINTS)} }`, `th { background: ${random.pick(DARKS)}; color: #fff }`]);

const GROUP_RULE = ".group div { border-bottom: 1px solid }";
const UNDER_HEADER = "thead tr:last-child th { border-bottom: 1px solid #000 }";

export const LOOKS = {
  ruled: (random: Random): string =>
    `td, th { border: ${stroke(random)} } ${random.chance(0.5) ? headerBand(random) : ""}`,
  boxed: (): string =>
    "border-collapse: separate; border-spacing: 2px; border: 1px solid; td, th { border: 1px solid #777 }",
  inner: (random: Random): string => `border-style: hidden; td, th { border: ${stroke(random)} }`,
  horizontal: (random: Random): string => `td, th { border-block: ${stroke(random)} }`,
  vertical: (): string => `border: 1px solid; td, th { border-inline: 1px solid } ${UNDER_HEADER}`,
  "header-only": (random: Random): string => `${random.chance(0.5) ? UNDER_HEADER : headerBand(random)} ${GROUP_RULE}`,
  booktabs: (): string => `border-block: 2px solid; ${UNDER_HEADER} ${GROUP_RULE}`,
  striped: (random: Random): string =>
    `tbody tr:nth-child(even) { background: ${random.pick(TINTS)} } ${headerBand(random)} ${GROUP_RULE}`,
  tiled: (random: Random): string =>
    `td, th { border: 2px solid #fff; background: ${random.pick(TINTS)} } ${headerBand(random)}`,
  bare: (): string => "th, .key { font-weight: bold }",
  financial: (random: Random): string => `
    width: ${random.integer(80, 100)}%; td, th { vertical-align: bottom; padding-block: 1px }
    .number { text-align: right; width: 6.5em } .positive div { padding-right: 0.33em }
    .year div, .group div { border-bottom: 1px solid; text-align: center }
    .number.total div { border-top: 1px solid } tr:last-child .number.total div { border-bottom: 3px double }
    .indent { white-space: normal; padding-left: 2.2em; text-indent: -1em }
    ${random.chance(0.5) ? ".section, .total { font-weight: bold }" : ""}
    ${random.chance(0.5) ? `tbody tr:nth-child(odd) { background: ${random.pick(TINTS)} }` : ""}`,
};

export type Look = keyof typeof LOOKS;

/** Looks in which every cell has all its sides marked. */
export const CLOSED_LOOKS: readonly Look[] = ["ruled", "boxed", "inner", "tiled"];

export function tableCss(random: Random, id: string, look: Look, wraps: boolean): string {
  const isClosed = CLOSED_LOOKS.includes(look);
  // Without rules, only the space between rows can show where a wrapped cell ends.
  const rise = random.integer(wraps && !isClosed ? 3 : 1, 5);
  return `#${id} {
    border-collapse: collapse; margin: 0.9em ${random.pick(["0", "auto"])};
    font-size: ${random.pick([85, 90, 100])}%; width: ${random.pick(["auto", "auto", "100%"])};
    td, th { padding: ${rise}px ${random.integer(isClosed ? 3 : 5, 12)}px; white-space: nowrap; text-align: left }
    td { vertical-align: ${random.pick(["top", "top", "middle"])} }
    th { vertical-align: bottom; font-weight: ${random.pick(["bold", "bold", "normal"])} }
    .number { text-align: ${random.pick(["right", "right", "center"])} }
    .group { text-align: center } .wrap { white-space: normal; min-width: 14em } i { float: left; font-style: normal }
    & { ${LOOKS[look](random)} }
  }`;
}
