import { createHash } from "node:crypto";
import { describe, expect, it } from "vitest";
import { convert } from "../../src/convert.ts";
import { refuseStrayDecisions } from "../../src/visuals/decisions.ts";
import { line, pdf, text } from "../support/pdf.ts";
import { markFile, paragraph, scrawl } from "./support.ts";

const letter = (...printed) =>
  pdf(
    paragraph(72, 100) +
      text(72, 260, "Yours sincerely,") +
      scrawl(80, 300) +
      line(72, 303, 250, 303) +
      printed.map((words, index) => text(72, 316 + 12 * index, words)).join(""),
  );

async function decided(bytes, decide) {
  const [{ page, box }] = (await convert(bytes, { ocr: "off" })).visuals;
  const sha256 = createHash("sha256").update(bytes).digest("hex");
  const decisions = [decide].flat().map((decision) => ({ page, box, ...decision }));
  return convert(bytes, { ocr: "off", decisions: { version: 1, sha256, decisions } });
}

describe("the signer", () => {
  it.each([
    [["Lessor"], "Lessor"],
    [["(Signature)", "Name: Site Manager"], "Site Manager"],
    [["Harbour Master, acting"], "Harbour Master"],
  ])("is only suggested by the print %j", async (printed, name) => {
    const { visuals, relations } = await convert(letter(...printed), { ocr: "off" });
    expect(visuals[0].signer).toEqual({ name, status: "suggested", basis: "nearby-name" });
    expect(relations).toContainEqual({ type: "signed-by", from: "p1-v1", name });
  });

  it("is not made from a label or a date", async () => {
    const { visuals } = await convert(letter("Authorised Signature", "12 May 2025"), { ocr: "off" });
    expect(visuals[0].class).toBe("signature");
    expect(visuals[0].signer).toBeUndefined();
  });

  it("is not taken from beyond a line that names nobody", async () => {
    const { visuals } = await convert(letter("12 Quay Street", "Harbour Town"), { ocr: "off" });
    expect(visuals[0].signer).toBeUndefined();
  });

  it.each([
    ["Site Manager", "Site Manager"],
    ["", undefined],
  ])("is what a form's name field holds (%j), whatever is printed under the signature", async (value, name) => {
    const row =
      text(72, 285, "Signature:") + scrawl(130, 300) + text(340, 285, "Name of signer") + text(440, 296, value);
    const { visuals } = await convert(pdf(paragraph(72, 100) + row + text(140, 316, "Harbour Town")), { ocr: "off" });
    expect(visuals[0].class).toBe("signature");
    expect(visuals[0].signer?.name).toBe(name);
  });

  it("is confirmed by a signed field that names one", async () => {
    const { visuals } = await convert(markFile("signature-form-field"), { ocr: "off" });
    expect(visuals[0].signer).toMatchObject({ status: "confirmed", basis: "signature-field" });
  });
});

describe("decisions", () => {
  it("confirm a signer", async () => {
    const { visuals } = await decided(letter("Lessor"), { type: "confirm-signer", name: "Lessee" });
    expect(visuals[0].signer).toEqual({ name: "Lessee", status: "confirmed", basis: "decision" });
  });

  it("reject a signer, who then signs nothing", async () => {
    const { visuals, relations } = await decided(letter("Lessor"), { type: "reject-signer" });
    expect(visuals[0].signer).toEqual({ name: "Lessor", status: "rejected", basis: "decision" });
    expect(relations.filter(({ type }) => type === "signed-by")).toEqual([]);
  });

  it("reclassify an object, in the ledger too", async () => {
    const { visuals, coverage } = await decided(letter("Lessor"), { type: "reclassify", class: "unknown" });
    expect(visuals).toMatchObject([{ id: "p1-v1", class: "unknown", confidence: 1 }]);
    expect(visuals[0].signer).toBeUndefined();
    expect(coverage.find(({ owner }) => owner === "p1-v1").state).toBe("unknown");
  });

  it("reclassify only the object that they fit, not one that overlaps it", async () => {
    const { visuals } = await decided(markFile("seal-over-signature"), { type: "reclassify", class: "figure" });
    expect(visuals.map((visual) => visual.class)).toEqual(["figure", "signature"]);
  });

  it("are refused where they fit no object, unless that page was left out", async () => {
    const document = await convert(letter("Lessor"), { ocr: "off" });
    const check = (page, box) => () => refuseStrayDecisions(document, [{ type: "reject-signer", page, box }]);
    expect(check(1, [400, 600, 500, 640])).toThrow(/no object for reject-signer .* on page 1/);
    expect(check(1, document.visuals[0].box)).not.toThrow();
    expect(check(2, [400, 600, 500, 640])).not.toThrow();
  });
});
