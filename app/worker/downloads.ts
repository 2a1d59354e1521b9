import { strToU8, zipSync } from "fflate";
import type { Document } from "../../src/model/document.ts";
import { withAssetFiles } from "../../src/write/assets.ts";
import { FORMATS, type OutputFile } from "../../src/write/formats.ts";
import type { DownloadName } from "./protocol.ts";

function zipOf(name: string, files: readonly OutputFile[]): File {
  const entries = files.map(({ name, data }) => [name, typeof data === "string" ? strToU8(data) : data]);
  return new File([zipSync(Object.fromEntries(entries))], name, { type: "application/zip" });
}

async function bundleOf(illustrated: Document, stem: string): Promise<File> {
  const { document, files } = withAssetFiles(illustrated, stem);
  for (const format of Object.values(FORMATS))
    files.push(...(await format.write(format.name === "html" ? illustrated : document, { stem })));
  return zipOf(`${stem}.zip`, files);
}

/** One file; several become a zip. Only the HTML page and the bundle hold crops, which take time to cut. */
export async function downloadOf(
  name: DownloadName,
  stem: string,
  document: Document,
  withCrops: () => Promise<Document>,
): Promise<File> {
  if (name === "bundle") return bundleOf(await withCrops(), stem);
  const format = FORMATS[name];
  const files = await format.write(name === "html" ? await withCrops() : document, { stem });
  if (files.length !== 1) return zipOf(`${stem}${format.extension}.zip`, files);
  return new File([files[0].data as BlobPart], files[0].name, { type: format.mediaType });
}
