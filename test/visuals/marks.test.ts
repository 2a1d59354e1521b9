import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { convert } from "../../src/convert.ts";
import { rectOfBox } from "../../src/model/display.ts";
import { overlapOf } from "../../src/visuals/decisions.ts";
import { line, rect, stream, text } from "../support/pdf.ts";
import { circle, classesOf, convertPage, MARKS, markFile, paragraph, polyline, proseOf, scrawl } from "./support.ts";

const names = readdirSync(MARKS)
  .filter((file) => file.endsWith(".pdf"))
  .map((file) => file.slice(0, -4));

describe("born-digital marks", () => {
  it.each(names)("finds exactly the labelled marks of %s", async (name) => {
    const { boxes, overlap } = JSON.parse(readFileSync(new URL(`${name}.json`, MARKS), "utf8"));
    const document = await convert(markFile(name));
    const { width, height } = document.pages[0];
    for (const [kind, wanted] of Object.entries(boxes)) {
      const found = document.visuals.filter((visual) => visual.class === kind);
      expect(found).toHaveLength(wanted.length);
      for (const box of wanted) {
        const truth = rectOfBox(box.map((share, index) => share * (index % 2 ? height : width)));
        expect(Math.max(...found.map((visual) => overlapOf(rectOfBox(visual.box), truth)))).toBeGreaterThan(overlap);
      }
      for (const visual of found) expect(visual.ink.strokeWidth).toBeGreaterThan(0);
    }
    expect(document.coverage.filter(({ state }) => state === "unknown" || state === "failed")).toEqual([]);
  });

  it("parts a seal from the signature and the name under it", async () => {
    const document = await convert(markFile("seal-over-signature"), { ocr: "off" });
    const [stamp, signature] = ["stamp", "signature"].map((kind) =>
      document.visuals.find((visual) => visual.class === kind),
    );
    expect(stamp.text).toContain("COMMON SEAL");
    expect(proseOf(document)).toContain(signature.signer.name);
    expect(proseOf(document)).not.toContain("SEAL");
    expect(document.relations).toContainEqual({ type: "overprints", from: stamp.id, to: signature.id });
  });

  it("reads a tilted picture of a stamp that lies over text", async () => {
    const { visuals } = await convert(markFile("stamp-received-image"));
    expect(visuals[0].text).toContain("RECEIVED");
  });

  it("reads no pixels without OCR, and keeps a pictured signature as a figure", async () => {
    expect(classesOf(await convert(markFile("signature-transparent-png"), { ocr: "off" }))).toEqual(["figure"]);
  });

  it("names the field that handwriting fills", async () => {
    const { relations } = await convert(markFile("handwriting-in-form-blanks"), { ocr: "off" });
    expect(relations).toContainEqual({ type: "fills-field", from: "p1-v2", name: "Home port" });
  });

  it("tells a signature from other writing by the label before it", async () => {
    const blank = (label, y) => text(72, y, label) + line(140, y + 2, 320, y + 2) + scrawl(150, y);
    const document = await convertPage(paragraph(72, 100) + blank("Signature:", 300) + blank("Place:", 380));
    expect(classesOf(document)).toEqual(["signature", "handwriting"]);
  });

  it("takes writing that is painted in two colours for one signature, or away from a signing place for artwork", async () => {
    const coats = scrawl(150, 300, { colour: 0x1060c0 }) + scrawl(150, 300, { colour: 0x102080 });
    expect(classesOf(await convertPage(paragraph(72, 100) + text(72, 300, "Signature:") + coats))).toEqual([
      "signature",
    ]);
    expect(classesOf(await convertPage(paragraph(72, 100) + coats))).toEqual(["figure"]);
  });

  it("finds an upright stamp, and leaves a coloured notice in the text", async () => {
    const boxed = (words) =>
      rect(380, 200, 520, 245, { stroke: 0xc01818, width: 2 }) +
      text(450, 229, words, { size: 18, font: "bold", colour: 0xc01818, align: "centre" });
    const stamped = await convertPage(paragraph(72, 100) + boxed("PAID"));
    expect(stamped.visuals).toMatchObject([{ class: "stamp", text: "PAID" }]);
    const notice = await convertPage(paragraph(72, 100) + boxed("Please note"));
    expect(notice.visuals).toEqual([]);
    expect(proseOf(notice)).toContain("Please note");
  });

  it("takes neither a plotted series nor a labelled ring for a mark", async () => {
    const series = Array.from({ length: 90 }, (_, step) => [
      150 + 2 * step,
      290 + 12 * Math.sin(step) * Math.cos(step / 5),
    ]);
    const ring =
      circle(450, 400, 40, { colour: 0x2040c0 }) + text(450, 403, "Buyers", { colour: 0x2040c0, align: "centre" });
    const document = await convertPage(
      paragraph(72, 100) + polyline(series) + line(150, 306, 330, 306) + text(200, 320, "Monthly Sales") + ring,
    );
    expect(classesOf(document)).toEqual(["figure", "figure"]);
  });

  it("does not take an unsigned signature field for a signature", async () => {
    const field = "<< /Type /Annot /Subtype /Widget /FT /Sig /T (Lessor) /Rect [72 400 250 450] /AP << /N 11 0 R >> >>";
    const objects = { 10: field, 11: stream("0 0 178 50 re S", "/Subtype /Form /BBox [0 0 178 50]") };
    const document = await convertPage({ content: paragraph(72, 100), entries: "/Annots [10 0 R]" }, {}, { objects });
    expect(document.visuals).toEqual([]);
  });
});
