import { heightOf, type Rect, widthOf } from "../geometry/rect.ts";
import type { Bitmap } from "../model/marks.ts";
import type { OcrRequest, OcrWord } from "../model/ocr.ts";
import type { Settings } from "../model/options.ts";
import { isImageFile } from "./image-input.ts";

/** An input's renderer and OCR engine. Each is loaded when it is first used. */
export interface Pixels {
  /**
   * An area of the displayed page on white, in RGBA unless one grey channel is asked for. The scale is lowered to keep
   * within the pixel limit.
   */
  render(page: number, area: Rect, pixelsPerPoint: number, channels?: Bitmap["channels"]): Promise<Bitmap>;
  /** The same as a PNG data URI. */
  crop(page: number, area: Rect, pixelsPerPoint: number): Promise<string>;
  recognise(request: OcrRequest): Promise<OcrWord[]>;
  close(): Promise<void>;
}

/** Draws the pages of one input. */
export interface Renderer {
  /** Stretches an area of the displayed page over a bitmap of the given shape. */
  draw(page: number, area: Rect, shape: Omit<Bitmap, "data">): Bitmap;
  close(): void;
}

/** The width of a page in points, which the renderer cannot tell where a PDF sets its own unit. */
export type PageWidth = (page: number) => number;

async function openRenderer(bytes: Uint8Array, settings: Settings, pageWidth?: PageWidth): Promise<Renderer> {
  if (isImageFile(bytes)) return (await import("./files/open.ts")).openImageRenderer(bytes, settings.limits);
  return (await import("./render/pdfium.ts")).openPdfRenderer(bytes, settings, pageWidth);
}

export function openPixels(bytes: Uint8Array, settings: Settings, pageWidth?: PageWidth): Pixels {
  let renderer: Promise<Renderer> | undefined;

  const render: Pixels["render"] = async (page, area, pixelsPerPoint, channels = 4) => {
    settings.signal?.throwIfAborted();
    renderer ??= openRenderer(bytes, settings, pageWidth);
    const { imagePixels } = settings.limits;
    const scale = Math.min(pixelsPerPoint, Math.sqrt(imagePixels / (widthOf(area) * heightOf(area))));
    const pixelsIn = (points: number): number => Math.min(imagePixels, Math.max(1, Math.floor(points * scale + 0.01)));
    return (await renderer).draw(page, area, {
      width: pixelsIn(widthOf(area)),
      height: pixelsIn(heightOf(area)),
      channels,
    });
  };

  return {
    render,
    async crop(page, area, pixelsPerPoint) {
      const { pngDataUri } = await import("./render/png.ts");
      return pngDataUri(await render(page, area, pixelsPerPoint));
    },
    async recognise(request) {
      const engine = settings.ocrEngine ?? (await (await import("./ocr/tesseract.ts")).tesseractFor(settings.lang));
      settings.signal?.throwIfAborted();
      return engine.recognise(request, settings.signal);
    },
    async close() {
      const opened = renderer;
      renderer = undefined;
      // A renderer that failed to open has already been reported to whoever asked for it.
      (await opened?.catch(() => undefined))?.close();
    },
  };
}
