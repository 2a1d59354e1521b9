import { describe, expect, test } from "vitest";
import type { AnnotationMark, PathMark } from "../../src/model/marks.ts";
import { image, line, pdf, rect, text } from "../support/pdf.ts";
import { ANNOTATIONS, COLOURS, form, HELLO, INLINE_IMAGES, LAYERS, STRUCTURE } from "./samples.ts";
import { boxOf, originsOf, read, textOf } from "./support.ts";

const pathsOf = async (bytes: Uint8Array) => (await read(bytes)).graphics as PathMark[];

describe("page space", () => {
  test.each([
    ["", [612, 792], [72, 92], 0],
    ["/Rotate 90", [792, 612], [700, 72], 90],
    ["/Rotate 180", [612, 792], [540, 700], 180],
    ["/Rotate -90", [792, 612], [92, 540], 270],
    ["/CropBox [50 750 999 100]", [562, 650], [22, 50], 0],
    ["/UserUnit 2", [1224, 1584], [144, 184], 0],
    ["/MediaBox [0 0 0 0]", [612, 792], [72, 92], 0],
  ])("%s", async (entries, size, origin, angle) => {
    const page = await read(pdf({ content: HELLO, entries }));
    expect([[page.width, page.height], originsOf(page)[0], page.runs[0].angle]).toEqual([size, origin, angle]);
  });
});

describe("text", () => {
  // Every glyph of the font is 6 points wide.
  test.each([
    [
      "[(a) -500 (b)] TJ",
      [
        [0, 792],
        [11, 792],
      ],
    ],
    [
      "1 Tc 2 Tw ( a) Tj",
      [
        [0, 792],
        [9, 792],
      ],
    ],
    [
      "50 Tz 3 Ts (a) Tj (b) Tj",
      [
        [0, 789],
        [3, 789],
      ],
    ],
    [
      "5 -12 TD (a) Tj T* (b) Tj (c) '",
      [
        [5, 804],
        [5, 816],
        [5, 828],
      ],
    ],
    [
      '12 TL 0 4 (ab) "',
      [
        [0, 804],
        [10, 804],
      ],
    ],
    [
      "2 0 0 2 9 9 Tm 1 1 Td (ab) Tj",
      [
        [11, 781],
        [23, 781],
      ],
    ],
    [
      "q 9 Tc Q Q (ab) Tj",
      [
        [0, 792],
        [6, 792],
      ],
    ],
  ])("%s", async (operators, origins) => {
    expect(originsOf(await read(pdf(`BT /mono 10 Tf ${operators} ET`)))).toEqual(origins);
  });

  test("marks are numbered in paint order, and a run never spans a graphic", async () => {
    const page = await read(
      pdf(text(9, 9, "ab") + text(30, 9, "c") + line(0, 0, 9, 0) + text(50, 9, "d") + image(0, 0, 9, 9)),
    );
    expect(page.runs.map((run) => [run.firstMark, run.end - run.start])).toEqual([
      [0, 3],
      [4, 1],
    ]);
    expect([page.graphics.map((mark) => mark.id), page.markCount]).toEqual([[3, 5], 6]);
  });

  test.each([
    ["3 Tr", { opacity: 0 }],
    ["1 Tr 1 0 0 RG", { colour: 0xff0000, stroked: false }],
    ["2 Tr", { stroked: true }],
    ["1 0 0.3 1 0 0 Tm", { size: 10, typeface: { italic: true } }],
  ])("%s", async (operators, run) => {
    expect((await read(pdf(`BT /regular 10 Tf ${operators} (a) Tj ET`))).runs).toMatchObject([run]);
  });

  test.each([
    ["(ck)", "k-k", ["ck", "", ""]],
    ["(a b)", "ab", ["a", "b"]],
    ["<feff0008fffd>", "..", [".", "."]],
    ["()", "42", ["4", "2"]],
    ["(unseen)", "x".repeat(30), [..."x".repeat(30)]],
  ])("ActualText %s", async (actual, shown, expected) => {
    expect((await read(pdf(`/Span << /ActualText ${actual} >> BDC ${text(9, 9, shown)} EMC`))).glyphs.text).toEqual(
      expected,
    );
  });

  test("a page with more glyphs than any before it keeps them all", async () => {
    expect(textOf(await read(pdf(text(9, 9, "ab".repeat(50)).repeat(400))))).toBe("ab".repeat(20_000));
  });
});

describe("graphics", () => {
  test("a stroke's bounds include its width, scaled across the line", async () => {
    const [path] = await pathsOf(pdf("10 0 0 2 0 0 cm 2 w [3] 0 d 1 100 m 5 100 l S"));
    expect([boxOf(path), path.strokeWidth, path.dashed, path.fill]).toEqual([[8, 590, 52, 594], 4, true, undefined]);
  });

  test("a curve is bounded by itself, not its control points", async () => {
    const [path] = await pathsOf(pdf("0 692 m 0 792 100 792 100 692 c 0 692 l h f*"));
    expect([boxOf(path), path.evenOdd, path.subpaths]).toMatchObject([
      [0, 25, 100, 100],
      true,
      [{ closed: true, curved: true }],
    ]);
  });

  test("a clip paints nothing, applies after its own path, and ends with Q", async () => {
    const paths = await pathsOf(
      pdf(`q 0 692 100 100 re W f 50 0 500 792 re W n ${rect(0, 0, 9, 9)} Q ${rect(0, 0, 9, 9)}`),
    );
    expect(paths.map((path) => boxOf(path.clip))).toEqual([
      [0, 0, 612, 792],
      [50, 0, 100, 100],
      [0, 0, 612, 792],
    ]);
  });

  test("colour spaces", async () => {
    const colours = (await pathsOf(COLOURS)).map((path) => path.fill!.colour);
    expect(colours).toEqual([0x333333, 0xff0000, 0xff0000, 0x00ff00, 0x123456, 0x0000ff, 0xffffff, 0x969696, 0x0000ff]);
  });

  test.each([
    ["", "0 g", 1],
    ["/ca 0.5", "0 g", 0.5],
    ["/BM /Multiply", "1 1 0 rg", 0.8],
    ["/BM /Multiply", "0.05 g", 1],
    ["/SMask << >>", "0 g", 0.8],
    ["", "0 0 m 9 9 l 9 0 l W n", 0.8],
    ["", "0 0 5 5 re W n", 1],
    ["", "0 0 99 99 re 50 50 9 9 re W* n", 1],
    ["", "0 0 99 99 re 4 4 9 9 re W* n", 0.8],
    ["", "-9 -9 99 99 re -5 -5 20 20 re W* n", 0.8],
    ["", "BT 7 Tr (a) Tj ET", 0.8],
  ])("opacity under %s %s, directly and in a group", async (parameters, operators, opacity) => {
    const resources = `/ExtGState << /G << ${parameters} >> /Plain << /ca 1 /BM /Normal /SMask /None >> >> /XObject << /X 10 0 R >>`;
    const objects = { 10: form("/Plain gs 0 0 9 9 re f", "/Group << /S /Transparency >>") };
    const paths = await pathsOf(pdf({ content: `/G gs ${operators} 0 0 9 9 re f /X Do`, resources }, { objects }));
    expect(paths.map((path) => path.fill!.opacity)).toEqual([opacity, opacity]);
  });

  test("a form has its own matrix and clip, and cannot disturb its caller", async () => {
    const objects = { 10: form(`Q Q 1 0 0 rg ${HELLO} /Artifact BMC`, "/Matrix [1 0 0 1 10 0] /BBox [0 0 100 792]") };
    const page = await read(pdf({ content: `q /X Do ${HELLO} Q`, resources: "/XObject << /X 10 0 R >>" }, { objects }));
    expect(page.runs.map((run) => [page.glyphs.x[run.start], run.clip.right, run.colour, run.artifact])).toEqual([
      [82, 110, 0xff0000, undefined],
      [72, 612, 0, undefined],
    ]);
  });

  test("inline images end at the right EI", async () => {
    const page = await read(INLINE_IMAGES);
    expect(page.graphics).toMatchObject([
      { pixelWidth: 4, opaque: true },
      { filter: "CCITTFaxDecode", stencil: 0, opaque: false },
    ]);
    expect([textOf(page), page.failures]).toEqual(["Hello", []]);
  });

  test("a shading fills its clip", async () => {
    const [shading] = await pathsOf(
      pdf({ content: "0 692 50 100 re W n /S sh", resources: "/Shading << /S << >> >>" }),
    );
    expect([shading.kind, boxOf(shading)]).toEqual(["shading", [0, 0, 50, 100]]);
  });
});

test("layers that are switched off", async () => {
  const { runs, glyphs } = await read(LAYERS);
  const hidden = runs.filter((run) => run.hiddenLayer).map((run) => glyphs.text.slice(run.start, run.end).join(""));
  expect(hidden).toEqual(["OffAll", "Form"]);
});

test("tags and artifacts", async () => {
  const [{ tag }, footer] = (await read(STRUCTURE)).runs;
  expect([tag!.role, tag!.alt, tag!.parent!.role, tag!.parent!.parent]).toEqual(["TD", "A cell", "TR", undefined]);
  expect([footer.artifact, footer.tag]).toEqual(["Footer", undefined]);
});

describe("annotations", () => {
  test("an appearance is fitted to its annotation, and hidden with it", async () => {
    const [, stamp, paint, , hiddenPaint, link] = (await read(ANNOTATIONS)).graphics;
    expect(stamp).toMatchObject({ subtype: "Stamp", author: "Clerk", contents: "Received", hasAppearance: true });
    expect([boxOf(paint), paint.annotation, paint.hiddenLayer]).toEqual([[100, 50, 200, 100], stamp, false]);
    expect([hiddenPaint.hiddenLayer, link]).toMatchObject([true, { uri: "https://example.com/" }]);
  });

  test.each([
    ["/IC [0 0 0]", [[72, 72, 172, 92]]],
    ["/C [0 0 0]", []],
  ])("a box with %s and no appearance", async (colour, filled) => {
    const [, ...paint] = await pathsOf(
      pdf({ content: "", entries: `/Annots [<< /Subtype /Square /Rect [72 700 172 720] ${colour} >>]` }),
    );
    expect(paint.map(boxOf)).toEqual(filled);
  });

  test("form fields", async () => {
    expect((await read(ANNOTATIONS)).graphics.filter((mark) => (mark as AnnotationMark).field)).toMatchObject([
      { hasAppearance: false, field: { type: "text", name: "address.city", value: "Tarnwick" } },
      { field: { name: "pin", value: undefined } },
      { field: { type: "checkbox", checked: true } },
      { field: { type: "choice", value: "Small" } },
      { field: { type: "signature", signed: true, signer: "Lessor" } },
    ]);
  });
});
