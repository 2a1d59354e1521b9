import type { Rect } from "../geometry/rect.ts";
import type { Block } from "../model/block.ts";
import type { Box, RichText } from "../model/common.ts";
import type { CoverageEntry } from "../model/coverage.ts";
import type { Relation } from "../model/document.ts";
import type { Frame } from "../model/marks.ts";
import type { PageTable } from "../tables/types.ts";
import type { PageVisual } from "../visuals/types.ts";
import type { SectionNumber } from "./section-numbers.ts";

/** How most of a text is set. */
export interface Style {
  size: number;
  font: string;
  colour: number;
  bold: boolean;
  italic: boolean;
  underline: boolean;
  capitals: boolean;
}

/** What the lines of a page are measured by. */
export interface Sheet {
  /** The size of the page's running text. */
  em: number;
  /** Horizontal ones. */
  rules: readonly Rect[];
}

export type Side = "top" | "bottom" | "side";

/** Where a block stands at the rim of its page, and how much it looks like furniture from that page alone. */
export interface Margin {
  side: Side;
  /** At least 1 where a single page is enough to tell. */
  score: number;
}

/**
 * A block as its own page shows it; the whole document settles what it is. Its bounds are in the page's frame,
 * mirrored where the page reads from the right.
 */
export interface Draft extends Rect {
  id: string;
  page: number;
  box: Box;
  type: Block["type"] | "watermark";
  /** A table's, visual's, failure's or comment's block, which is already final. */
  ready: Block | undefined;
  /** With its marker. */
  content: RichText;
  /** The bullet or number that its text starts with, or "". */
  marker: string;
  /** The number that it opens with, as a section would. */
  number: SectionNumber | undefined;
  /** The page number that a contents entry points to, or "". */
  target: string;
  style: Style;
  lineCount: number;
  /** Blocks of one page with the same number stand under each other in one column. */
  column: number;
  /** From the left edge of its column to its first line, in points. */
  indent: number;
  /** Where the text of a list item starts after its marker, or infinite. */
  hang: number;
  /** It is a further paragraph of the list item that it continues. */
  afterBreak: boolean;
  centred: boolean;
  /** A line of it is in parts that stand far apart, a leading number aside. */
  gapped: boolean;
  /** Its first line is set in from its second. */
  opensIndented: boolean;
  /** Its last line runs to the edge of the column. */
  endsFull: boolean;
  /** What its last line leaves of that width, in points. */
  room: number;
  /** The white above and below it in its column, in points beyond ordinary line spacing. Infinite at either end. */
  spaceAbove: number;
  spaceBelow: number;
  /** The role of the block-level element that the PDF's tags put it in, or "". */
  role: string;
  /** Of a heading, list item or contents entry. */
  level: number;
  margin: Margin | undefined;
}

export interface PageLayout {
  /** In reading order. */
  drafts: Draft[];
}

/** What the layout of a document needs of each page. */
export interface LaidOutPage {
  frame: Frame;
  layout: PageLayout;
  tables: PageTable[];
  visuals: PageVisual[];
  relations: Relation[];
  coverage: CoverageEntry[];
}
