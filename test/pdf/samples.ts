/** Files that between them reach every parser. The tests say what they hold, and the fuzzer mutates them. */
import { deflateSync } from "node:zlib";
import { pdf, rect, stream, text } from "../support/pdf.ts";
import { shownIn } from "./support.ts";

export const words = (...numbers: number[]) => numbers.flatMap((number) => [(number >> 8) & 255, number & 255]);
const ascii = (source: string) => [...Buffer.from(source, "latin1")];
const descriptor = (key: string) => `/FontDescriptor << /Flags 4 /${key} 11 0 R >>`;

export const withContent = (data: string | Uint8Array, entries: string) =>
  pdf("", { objects: { 1001: stream(data, entries) } });

export const HELLO = "BT /regular 10 Tf 72 700 Td (Hello) Tj ET";

export function lzw(source: string) {
  const table = new Map<string, number>();
  let bits = "100000000";
  const emit = (code: number) => {
    bits += code.toString(2).padStart(32 - Math.clz32(258 + table.size), "0");
  };
  let known = "";
  for (const character of `${source}\u0100`) {
    if (known && !table.has(known + character)) {
      emit(table.get(known) ?? known.charCodeAt(0));
      table.set(known + character, 258 + table.size);
      known = "";
    }
    known += character;
  }
  emit(257);
  return Uint8Array.from(bits.match(/.{1,8}/g)!, (byte) => Number.parseInt(byte.padEnd(8, "0"), 2));
}

function ascii85(bytes: Uint8Array) {
  let output = "";
  for (let at = 0; at < bytes.length; at += 4) {
    const group = [0, 1, 2, 3].reduce((sum, index) => sum * 256 + (bytes[at + index] ?? 0), 0);
    const digits = [4, 3, 2, 1, 0].map((power) => 33 + (Math.floor(group / 85 ** power) % 85));
    output += String.fromCharCode(...digits.slice(0, bytes.length - at + 1));
  }
  return `${output}~>`;
}

/** Rows of six bytes, each with the next of the five PNG methods. */
function pngPredicted(source: string) {
  const bytes = ascii(source.padEnd(Math.ceil(source.length / 6) * 6));
  return Uint8Array.from(
    bytes.flatMap((byte, at) => {
      const [left, above, corner] = [at % 6 && bytes[at - 1], bytes[at - 6], at % 6 && bytes[at - 7]].map(
        (n) => n ?? 0,
      );
      const distance = (value: number) => Math.abs(left + above - corner - value);
      const [nearest] = [left, above, corner].sort((a, b) => distance(a) - distance(b));
      const method = Math.floor(at / 6) % 5;
      return [...(at % 6 ? [] : [method]), byte - [0, left, above, (left + above) >> 1, nearest][method]];
    }),
  );
}

const tiffPredicted = Uint8Array.from(ascii(HELLO), (byte, at) => byte - (at % 8 ? HELLO.charCodeAt(at - 1) : 0));

export const FILTERED = {
  Flate: withContent(deflateSync(HELLO), "/Filter /FlateDecode"),
  "PNG predictors": withContent(
    deflateSync(pngPredicted(HELLO)),
    "/Filter /FlateDecode /DecodeParms << /Predictor 15 /Columns 6 >>",
  ),
  "the TIFF predictor": withContent(
    lzw(Buffer.from(tiffPredicted).toString("latin1")),
    "/Filter /LZWDecode /DecodeParms << /Predictor 2 /Columns 8 >>",
  ),
  ASCIIHex: withContent(`${Buffer.from(HELLO).toString("hex").replace(/.{9}/g, "$& ")}>`, "/Filter /ASCIIHexDecode"),
  "ASCII85 over Flate": withContent(ascii85(deflateSync(HELLO)), "/Filter [/ASCII85Decode /FlateDecode]"),
  RunLength: withContent(
    Uint8Array.from([30, ...ascii(HELLO.slice(0, 31)), 255, 108, 7, ...ascii("o) Tj ET"), 128]),
    "/Filter /RunLengthDecode",
  ),
};

/** Glyphs 1 and 2 are "A" and "Euro", at codes 7 and 8. */
const CFF = Uint8Array.from([
  ...[1, 0, 4, 1],
  ...[0, 1, 1, 1, 2, ...ascii("F")],
  ...[0, 1, 1, 1, 7, 139 + 32, 15, 139 + 37, 16, 139 + 41, 17],
  ...[0, 1, 1, 1, 5, ...ascii("Euro")],
  ...[0, 0],
  ...[0, ...words(34, 391)],
  ...[0, 2, 7, 8],
  ...[0, 3],
]);

export function sfnt(tables: Record<string, number[]>) {
  const entries = Object.entries(tables);
  let offset = 12 + 16 * entries.length;
  const directory = entries.flatMap(([tag, data]) => {
    offset += data.length;
    return [...ascii(tag), ...words(0, 0, 0, offset - data.length, 0, data.length)];
  });
  return Uint8Array.from([
    ...words(1, 0, entries.length, 0, 0, 0),
    ...directory,
    ...entries.flatMap(([, data]) => data),
  ]);
}

/** A bold font. Glyphs 1 and 2 are U+0416 and U+0417, glyph 3 is named "f_i", and all three are at Mac codes from 33. */
const TRUE_TYPE = sfnt({
  cmap: words(
    0,
    2,
    1,
    0,
    0,
    20,
    3,
    1,
    0,
    36,
    6,
    16,
    0,
    33,
    3,
    1,
    2,
    3,
    4,
    32,
    0,
    4,
    0,
    0,
    0,
    0x417,
    0xffff,
    0,
    0x416,
    0xffff,
    1 - 0x416,
    1,
    0,
    0,
  ),
  head: words(...new Array(22).fill(0), 1),
  post: [...words(2, ...new Array(15).fill(0), 4, 0, 0, 0, 258), 3, ...ascii("f_i")],
});

const composite = (encoding: string, cidFont: string) =>
  `/Subtype /Type0 /Encoding ${encoding} /DescendantFonts [<< /Subtype /CIDFontType2 ${cidFont} >>]`;
const JAPAN = "/CIDSystemInfo << /Registry (Adobe) /Ordering (Japan1) >>";

export const FONTS = {
  type1: shownIn(`/Subtype /Type1 ${descriptor("FontFile")}`, "<000102>", {
    11: stream(
      "%!PS-AdobeFont\n/Encoding 256 array\ndup 0 /minus put\ndup 1/summationdisplay put\ndup 8#2 /lessmuch put\neexec",
    ),
  }),
  cff: shownIn(`/Subtype /Type1 ${descriptor("FontFile3")}`, "<0708>", { 11: stream(CFF) }),
  trueType: shownIn(`/Subtype /TrueType /BaseFont /CIDFont+F1 ${descriptor("FontFile2")}`, "<212223>", {
    11: stream(TRUE_TYPE),
  }),
  cidToGlyph: shownIn(composite("/Identity-H", `/CIDToGIDMap 12 0 R ${descriptor("FontFile2")}`), "<00010002>", {
    11: stream(TRUE_TYPE),
    12: stream(Uint8Array.from(words(0, 3, 1))),
  }),
  shiftJis: shownIn(composite("/90ms-RKSJ-H", `${JAPAN} /W [231 389 500]`), "<4193fa967b31>"),
  vertical: shownIn(composite("/UniJIS-UCS2-V", JAPAN), "<65e5672c>"),
  embeddedCMaps: shownIn(
    `${composite("11 0 R", "/DW 100 /W [5 [200 300] 9 9 400]")} /ToUnicode 12 0 R`,
    "<418001800242>",
    {
      11: stream(
        "2 begincodespacerange <00> <7f> <8000> <ffff> endcodespacerange 1 begincidchar <41> 9 endcidchar 1 begincidrange <8001> <8002> 5 endcidrange",
      ),
      12: stream(
        "/CIDSystemInfo << /Registry (Adobe) >> def 1 beginbfchar <42> <d835dc00> endbfchar 2 beginbfrange <8001> <8002> [<00660069> <0021>] <40> <41> <0061> endbfrange",
      ),
    },
  ),
};

export const form = (content: string, entries = "") => stream(content, `/Subtype /Form /BBox [0 0 612 792] ${entries}`);

export const LAYERS = pdf(
  {
    content: `${["On", "Off", "All", "Not"].map((name) => `/OC /${name} BDC ${text(72, 72, name)} EMC`).join(" ")} /X Do`,
    resources:
      "/Properties << /On 10 0 R /Off 11 0 R /All << /Type /OCMD /OCGs [10 0 R 11 0 R] /P /AllOn >> /Not << /Type /OCMD /VE [/And 10 0 R [/Not 11 0 R]] >> >> /XObject << /X 12 0 R >>",
  },
  {
    catalog: "/OCProperties << /OCGs [10 0 R 11 0 R] /D << /OFF [11 0 R] >> >>",
    objects: { 10: "<< /Type /OCG >>", 11: "<< /Type /OCG >>", 12: form(text(72, 90, "Form"), "/OC 11 0 R") },
  },
);

export const STRUCTURE = pdf(
  [
    {
      content: `/P << /MCID 0 >> BDC ${text(72, 72, "Cell")} EMC /Artifact << /Subtype /Footer >> BDC ${text(72, 700, "1")} EMC`,
      entries: "/StructParents 4",
    },
    "",
  ],
  {
    catalog:
      "/StructTreeRoot 10 0 R /Outlines << /First 13 0 R >> /Names << /Dests << /Kids [<< /Names [(end) << /D [1002 0 R /Fit] >>] >>] >> >>",
    trailer: "/Info << /Title <feff004200e4> >>",
    objects: {
      10: "<< /ParentTree << /Nums [4 [11 0 R]] >> /RoleMap << /Box /TD >> >>",
      11: "<< /S /Box /P 12 0 R /Alt (A cell) >>",
      12: "<< /S /TR /P 10 0 R >>",
      13: "<< /Title (Start) /Dest [1000 0 R /Fit] /First << /Title (End \\204 last) /A << /D (end) >> >> >>",
    },
  },
);

export const COLOURS = pdf(
  {
    content: [
      "0.2 g",
      "1 0 0 rg",
      "0 1 1 0 k",
      "/Profile cs 0 1 0 sc",
      "/Table cs 1 sc",
      "/Spot cs 1 scn",
      "/Spot cs 0 scn",
      "/Sampled cs 0.5 scn",
      "/Pattern cs /P scn",
    ]
      .map((colour) => `${colour} 0 0 9 9 re f`)
      .join(" "),
    resources: `/ColorSpace << /Profile [/ICCBased 10 0 R] /Table [/Indexed /DeviceRGB 1 <000000123456>]
      /Spot [/Separation /Blue /DeviceRGB 11 0 R] /Sampled [/DeviceN [/Ink] /DeviceGray 12 0 R] >>
      /Pattern << /P << /Shading << /ColorSpace /DeviceRGB /Function << /FunctionType 3 /Domain [0 1] /Bounds [0.5] /Encode [0 1 1 0] /Functions [11 0 R 11 0 R] >> >> >> >>`,
  },
  {
    objects: {
      10: stream("", "/N 3"),
      11: "<< /FunctionType 2 /N 1 /C0 [1 1 1] /C1 [0 0 1] >>",
      12: stream(Uint8Array.of(200, 100), "/FunctionType 0 /Domain [0 1] /Range [0 1] /Size [2] /BitsPerSample 8"),
    },
  },
);

const widget = (entries: string) => `<< /Subtype /Widget /Rect [100 600 200 620] ${entries} >>`;

export const ANNOTATIONS = pdf(
  {
    content: rect(72, 72, 90, 90),
    entries: `/Annots [
      << /Subtype /Stamp /Rect [100 692 200 792] /T (Clerk) /Contents (Received) /AP << /N 10 0 R >> >>
      << /Subtype /Stamp /Rect [0 0 9 9] /F 2 /AP << /N 10 0 R >> >>
      << /Subtype /Link /Rect [0 0 9 9] /A << /URI (https://example.com/) >> >>
      ${widget("/T (city) /Parent << /T (address) /FT /Tx /V (Tarnwick) >> /AP << /N 11 0 R >>")}
      ${widget("/T (pin) /FT /Tx /Ff 8192 /V (1234)")}
      ${widget("/T (agreed) /FT /Btn /AS /Yes /V /Yes /AP << /N << /Yes 11 0 R >> >>")}
      ${widget("/T (size) /FT /Ch /V (s) /Opt [[(s) (Small)] [(l) (Large)]]")}
      ${widget("/T (lessor) /FT /Sig /V << /Name (Lessor) >>")} ]`,
  },
  { objects: { 10: stream("0 0 5 10 re f", "/BBox [0 0 10 10] /Matrix [0 1 -1 0 0 0]"), 11: form("") } },
);

export const INLINE_IMAGES = pdf(
  `q 9 0 0 9 0 0 cm BI /W 4 /H 1 /BPC 8 /CS /G ID  EI \nEI BI /W 8 /H 8 /IM true /F /CCF ID a EI \x80\x81(\nEI Q ${HELLO}`,
);

const JPEG_START =
  "/9j/4AAQSkZJRgABAQAAAQABAAD/2wBDABALDA4MChAODQ4SERATGCgaGBYWGDEjJR0oOjM9PDkzODdASFxOQERXRTc4UG1RV19iZ2hnPk1xeXBkeFxlZ2P/";
const jpeg = (rest: string) => Buffer.from(JPEG_START + rest, "base64");

/** Sixty by twenty pixels from libjpeg, white on the left and black on the right. */
export const HALVED_JPEGS = {
  sequential: jpeg(
    "wAALCAAUADwBAREA/8QAFwABAQEBAAAAAAAAAAAAAAAAAAcGCP/EABgQAQADAQAAAAAAAAAAAAAAAAAGRILC/9oACAEBAAA/AKAAj8qq75Z8HQACPyqrvlnwdAAI/Kqu+WfB/9k=",
  ),
  restarted: jpeg(
    "wAALCAAUADwBAREA/8QAFgABAQEAAAAAAAAAAAAAAAAAAAcG/8QAGBABAAMBAAAAAAAAAAAAAAAAAAZEgsL/3QAEAAj/2gAIAQEAAD8AoACPyqrvlnwf/9CgAI/Kqu+WfB//0aAAj8qq75Z8H//Z",
  ),
  progressive: jpeg("wgALCAAUADwBAREA/8QAFwABAQEBAAAAAAAAAAAAAAAAAAYFB//aAAgBAQAAAAGgEfnnQBH550AR+ef/2Q=="),
};

const greyImage = (width: number, height: number) =>
  `/Subtype /Image /Width ${width} /Height ${height} /BitsPerComponent 8 /ColorSpace /DeviceGray`;
export const jpegMask = (bytes: Uint8Array) => stream(bytes, `${greyImage(60, 20)} /Filter /DCTDecode`);

/** Words that masks, a pattern and a clip conceal, each in its own way, and one that is shown. */
export const MASKS = pdf(
  {
    content: `q /Alpha gs ${text(72, 100, "keyed")}${text(72, 160, "packed")} Q
      ${text(72, 130, "tiled")} q /Pattern cs /Tiles scn 70 655 99 20 re f Q
      q /Light gs ${text(72, 190, "dark")} Q q 0 500 m 60 600 l 300 500 l W n ${text(200, 220, "cut")} Q
      q /Light gs ${text(72, 250, "shown")} Q q /Clear gs ${text(72, 280, "clear")} Q`,
    resources: `/ExtGState << /Alpha << /SMask << /S /Alpha /G 10 0 R /TR 12 0 R >> >> /Clear << /ca 0 >>
      /Light << /SMask << /S /Luminosity /G 11 0 R /BC [1] >> >> >>
      /XObject << /Keyed 13 0 R /Packed 14 0 R >> /Pattern << /Tiles 16 0 R >>`,
  },
  {
    objects: {
      10: form(`q 99 0 0 20 70 685 cm /Keyed Do Q q 99 0 0 20 70 625 cm /Packed Do Q`),
      11: form("70 595 99 20 re f"),
      12: stream("{1 exch sub}", "/FunctionType 4 /Domain [0 1] /Range [0 1]"),
      13: stream("az", `${greyImage(2, 1)} /Mask [120 130]`),
      14: stream("az", `${greyImage(2, 1)} /SMask 15 0 R`),
      15: jpegMask(HALVED_JPEGS.restarted),
      16: stream("0 0 9 9 re f", "/PatternType 1 /PaintType 1 /BBox [0 0 9 9] /XStep 9 /YStep 9"),
    },
  },
);

export const SAMPLES = [
  ...Object.values(FILTERED),
  ...Object.values(FONTS),
  LAYERS,
  STRUCTURE,
  COLOURS,
  ANNOTATIONS,
  INLINE_IMAGES,
  MASKS,
];
