/** Things that line up in rows and columns and are not tables. */
import { chart } from "./charts.ts";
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

  chart,

  cards: (random) => {
    const edge = random.pick(["none", "1px solid"]);
    const heading = random.pick(["", "border-bottom: 1px solid", "background: #cde"]);
    const card = (): string => `<div style="flex: 1; padding: 6px; border: ${edge}">
      <h3 style="margin: 0 0 6px; ${heading}">${name(random)}</h3>${paragraph(random, random.integer(1, 3))}</div>`;
    return `<div style="display: flex; gap: 24px">${each(random.integer(2, 4), card)}</div>`;
  },

  outline: (random) => {
    const [word, rule] = [random.pick(["Chapter", "Part", "Unit"]), random.pick(["none", "1px solid #aaa"])];
    const entry = (i: number): string => `<div style="display: flex; padding: 3px 0; border-bottom: ${rule}">
      <b style="width: 7em">${word} ${i + 1}</b><span style="flex: 1">${label(random, 3)}</span>${5 + i * 9}</div>`;
    return `<h2>Contents</h2>${each(random.integer(5, 10), entry)}`;
  },

  exercises: (random) => {
    const choice = (i: number): string => `<span style="width: 11em">${"abcd"[i]}) ${label(random)}</span>`;
    const exercise = (i: number): string =>
      `<p>${i + 1}. ${sentence(random)}</p><div style="display: flex; padding-left: 2em">${each(4, choice)}</div>`;
    return each(random.integer(3, 5), exercise);
  },

  "flow-chart": (random) => {
    const step = (): string =>
      `<div style="border: 1px solid; width: 9em; padding: 8px; text-align: center">${label(random, 2)}</div>`;
    const link = '<div style="width: 3em; border-top: 1px solid"></div>';
    const count = random.integer(2, 4);
    const chain = (): string =>
      `<div style="display: flex; align-items: center; margin: 1.5em 0">${times(count, step).join(link)}</div>`;
    return each(random.integer(1, 3), chain);
  },

  listing: (random) => {
    const line = (i: number): string =>
      `<small style="display: inline-block; width: 2em">${i + 1}</small><code>${name(random).toLowerCase()}.run(${i})</code><br>`;
    const block = (): string =>
      `<div style="background: #eee; padding: 2px">${each(random.integer(1, 3), line)}</div><p>${label(random, 2)}:</p>`;
    return each(3, block);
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
