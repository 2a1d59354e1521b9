import type { AnnotationMark, Colour, Frame, Graphic, Piece, Scan, Tag, Typeface } from "../model/marks.ts";

/** Quarter turns clockwise from upright. Text that reads upwards has 3. */
export type Turn = 0 | 1 | 2 | 3;

/**
 * Visible glyphs with no space between them and one style. Its height follows from its size alone
 * (0.8 em above the baseline and 0.2 below), whatever the font's metrics claim.
 */
export interface Word extends Piece {
  /** In logical order. */
  text: string;
  /** A y coordinate for turns 0 and 2, an x coordinate for 1 and 3. */
  baseline: number;
  size: number;
  turn: Turn;
  typeface: Typeface;
  /** From the typeface, or from stroking or overprinting. */
  bold: boolean;
  colour: Colour;
  /** No space parts it from the word before it in its phrase: only the style changed. */
  glued: boolean;
  script: "super" | "sub" | undefined;
  underline: boolean;
  strike: boolean;
  link: string | undefined;
  /** Dots or the like that only lead the eye. A leader is a phrase of its own. */
  leader: boolean;
  confidence: number;
  tag: Tag | undefined;
  artifact: string | undefined;
}

/** Words along one baseline, scripts included, with no gutter or upright rule between them. */
export interface Phrase extends Piece {
  /** In the order in which they stand along the baseline. */
  words: Word[];
  /** The words joined as they stand, for matching patterns. Output comes from `phraseText`. */
  text: string;
  /** Those of its main text, not of its scripts. */
  baseline: number;
  size: number;
  turn: Turn;
  /** Its words differ only in text and place, and none is glued, a script or a leader: the first speaks for all. */
  uniform: boolean;
  /** The widest space between two of its words, in points. */
  widestGap: number;
}

/** A visible straight line, however it was drawn. Touching pieces of one line are one rule. */
export interface Rule extends Piece {
  horizontal: boolean;
  colour: Colour;
  style: "solid" | "dashed" | "double";
}

/** A filled upright rectangle that differs from what lies under it, and is too thick to be a rule. */
export interface Fill extends Piece {
  colour: Colour;
}

/** Any other visible paint. */
export interface Drawing extends Piece {
  graphic: Graphic;
}

/** What a reader sees on a page. Each stage takes what it recognises and hands on the rest. */
export interface Page extends Frame {
  /** Upright ones by baseline and then from the left; turned ones after them. */
  phrases: Phrase[];
  rules: Rule[];
  fills: Fill[];
  drawings: Drawing[];
  /** Text laid across the page, such as a watermark or a slanted label, kept out of the lines that it crosses. */
  overlays: Phrase[];
  /** Notes attached to the page, whose text is not painted. */
  comments: AnnotationMark[];
  scan: Scan | undefined;
}
