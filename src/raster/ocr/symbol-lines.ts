/** Where the marks that are known by their shapes count as text. */
import { centreY, padded, type Rect, touches } from "../../geometry/rect.ts";
import type { RectIndex } from "../../geometry/rect-index.ts";
import { countOf } from "../../geometry/series.ts";
import type { Component } from "../image/components.ts";
import { indexOf } from "../scan/footprint.ts";
import { CAP_HEIGHT_EMS } from "../scan/letters.ts";
import type { Line } from "../scan/lines.ts";
import type { ReadLine } from "./reader.ts";
import { dashOf, isBullet, isRedaction, symbolOf } from "./symbols.ts";
import { type ReadWord, SHAPE_CONFIDENCE, wordOf } from "./words.ts";

function symbolLine(parts: Component[], text: string, em: number): ReadLine {
  const word = wordOf(parts, text, SHAPE_CONFIDENCE);
  const ascent = CAP_HEIGHT_EMS * em;
  return { parts, turn: 0, baseline: centreY(word) + 0.42 * ascent, ascent, words: [word] };
}

export function withSymbols(line: ReadLine): ReadLine {
  const words = line.words.map((word) => {
    const symbol = line.turn || word.text.length > 3 ? undefined : symbolOf(word.parts, line.ascent / CAP_HEIGHT_EMS);
    const isLetter = symbol?.match(/[☐☒]/) && /^\w$/.test(word.text) && word.confidence > 0.9;
    return symbol && !isLetter ? { ...word, text: symbol, confidence: SHAPE_CONFIDENCE } : word;
  });
  return { ...line, words };
}

/** Dashes and bullets that stand alone. Dirt has no place in a row and a column of text, and seldom comes alone. */
export function loneSymbols(loose: Component[], words: RectIndex<ReadWord>, rules: Rect[], em: number): ReadLine[] {
  const symbols = loose.filter(
    (part) => (isBullet(part, em) || dashOf(part, em)) && !rules.some((rule) => touches(rule, part, 0.12 * em)),
  );
  const others = indexOf(loose);
  const placed = symbols.filter((part) => {
    const row = words
      .meeting(padded(part, 40 * em, 0))
      .filter((word) => Math.abs(centreY(word) - centreY(part)) < 0.3 * em);
    const column = [
      // A dash stands for a figure of its column, but a bullet only lines up with other bullets.
      ...(dashOf(part, em) ? words.meeting(padded(part, 0.3 * em, 4 * em)) : []),
      ...symbols.filter((other) => other !== part && Math.abs(other.left - part.left) < 0.15 * em),
    ];
    const isPlaced = row.length > 0 && (column.length > 0 || row.some((word) => touches(word, part, 1.5 * em)));
    const isClear = others
      .meeting(padded(part, 0.5 * em))
      .every((other) => other.pixels < 0.3 * part.pixels || symbols.includes(other));
    const isUnderline = words.meeting(padded(part, 0, 0.25 * em)).length > 0;
    return isPlaced && isClear && !isUnderline;
  });
  return placed.map((part) => symbolLine([part], dashOf(part, em) ?? "•", em));
}

/** The lines that are one symbol, and need no engine. */
export function symbolLines(lines: Line[], rules: Rect[], em: number): Map<Line, ReadLine> {
  // The bars of a chart look like redactions, but stand on an axis or line up with one another.
  const bars = lines.filter(({ parts }) => parts.length === 1 && isRedaction(parts[0], em));
  const isChartBar = (bar: Line): boolean =>
    rules.some((rule) => touches(rule, bar, 0.1 * em)) ||
    countOf(bars, (other) => Math.abs(other.left - bar.left) < 0.1 * em) > 3;
  const found = new Map<Line, ReadLine>();
  for (const line of lines) {
    const symbol = bars.includes(line) && !isChartBar(line) ? "█" : symbolOf(line.parts, em);
    if (symbol) found.set(line, symbolLine(line.parts, symbol, em));
  }
  return found;
}
