import { encode } from "fast-png";
import type { Bitmap } from "../../model/marks.ts";
import { uriOfPng } from "../../model/png-uri.ts";

function isGrey(rgba: Uint8Array): boolean {
  for (let at = 0; at < rgba.length; at += 4) if (rgba[at] !== rgba[at + 1] || rgba[at] !== rgba[at + 2]) return false;
  return true;
}

/** Takes opaque RGBA. Encoding is slow, so it is given only the channels that say something. */
export function pngDataUri({ width, height, data: rgba }: Bitmap): string {
  const channels = isGrey(rgba) ? 1 : 3;
  const data = new Uint8Array(width * height * channels);
  for (let from = 0, to = 0; to < data.length; from += 4) {
    for (let channel = 0; channel < channels; channel++) data[to++] = rgba[from + channel];
  }
  const png = encode({ width, height, channels, data }, { zlib: { level: 2 } });
  return uriOfPng(png);
}
