/** Grey-level morphology with a square window, for the small bitmaps that describe a page's background. */
import type { Bitmap } from "../../model/marks.ts";
import { blankBitmap, mapLevels } from "./bitmap.ts";

/** The maximum along each row, written transposed, so that two calls cover both directions. */
function spreadRows({ width, height, data }: Bitmap, radius: number): Bitmap {
  const result = blankBitmap({ width: height, height: width });
  const target = result.data;
  for (let y = 0; y < height; y++) {
    const row = y * width;
    let most = 0;
    let mostAt = -radius - 1;
    for (let x = 0; x < width; x++) {
      const last = Math.min(width - 1, x + radius);
      const expired = mostAt < x - radius;
      if (expired) most = 0;
      for (let i = expired ? Math.max(0, x - radius) : last; i <= last; i++) {
        if (data[row + i] < most) continue;
        most = data[row + i];
        mostAt = i;
      }
      target[x * height + y] = most;
    }
  }
  return result;
}

const negative = (bitmap: Bitmap): Bitmap => mapLevels(bitmap, (level) => 255 - level);

/** The highest level within `radius` of each pixel. */
export const dilate = (bitmap: Bitmap, radius: number): Bitmap => spreadRows(spreadRows(bitmap, radius), radius);

/** The lowest level within `radius` of each pixel. */
export const erode = (bitmap: Bitmap, radius: number): Bitmap => negative(dilate(negative(bitmap), radius));

/** Removes low features that are narrower than the window. */
export const close = (bitmap: Bitmap, radius: number): Bitmap => erode(dilate(bitmap, radius), radius);

/** Removes high features that are narrower than the window. */
export const open = (bitmap: Bitmap, radius: number): Bitmap => dilate(erode(bitmap, radius), radius);
