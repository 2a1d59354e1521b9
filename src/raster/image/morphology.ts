/** Grey-level morphology with a square window, for the small bitmaps that describe a page's background. */
import type { Bitmap } from "../../model/marks.ts";
import { blankBitmap } from "./bitmap.ts";

/**
 * The maximum along each row, written transposed, so that two calls cover both directions. With `flip` at 255 it is the
 * maximum of the negative, which is the minimum.
 */
function spreadRows({ width, height, data }: Bitmap, radius: number, flip: number): Bitmap {
  const result = blankBitmap({ width: height, height: width });
  const target = result.data;
  for (let y = 0; y < height; y++) {
    const row = y * width;
    let most = 0;
    let mostAt = 0;
    for (let ahead = 0, to = y - radius * height; ahead < width + radius; ahead++, to += height) {
      const level = ahead < width ? data[row + ahead] ^ flip : -1;
      if (level >= most) {
        most = level;
        mostAt = ahead;
      } else if (mostAt < ahead - 2 * radius) {
        most = 0;
        for (let x = mostAt + 1; x <= ahead && x < width; x++) {
          if ((data[row + x] ^ flip) < most) continue;
          most = data[row + x] ^ flip;
          mostAt = x;
        }
      }
      if (to >= 0) target[to] = most ^ flip;
    }
  }
  return result;
}

/** The highest level within `radius` of each pixel. */
export const dilate = (bitmap: Bitmap, radius: number): Bitmap => spreadRows(spreadRows(bitmap, radius, 0), radius, 0);

/** The lowest level within `radius` of each pixel. */
export const erode = (bitmap: Bitmap, radius: number): Bitmap =>
  spreadRows(spreadRows(bitmap, radius, 255), radius, 255);

/** Removes low features that are narrower than the window. */
export const close = (bitmap: Bitmap, radius: number): Bitmap => erode(dilate(bitmap, radius), radius);

/** Removes high features that are narrower than the window. */
export const open = (bitmap: Bitmap, radius: number): Bitmap => dilate(erode(bitmap, radius), radius);
