import { degrees, rgb } from "pdf-lib";
import { GREY, HEIGHT, type Sheet } from "./sheet.ts";

const PEN_BLUE = rgb(0.1, 0.17, 0.55);
const SEAL_RED = rgb(0.7, 0.13, 0.16);

/** A looped capital, a run of small letters, and a flourish beneath. */
const SIGNATURE_STROKES = [
  "M4 -6C14 -14 34 -38 29 -42C22 -46 15 -14 11 -2C9 5 -1 3 2 -2C7 -8 20 2 30 -3C36 -7 39 -16 43 -16" +
    "C42 -11 37 -3 40 -4C43 -5 44 -12 46 -16C44 -9 43 -3 47 -4C52 -6 54 -14 57 -16C57 -11 54 -5 55 -4" +
    "C58 -10 62 -17 64 -14C65 -11 60 -3 66 -4C74 -7 88 -36 83 -37C77 -37 71 -5 77 -4C82 -4 92 -14 88 -16" +
    "C86 -12 84 -3 89 -5C95 -7 98 -13 100 -16C98 -9 97 -4 101 -6C104 -8 107 -13 109 -17C106 -2 101 15 95 13" +
    "C89 9 112 -4 134 -15",
  "M22 7C52 0 96 -1 142 -5",
];

export function signatureLine(sheet: Sheet, left: number, role: string): void {
  sheet.line(left, sheet.y, left + 180, sheet.y);
  sheet.text(left, sheet.y + 13, role, { font: "bold" });
  sheet.text(left, sheet.y + 26, "Authorised signatory", { color: GREY });
}

export function signature(sheet: Sheet, left: number, baseline: number): void {
  for (const stroke of SIGNATURE_STROKES) sheet.pen(left, baseline, stroke, PEN_BLUE, 1.15);
}

export function seal(sheet: Sheet, x: number, top: number, legend: string, motto: string): void {
  const { page, fonts } = sheet;
  const y = HEIGHT - top;
  for (const [size, borderWidth] of [
    [42, 1.8],
    [39, 0.5],
    [25, 0.8],
  ]) {
    page.drawCircle({ x, y, size, borderWidth, borderColor: SEAL_RED });
  }
  const [radius, size] = [29, 8];
  const widths = [...legend].map((letter) => fonts.bold.widthOfTextAtSize(letter, size));
  const spacing = (2 * Math.PI * radius - widths.reduce((sum, width) => sum + width)) / legend.length;
  let angle = Math.PI * 1.2;
  [...legend].forEach((letter, i) => {
    const rotate = degrees(((angle - widths[i] / 2 / radius) * 180) / Math.PI - 90);
    const place = { x: x + radius * Math.cos(angle), y: y + radius * Math.sin(angle) };
    page.drawText(letter, { ...place, rotate, size, font: fonts.bold, color: SEAL_RED });
    angle -= (widths[i] + spacing) / radius;
  });
  sheet.text(x, top + 4, motto, { font: "bold", size: 12, color: SEAL_RED, align: "centre" });
}
