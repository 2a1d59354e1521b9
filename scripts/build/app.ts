/** Builds the browser converter: a static site that works from any folder of any host. */
import { cp, mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import MarkdownIt from "markdown-it";
import type { Plugin } from "vite";
import { OVERLAY_STYLE } from "../../src/inspect/style.ts";
import { escapeHtml } from "../../src/write/safe.ts";

const ROOT = join(import.meta.dirname, "../..");
/** The renderer, the OCR engine and English are each one module of several megabytes, loaded on need. */
const MAX_CHUNK_KILOBYTES = 8000;
/** The app uses at once some writers that the library loads on need, which is no fault. */
const QUIET = { checks: { pluginTimings: false, ineffectiveDynamicImport: false } };

/** PDFium's loader names its .wasm file, which makes Vite copy it; but the loader is always handed the packed one. */
const withoutLooseWasm: Plugin = {
  name: "without-loose-wasm",
  enforce: "post",
  generateBundle(_options, bundle) {
    for (const name of Object.keys(bundle)) if (name.endsWith(".wasm")) delete bundle[name];
  },
};

/** The id that GitHub gives a heading, which the links in the manual use. */
const anchorOf = (html: string): string =>
  html
    .toLowerCase()
    .replace(/<[^>]+>|[^\w -]/g, "")
    .replaceAll(" ", "-");

/** The manual as HTML, so that the app's link to the format reference works offline. */
async function writeManual(folder: string): Promise<void> {
  const docs = join(ROOT, "docs");
  const style = OVERLAY_STYLE + (await readFile(join(ROOT, "app/styles/reference.css"), "utf8"));
  await mkdir(folder, { recursive: true });
  for (const name of await readdir(docs)) {
    if (!name.endsWith(".md")) {
      await cp(join(docs, name), join(folder, name), { recursive: true });
      continue;
    }
    const source = await readFile(join(docs, name), "utf8");
    const body = new MarkdownIt()
      .render(source)
      .replace(/href="([\w-]+)\.md/g, 'href="$1.html')
      .replace(/<(h[23])>(.*)<\/\1>/g, (_, tag, name) => `<${tag} id="${anchorOf(name)}">${name}</${tag}>`);
    const title = escapeHtml(/^# (.*)/m.exec(source)?.[1] ?? name);
    const head = `<meta charset="utf-8"><meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">`;
    const html = `<!doctype html><html lang="en">${head}<title>${title}</title><style>${style}</style><main>${body}</main>`;
    await writeFile(join(folder, name.replace(/md$/, "html")), html);
  }
}

export async function buildApp(outDir = join(ROOT, "dist/app")): Promise<void> {
  const { build } = await import("vite");
  await build({
    configFile: false,
    root: join(ROOT, "app"),
    base: "./",
    logLevel: "warn",
    oxc: { jsx: { runtime: "automatic", importSource: "preact", development: false } },
    plugins: [withoutLooseWasm],
    worker: { format: "es", rolldownOptions: QUIET },
    build: {
      outDir,
      rolldownOptions: QUIET,
      emptyOutDir: true,
      target: "esnext",
      modulePreload: false,
      reportCompressedSize: false,
      chunkSizeWarningLimit: MAX_CHUNK_KILOBYTES,
    },
  });
  await writeManual(join(outDir, "docs"));
}
