import { readFileSync } from "node:fs";
import { convert } from "../../src/convert.ts";
import { PAGE_HEIGHT, pdf, text } from "../support/pdf.ts";

export const MARKS = new URL("../fixtures/marks/", import.meta.url);

export const markFile = (name) => new Uint8Array(readFileSync(new URL(`${name}.pdf`, MARKS)));

export const convertPage = (page, options = {}, file = {}) => convert(pdf(page, file), { ocr: "off", ...options });

export const classesOf = (document) => document.visuals.map((visual) => visual.class);

export const proseOf = (document) => document.blocks.map((block) => block.text ?? "").join("\n");

export const SENTENCE = "The tenant shall keep the premises in good order and return them as they were found";

export const paragraph = (left, top, lines = 3) =>
  Array.from({ length: lines }, (_, line) => text(left, top + 12 * line, SENTENCE)).join("");

const rgb = (colour) =>
  [colour >> 16, (colour >> 8) & 255, colour & 255].map((level) => (level / 255).toFixed(3)).join(" ");

export function polyline(points, { colour = 0, width = 1, close = false, fill = false } = {}) {
  const path = points.map(([x, y], index) => `${x.toFixed(2)} ${(PAGE_HEIGHT - y).toFixed(2)} ${index ? "l" : "m"}`);
  return `q ${rgb(colour)} RG ${rgb(colour)} rg ${width} w ${path.join(" ")} ${fill ? "f" : close ? "s" : "S"} Q\n`;
}

/** Slanted loops of uneven size, as a hand writes them. */
export function scrawl(left, baseline, { length = 120, height = 26, colour = 0x14299a } = {}) {
  const points = Array.from({ length: 400 }, (_, step) => {
    const phase = step / 8;
    const rise = ((height * (1 - Math.cos(phase))) / 2) * (0.6 + 0.4 * Math.cos(phase / 2.7));
    return [left + (length * step) / 400 + 0.25 * height * Math.sin(phase) + 0.3 * rise, baseline - rise];
  });
  return polyline(points, { colour });
}

export function circle(x, y, radius, style = {}) {
  const points = Array.from({ length: 48 }, (_, step) => [
    x + radius * Math.cos((step * Math.PI) / 24),
    y + radius * Math.sin((step * Math.PI) / 24),
  ]);
  return polyline(points, { close: true, ...style });
}
