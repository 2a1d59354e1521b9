import { readdirSync } from "node:fs";
import { strFromU8, unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { convert, FORMATS, toJson, withAssetFiles } from "../../src/index.ts";
import { fixture, note, register } from "../support/command.ts";
import { pdf, text } from "../support/pdf.ts";
import { drawTable, HEADER, register as rows } from "../support/registers.ts";
import { EXAMPLE, pictureOf, scanOf, useApp } from "./browser.ts";

const openApp = useApp();

describe("converting", () => {
  test("the example shows beside its result, and what is chosen on one side is marked on the other", async () => {
    const { page, button, result, evidence, requests } = await openApp();
    expect(requests.filter((url) => /pdfium|tesseract/.test(url))).toEqual([]);
    await button("Try the example").click();
    await page.locator("canvas[aria-busy=false]").first().waitFor();

    await page.locator(".gw-cells", { hasText: "Meeting rooms" }).click();
    await evidence.getByText("Meeting rooms").waitFor();
    const outline = (element: Element) => getComputedStyle(element).outlineStyle;
    expect(await result.getByRole("cell", { name: "Meeting rooms" }).evaluate(outline)).toBe("solid");
    expect(await result.getByRole("cell", { name: "Storage" }).evaluate(outline)).toBe("none");
    await button("Choose its table").click();
    await evidence.getByText("Why it is a table").waitFor();

    await page.getByRole("tab", { name: "Objects" }).click();
    await result.getByRole("img", { name: /^Signature/ }).click();
    await evidence.getByRole("heading", { name: "Signature" }).waitFor();
    const bottom = async () => (await page.locator(".gw-overlay .gw--signature").boundingBox())!.y;
    await expect.poll(bottom, { timeout: 30_000 }).toBeLessThan(900);
  });

  test.each([
    ["wide and light", { colorScheme: "light" }],
    ["narrow and dark", { colorScheme: "dark", viewport: { width: 360, height: 740 } }],
  ] as const)("every view is accessible and fits, %s", async (_, options) => {
    const { page, open, result, converted, evidence, expectAccessible } = await openApp(options);
    await expectAccessible();
    await open("lease.pdf", EXAMPLE);
    await result.locator("[data-id=p1-t2]").press("Enter");
    await evidence.waitFor();
    await page.getByRole("tab", { name: "Rendered" }).focus();
    for (const view of ["Rendered", "PDFMD", "Tables", "Objects", "Coverage", "JSON", "Review"]) {
      await page.getByRole("tabpanel", { name: view }).waitFor();
      if (view !== "Review") await converted();
      await expectAccessible();
      expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBe(0);
      await page.keyboard.press("ArrowRight");
    }
    await evidence.getByRole("button", { name: "Edit columns" }).click();
    await page.getByRole("slider", { name: "Column edge 1" }).focus();
    await expectAccessible();
  });

  test("a scan is read with OCR from the same origin", async () => {
    const { open, json, requests } = await openApp();
    await open("scan.pdf", await scanOf(pdf(drawTable(rows(0, 4), { header: HEADER }))));
    const { pages, tables } = await json();
    expect(pages).toMatchObject([{ ocr: true }]);
    expect(tables).toMatchObject([{ rowCount: 5, columnCount: 4 }]);
    expect(tables[0].cells.map((cell) => cell.text)).toContain("Brass hinge");
    expect(requests.some((url) => url.includes("english"))).toBe(true);
  });

  test("a PNG is drawn and read like a scanned page", async () => {
    const { page, open, result } = await openApp();
    await open("scan.png", await pictureOf(pdf(text(72, 100, "The quarterly rent is due in advance.", { size: 14 }))));
    await page.locator("canvas[aria-busy=false]").waitFor();
    expect(await result.innerText()).toContain("quarterly rent is due");
  });

  test("a locked file asks for its password until it is right", async () => {
    const { page, choose, converted, json, expectAccessible } = await openApp();
    await choose({ "locked.pdf": fixture("locked.pdf") });
    const password = page.getByLabel("Password");
    await password.fill("wrong");
    await password.press("Enter");
    await page.getByRole("alert").getByText("does not open it").waitFor();
    await expectAccessible();
    await password.fill("open-sesame");
    await password.press("Enter");
    await converted();
    expect(await json()).toEqual(await convert(fixture("locked.pdf"), { name: "locked.pdf", password: "open-sesame" }));
  });

  test("broken files say what is wrong, and do not stop the files chosen with them", async () => {
    const { page, choose, result, expectAccessible } = await openApp();
    const files = {
      "empty.pdf": new Uint8Array(),
      "text.pdf": Buffer.from("Dear reader"),
      "cut.pdf": EXAMPLE.subarray(0, 40),
    };
    await choose({ ...files, "good.pdf": note("All is well") });
    for (const [name, bytes] of Object.entries(files)) {
      await page.getByLabel("File", { exact: true }).selectOption({ label: name });
      const { message } = await convert(bytes).catch((error) => error);
      await page.getByRole("alert").getByText(message).waitFor();
    }
    await expectAccessible();
    await page.getByLabel("File", { exact: true }).selectOption({ label: "good.pdf" });
    await result.getByText("All is well").waitFor();
  });

  test("a bad page range can be put right", async () => {
    const { page, choose, button, converted, json } = await openApp();
    await page.getByLabel("Pages", { exact: true }).fill("9");
    await choose({ "lease.pdf": EXAMPLE });
    await page.getByRole("alert").getByText("the last page is 2").waitFor();
    await page.getByLabel("Pages", { exact: true }).fill("2");
    await button("Convert again").click();
    await converted();
    expect((await json()).pages).toMatchObject([{ number: 2 }]);
  });

  test("a file can be dropped", async () => {
    const { page, result } = await openApp();
    const dataTransfer = await page.evaluateHandle(
      (bytes) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(bytes)], "dropped.pdf"));
        return transfer;
      },
      Array.from(note("It was dropped")),
    );
    await page.dispatchEvent("main", "drop", { dataTransfer });
    expect(await result.locator(".piece").innerText()).toBe("It was dropped");
  });

  test("progress is shown by page, and cancelling ends the worker", async () => {
    const { page, choose, button } = await openApp();
    await page.getByLabel("OCR").selectOption("force");
    const started = page.waitForEvent("worker");
    await choose({ "long.pdf": register(200) });
    await page.getByText(/^Page \d+ of 200$/).waitFor();
    await Promise.all([(await started).waitForEvent("close"), button("Cancel").click()]);
    expect(await page.getByRole("heading", { level: 2 }).innerText()).toBe("Cancelled");
  });

  test("only the pages near the screen are drawn, and the result keeps step with the page", async () => {
    const { page, open, result } = await openApp();
    const word = (n: number) => [...`${n}`].map((digit) => "abcdefghij"[Number(digit)]).join("");
    await open("long.pdf", pdf(Array.from({ length: 400 }, (_, i) => text(72, 300, `This is sheet ${word(i + 1)}.`))));
    await page.getByRole("spinbutton", { name: "Page" }).fill("321");
    await page.keyboard.press("Enter");
    await page.getByRole("img", { name: "Page 321" }).waitFor();
    await result.getByText("This is sheet dcb.").waitFor();
    expect(await page.locator("canvas").count()).toBeLessThan(8);
    expect(await result.locator(".piece").count()).toBeLessThan(80);
    await page.getByRole("region", { name: "Pages of the file" }).press("End");
    await result.getByText("This is sheet eaa.").waitFor();
  });

  test("a register of many pages is shown a part at a time, and stays one table", async () => {
    const { page, open, tab, result, evidence, json } = await openApp();
    await open(
      "register.pdf",
      pdf(Array.from({ length: 40 }, (_, i) => drawTable(rows(35 * i, 35), { header: HEADER }))),
    );
    await page.getByRole("spinbutton", { name: "Page" }).fill("30");
    await page.keyboard.press("Enter");
    await result.getByRole("cell", { name: "KT-2020" }).click();
    await evidence.getByRole("heading", { name: "Row 1022, column 2" }).waitFor();
    for (const view of ["Tables", "PDFMD", "JSON"]) {
      await tab(view);
      await result.getByText("KT-2020").waitFor();
      expect((await result.innerText()).match(/KT-/g)!.length).toBeLessThan(400);
    }
    expect((await json()).tables).toMatchObject([{ rowCount: 1401 }]);
  });

  test("the JSON equals Node's for every case", { timeout: 600_000 }, async () => {
    const { choose, download, button } = await openApp({ viewport: { width: 500, height: 300 } });
    const names = readdirSync(new URL("../fixtures/cases", import.meta.url)).filter((name) => name.endsWith(".pdf"));
    expect(names.length).toBeGreaterThan(60);
    for (const name of names) {
      const bytes = fixture(`cases/${name}`);
      await choose({ [name]: bytes });
      const expected = toJson(await convert(bytes, { name }));
      expect((await download("JSON")).bytes.toString(), name).toBe(expected);
      await button("Close this file").click();
    }
  });
});

describe("taking the result away", () => {
  test("each format is what the library writes, and the zip holds them all with the crops", async () => {
    const { open, download } = await openApp();
    await open("lease.pdf", EXAMPLE);
    const plain = await convert(EXAMPLE, { name: "lease.pdf" });
    const illustrated = await convert(EXAMPLE, { name: "lease.pdf", assets: "embed" });
    const texts = (entries: Record<string, Uint8Array>) =>
      Object.entries(entries).map(([name, data]) => ({ name, data: strFromU8(data) }));
    for (const format of Object.values(FORMATS)) {
      const { name, bytes } = await download(format.label);
      const files = await format.write(format.name === "html" ? illustrated : plain, { stem: "lease" });
      if (format.name === "csv") expect(texts(unzipSync(bytes))).toEqual(files);
      else if (format.name === "xlsx") expect(unzipSync(bytes)).toEqual(unzipSync(files[0].data as Uint8Array));
      else expect([{ name, data: bytes.toString() }]).toEqual(files);
    }
    const bundle = unzipSync((await download("Every format,")).bytes);
    const { document, files } = withAssetFiles(illustrated, "lease");
    expect(files.length).toBeGreaterThan(0);
    for (const { name, data } of files) expect(bundle[name]).toEqual(data);
    expect(strFromU8(bundle["lease.json"])).toBe(toJson(document));
    expect(strFromU8(bundle["lease.md"])).toContain(files[0].name);
  });

  test("a table is copied with its cells, and no formula", async () => {
    const { page, open, tab, button, said } = await openApp({ permissions: ["clipboard-read", "clipboard-write"] });
    const body = [["=1+1", "007", "3", "4.50"], ...rows(0, 2)];
    await open("table.pdf", pdf(drawTable(body, { header: HEADER })));
    await tab("Tables");
    await button("Copy table").click();
    await said("Copied");
    const lines = (await page.evaluate(() => navigator.clipboard.readText())).split("\n");
    expect(lines.slice(0, 2)).toEqual([HEADER.join("\t"), "'=1+1\t007\t3\t4.50"]);
  });

  test("the format reference opens from the same folder", async () => {
    const { page } = await openApp();
    const [reference] = await Promise.all([
      page.context().waitForEvent("page"),
      page.getByText("Format reference").click(),
    ]);
    expect(await reference.getByRole("heading", { level: 1 }).innerText()).toContain("PDFMD");
  });
});

describe("safety", () => {
  test("markup in a PDF's text and name is shown as text in every view", async () => {
    const { page, open, tab, result, evidence } = await openApp();
    const markup = '"><img id=x src=x onerror=alert(1)>';
    const table = drawTable([[markup, "b", "1", "2"], ...rows(0, 2)], { header: HEADER, top: 200 });
    await open("<b id=x>.pdf", pdf(text(72, 100, `</style></title>${markup}`) + table));
    await page.locator(".gw-text").click();
    await evidence.getByText(markup).waitFor();
    for (const view of ["Rendered", "PDFMD", "Tables", "Coverage", "JSON"]) {
      await tab(view);
      await result.getByText("onerror=alert(1)").first().waitFor();
      expect(await page.locator("#x").count()).toBe(0);
    }
    expect(await page.getByRole("banner").innerText()).toContain("<b id=x>.pdf");
  });

  test("the policy stops both the page and its worker from posting, even to their own host", async () => {
    const { page, open, problems } = await openApp();
    await open("note.pdf", note("Private"));
    const post = (url: string) =>
      fetch(url, { method: "POST", body: "x" }).then(
        () => "sent",
        () => "refused",
      );
    expect(await page.evaluate(post, page.url())).toBe("refused");
    expect(await page.workers()[0].evaluate(post, page.url())).toBe("refused");
    // Chromium reports each refusal as an error, which here is the wanted outcome.
    await page.close();
    expect(problems.splice(0).filter((problem) => !problem.includes("Content Security Policy"))).toEqual([]);
  });
});
