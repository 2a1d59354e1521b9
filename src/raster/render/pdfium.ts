import { init, type WrappedPdfiumModule } from "@embedpdf/pdfium";
import { loadPdfiumWasm } from "#platform/pdfium-wasm";
import { heightOf, type Rect, widthOf } from "../../geometry/rect.ts";

import type { Bitmap } from "../../model/marks.ts";
import type { Settings } from "../../model/options.ts";
import type { PageWidth, Renderer } from "../pixels.ts";

type Pdfium = WrappedPdfiumModule & { pdfium: { HEAPU8: Uint8Array } };

const BITMAP_FORMATS = { 1: 1, 4: 4 };
const DRAW_ANNOTATIONS = 0x01;
const RGB_BYTE_ORDER = 0x10;

/** One instance serves every document of a thread: drawing is synchronous, so they cannot interleave. */
let instance: Promise<Pdfium> | undefined;

async function startPdfium(): Promise<Pdfium> {
  const silence = (): void => {};
  const api = await init({ wasmBinary: await loadPdfiumWasm(), print: silence, printErr: silence });
  api.PDFiumExt_Init();
  return api as Pdfium;
}

function allocate(api: Pdfium, bytes: number): number {
  const pointer = api.pdfium.wasmExports.malloc(bytes);
  if (!pointer) throw new Error("the renderer ran out of memory");
  return pointer;
}

class PdfRenderer implements Renderer {
  private readonly api: Pdfium;
  private readonly file: number;
  private readonly document: number;
  private readonly formInfo: number;
  private readonly form: number;
  private readonly pageWidth: PageWidth | undefined;
  /** The last page stays open, and with it its decoded images: crops of one page come together. */
  private open: { number: number; handle: number } | undefined;

  constructor(api: Pdfium, bytes: Uint8Array, password: string, pageWidth?: PageWidth) {
    this.pageWidth = pageWidth;
    this.api = api;
    this.file = allocate(api, bytes.length);
    api.pdfium.HEAPU8.set(bytes, this.file);
    this.document = api.FPDF_LoadMemDocument(this.file, bytes.length, password);
    if (!this.document) {
      api.pdfium.wasmExports.free(this.file);
      throw new Error("the file is too damaged to be drawn");
    }
    this.formInfo = api.PDFiumExt_OpenFormFillInfo();
    this.form = api.PDFiumExt_InitFormFillEnvironment(this.document, this.formInfo);
  }

  draw(number: number, area: Rect, { width, height, channels }: Omit<Bitmap, "data">): Bitmap {
    const { api } = this;
    const page = this.page(number);
    const [scaleX, scaleY] = [width / widthOf(area), height / heightOf(area)];
    const [across, down] = [api.FPDF_GetPageWidthF(page), api.FPDF_GetPageHeightF(page)];
    const unit = (this.pageWidth?.(number) ?? across) / across;
    const placement = [
      Math.round(-area.left * scaleX),
      Math.round(-area.top * scaleY),
      Math.round(across * unit * scaleX),
      Math.round(down * unit * scaleY),
      0,
      DRAW_ANNOTATIONS | (channels === 4 ? RGB_BYTE_ORDER : 0),
    ] as const;
    const size = width * height * channels;
    const buffer = allocate(api, size);
    api.pdfium.HEAPU8.fill(255, buffer, buffer + size);
    const bitmap = api.FPDFBitmap_CreateEx(width, height, BITMAP_FORMATS[channels], buffer, width * channels);
    api.FPDF_RenderPageBitmap(bitmap, page, ...placement);
    api.FPDF_FFLDraw(this.form, bitmap, page, ...placement);
    const data = api.pdfium.HEAPU8.slice(buffer, buffer + size);
    api.FPDFBitmap_Destroy(bitmap);
    api.pdfium.wasmExports.free(buffer);
    return { width, height, channels, data };
  }

  close(): void {
    this.closePage();
    this.api.PDFiumExt_ExitFormFillEnvironment(this.form);
    this.api.PDFiumExt_CloseFormFillInfo(this.formInfo);
    this.api.FPDF_CloseDocument(this.document);
    this.api.pdfium.wasmExports.free(this.file);
  }

  private page(number: number): number {
    if (this.open?.number === number) return this.open.handle;
    this.closePage();
    const handle = this.api.FPDF_LoadPage(this.document, number - 1);
    if (!handle) throw new Error(`page ${number} is too damaged to be drawn`);
    this.api.FORM_OnAfterLoadPage(handle, this.form);
    this.open = { number, handle };
    return handle;
  }

  private closePage(): void {
    if (!this.open) return;
    this.api.FORM_OnBeforeClosePage(this.open.handle, this.form);
    this.api.FPDF_ClosePage(this.open.handle);
    this.open = undefined;
  }
}

export async function openPdfRenderer(bytes: Uint8Array, settings: Settings, pageWidth?: PageWidth): Promise<Renderer> {
  instance ??= startPdfium();
  return new PdfRenderer(await instance, bytes, settings.password ?? "", pageWidth);
}
