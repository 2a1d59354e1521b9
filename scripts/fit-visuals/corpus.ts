/** The labelled pages, as the sheets that the detector sees. */
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { deflateSync, inflateSync } from "node:zlib";
import { compose, invert, type Matrix, transformRect } from "../../src/geometry/matrix.ts";
import { areaOf, type Rect, widthOf } from "../../src/geometry/rect.ts";
import { maxBy } from "../../src/geometry/series.ts";
import type { Box } from "../../src/model/common.ts";
import { rectOfBox } from "../../src/model/display.ts";
import type { Bitmap } from "../../src/model/marks.ts";
import { openConversion } from "../../src/pipeline/open.ts";
import { blankBitmap } from "../../src/raster/image/bitmap.ts";
import { prepare, scanOf } from "../../src/raster/scan/prepare.ts";
import { INK_CLASSES, type InkClass } from "../../src/visuals/scan/candidates.ts";
import { scaled, sheetOf } from "../../src/visuals/scan/sheet.ts";
import addedLabels from "./added-labels.json" with { type: "json" };

/** Boxes in shares of the page's width and height. Those of added-labels.json are model-labelled. */
type Labels = Partial<Record<InkClass, number[][]>>;

/**
 * How much each set counts for a signature, a stamp and handwriting. A set counts less for a class that its authors
 * did not label, since what looks like a false mark there may be a real one.
 */
const SETS: Record<string, number[]> = {
  letters: [1, 0.6, 0.7],
  leases: [1, 0.5, 1],
  invoices: [0.3, 1.5, 0.5],
  seals: [1.5, 1, 0.3],
  scans: [1, 1, 1],
  "old-tables": [1, 1, 0.5],
  pages: [1, 1, 1],
};
/** The small sets are also fitted to at other sizes, which cuts their ink into other fragments. */
const ZOOMS: Record<string, number[]> = { leases: [1.12], seals: [0.88, 1.06, 1.15] };
export const FOLDS = 3;

export interface LabelledPage {
  set: string;
  name: string;
  /** Pages of one document share a fold. Held-out pages, every fourth of a set, have none and are never fitted to. */
  fold: number | undefined;
  weights: number[];
  /** The classes that the set's authors labelled, and the overlap at which a box matches theirs. */
  scored: InkClass[];
  overlap: number;
  /** For each of `INK_CLASSES`, in the sheet's pixels. */
  truth: Rect[][];
  /** For each class, whether the page is known to have more of it than is labelled. */
  incomplete: boolean[];
  isZoomed: boolean;
  sheet(): Bitmap;
}

interface Drawn {
  /** With its pixels deflated. */
  sheet: Bitmap;
  /** From shares of the page to pixels of the sheet. */
  toSheet: Matrix;
}

async function draw(file: string): Promise<Drawn> {
  const { source, pixels } = await openConversion(readFileSync(file), {});
  const { width, height, graphics } = await source.readPage(1);
  const picture = maxBy(
    graphics.filter((graphic) => graphic.kind === "image"),
    areaOf,
  );
  const pixelsPerPoint = picture ? picture.pixelWidth / widthOf(picture) : 0;
  const bilevel = /CCITT|JBIG2/.test(picture?.filter ?? "");
  const prepared = await prepare(
    pixels,
    1,
    { left: 0, top: 0, right: width, bottom: height, pixelsPerPoint, bilevel },
    true,
  );
  await pixels.close();
  const sheet = sheetOf(scanOf(prepared));
  const scale = sheet.pixelsPerPoint / prepared.pixelsPerPoint;
  const toSheet = compose(compose([width, 0, 0, height, 0, 0], invert(prepared.toDisplay)), [scale, 0, 0, scale, 0, 0]);
  return { sheet: { ...sheet, data: deflateSync(sheet.data) }, toSheet };
}

function zoomed(page: LabelledPage, zoom: number): LabelledPage {
  const sheet = (): Bitmap => {
    const { width, height, data } = page.sheet();
    const result = blankBitmap({ width: Math.floor(width * zoom), height: Math.floor(height * zoom) });
    for (let y = 2; y < result.height - 2; y++) {
      const row = Math.floor(y / zoom) * width;
      for (let x = 2; x < result.width - 2; x++) result.data[y * result.width + x] = data[row + Math.floor(x / zoom)];
    }
    return result;
  };
  return { ...page, isZoomed: true, sheet, truth: page.truth.map((marks) => marks.map((mark) => scaled(mark, zoom))) };
}

/** Keeps what is slow to make in a file. */
export async function cached<T>(file: string, make: () => T | Promise<T>): Promise<T> {
  if (existsSync(file)) return deserialize(readFileSync(file));
  const value = await make();
  writeFileSync(file, serialize(value));
  return value;
}

export async function readCorpus(folder: string, cache: string): Promise<LabelledPage[]> {
  mkdirSync(cache, { recursive: true });
  const pages: LabelledPage[] = [];
  const documents = new Map<string, number>();
  for (const [set, weights] of Object.entries(SETS)) {
    const files = readdirSync(join(folder, set)).filter((file) => file.endsWith(".pdf"));
    for (const [index, file] of files.sort().entries()) {
      const name = file.slice(0, -".pdf".length);
      const { sheet, toSheet } = await cached(join(cache, `${set}-${name}`), () => draw(join(folder, set, file)));
      const truthFile = join(folder, set, `${name}.json`);
      const given: { overlap?: number; boxes?: Labels } = existsSync(truthFile)
        ? JSON.parse(readFileSync(truthFile, "utf8"))
        : {};
      const added: Labels = (addedLabels as Record<string, Labels>)[`${set}/${name}`] ?? {};
      const labels = { ...added, ...given.boxes };
      const document = set + name.replace(/[-_](page.*|first.*|\d)$/, "");
      documents.set(document, documents.get(document) ?? documents.size);
      const page: LabelledPage = {
        set,
        name,
        fold: index % 4 === 3 ? undefined : (documents.get(document) ?? 0) % FOLDS,
        weights,
        scored: INK_CLASSES.filter((kind) => given.boxes?.[kind]),
        overlap: given.overlap ?? 0.5,
        truth: INK_CLASSES.map((kind) =>
          (labels[kind] ?? []).map((box) => transformRect(toSheet, rectOfBox(box as Box))),
        ),
        incomplete: INK_CLASSES.map((kind) => kind in added),
        isZoomed: false,
        sheet: () => ({ ...sheet, data: inflateSync(sheet.data) }),
      };
      pages.push(page, ...(page.fold === undefined ? [] : (ZOOMS[set] ?? [])).map((zoom) => zoomed(page, zoom)));
    }
  }
  return pages;
}
