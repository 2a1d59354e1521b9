import { IDENTITY } from "../../geometry/matrix.ts";
import type { Rect } from "../../geometry/rect.ts";
import { messageOf } from "../../model/errors.ts";
import type { PageMarks } from "../../model/marks.ts";
import { joinBytes } from "../../platform/join-bytes.ts";
import { rethrowUnlessDamage } from "../on-demand.ts";
import { spaceOf } from "../pages.ts";
import type { PdfFile } from "../syntax/file.ts";
import { asDict, Dict, Ref } from "../syntax/objects.ts";
import { decodeStream } from "../syntax/streams.ts";
import { paintAnnotation } from "./annotations.ts";
import { Interpreter } from "./interpreter.ts";
import { Resources } from "./resources.ts";
import { Sheet } from "./sheet.ts";
import { State } from "./state.ts";

const LINE_FEED = Uint8Array.of(10);

export const UNFORESEEN = "the rest of the page could not be read";

/**
 * One walk over a page's content and annotations. `found` is undefined for a page that the file has lost.
 * `loss` is something missing that has no place of its own, and is reported at the foot of this page.
 */
export function readPage(
  file: PdfFile,
  catalog: Dict,
  found: Dict | undefined,
  number: number,
  loss?: string,
): PageMarks {
  const page = found ?? new Dict(file);
  const { width, height, matrix } = spaceOf(page);
  const bounds: Rect = { left: 0, top: 0, right: width, bottom: height };
  const foot: Rect = { left: 0, top: height - 1, right: width, bottom: height };
  const sheet = new Sheet(file.limits);
  const resources = new Resources(page, catalog, undefined);
  const interpreter = new Interpreter(sheet, catalog);
  const damage = (message: string): void => sheet.fail(bounds, message);
  if (!found) damage("the page is missing from the file");
  try {
    interpreter.run(contentOf(file, page, sheet, damage), resources, new State(matrix, bounds));
    interpreter.finish();
    for (const annotation of page.items("Annots")) {
      const dict = asDict(file.resolve(annotation));
      if (dict) paintAnnotation(interpreter, dict, resources, matrix, bounds);
      else if (file.isLost(annotation)) sheet.fail(foot, "an annotation or form field is missing from the file");
    }
  } catch (error) {
    rethrowUnlessDamage(error);
    sheet.hiddenLayer = false;
    damage(`${UNFORESEEN}: ${messageOf(error)}`);
  }
  if (loss) sheet.fail(foot, loss);
  const { markCount, runs, graphics, failures } = sheet;
  const glyphs = sheet.glyphs();
  return { number, width, height, toDisplay: IDENTITY, markCount, glyphs, runs, graphics, failures, scan: undefined };
}

/** The page's content streams as one: an operator may stand in the stream after its operands. */
function contentOf(file: PdfFile, page: Dict, sheet: Sheet, damage: (message: string) => void): Uint8Array {
  const parts: Uint8Array[] = [];
  const items = page.get("Contents") === undefined ? [page.entries.get("Contents")] : page.items("Contents");
  for (const item of items) {
    const stream = asDict(file.resolve(item));
    if (stream?.stored) {
      const { bytes, whole } = decodeStream(stream);
      sheet.spend(bytes.length);
      if (!whole) damage("the page's content is damaged or cut short");
      parts.push(bytes, LINE_FEED);
    } else if (item instanceof Ref && (!stream || file.rebuilt)) damage("the page's content is missing from the file");
  }
  return parts.length === 2 ? parts[0] : joinBytes(parts);
}
