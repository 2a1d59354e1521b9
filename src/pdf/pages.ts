/** The page tree, and the space that a page is displayed in (ISO 32000, 7.7.3 and 14.11.2). */
import type { Matrix } from "../geometry/matrix.ts";
import { heightOf, intersection, type Rect, widthOf } from "../geometry/rect.ts";
import { checkLimit } from "../model/limits.ts";
import type { PdfFile } from "./syntax/file.ts";
import { asDict, type Dict, Ref, type Value } from "./syntax/objects.ts";

/** A page that the tree lists but the file has lost is undefined, so that the others keep their numbers. */
export type PageList = (Dict | undefined)[];

export function listPages(file: PdfFile, catalog: Dict | undefined): PageList {
  const pages: PageList = [];
  const branches = new Set<Dict>();
  const pending: Value[] = [catalog?.entries.get("Pages")];
  let orphans: Map<number, Dict[]> | undefined;
  while (pending.length) {
    const kid = pending.pop();
    const node = asDict(file.resolve(kid));
    if (!node) {
      if (!(kid instanceof Ref)) continue;
      // If what is lost was a branch, its pages still name it as their parent.
      orphans ??= pagesByParent(file);
      for (const page of orphans.get(kid.number) ?? [undefined]) pages.push(page);
    } else if (node.entries.has("Kids") && node.name("Type") !== "Page") {
      if (branches.has(node)) continue;
      branches.add(node);
      for (const item of node.items("Kids").toReversed()) pending.push(item);
    } else if (node.name("Type") === "Page" || node.entries.has("Contents")) pages.push(node);
    else if (node.name("Type") !== "Pages") pages.push(undefined);
    checkLimit(file.limits, "pages", pages.length);
  }
  return pages;
}

function pagesByParent(file: PdfFile): Map<number, Dict[]> {
  const families = new Map<number, Dict[]>();
  for (const page of objectsWith(file, "Type", "Page")) {
    const parent = page.entries.get("Parent");
    if (!(parent instanceof Ref)) continue;
    const family = families.get(parent.number) ?? [];
    families.set(parent.number, family);
    family.push(page);
  }
  return families;
}

/** Every dictionary with the given entry, in a file whose cross-references were rebuilt. */
export function objectsWith(file: PdfFile, key: string, name: string): Dict[] {
  const dicts = (file.rebuilt ?? []).map((number) => asDict(file.resolve(new Ref(number))));
  return dicts.filter((dict): dict is Dict => dict?.name(key) === name);
}

export interface PageSpace {
  width: number;
  height: number;
  /** From the page's default user space to points from the top left of the page as it is displayed. */
  matrix: Matrix;
}

const US_LETTER: Rect = { left: 0, top: 0, right: 612, bottom: 792 };

const ifNotEmpty = (box: Rect | undefined): Rect | undefined =>
  box && widthOf(box) > 0 && heightOf(box) > 0 ? box : undefined;

export function spaceOf(page: Dict): PageSpace {
  const media = ifNotEmpty(page.holderOf("MediaBox").rect("MediaBox")) ?? US_LETTER;
  const crop = page.holderOf("CropBox").rect("CropBox");
  const box = ifNotEmpty(crop && intersection(crop, media)) ?? media;
  const unit = Math.abs(page.number("UserUnit") ?? 1) || 1;
  const turns = Math.trunc((page.holderOf("Rotate").number("Rotate") ?? 0) / 90) & 3;
  const [x0, y0, x1, y1] = [box.left * unit, box.top * unit, box.right * unit, box.bottom * unit];
  // A negative zero makes these arrays of doubles from the start, like every matrix that is derived from them.
  const matrices: Matrix[] = [
    [unit, -0, -0, -unit, -x0, y1],
    [-0, unit, unit, -0, -y0, -x0],
    [-unit, -0, -0, unit, x1, -y0],
    [-0, -unit, -unit, -0, y1, x1],
  ];
  const [width, height] = turns % 2 ? [y1 - y0, x1 - x0] : [x1 - x0, y1 - y0];
  return { width, height, matrix: matrices[turns] };
}
