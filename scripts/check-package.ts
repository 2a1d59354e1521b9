/** Packs the build, installs it in an empty folder, and uses it there as a stranger would. */
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import type { Browser } from "playwright-core";
import { withApp } from "../test/support/app-server.ts";
import { launchChromium } from "../test/support/chromium.ts";

const PATIENCE_MS = 180_000;

const folder = mkdtempSync(join(tmpdir(), "gridwright-package-"));
const gridwright = join(folder, "node_modules/.bin/gridwright");
const tool = (name: string): string => resolve("node_modules/.bin", name);
const run = (command: string, ...args: string[]): string =>
  execFileSync(command, args, { cwd: folder, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
const put = (name: string, text: string): void => writeFileSync(join(folder, name), text);

/** The tarball, or the package that the first argument names, such as git+file:///path/to/the/clone. */
function install(): void {
  const pack = (): string => run("npm", "pack", resolve("."), "--ignore-scripts", "--silent").trim();
  const source = process.argv[2] ?? join(folder, pack());
  if (!process.argv[2]) {
    console.log(run(tool("publint"), "run", source, "--strict"));
    console.log(run(tool("attw"), source, "--profile", "esm-only"));
  }
  put("package.json", '{ "private": true, "type": "module" }');
  run("npm", "install", "--no-audit", "--no-fund", source);
  copyFileSync("examples/lease.pdf", join(folder, "lease.pdf"));
}

/** Gives the example's Markdown, read and then recognised, for the library to match. */
function checkCommand(): string {
  const markdown = run(gridwright, "lease.pdf");
  assert.match(markdown, /<table>|^\| /m, "the example has a table");
  const recognised = run(gridwright, "lease.pdf", "--pages", "1", "--ocr", "force");
  assert.match(recognised, /tenant|lessee|rent/i, "OCR reads the example");
  copyFileSync("examples/lease.pdf", join(folder, "copy.pdf"));
  run(gridwright, "lease.pdf", "copy.pdf", "--out-dir", "out", "--assets", "none", "--to", "md,xlsx");
  assert.equal(readFileSync(join(folder, "out/lease.md"), "utf8"), markdown);
  assert.match(run(gridwright, "inspect", "lease.pdf", "--pages", "1"), /<img src="data:image\/png/);
  const queue = spawnSync(gridwright, ["queue", "status", "--redis", "none"], { encoding: "utf8" });
  assert.match(queue.stderr, /npm install bullmq ioredis\n$/, "the queue's packages are optional, and named");
  return markdown + recognised;
}

function checkLibrary(markdown: string): void {
  const program = (bytes: string, show: string): string => `import { convert, toMarkdown } from "gridwright";
    const bytes = new Uint8Array(${bytes});
    const read = await convert(bytes, { name: "lease.pdf" });
    const recognised = await convert(bytes, { name: "lease.pdf", pages: "1", ocr: "force" });
    ${show}(toMarkdown(read) + toMarkdown(recognised));`;
  put("node.js", program('(await import("node:fs")).readFileSync("lease.pdf")', "process.stdout.write"));
  assert.equal(run(process.execPath, "node.js"), markdown);
  run(tool("esbuild"), "node.js", "--bundle", "--platform=node", "--format=esm", "--outfile=bundled.js");
  assert.equal(run(process.execPath, "bundled.js"), markdown);
  const inline = JSON.stringify([...readFileSync("examples/lease.pdf")]);
  put("page.ts", program(inline, "((text: string) => window.document.body.append(text))"));
  run(tool("tsc"), "--noEmit", "--strict", "--module", "nodenext", "--target", "es2025", "page.ts");
}

async function checkBundlers(browser: Browser, markdown: string): Promise<void> {
  put("index.html", '<!doctype html><body><script type="module" src="./page.ts"></script>');
  run(tool("vite"), "build", "--outDir", "vite", "--logLevel", "error");
  run(tool("esbuild"), "page.ts", "--bundle", "--format=esm", "--outfile=esbuild/page.js");
  put("esbuild/index.html", '<!doctype html><body><script type="module" src="./page.js"></script>');
  for (const bundler of ["vite", "esbuild"]) {
    const page = await browser.newPage();
    await page.route("**", (route) =>
      route.fulfill({ path: join(folder, bundler, new URL(route.request().url()).pathname) }),
    );
    await page.goto("http://127.0.0.1/index.html");
    await page.getByText("pdfmd").waitFor({ timeout: PATIENCE_MS });
    assert.equal((await page.textContent("body"))?.trim(), markdown.trim(), `${bundler} gives the same document`);
  }
}

async function checkApp(browser: Browser, url: string): Promise<void> {
  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  await page.goto(url);
  await page.getByRole("button", { name: "Try the example" }).click();
  await page.locator(".result-pane table").first().waitFor();
  await page.locator("canvas[aria-busy=false]").first().waitFor();
}

const browser = await launchChromium();
try {
  install();
  const markdown = checkCommand();
  checkLibrary(markdown);
  await checkBundlers(browser, markdown);
  await withApp([gridwright], (url) => checkApp(browser, url));
  console.log("The installed package works.");
} finally {
  await browser.close();
  rmSync(folder, { recursive: true });
}
