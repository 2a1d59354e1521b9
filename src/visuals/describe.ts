import { areaOf, holdsCentre, padded, type Rect, sharedArea } from "../geometry/rect.ts";
import { maxBy } from "../geometry/series.ts";
import { rectOfBox } from "../model/display.ts";
import type { Relation } from "../model/document.ts";
import type { Settings } from "../model/options.ts";
import type { Cell } from "../model/table.ts";
import type { Visual } from "../model/visual.ts";
import type { Page, Phrase } from "../page/types.ts";
import type { Pixels } from "../raster/pixels.ts";
import type { PageTable } from "../tables/types.ts";
import { decideSigners } from "./decisions.ts";
import { labelBefore } from "./ink/context.ts";
import { ifPossible } from "./optional.ts";
import { signerOf } from "./signer.ts";
import type { PageVisual } from "./types.ts";

const MIN_SHARE_IN_CELL = 0.6;
const MIN_OVERPRINTED_SHARE = 0.05;
const CROP_MARGIN_IN_POINTS = 1;
const CROP_PIXELS_PER_POINT = 2;

const isInk = (visual: Visual): boolean => visual.class !== "figure" && visual.class !== "unknown";

/** Gives each visual its signer, crop and place in a cell, and returns its relations. */
export async function describeVisuals(
  page: Page,
  visuals: PageVisual[],
  tables: PageTable[],
  pixels: Pixels,
  settings: Settings,
): Promise<Relation[]> {
  for (const object of visuals) {
    const signer = object.visual.class === "signature" && signerOf(object, page.phrases);
    if (signer) object.visual.signer = signer;
  }
  decideSigners(
    visuals.map(({ visual }) => visual),
    settings.decisions,
  );
  const relations: Relation[] = [];
  for (const object of visuals) {
    const { visual } = object;
    const cell = placeInCell(visual, tables);
    if (cell) relations.push(cell);
    if (isInk(visual)) relations.push(...inkRelations(object, cell ? visuals : [...visuals, ...tables], page.phrases));
    const asset = settings.assets === "embed" && (await ifPossible(cropOf(visual, pixels), settings));
    if (asset) visual.asset = asset;
  }
  return relations;
}

/** A visual's picture, as a PNG data URI. */
export function cropOf({ page, box }: Visual, pixels: Pixels): Promise<string> {
  return pixels.crop(page, padded(rectOfBox(box), CROP_MARGIN_IN_POINTS), CROP_PIXELS_PER_POINT);
}

/** Adds a visual to the parts of the innermost cell that holds it. */
function placeInCell(visual: Visual, tables: PageTable[]): Relation | undefined {
  const bounds = rectOfBox(visual.box);
  const rectOf = (cell: Cell): Rect => rectOfBox(cell.places[0].box);
  const holders = tables
    .filter(({ table }) => holdsCentre(rectOfBox(table.fragments[0].box), bounds))
    .flatMap(({ table }) =>
      table.cells
        .filter((cell) => cell.places.length && sharedArea(rectOf(cell), bounds) >= MIN_SHARE_IN_CELL * areaOf(bounds))
        .map((cell) => ({ table, cell })),
    );
  const holder = maxBy(holders, ({ cell }) => -areaOf(rectOf(cell)));
  if (!holder) return undefined;
  const { table, cell } = holder;
  const { text, styles } = cell;
  cell.parts ??= text ? [{ type: "paragraph", text, ...(styles && { styles }) }] : [];
  cell.parts.push({ type: "visual", ref: visual.id });
  return { type: "inside-cell", from: visual.id, to: table.id, cell: { row: cell.row, column: cell.column } };
}

function inkRelations(object: PageVisual, others: (PageVisual | PageTable)[], phrases: Phrase[]): Relation[] {
  const { id: from, signer, class: kind } = object.visual;
  const relations: Relation[] = [];
  for (const other of others) {
    if (other === object || sharedArea(object, other) < MIN_OVERPRINTED_SHARE * areaOf(object)) continue;
    // Where a stamp and a pen cross, the stamp is taken to have come last.
    if ("visual" in other && other.visual.class === "stamp" && kind !== "stamp") continue;
    relations.push({ type: "overprints", from, to: "visual" in other ? other.visual.id : other.table.id });
  }
  const field = object.field?.name ?? (kind === "stamp" ? undefined : labelBefore(object, phrases));
  if (field) relations.push({ type: "fills-field", from, name: field });
  if (signer && signer.status !== "rejected") relations.push({ type: "signed-by", from, name: signer.name });
  return relations;
}
