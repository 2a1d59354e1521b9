/** Things that line up in rows and columns and are not tables. */
import { type Random, times } from "./random.ts";
import { label, name, paragraph, sentence } from "./wording.ts";

const each = (count: number, make: (index: number) => string): string => times(count, make).join("");

export const LOOK_ALIKES: Record<string, (random: Random) => string> = {
  "prose-columns": (random) =>
    `<div style="columns: ${random.integer(2, 4)}; column-gap: ${random.integer(12, 30)}px;
      column-rule: ${random.pick(["none", "1px solid"])}">${each(4, () => `<p>${paragraph(random)}</p>`)}</div>`,

  list: (random) =>
    `<ol style="list-style: ${random.pick(["decimal", "lower-alpha", "disc", "square"])}">
      ${each(random.integer(4, 9), () => `<li style="padding-left: 1.5em">${random.chance(0.5) ? sentence(random) : label(random, 2)}`)}</ol>`,

  contents: (random) => {
    const leader = random.chance(0.6) ? ". ".repeat(150) : "";
    const entry = (i: number): string => `<div style="display: flex; gap: 0.5em; white-space: nowrap">
      <span style="width: 2em">${i + 1}</span>${label(random, random.integer(1, 3))}
      <span style="flex: 1; overflow: hidden">${leader}</span>${3 + i * 7 + random.integer(0, 6)}</div>`;
    return `<h2>Contents</h2>${each(random.integer(5, 12), entry)}`;
  },

  addresses: (random) => {
    const address = (role: string): string => `<div><b>${role}</b><br>${label(random)} office<br>
      ${random.integer(1, 200)} ${name(random)} Road<br>${name(random)}ton ${random.integer(10000, 99999)}</div>`;
    return `<div style="display: flex; gap: 12em; margin: 1em 0">${address("From")}${address("To")}</div>`;
  },

  "boxed-note": (random) => `<div style="border: 1px solid; margin: 1em 0">
    <div style="background: #ddd; padding: 4px 8px"><b>${label(random)}</b></div>
    <p style="padding: 0 8px">${paragraph(random)}</p></div>`,

  chart: (random) => {
    const gridLine = (i: number): string => `<path d="M40 ${160 - i * 30}H440" stroke="#bbb"/>
      <text x="34" y="${164 - i * 30}" text-anchor="end">${i * 20}</text>`;
    const bar = (i: number): string => {
      const value = random.integer(8, 95);
      return `<rect x="${55 + i * 65}" y="${160 - value * 1.5}" width="40" height="${value * 1.5}" fill="#4472c4"/>
        <text x="${68 + i * 65}" y="${156 - value * 1.5}">${value}</text><text x="${61 + i * 65}" y="176">${2015 + i}</text>`;
    };
    return `<svg width="450" height="185">${each(6, gridLine)}<path d="M40 10V160H440V10" fill="none" stroke="#000"/>${each(6, bar)}</svg>`;
  },

  references: (random) =>
    each(
      random.integer(4, 7),
      (i) => `<p style="display: flex; margin: 0.2em 0">
      <span style="flex: 0 0 3em">[${i + 1}]</span>${paragraph(random, 2)} ${name(random)} Review, ${random.integer(1990, 2024)}.</p>`,
    ),

  code: (random) =>
    `<pre>${each(random.integer(5, 9), () => `${name(random).toLowerCase()} = measure(${name(random).toLowerCase()}, ${random.integer(1, 500)})\n`)}</pre>`,
};
