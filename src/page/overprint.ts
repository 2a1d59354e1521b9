/** Sorts out a line whose stretches lie on top of each other: doubled text, accents, insertions and overflow. */
import { runsOf } from "../geometry/series.ts";
import { COMBINING_ACCENTS } from "./characters.ts";
import { type Lettering, respell } from "./lettering.ts";
import { addExtras, cutStretch, marksOf, type Stretch, stretchBounds } from "./stretches.ts";
import type { Suppressed } from "./suppressed.ts";

const MIN_OVERLAP_IN_EMS = 0.1;
const MAX_ACCENT_RISE_IN_EMS = 0.33;
/** Fake bold moves a copy by a hair, and a shadow by up to this. */
const MAX_COPY_OFFSET_IN_EMS = 0.2;
const MAX_COPY_OFFSET_IN_ADVANCES = 0.45;
const MIN_BOLD_OFFSET_IN_EMS = 0.004;
/** How many glyphs back a copy or a base letter is looked for. */
const MAX_GLYPHS_TRIED = 12;
/** Two texts that share a place strike each other this often; a struck-through symbol does so once. */
const MIN_COLLISIONS = 2;

const overlapOf = (a: Stretch, b: Stretch): number => Math.min(a.right, b.right) - Math.max(a.left, b.left);

/** Parts glyphs into those that are kept and those that are copies of them. */
function findCopies({ text }: Lettering, glyphs: readonly Stretch[]): { kept: Stretch[]; copies: Stretch[] } {
  const kept: Stretch[] = [];
  const copies: Stretch[] = [];
  // A shadow can be further from a narrow glyph than its width, but no further than from the glyph before it.
  let shift = 0;
  for (const glyph of glyphs) {
    const { size } = glyph.run;
    const reach = Math.min(MAX_COPY_OFFSET_IN_EMS * size, MAX_COPY_OFFSET_IN_ADVANCES * (glyph.right - glyph.left));
    const isCopy = (other: Stretch): boolean =>
      (glyph.left - other.left <= reach || Math.abs(glyph.left - other.left - shift) < MIN_BOLD_OFFSET_IN_EMS * size) &&
      text[other.start] === text[glyph.start] &&
      Math.abs(glyph.baseline - other.baseline) <= MAX_COPY_OFFSET_IN_EMS * size;
    const other = kept.slice(-MAX_GLYPHS_TRIED).find(isCopy);
    if (!other) {
      kept.push(glyph);
      continue;
    }
    // The copy painted last is on top, and the one that a shadow belongs to.
    const [under, over] = other.start < glyph.start ? [other, glyph] : [glyph, other];
    const offset = Math.hypot(over.left - under.left, over.baseline - under.baseline);
    over.overprinted ||=
      under.overprinted || (over.run.colour === under.run.colour && offset > MIN_BOLD_OFFSET_IN_EMS * size);
    kept[kept.lastIndexOf(other)] = over;
    copies.push(under);
    shift = glyph.left - other.left;
  }
  return { kept, copies };
}

/** Moves each accent into the letter that it is drawn over. */
function withAccentsSet(lettering: Lettering, glyphs: readonly Stretch[]): Stretch[] {
  return glyphs.filter((accent, index) => {
    const combining = COMBINING_ACCENTS.get(lettering.text[accent.start]);
    if (!combining) return true;
    const middle = (accent.left + accent.right) / 2;
    const base = glyphs
      .slice(Math.max(0, index - 2), index + 3)
      .find(
        ({ start, left, right }) => left < middle && middle < right && /^[\p{Ll}\p{Lu}]/u.test(lettering.text[start]),
      );
    if (!base) return true;
    respell(lettering, base.start, (lettering.text[base.start].replace("ı", "i") + combining).normalize("NFC"));
    addExtras(base, marksOf(accent));
    return false;
  });
}

function countCollisions(glyphs: readonly Stretch[]): number {
  let collisions = 0;
  for (let i = 1; i < glyphs.length; i++) {
    const [a, b] = [glyphs[i - 1], glyphs[i]];
    if (overlapOf(a, b) > Math.min(a.right - a.left, b.right - b.left) / 2) collisions++;
  }
  return collisions;
}

/** Different texts in one place, which only paint order can tell apart. */
function separated(glyphs: readonly Stretch[]): Stretch[] {
  const inPaintOrder = glyphs.toSorted((a, b) => a.start - b.start);
  const texts = runsOf(inPaintOrder, (a, b) => b.left >= a.left && b.start - a.end < MAX_GLYPHS_TRIED);
  texts.sort((a, b) => a[0].left - b[0].left);
  for (const [first] of texts.slice(1)) first.collides = true;
  return texts.flat();
}

function untanglePile(lettering: Lettering, pile: readonly Stretch[], suppressed: Suppressed): Stretch[] {
  const all = pile.flatMap((stretch) => cutStretch(lettering, stretch, (glyph) => lettering.advance[glyph] > 0));
  all.sort((a, b) => a.left - b.left);
  const { kept, copies } = findCopies(lettering, all);
  // Two different texts have the same glyph in the same place now and then, and both are meant.
  const isDoubled = copies.length > countCollisions(kept);
  if (isDoubled) for (const copy of copies) suppressed.add("duplicate", stretchBounds(copy), marksOf(copy));
  else for (const glyph of all) glyph.overprinted = false;
  const glyphs = withAccentsSet(lettering, isDoubled ? kept : all);
  return countCollisions(glyphs) < MIN_COLLISIONS ? glyphs : separated(glyphs);
}

/** The end of the pile of overlapping stretches that starts at `start`. A subscript is in no pile with a superscript. */
function pileEnd(line: readonly Stretch[], start: number): number {
  let furthest = line[start];
  let end = start + 1;
  for (; end < line.length; end++) {
    const { left, right, baseline, run } = line[end];
    const isLevel = Math.abs(baseline - furthest.baseline) <= MAX_ACCENT_RISE_IN_EMS * run.size;
    if (furthest.right - left <= MIN_OVERLAP_IN_EMS * run.size || !isLevel || run.confidence < 1) break;
    if (right > furthest.right) furthest = line[end];
  }
  return end;
}

/** The line's stretches in the order in which they are read, with each glyph once. */
export function untangled(lettering: Lettering, line: Stretch[], suppressed: Suppressed): Stretch[] {
  const stretches: Stretch[] = [];
  for (let start = 0, end = 0; start < line.length; start = end) {
    end = pileEnd(line, start);
    if (end === start + 1) stretches.push(line[start]);
    else for (const glyph of untanglePile(lettering, line.slice(start, end), suppressed)) stretches.push(glyph);
  }
  return stretches;
}
