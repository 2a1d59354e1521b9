import { encode } from "fast-png";
import { strFromU8 } from "fflate";
import type { Bitmap } from "../../model/marks.ts";

export function pngDataUri(bitmap: Bitmap): string {
  return `data:image/png;base64,${btoa(strFromU8(encode(bitmap), true))}`;
}
