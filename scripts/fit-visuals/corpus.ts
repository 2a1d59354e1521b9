/** The labelled pages, as the sheets that the detector sees. */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { deflateSync, inflateSync } from "node:zlib";
import { isHeldOut, pdfNames } from "../../bench/corpus.ts";
import { compose, invert, type Matrix, transformRect } from "../../src/geometry/matrix.ts";
import { areaOf, type Rect, widthOf } from "../../src/geometry/rect.ts";
import { maxBy } from "../../src/geometry/series.ts";
import type { Box } from "../../src/model/common.ts";
import { rectOfBox } from "../../src/model/display.ts";
import { composePage } from "../../src/page/compose.ts";
import { openConversion } from "../../src/pipeline/open.ts";
import { withRecognisedText } from "../../src/raster/recognise-page.ts";
import { prepare, scanOf } from "../../src/raster/scan/prepare.ts";
import type { Print } from "../../src/visuals/ink/context.ts";
import { INK_CLASSES, type InkClass } from "../../src/visuals/scan/candidates.ts";
import { type Sheet, sheetOf } from "../../src/visuals/scan/sheet.ts";
import addedLabels from "./added-labels.json" with { type: "json" };
import { type Alteration, charted, stretched } from "./copies.ts";

/** Boxes in shares of the page's width and height. Those of added-labels.json are model-labelled. */
type Labels = Partial<Record<InkClass, number[][]>>;

interface SetUse {
  /**
   * How much it counts for a signature, a stamp and handwriting. A set counts less for a class that its authors did not
   * label, since what looks like a false mark there may be a real one.
   */
  weights: number[];
  copies?: Alteration[];
  /** Its names are a document's, then a hyphen or an underscore, then a page's. */
  hasDocuments?: boolean;
  /** Too little would be left without the documents of its held-out pages. Only cross-validation is then by document. */
  sharesDocuments?: boolean;
}

const SETS: Record<string, SetUse> = {
  letters: {
    weights: [1, 0.6, 0.7],
    copies: [stretched(0.8, 0.8), stretched(1.18, 1.1), stretched(0.92, 1.1)],
    hasDocuments: true,
  },
  leases: {
    weights: [1, 0.5, 1],
    copies: [stretched(1.12, 1.12), stretched(0.88, 0.88), stretched(1.06, 0.93), stretched(0.93, 1.06)],
    hasDocuments: true,
    sharesDocuments: true,
  },
  invoices: { weights: [0.3, 1.5, 0.5] },
  seals: {
    weights: [1.5, 1, 0.3],
    copies: [0.8, 0.9, 1.07, 1.16].map((zoom) => stretched(zoom, zoom)),
    hasDocuments: true,
  },
  scans: { weights: [1, 1, 1] },
  "old-tables": { weights: [1, 1, 0.5] },
  pages: { weights: [1, 1, 1], copies: [charted] },
};
export const FOLDS = 3;

export interface LabelledPage {
  set: string;
  name: string;
  /** Pages of one document share a fold. Those that share a document with a held-out page have none, and are not fitted to. */
  fold: number | undefined;
  weights: number[];
  /** The classes that the set's authors labelled, and the overlap at which a box matches theirs. */
  scored: InkClass[];
  overlap: number;
  /** For each of `INK_CLASSES`, in the sheet's pixels. */
  truth: Rect[][];
  /** For each class, whether the page is known to have more of it than is labelled. */
  incomplete: boolean[];
  isCopy: boolean;
  sheet(): Sheet;
  /** What recognition reads on the page, which takes seconds. */
  print(): Promise<Print>;
}

interface Drawn {
  /** With its pixels deflated. */
  sheet: Sheet;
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

async function read(file: string): Promise<Print> {
  const { source, pixels, settings } = await openConversion(readFileSync(file), {});
  const marks = await withRecognisedText(await source.readPage(1), pixels, settings);
  await pixels.close();
  const { phrases, rules, width, height } = composePage(marks, settings).page;
  return { phrases, rules, width, height };
}

/** Keeps what is slow to make in a file. */
export async function cached<T>(file: string, make: () => T | Promise<T>): Promise<T> {
  if (existsSync(file)) return deserialize(readFileSync(file));
  const value = await make();
  writeFileSync(file, serialize(value));
  return value;
}

type Labelled = Omit<LabelledPage, "fold">;

async function readPage(folder: string, set: string, name: string, cache: string): Promise<Labelled> {
  const path = join(folder, set, name);
  const { sheet, toSheet } = await cached(join(cache, `${set}-${name}`), () => draw(`${path}.pdf`));
  const given: { overlap?: number; boxes?: Labels } = existsSync(`${path}.json`)
    ? JSON.parse(readFileSync(`${path}.json`, "utf8"))
    : {};
  const added: Labels = (addedLabels as Record<string, Labels>)[`${set}/${name}`] ?? {};
  const labels = { ...added, ...given.boxes };
  return {
    set,
    name,
    weights: SETS[set].weights,
    scored: INK_CLASSES.filter((kind) => given.boxes?.[kind]),
    overlap: given.overlap ?? 0.5,
    truth: INK_CLASSES.map((kind) => (labels[kind] ?? []).map((box) => transformRect(toSheet, rectOfBox(box as Box)))),
    incomplete: INK_CLASSES.map((kind) => kind in added),
    isCopy: false,
    // A Buffer's `slice` would not copy it.
    sheet: () => ({ ...sheet, data: new Uint8Array(inflateSync(sheet.data)) }),
    print: () => cached(join(cache, `${set}-${name}.print`), () => read(`${path}.pdf`)),
  };
}

/** Every fourth page of a set is held out for the benchmark, and is not even read. */
export async function readCorpus(folder: string, cache: string): Promise<LabelledPage[]> {
  mkdirSync(cache, { recursive: true });
  const pages: LabelledPage[] = [];
  for (const [set, { copies = [], hasDocuments, sharesDocuments }] of Object.entries(SETS)) {
    const names = pdfNames(join(folder, set)).map((file) => basename(file, ".pdf"));
    const documentOf = (name: string): string => (hasDocuments ? name.split(/[-_]/)[0] : name);
    const heldOut = names.filter((_, index) => isHeldOut(index));
    const barred = new Set(sharesDocuments ? [] : heldOut.map(documentOf));
    const visible = names.filter((name) => !heldOut.includes(name));
    const documents = [...new Set(visible.map(documentOf))].filter((document) => !barred.has(document));
    for (const [index, name] of visible.entries()) {
      const fold = barred.has(documentOf(name)) ? undefined : documents.indexOf(documentOf(name)) % FOLDS;
      const page = { ...(await readPage(folder, set, name, cache)), fold };
      pages.push(page);
      for (const alter of fold === undefined ? [] : copies)
        pages.push({ ...page, ...alter(page, index), isCopy: true });
    }
  }
  return pages;
}
