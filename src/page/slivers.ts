import { contains, extend, heightOf, padded, widthOf } from "../geometry/rect.ts";
import { type PageSize, RectIndex } from "../geometry/rect-index.ts";
import type { Fill, Rule } from "./types.ts";

const MAX_SEAM_IN_POINTS = 0.3;
/** Dark lines are meant as borders even where they run along dark shading. */
const BLACK = 0;

/**
 * A thin piece that lies along a fill of its own colour, such as a spacer cell of a stripe or a cell's padding, looks
 * like more of that fill and not like a line. Moves those into their fills, and returns the other pieces.
 */
export function withoutSlivers(pieces: Rule[], fills: readonly Fill[], page: PageSize): Rule[] {
  const colours = new Set(fills.map((fill) => fill.colour));
  colours.delete(BLACK);
  let index: RectIndex<Fill> | undefined;
  return pieces.filter((piece) => {
    if (!colours.has(piece.colour)) return true;
    index ??= new RectIndex(fills, page);
    const reach = Math.min(widthOf(piece), heightOf(piece)) + MAX_SEAM_IN_POINTS;
    const fill = index
      .meeting(padded(piece, reach))
      .find(
        (each) =>
          each.colour === piece.colour &&
          contains(padded(each, piece.horizontal ? 0 : reach, piece.horizontal ? reach : 0), piece, MAX_SEAM_IN_POINTS),
      );
    if (!fill) return true;
    const lengthOf = piece.horizontal ? widthOf : heightOf;
    if (lengthOf(piece) >= lengthOf(fill) - 2 * MAX_SEAM_IN_POINTS) extend(fill, piece);
    for (const mark of piece.marks) fill.marks.push(mark);
    return false;
  });
}
