import { decode } from "fast-png";
import { expect, test } from "vitest";
import { pictureUri } from "../../src/inspect/picture.ts";

test("black, white and pure colours are kept, and a pale fill stays off white", () => {
  const colours = [
    [0, 0, 0],
    [255, 255, 255],
    [255, 0, 0],
    [0, 51, 204],
    [232, 240, 247],
  ];
  const data = Uint8Array.from(colours.flatMap((colour) => [...colour, 255]));
  const png = decode(Buffer.from(pictureUri({ width: 5, height: 1, channels: 4, data }).split(",")[1], "base64"));
  expect([...png.data].map((index) => png.palette![index])).toEqual([...colours.slice(0, 4), [238, 238, 238]]);
});
