import { describe, expect, it } from "vitest";
import { fitForest, meanForest, packForest, seededRandom } from "../../scripts/fit-visuals/boost.ts";
import { convert } from "../../src/convert.ts";
import { shareOf } from "../../src/geometry/series.ts";
import { rectOfBox } from "../../src/model/display.ts";
import { openConversion } from "../../src/pipeline/open.ts";
import { overlapOf } from "../../src/visuals/decisions.ts";
import { frameOf } from "../../src/visuals/scan/frame.ts";
import { acceptedAmong } from "../../src/visuals/scan/rivals.ts";
import { sealsAmong, withoutSeals } from "../../src/visuals/scan/seals.ts";
import { chanceOf, logOdds, unpackForest } from "../../src/visuals/scan/trees.ts";
import { PAGE_HEIGHT, PAGE_WIDTH, pdf, stream } from "../support/pdf.ts";
import { classesOf, markFile, proseOf } from "./support.ts";

/** A fixture as a colour scan at 200 dpi. */
async function scanned(name) {
  const { pixels } = await openConversion(markFile(name), {});
  const { width, height, data } = await pixels.render(
    1,
    { left: 0, top: 0, right: PAGE_WIDTH, bottom: PAGE_HEIGHT },
    200 / 72,
  );
  await pixels.close();
  const picture = stream(
    data.filter((_, at) => at % 4 !== 3),
    `/Subtype /Image /Width ${width} /Height ${height} /ColorSpace /DeviceRGB /BitsPerComponent 8`,
  );
  return pdf(
    { content: `${PAGE_WIDTH} 0 0 ${PAGE_HEIGHT} 0 0 cm /Scan Do`, resources: "/XObject << /Scan 10 0 R >>" },
    { objects: { 10: picture } },
  );
}

// The weights were not fitted to any of these pages.
describe("marks on scans", { timeout: 120_000 }, () => {
  it("finds a signature where it was drawn, and still reads the print round it", async () => {
    const [drawn] = (await convert(markFile("signature-filled-outlines"))).visuals;
    const document = await convert(await scanned("signature-filled-outlines"));
    expect(classesOf(document)).toEqual(["signature"]);
    expect(overlapOf(rectOfBox(document.visuals[0].box), rectOfBox(drawn.box))).toBeGreaterThan(0.7);
    expect(document.visuals[0].signer).toEqual(drawn.signer);
    expect(proseOf(document)).toContain("Yours sincerely");
  });

  it("unwraps the words round a seal", async () => {
    const { visuals } = await convert(await scanned("seal-round-vector"));
    expect(visuals).toMatchObject([{ class: "stamp", text: expect.stringContaining("BOATYARD") }]);
    expect(visuals[0].observations.ring).toBeGreaterThan(0.9);
  });

  it("parts a seal from the signature under it, and keeps the seal's words out of the prose", async () => {
    const drawn = (await convert(markFile("seal-over-signature"))).visuals;
    const document = await convert(await scanned("seal-over-signature"));
    for (const { class: kind, box } of drawn) {
      const found = document.visuals.filter((visual) => visual.class === kind);
      expect(found).toHaveLength(1);
      expect(overlapOf(rectOfBox(found[0].box), rectOfBox(box))).toBeGreaterThan(0.5);
      expect(found[0].confidence).toBeLessThan(1);
    }
    expect(proseOf(document)).not.toContain("SEAL");
  });

  it("takes a line chart for a figure", async () => {
    const classes = classesOf(await convert(await scanned("negative-line-chart")));
    expect(classes.filter((kind) => kind !== "unknown")).toEqual(["figure"]);
  });
});

describe("lifting a seal", () => {
  const side = 300;
  const box = { left: 44, top: 52, right: 256, bottom: 256 };
  const sheetWith = (isInk) => ({
    width: side,
    height: side,
    channels: 1,
    data: Uint8Array.from({ length: side * side }, (_, at) => Number(isInk(at % side, Math.floor(at / side)))),
  });
  const isStroke = (x, y) => x > 10 && x < 290 && Math.abs(y - 120 - x / 4) < 1.5;
  /** Two rings, with bars between them for letters. */
  const isSeal = (x, y) => {
    const [radius, angle] = [Math.hypot(x - 150, y - 150), Math.atan2(y - 150, x - 150)];
    return (
      Math.abs(radius - 98) < 2 ||
      Math.abs(radius - 66) < 1 ||
      (Math.abs(radius - 82) < 7 && Math.sin(40 * angle) > 0.5)
    );
  };

  it("leaves the stroke that crosses it, and little else", () => {
    const sheet = sheetWith((x, y) => isSeal(x, y) || isStroke(x, y));
    const [seal] = sealsAmong([box], sheet);
    expect(Math.hypot(seal.x - 150, seal.y - 150)).toBeLessThan(1);
    const { data } = withoutSeals(sheet, [seal]);
    const keptOf = (isInk) =>
      shareOf(
        [...sheetWith(isInk).data.entries()].filter(([, ink]) => ink),
        ([at]) => data[at] > 0,
      );
    expect(keptOf(isStroke)).toBeGreaterThan(0.8);
    expect(keptOf((x, y) => isSeal(x, y) && !isStroke(x, y))).toBeLessThan(0.05);
  });

  it("does not take a square stamp for one", () => {
    const isFrame = (x, y) => Math.abs(Math.max(Math.abs(x - 150), Math.abs(y - 150)) - 98) < 2;
    expect(sealsAmong([box], sheetWith(isFrame))).toEqual([]);
  });
});

it("measures a tilted frame and a ring", () => {
  const turned = ([x, y]) => [x * Math.cos(0.35) - y * Math.sin(0.35), x * Math.sin(0.35) + y * Math.cos(0.35)];
  const steps = Array.from({ length: 100 }, (_, step) => step);
  const box = frameOf(
    steps
      .flatMap((step) => [
        [2 * step, 0],
        [2 * step, 100],
        [0, step],
        [200, step],
      ])
      .flatMap(turned),
  );
  expect(box.tilt).toBe(20);
  expect(box.rectangle).toBeGreaterThan(0.9);
  expect(box.ring).toBeLessThan(0.5);
  expect(frameOf(steps.flatMap((step) => [50 * Math.cos(step), 50 * Math.sin(step)])).ring).toBe(1);
});

it("fits trees that learn a rule, and packs them without loss", () => {
  const random = seededRandom(7);
  const examples = Array.from({ length: 2000 }, () => {
    const features = Float32Array.of(random(), random(), random());
    return { features, target: Number(features[0] > 0.5 !== features[2] > 0.3), weight: 1 };
  });
  const fitted = fitForest(examples, { trees: 30, rate: 0.3, featureShare: 1, exampleShare: 1, damping: 1 });
  const forest = unpackForest(packForest(fitted));
  expect(forest).toEqual(fitted);
  expect(chanceOf(logOdds(forest, [0.9, 0.5, 0.1]))).toBeGreaterThan(0.9);
  expect(chanceOf(logOdds(forest, [0.9, 0.5, 0.8]))).toBeLessThan(0.1);
  const other = fitForest(examples, { trees: 3, rate: 0.3, featureShare: 1, exampleShare: 1, damping: 1 });
  const [one, two, mean] = [forest, other, meanForest(forest, other)].map((each) => logOdds(each, [0.9, 0.5, 0.1]));
  expect(mean).toBeCloseTo((one + two) / 2);
});

it("keeps one box of a mark, and leaves a stamp that lies over it", () => {
  const box = (kind, confidence, left, top, right, bottom) => ({ class: kind, confidence, left, top, right, bottom });
  const accepted = acceptedAmong([
    box("signature", 0.6, 10, 0, 110, 40),
    box("signature", 0.9, 0, 0, 100, 40),
    box("signature", 0.2, 300, 0, 400, 40),
    box("stamp", 0.8, 50, 0, 150, 100),
  ]);
  expect(accepted).toMatchObject([
    { class: "signature", confidence: 0.9 },
    { class: "stamp", left: 50 },
  ]);
  expect(accepted[0].left).toBeGreaterThan(0);
  expect(accepted[0].left).toBeLessThan(5);
});
