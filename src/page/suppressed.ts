import { touchingGroups } from "../geometry/connect.ts";
import { areaOf, boundsOf, type Rect } from "../geometry/rect.ts";
import type { Claim, SuppressionReason } from "../model/coverage.ts";
import type { MarkList, Piece } from "../model/marks.ts";

/** Pieces this close that are left out for one reason share an entry in the ledger. */
const ENTRY_REACH_IN_POINTS = 8;
/** Beyond this many pieces, grouping them costs more than it tells. */
const MAX_GROUPED_PIECES = 2000;

/** A background would draw everything on it into its own entry. */
const MAX_GROUPED_AREA_IN_POINTS = 200_000;

/** Collects the marks that are left out of a page. */
export class Suppressed {
  private readonly pieces = new Map<SuppressionReason, Piece[]>();

  add(reason: SuppressionReason, { left, top, right, bottom }: Rect, marks: MarkList): void {
    const piece = { left, top, right, bottom, marks };
    const pieces = this.pieces.get(reason);
    if (pieces) pieces.push(piece);
    else this.pieces.set(reason, [piece]);
  }

  claims(): Claim[] {
    return [...this.pieces].flatMap(([reason, all]) => {
      const small = all.filter((piece) => areaOf(piece) <= MAX_GROUPED_AREA_IN_POINTS);
      const large = all.filter((piece) => !(areaOf(piece) <= MAX_GROUPED_AREA_IN_POINTS)).map((piece) => [piece]);
      const groups = small.length > MAX_GROUPED_PIECES ? [small] : touchingGroups(small, ENTRY_REACH_IN_POINTS);
      // The four edges of a scanned sheet touch, but together they would account for the whole page.
      const isFrame = (group: Piece[]): boolean =>
        reason === "decoration" &&
        group.length <= MAX_GROUPED_PIECES &&
        areaOf(boundsOf(group)) > MAX_GROUPED_AREA_IN_POINTS;
      const parted = groups.flatMap((group) => (isFrame(group) ? group.map((piece) => [piece]) : [group]));
      return large.concat(parted).map((pieces): Claim => ({ state: "suppressed", reason, pieces }));
    });
  }
}
