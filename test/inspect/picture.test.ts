import { decode } from "fast-png";
import { expect, test } from "vitest";
import { pictureUri } from "../../src/inspect/picture.ts";

test("black, white and pure colours are kept, and a pale fill stays off white", async () => {
  const colours = [
    [0, 0, 0],
    [255, 255, 255],
    [255, 0, 0],
    [0, 51, 204],
    [232, 240, 247],
  ];
  const data = Uint8Array.from([...colours, ...colours.toReversed()].flatMap((colour) => [...colour, 255]));
  const uri = await pictureUri({ width: 5, height: 2, channels: 4, data });
  const png = decode(Buffer.from(uri.split(",")[1], "base64"), { checkCrc: true });
  const row = colours.with(4, [238, 238, 238]);
  expect([...png.data].map((index) => png.palette![index])).toEqual([...row, ...row.toReversed()]);
});
