/** The characters that PDFium finds on each page, in the coordinates of the page as it is displayed. */
import { init, type WrappedPdfiumModule } from "@embedpdf/pdfium";
import { loadPdfiumWasm } from "#platform/pdfium-wasm";

export interface Character {
  x: number;
  y: number;
  /** Undefined where PDFium knows no Unicode for the glyph. */
  text: string | undefined;
}

type Pdfium = WrappedPdfiumModule & { pdfium: { HEAPU8: Uint8Array } };

/** PDFium maps to whole device pixels, so the device is made this much finer than the page. */
const PIXELS_PER_POINT = 1000;
/** What PDFium reports for a hyphen at the end of a line. */
const LINE_END_HYPHEN = 2;

export async function startPdfium(): Promise<Pdfium> {
  const api = await init({ wasmBinary: await loadPdfiumWasm() });
  api.PDFiumExt_Init();
  return api as Pdfium;
}

export function* pagesOf(api: Pdfium, bytes: Uint8Array): Generator<Character[]> {
  const { malloc, free } = api.pdfium.wasmExports;
  const file = malloc(bytes.length);
  const scratch = malloc(16);
  api.pdfium.HEAPU8.set(bytes, file);
  const document = api.FPDF_LoadMemDocument(file, bytes.length, "");
  try {
    for (let index = 0; index < api.FPDF_GetPageCount(document); index++) {
      const page = api.FPDF_LoadPage(document, index);
      const characters = page ? charactersOf(api, page, scratch) : [];
      api.FPDF_ClosePage(page);
      yield characters;
    }
  } finally {
    api.FPDF_CloseDocument(document);
    free(file);
    free(scratch);
  }
}

function charactersOf(api: Pdfium, page: number, scratch: number): Character[] {
  const textPage = api.FPDFText_LoadPage(page);
  const width = Math.round(api.FPDF_GetPageWidthF(page) * PIXELS_PER_POINT);
  const height = Math.round(api.FPDF_GetPageHeightF(page) * PIXELS_PER_POINT);
  const read = (offset: number, type: "double" | "i32"): number => api.pdfium.getValue(scratch + offset, type);
  const characters: Character[] = [];
  for (let index = 0; index < api.FPDFText_CountChars(textPage); index++) {
    const code = api.FPDFText_GetUnicode(textPage, index);
    const text = code === LINE_END_HYPHEN ? "-" : String.fromCodePoint(Math.min(code, 0x10ffff));
    if (api.FPDFText_IsGenerated(textPage, index) || /\s/.test(text)) continue;
    api.FPDFText_GetCharOrigin(textPage, index, scratch, scratch + 8);
    api.FPDF_PageToDevice(page, 0, 0, width, height, 0, read(0, "double"), read(8, "double"), scratch, scratch + 4);
    characters.push({
      x: read(0, "i32") / PIXELS_PER_POINT,
      y: read(4, "i32") / PIXELS_PER_POINT,
      text: api.FPDFText_HasUnicodeMapError(textPage, index) ? undefined : text,
    });
  }
  api.FPDFText_ClosePage(textPage);
  return characters;
}
