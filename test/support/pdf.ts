/** Builds small PDFs for tests. The drawing helpers take points from the top left of a US Letter page. */
import { encodingNamed, standardWidth } from "../../src/pdf/fonts/standard.ts";
import { textOfGlyphName } from "../../src/pdf/fonts/unicode.ts";

export const PAGE_WIDTH = 612;
export const PAGE_HEIGHT = 792;

const FONTS = { regular: "Helvetica", bold: "Helvetica-Bold", italic: "Helvetica-Oblique", mono: "Courier" };
const WIN_ANSI = encodingNamed("WinAnsiEncoding")!;
const CHARACTERS = WIN_ANSI.map((name) => textOfGlyphName(name, ""));

export interface TextStyle {
  size?: number;
  font?: keyof typeof FONTS;
  colour?: number;
  align?: "left" | "centre" | "right";
  /** Degrees clockwise. */
  angle?: number;
  renderMode?: number;
}

export interface PageSpec {
  content: string;
  /** More entries for the page dictionary, such as "/Rotate 90" or "/Annots [10 0 R]". They override the defaults. */
  entries?: string;
  /** More entries for its resources, such as "/XObject << /X 10 0 R >>". */
  resources?: string;
  /** More entries for its font resources, such as "/F 10 0 R". */
  fonts?: string;
}

export interface FileSpec {
  /** More objects, by numbers from 10 to 999. Their text is Latin-1. */
  objects?: Record<number, string>;
  catalog?: string;
  trailer?: string;
}

const fixed = (...numbers: number[]) => numbers.map((number) => +number.toFixed(4)).join(" ");
const rgb = (colour: number) => fixed((colour >> 16) / 255, ((colour >> 8) & 255) / 255, (colour & 255) / 255);

function codesOf(content: string) {
  return [...content].map((character) => {
    const code = character === "•" ? 0x95 : CHARACTERS.indexOf(character);
    if (code < 0) throw new Error(`WinAnsiEncoding has no "${character}"`);
    return code;
  });
}

export function textWidth(content: string, { size = 10, font = "regular" }: TextStyle = {}) {
  const face = FONTS[font === "italic" ? "regular" : font];
  return codesOf(content).reduce((sum, code) => sum + (standardWidth(face, WIN_ANSI[code]) * size) / 1000, 0);
}

/** Text whose baseline is at `y`. */
export function text(x: number, y: number, content: string, style: TextStyle = {}) {
  const { size = 10, font = "regular", colour = 0, align = "left", angle = 0, renderMode = 0 } = style;
  const [cos, sin] = [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)];
  const shift = -textWidth(content, style) * { left: 0, centre: 0.5, right: 1 }[align];
  const place = `${fixed(cos, -sin, sin, cos, x, PAGE_HEIGHT - y)} Tm ${fixed(shift)} 0 Td`;
  const hex = Buffer.from(codesOf(content)).toString("hex");
  return `q BT ${rgb(colour)} rg /${font} ${size} Tf ${renderMode} Tr ${place} <${hex}> Tj ET Q\n`;
}

export function line(x1: number, y1: number, x2: number, y2: number, { width = 0.5, colour = 0 } = {}) {
  return `q ${rgb(colour)} RG ${width} w ${fixed(x1, PAGE_HEIGHT - y1)} m ${fixed(x2, PAGE_HEIGHT - y2)} l S Q\n`;
}

/** Stroked in black, unless a fill or stroke colour is given. */
export function rect(
  left: number,
  top: number,
  right: number,
  bottom: number,
  {
    fill,
    stroke = fill === undefined ? 0 : undefined,
    width = 0.5,
  }: { fill?: number; stroke?: number; width?: number } = {},
) {
  const operator = fill === undefined ? "S" : stroke === undefined ? "f" : "B";
  const box = fixed(left, PAGE_HEIGHT - bottom, right - left, bottom - top);
  return `q ${rgb(fill ?? 0)} rg ${rgb(stroke ?? 0)} RG ${width} w ${box} re ${operator} Q\n`;
}

/** An opaque inline image of two by two grey pixels. */
export function image(left: number, top: number, right: number, bottom: number) {
  const place = fixed(right - left, 0, 0, bottom - top, left, PAGE_HEIGHT - bottom);
  return `q ${place} cm BI /W 2 /H 2 /BPC 8 /CS /G /F /AHx ID 20a0a020> EI Q\n`;
}

/** The text of a stream object. */
export function stream(data: string | Uint8Array, entries = "") {
  const body = typeof data === "string" ? data : Buffer.from(data).toString("latin1");
  return `<< /Length ${body.length} ${entries} >>\nstream\n${body}\nendstream`;
}

export const latin1Bytes = (source: string) => new Uint8Array(Buffer.from(source, "latin1"));

/** One page for each content stream or page spec. Page `i`, from 0, is object 1000 + 2i, and its content the next. */
export function pdf(pages: string | PageSpec | (string | PageSpec)[], file: FileSpec = {}): Uint8Array {
  const specs = [pages].flat().map((page): PageSpec => (typeof page === "string" ? { content: page } : page));
  const kids = specs.map((_, index) => `${1000 + 2 * index} 0 R`).join(" ");
  const objects: Record<number, string> = {
    1: `<< /Type /Catalog /Pages 2 0 R ${file.catalog ?? ""} >>`,
    2: `<< /Type /Pages /Count ${specs.length} /Kids [${kids}] >>`,
  };
  const fonts = Object.entries(FONTS).map(([key, name], index) => {
    objects[3 + index] = `<< /Type /Font /Subtype /Type1 /BaseFont /${name} /Encoding /WinAnsiEncoding >>`;
    return `/${key} ${3 + index} 0 R`;
  });
  specs.forEach((page, index) => {
    const resources = `<< /Font << ${fonts.join(" ")} ${page.fonts ?? ""} >> ${page.resources ?? ""} >>`;
    const own = `/MediaBox [0 0 ${PAGE_WIDTH} ${PAGE_HEIGHT}] /Contents ${1001 + 2 * index} 0 R /Resources ${resources}`;
    objects[1000 + 2 * index] = `<< /Type /Page /Parent 2 0 R ${own} ${page.entries ?? ""} >>`;
    objects[1001 + 2 * index] = stream(page.content);
  });
  let body = "%PDF-1.7\n";
  let xref = "xref\n0 1\n0000000000 65535 f \n";
  for (const [number, source] of Object.entries({ ...objects, ...file.objects })) {
    xref += `${number} 1\n${String(body.length).padStart(10, "0")} 00000 n \n`;
    body += `${number} 0 obj\n${source}\nendobj\n`;
  }
  const trailer = `trailer\n<< /Size ${1000 + 2 * specs.length} /Root 1 0 R ${file.trailer ?? ""} >>`;
  return latin1Bytes(`${body}${xref}${trailer}\nstartxref\n${body.length}\n%%EOF\n`);
}
