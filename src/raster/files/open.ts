import { compose } from "../../geometry/matrix.ts";
import { heightOf, widthOf } from "../../geometry/rect.ts";
import { GridwrightError, messageOf } from "../../model/errors.ts";
import { checkLimit, type Limits } from "../../model/limits.ts";
import type { Bitmap } from "../../model/marks.ts";
import { greyOf, rgbaOf } from "../image/bitmap.ts";
import { shrink, warp } from "../image/resample.ts";
import { imageFormatOf } from "../image-input.ts";
import type { Renderer } from "../pixels.ts";
import type { Picture } from "./picture.ts";

function asDamage<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (error instanceof GridwrightError) throw error;
    throw new GridwrightError("damaged", `the image cannot be decoded: ${messageOf(error)}`, { cause: error });
  }
}

/** Reads the sizes of the pages, and leaves their pixels until they are wanted. */
export async function openPictures(bytes: Uint8Array, limits: Limits): Promise<Picture[]> {
  const { picturesOf } = await (imageFormatOf(bytes) === "tiff" ? import("./tiff.ts") : import("./png-jpeg.ts"));
  const pictures = asDamage(() => picturesOf(bytes));
  if (!pictures.length || !pictures.every(({ width, height }) => width > 0 && height > 0)) {
    throw new GridwrightError("damaged", "the image file holds no picture");
  }
  for (const { storedPixels } of pictures) checkLimit(limits, "imagePixels", storedPixels);
  return pictures;
}

export async function openImageRenderer(bytes: Uint8Array, limits: Limits): Promise<Renderer> {
  const pictures = await openPictures(bytes, limits);
  let latest: { picture: Picture; pixels: Bitmap } | undefined;
  return {
    draw(number, area, shape) {
      const picture = pictures[number - 1];
      if (latest?.picture !== picture) latest = { picture, pixels: asDamage(picture.decode) };
      const [width, height] = [widthOf(area) / picture.page.width, heightOf(area) / picture.page.height];
      const [left, top] = [area.left / picture.page.width, area.top / picture.page.height];
      const toUnit = compose([width / shape.width, 0, 0, height / shape.height, left, top], picture.toStored);
      const reduction = Math.sqrt((width * picture.width * height * picture.height) / (shape.width * shape.height));
      const factor = Math.max(1, Math.floor(reduction));
      const full = shape.channels === 1 ? greyOf(latest.pixels) : latest.pixels;
      const toSource = compose(toUnit, [picture.width / factor, 0, 0, picture.height / factor, 0, 0]);
      const drawn = warp(factor > 1 ? shrink(full, factor) : full, toSource, shape, 255);
      return shape.channels === 4 ? rgbaOf(drawn) : drawn;
    },
    close() {
      latest = undefined;
    },
  };
}
