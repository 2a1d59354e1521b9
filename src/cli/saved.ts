import type { Document } from "../model/document.ts";
import { GridwrightError } from "../model/errors.ts";
import { parseDocument } from "../model/parse.ts";
import { uriOfPng } from "../model/png-uri.ts";
import type { Visual } from "../model/visual.ts";
import { failureOf, JobError } from "./failure.ts";
import type { Job } from "./job.ts";
import { beside, STANDARD_STREAM } from "./storage/address.ts";
import { read } from "./storage/storage.ts";

/** Only what the command itself writes is followed, so that a saved document cannot pull other files into an output. */
const OWN_CROP = /^[^/\\]+\.assets\/[\w-]+\.png$/;

/** Options that act on the PDF, which a saved document no longer has. */
function readingOption({ options, decisions }: Job): string | undefined {
  if (options.pages) return "--pages";
  if (decisions) return "--decisions";
  if (options.join === false) return "--no-join";
  if (options.ocr === "force") return "--ocr force";
  if (options.furniture === "keep") return "--furniture keep";
  return options.hiddenText === "keep" ? "--hidden-text keep" : undefined;
}

async function withCrop(visual: Visual, input: string): Promise<Visual> {
  if (input === STANDARD_STREAM || !visual.asset || !OWN_CROP.test(visual.asset)) return visual;
  try {
    const png = await read(beside(input, visual.asset));
    return { ...visual, asset: uriOfPng(png) };
  } catch (error) {
    const { code, message } = failureOf(error);
    throw new JobError({ code, message: `its crop ${visual.asset}: ${message}; --assets none leaves crops out` });
  }
}

/** A saved document with its crops embedded, as a conversion gives it, so that they can follow it to a new place. */
export async function openSaved(job: Job, bytes: Uint8Array): Promise<Document> {
  const option = readingOption(job);
  if (option) throw new GridwrightError("bad-option", `${option} needs the PDF, not its saved JSON`);
  const document = await parseDocument(bytes);
  if (job.options.assets === "none") return document;
  const visuals: Visual[] = [];
  for (const visual of document.visuals) visuals.push(await withCrop(visual, job.input));
  return { ...document, visuals };
}
