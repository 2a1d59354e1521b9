/** A page to write on from the top down, in points from its top left. */
import { type Color, LineCapStyle, type PDFFont, type PDFPage, rgb } from "pdf-lib";

export const WIDTH = 612;
export const HEIGHT = 792;
export const LEFT = 72;
export const RIGHT = WIDTH - LEFT;

const INK = rgb(0.12, 0.13, 0.16);
export const NAVY = rgb(0.11, 0.22, 0.38);
export const GREY = rgb(0.42, 0.45, 0.5);

export interface Fonts {
  body: PDFFont;
  sans: PDFFont;
  bold: PDFFont;
}

export interface TextStyle {
  font?: keyof Fonts;
  size?: number;
  color?: Color;
  align?: "left" | "centre" | "right";
}

export class Sheet {
  readonly page: PDFPage;
  readonly fonts: Fonts;
  /** How far down the page has been written on. */
  y = 76;

  constructor(page: PDFPage, fonts: Fonts) {
    this.page = page;
    this.fonts = fonts;
  }

  text(
    x: number,
    baseline: number,
    text: string,
    { font = "sans", size = 9.5, color = INK, align = "left" }: TextStyle = {},
  ): void {
    const shift = this.fonts[font].widthOfTextAtSize(text, size) * { left: 0, centre: 0.5, right: 1 }[align];
    this.page.drawText(text, { x: x - shift, y: HEIGHT - baseline, font: this.fonts[font], size, color });
  }

  line(left: number, top: number, right: number, bottom: number, thickness = 0.5): void {
    this.page.drawLine({
      start: { x: left, y: HEIGHT - top },
      end: { x: right, y: HEIGHT - bottom },
      thickness,
      color: GREY,
    });
  }

  shade(left: number, top: number, right: number, bottom: number, color: Color): void {
    this.page.drawRectangle({ x: left, y: HEIGHT - bottom, width: right - left, height: bottom - top, color });
  }

  /** Strokes SVG path data whose origin is at the given point. */
  pen(x: number, y: number, path: string, borderColor: Color, borderWidth: number): void {
    this.page.drawSvgPath(path, { x, y: HEIGHT - y, borderColor, borderWidth, borderLineCap: LineCapStyle.Round });
  }

  heading(text: string, size = 13): void {
    this.y += size + 14;
    this.text(LEFT, this.y, text, { font: "bold", size, color: NAVY });
    this.y += 5;
  }

  paragraph(text: string): void {
    const style = { font: "body", size: 11 } as const;
    const lines = [""];
    for (const word of text.split(" ")) {
      const longer = `${lines.at(-1)} ${word}`.trim();
      if (this.fonts.body.widthOfTextAtSize(longer, style.size) > RIGHT - LEFT) lines.push(word);
      else lines[lines.length - 1] = longer;
    }
    for (const line of lines) {
      this.y += 14.5;
      this.text(LEFT, this.y, line, style);
    }
    this.y += 10;
  }
}
