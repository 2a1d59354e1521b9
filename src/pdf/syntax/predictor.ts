/** The TIFF and PNG predictors of the Flate and LZW filters (ISO 32000, 7.4.4.4). */
import type { Dict } from "./objects.ts";

/** Works in place. */
export function undoPredictor(data: Uint8Array, parameters: Dict | undefined): Uint8Array {
  const predictor = parameters?.number("Predictor") ?? 1;
  if (!parameters || predictor < 2) return data;
  const pixelBits = (parameters.number("Colors") ?? 1) * (parameters.number("BitsPerComponent") ?? 8);
  const pixelBytes = Math.max(1, Math.ceil(pixelBits / 8));
  const rowBytes = Math.max(1, Math.ceil((pixelBits * (parameters.number("Columns") ?? 1)) / 8));
  return predictor === 2 ? undoTiff(data, pixelBytes, rowBytes) : undoPng(data, pixelBytes, rowBytes);
}

/** Samples are taken as bytes: other depths occur only in images, which are not decoded here. */
function undoTiff(data: Uint8Array, pixelBytes: number, rowBytes: number): Uint8Array {
  for (let at = 0; at < data.length; at++) {
    if (at % rowBytes >= pixelBytes) data[at] += data[at - pixelBytes];
  }
  return data;
}

function undoPng(data: Uint8Array, pixelBytes: number, rowBytes: number): Uint8Array {
  let length = 0;
  for (let at = 0; at < data.length;) {
    const method = data[at++];
    const hasAbove = length > 0;
    for (let column = 0; column < rowBytes && at < data.length; column++, length++) {
      const hasLeft = column >= pixelBytes;
      const left = hasLeft ? data[length - pixelBytes] : 0;
      const above = hasAbove ? data[length - rowBytes] : 0;
      let guess = 0;
      if (method === 1) guess = left;
      else if (method === 2) guess = above;
      else if (method === 3) guess = (left + above) >> 1;
      else if (method === 4) guess = paeth(left, above, hasLeft && hasAbove ? data[length - rowBytes - pixelBytes] : 0);
      data[length] = data[at++] + guess;
    }
  }
  return data.subarray(0, length);
}

function paeth(left: number, above: number, corner: number): number {
  const fromLeft = Math.abs(above - corner);
  const fromAbove = Math.abs(left - corner);
  const fromCorner = Math.abs(left + above - 2 * corner);
  if (fromLeft <= fromAbove && fromLeft <= fromCorner) return left;
  return fromAbove <= fromCorner ? above : corner;
}
