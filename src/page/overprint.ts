/** Sorts out a line whose stretches lie on top of each other: doubled text, accents, insertions and overflow. */
import { runsOf } from "../geometry/series.ts";
import { COMBINING_ACCENTS } from "./characters.ts";
import { byLeft } from "./lines.ts";
import { cutStretch, type Lettering, marksOf, type Stretch, stretchBounds } from "./stretches.ts";
import type { Suppressed } from "./suppressed.ts";

const MIN_OVERLAP_IN_EMS = 0.1;
/** Fake bold moves a copy by a hair, and a shadow by up to this. */
const MAX_COPY_OFFSET_IN_EMS = 0.2;
const MAX_COPY_OFFSET_IN_ADVANCES = 0.45;
const MIN_BOLD_OFFSET_IN_EMS = 0.004;
/** How many glyphs back a copy or a base letter is looked for. */
const MAX_GLYPHS_TRIED = 12;
/** Two texts that share a place strike each other this often; a struck-through symbol does so once. */
const MIN_COLLISIONS = 2;

const overlapOf = (a: Stretch, b: Stretch): number => Math.min(a.right, b.right) - Math.max(a.left, b.left);

function withoutCopies({ text }: Lettering, glyphs: readonly Stretch[], suppressed: Suppressed): Stretch[] {
  const kept: Stretch[] = [];
  for (const glyph of glyphs) {
    const { size } = glyph.run;
    const reach = Math.min(MAX_COPY_OFFSET_IN_EMS * size, MAX_COPY_OFFSET_IN_ADVANCES * (glyph.right - glyph.left));
    const isCopy = (other: Stretch): boolean =>
      glyph.left - other.left <= reach &&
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
    suppressed.add("duplicate", stretchBounds(under), marksOf(under));
  }
  return kept;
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
    lettering.text[base.start] = (lettering.text[base.start].replace("ı", "i") + combining).normalize("NFC");
    base.blanks = marksOf(accent).concat(base.blanks ?? []);
    return false;
  });
}

function untanglePile(lettering: Lettering, pile: readonly Stretch[], suppressed: Suppressed): Stretch[] {
  const all = pile.flatMap((stretch) => cutStretch(lettering, stretch, (glyph) => lettering.advance[glyph] > 0));
  const glyphs = withAccentsSet(lettering, withoutCopies(lettering, all.sort(byLeft), suppressed));
  let collisions = 0;
  let isStacked = false;
  for (let i = 1; i < glyphs.length; i++) {
    const [a, b] = [glyphs[i - 1], glyphs[i]];
    if (overlapOf(a, b) <= Math.min(a.right - a.left, b.right - b.left) / 2) continue;
    if (Math.abs(a.baseline - b.baseline) > 0.3 * a.run.size) isStacked = true;
    else collisions++;
  }
  if (collisions < MIN_COLLISIONS && !isStacked) return glyphs;
  // Only paint order can tell which glyphs belong together.
  glyphs.sort((a, b) => a.start - b.start);
  const texts = runsOf(glyphs, (a, b) => b.left >= a.left && b.start - a.end < MAX_GLYPHS_TRIED);
  texts.sort((a, b) => a[0].left - b[0].left);
  for (const [first] of texts.slice(1)) first.collides = collisions >= MIN_COLLISIONS;
  return texts.flat();
}

/** The line's stretches in the order in which they are read, with each glyph once. */
export function untangled(lettering: Lettering, line: Stretch[], suppressed: Suppressed): Stretch[] {
  let right = -Infinity;
  const overlapsEarlier = (previous: Stretch, stretch: Stretch): boolean => {
    right = Math.max(right, previous.right);
    return right - stretch.left > MIN_OVERLAP_IN_EMS * stretch.run.size && stretch.run.confidence === 1;
  };
  if (!line.some((stretch, i) => i > 0 && overlapsEarlier(line[i - 1], stretch))) return line;
  right = -Infinity;
  return runsOf(line, overlapsEarlier).flatMap((pile) => (pile[1] ? untanglePile(lettering, pile, suppressed) : pile));
}
