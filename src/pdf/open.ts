import { GridwrightError } from "../model/errors.ts";
import { checkLimit } from "../model/limits.ts";
import type { PageMarks } from "../model/marks.ts";
import type { Settings } from "../model/options.ts";
import type { OutlineEntry, Source } from "../model/source.ts";
import { readPage } from "./content/page.ts";
import { withLoading } from "./on-demand.ts";
import { readOutline } from "./outline.ts";
import { listPages, objectsWith, type PageList, spaceOf } from "./pages.ts";
import { findWord } from "./syntax/bytes.ts";
import { PdfFile } from "./syntax/file.ts";
import { Dict } from "./syntax/objects.ts";

/** Mail gateways and web servers put their own headers before a file's. */
const HEADER_SEARCH_BYTES = 64 * 1024;

type ReaderSettings = Pick<Settings, "limits" | "password">;

export async function openPdf(bytes: Uint8Array, settings: ReaderSettings): Promise<Source> {
  return sourceOf(await openFile(bytes, settings));
}

export async function openFile(input: Uint8Array, settings: ReaderSettings): Promise<PdfFile> {
  const header = findWord(input.subarray(0, HEADER_SEARCH_BYTES), "%PDF-", 0);
  if (header < 0) throw new GridwrightError("not-pdf", "the file is not a PDF");
  // A plain view, because a Buffer would give every hot function a second shape.
  const bytes = new Uint8Array(input.buffer, input.byteOffset + header, input.length - header);
  const file = new PdfFile(bytes, settings.limits);
  await unlock(file, settings.password);
  return file;
}

export function sourceOf(file: PdfFile): Source {
  const { catalog, pages, complete } = findPages(file);
  const loss = complete
    ? unreadPartOf(catalog)
    : "the file's list of pages is lost, so pages may be missing or out of order";
  return {
    pageCount: pages.length,
    title: file.trailer.dict("Info")?.text("Title")?.trim() || undefined,
    pageWidth: (number: number): number => spaceOf(pages[number - 1] ?? catalog).width,
    outline: (): OutlineEntry[] => readOutline(catalog, pages),
    readPage: (number: number): Promise<PageMarks> =>
      withLoading(() => readPage(file, catalog, pages[number - 1], number, number === pages.length ? loss : undefined)),
  };
}

/** Some files keep their real content outside their pages, which hold only a notice for other viewers. */
function unreadPartOf(catalog: Dict): string | undefined {
  if (catalog.dict("Collection")) return "the file is a portfolio, and the documents attached to it were not read";
  const dynamic = catalog.get("NeedsRendering") === true && catalog.dict("AcroForm")?.entries.has("XFA");
  return dynamic
    ? "the file is a dynamic XFA form, which was not read; print it to a PDF from Adobe Reader"
    : undefined;
}

async function unlock(file: PdfFile, password: string | undefined): Promise<void> {
  // A file that was cut short has lost its trailer, but may still hold the dictionary that the trailer named.
  const encrypt =
    file.trailer.dict("Encrypt") ??
    (file.trailer.entries.has("Root") ? undefined : objectsWith(file, "Filter", "Standard")[0]);
  if (!encrypt) return;
  const { cipherFor } = await import("./syntax/encryption.ts");
  const [fileId] = file.trailer.list("ID");
  file.unlock(cipherFor(encrypt, fileId instanceof Uint8Array ? fileId : new Uint8Array(0), password));
}

function findPages(file: PdfFile): { catalog: Dict; pages: PageList; complete: boolean } {
  let catalog = file.trailer.dict("Root");
  let pages = listPages(file, catalog);
  if (catalog?.dict("Pages") && pages.length && pages.every(Boolean)) return { catalog, pages, complete: true };
  if (!file.rebuilt) file.rebuild();
  catalog = file.trailer.dict("Root");
  if (!catalog?.dict("Pages")) catalog = objectsWith(file, "Type", "Catalog").at(-1) ?? catalogFor(file);
  pages = listPages(file, catalog);
  const complete = catalog.dict("Pages") !== undefined && pages.some(Boolean);
  if (!complete) pages = objectsWith(file, "Type", "Page");
  if (!pages.length) throw new GridwrightError("damaged", "the file is damaged: no page was found in it");
  checkLimit(file.limits, "pages", pages.length);
  return { catalog, pages, complete };
}

/** Stands in for a catalog that is lost. The root of the page tree is the branch without a parent. */
function catalogFor(file: PdfFile): Dict {
  const root = objectsWith(file, "Type", "Pages").findLast((branch) => !branch.entries.has("Parent"));
  return new Dict(file, new Map([["Pages", root]]));
}
