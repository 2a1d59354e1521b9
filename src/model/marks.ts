/** What a page paints, as the PDF reader and the scan reader both report it. */
import type { Matrix } from "../geometry/matrix.ts";
import type { Rect } from "../geometry/rect.ts";

/** Glyphs and graphics are numbered together from 0 in paint order, so a higher id is painted later. */
export type MarkId = number;

/** Ids, where a negative entry, -n, stands for the n ids that follow the one before it. Two lists join end to end. */
export type MarkList = number[];

/** 0xRRGGBB. */
export type Colour = number;

/** Anything made from marks that a stage can claim in the ledger. */
export interface Piece extends Rect {
  marks: MarkList;
}

/** An element of the structure tree. Marks of one element share one object. */
export interface Tag {
  /** The standard structure type after role mapping, such as "P", "H2" or "TD". */
  role: string;
  parent: Tag | undefined;
  alt: string | undefined;
  /** For a table cell, the rows and columns that it says it takes. */
  span?: { rows: number; columns: number };
}

/** Shared by every run that is set in one font. */
export interface Typeface {
  name: string;
  bold: boolean;
  italic: boolean;
  monospace: boolean;
  math: boolean;
}

/** The state that any mark is painted under. */
export interface Painted {
  /** The bounds of the clip in force. */
  clip: Rect;
  /** In optional content that is switched off, or in a hidden annotation. */
  hiddenLayer: boolean;
  tag: Tag | undefined;
  /** Set inside marked content tagged Artifact: its Subtype or Type ("Header", "Watermark"), or "Artifact". */
  artifact: string | undefined;
  /** The annotation whose appearance paints this mark. */
  annotation: AnnotationMark | undefined;
}

/** Consecutive glyphs with one font, size, direction and paint. Glyph `i` is mark `firstMark + i - start`. */
export interface TextRun extends Painted {
  start: number;
  end: number;
  firstMark: MarkId;
  typeface: Typeface;
  /** The height of the em on the page, in points. */
  size: number;
  /** The direction of the baseline in degrees clockwise, from 0 up to 360. Text that reads upwards has 270. */
  angle: number;
  /** Vertical writing: upright glyphs advance at `angle + 90`, and an origin is a glyph's top centre. */
  vertical: boolean;
  colour: Colour;
  /** 0 for text that paints nothing, as in render mode 3. */
  opacity: number;
  /** Filled and stroked, which is how a font without a bold face is emboldened. */
  stroked: boolean;
  /** Its outline, a pattern, a blend or paint that it clips gives it more colours than `colour`, so no ground conceals it. */
  varied: boolean;
  /** From 0 to 1 for recognised text; 1 for the PDF's own. */
  confidence: number;
}

/** One entry for each glyph, spaces included. */
export interface Glyphs {
  /** Origins on the baseline. */
  x: Float32Array;
  y: Float32Array;
  /** The glyph's own width along its direction, without character or word spacing. */
  advance: Float32Array;
  /** Several characters for a ligature or a recognised word, none under an ActualText's tail, U+FFFD if unmapped. */
  text: string[];
}

export type AreaTest = (area: Rect) => boolean;

export type Tone = "white" | "black";
export type ToneTest = (area: Rect, tone: Tone) => boolean;

interface GraphicBase extends Rect, Painted {
  id: MarkId;
  /** For paint that is masked, patterned, tilted or clipped to a shape: whether nothing shows through it in an area. */
  isOpaqueOver?: AreaTest;
}

export interface Subpath {
  /** x, y pairs, with curves flattened. A closed subpath does not repeat its first point. */
  points: number[];
  closed: boolean;
  curved: boolean;
}

/** What shows through paint as dense as this cannot be read. */
export const MIN_HIDING_OPACITY = 0.97;

/** Marks that are painted alike may share one. */
export interface Paint {
  colour: Colour;
  /** Below 1 also where a blend mode or soft mask lets what is underneath show through. */
  opacity: number;
  /** Painted with a pattern, so `colour` is only a guess. */
  pattern: boolean;
}

/** Its bounds include the stroke's width and ignore the clip. */
export interface PathMark extends GraphicBase {
  kind: "path";
  subpaths: Subpath[];
  /** It is just one upright rectangle. */
  rectangular: boolean;
  fill: Paint | undefined;
  evenOdd: boolean;
  stroke: Paint | undefined;
  strokeWidth: number;
  dashed: boolean;
}

export interface ImageMark extends GraphicBase {
  kind: "image";
  pixelWidth: number;
  pixelHeight: number;
  /** The bytes it takes in the file: with the pixel size, a cheap hint of a photograph. */
  storedBytes: number;
  /** The last stream filter, such as "DCTDecode". */
  filter: string | undefined;
  /** No mask, alpha or blend mode lets what is underneath show through. */
  opaque: boolean;
  /** The colour of a one-bit stencil mask. */
  stencil: Colour | undefined;
  /** The colour of a picture whose pixels are all the same. */
  flatColour?: Colour;
  /** For an opaque picture: whether it is known to be all white, or all black, in an area. */
  hasToneOver?: ToneTest;
}

export interface ShadingMark extends GraphicBase {
  kind: "shading";
}

export interface FormField {
  type: "text" | "choice" | "checkbox" | "radio" | "button" | "signature";
  name: string;
  value: string | undefined;
  checked: boolean;
  /** For a signature field: whether it holds a signature, and the name in that signature. */
  signed: boolean;
  signer: string | undefined;
}

/** The marks of its appearance follow it, and point back at it. */
export interface AnnotationMark extends GraphicBase {
  kind: "annotation";
  subtype: string;
  contents: string | undefined;
  author: string | undefined;
  uri: string | undefined;
  field: FormField | undefined;
  hasAppearance: boolean;
}

/** A region of a scan's ink that is neither recognised text nor a rule. The edge of the sheet is an artifact. */
export interface InkMark extends GraphicBase {
  kind: "ink";
  inkPixels: number;
}

export type Graphic = PathMark | ImageMark | ShadingMark | AnnotationMark | InkMark;

/** Something on the page that could not be read. */
export interface Failure extends Rect {
  stage: string;
  message: string;
}

export interface Bitmap {
  width: number;
  height: number;
  /** 1 for grey levels or an ink mask, 4 for RGBA. */
  channels: 1 | 4;
  data: Uint8Array;
}

/** The pixels of a scanned page, upright and deskewed: pixel (x, y) lies at (x, y) / pixelsPerPoint. */
export interface Scan {
  pixelsPerPoint: number;
  /** 1 for ink and 0 for paper, with rules and text still in it. */
  ink: Bitmap;
  /** The same pixels in RGBA, where the scan has colour. */
  colour: Bitmap | undefined;
}

/** The coordinates that a page is analysed in: points from the top left, with its text upright. */
export interface Frame {
  number: number;
  width: number;
  height: number;
  /** To the page as it is displayed. The identity, unless the page was turned or deskewed to be read. */
  toDisplay: Matrix;
}

export interface PageMarks extends Frame {
  markCount: number;
  glyphs: Glyphs;
  runs: TextRun[];
  graphics: Graphic[];
  failures: Failure[];
  scan: Scan | undefined;
}
