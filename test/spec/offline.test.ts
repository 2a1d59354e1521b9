import { readFileSync } from "node:fs";
import { Socket } from "node:net";
import { afterEach, expect, test, vi } from "vitest";
import { convert } from "../../src/index.ts";
import { FORMAT_NAMES, writtenAs } from "./support.ts";

afterEach(() => vi.restoreAllMocks());

test("rendering, OCR and every writer use no network", async () => {
  const refuse = () => {
    throw new Error("the network was used");
  };
  const attempts = [
    vi.spyOn(Socket.prototype, "connect").mockImplementation(refuse),
    vi.spyOn(globalThis, "fetch").mockImplementation(refuse),
  ];
  const scan = readFileSync("test/fixtures/cases/ocr-layer-over-scan.pdf");
  const document = await convert(scan, { ocr: "force", assets: "embed" });
  for (const format of FORMAT_NAMES) await writtenAs(format, document);
  expect(document.pages[0].ocr).toBe(true);
  for (const attempt of attempts) expect(attempt).not.toHaveBeenCalled();
}, 60_000);
