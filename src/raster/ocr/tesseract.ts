/** Tesseract in WebAssembly. It runs in the calling thread, so there is no worker to host, find or shut down. */
import { strToU8 } from "fflate";
import { loadLanguage, startTesseract } from "#platform/tesseract";
import type { Rect } from "../../geometry/rect.ts";
import { GridwrightError } from "../../model/errors.ts";
import type { Bitmap } from "../../model/marks.ts";
import type { OcrEngine, OcrRequest, OcrWord } from "../../model/ocr.ts";
import { joinBytes } from "../../platform/join-bytes.ts";
import type { TesseractApi, TesseractCore, TesseractPage } from "../../platform/tesseract-core.ts";
import { boundsOfSize, cutOut } from "../image/bitmap.ts";

const LSTM_ONLY = 1;
const SPARSE_TEXT = 11;
const RAW_LINE = 13;

/** A binary portable grey map, the plainest file that Tesseract reads. */
const greyMap = ({ width, height, data }: Bitmap): Uint8Array =>
  joinBytes([strToU8(`P5\n${width} ${height}\n255\n`), data]);

class Tesseract implements OcrEngine {
  private readonly core: TesseractCore;
  private readonly api: TesseractApi;

  constructor(core: TesseractCore, languages: string) {
    this.core = core;
    this.api = new core.TessBaseAPI();
    if (this.api.Init(null, languages, LSTM_ONLY) !== 0) {
      throw new GridwrightError("missing-language", `the OCR data for "${languages}" is damaged; install it again`);
    }
    // Otherwise every doubtful line is read a second time as white on black.
    this.api.SetVariable("tessedit_do_invert", "0");
  }

  async recognise({ image, shape, lines, alphabet }: OcrRequest, signal?: AbortSignal): Promise<OcrWord[]> {
    // Recognition holds the thread. A turn of the event loop lets a cancellation or a message through.
    await new Promise((resume) => setTimeout(resume));
    this.api.SetVariable("tessedit_char_whitelist", alphabet ?? "");
    this.api.SetPageSegMode(lines || shape === "line" ? RAW_LINE : SPARSE_TEXT);
    return (lines ?? [boundsOfSize(image)]).flatMap((area) => {
      signal?.throwIfAborted();
      return this.read(image, area);
    });
  }

  private read(image: Bitmap, area: Rect): OcrWord[] {
    this.core.FS.writeFile("/input", greyMap(cutOut(image, area)));
    if (this.api.SetImageFile() !== 0 || this.api.Recognize(null) !== 0) return [];
    const page: TesseractPage = JSON.parse(this.api.GetJSONText());
    const lines = page.blocks.flatMap((block) => block.paragraphs.flatMap((paragraph) => paragraph.lines));
    return lines
      .flatMap((line) => line.words)
      .map(({ bbox, text, confidence }) => ({
        left: area.left + bbox.x0,
        top: area.top + bbox.y0,
        right: area.left + bbox.x1,
        bottom: area.top + bbox.y1,
        text,
        confidence: confidence / 100,
      }));
  }
}

async function start(languages: string): Promise<OcrEngine> {
  const codes = languages.split("+");
  if (!codes.every((code) => /^[a-z_]+$/.test(code))) {
    throw new GridwrightError("bad-option", `"${languages}" is not a list of languages such as eng+deu`);
  }
  const models = await Promise.all(codes.map(loadLanguage));
  const silence = (): void => {};
  const core = await startTesseract({ print: silence, printErr: silence, TesseractProgress: silence });
  for (const [index, code] of codes.entries()) core.FS.writeFile(`${code}.traineddata`, models[index]);
  return new Tesseract(core, languages);
}

/** The engine that was used last is kept for the thread's next document. */
let latest: { languages: string; engine: Promise<OcrEngine> } | undefined;

export function tesseractFor(languages: string): Promise<OcrEngine> {
  if (latest?.languages !== languages) {
    latest = { languages, engine: start(languages) };
    latest.engine.catch(() => {
      latest = undefined;
    });
  }
  return latest.engine;
}
