import { chmod, mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { setFlagsFromString } from "node:v8";
import { build, type Plugin } from "esbuild";
import manifest from "../../package.json" with { type: "json" };
import { BUNDLE_FILE, CACHE_FILE, load, tuneCompiler } from "../../src/cli/launch/load.ts";
import { filesBelow } from "./freshness.ts";

/** These find files of their own at run time, or are large and seldom needed: every start reads the whole bundle. */
const UNBUNDLED = ["tinypool", "@embedpdf/pdfium", "tesseract.js-core", "zod", "utif2", "jpeg-js"];

const CMAPS_FILE = "cli-cmaps.cjs";

const cmapsApart: Plugin = {
  name: "cmaps-apart",
  setup: ({ onResolve }) =>
    onResolve({ filter: /cmaps\.generated/ }, () => ({ path: `./${CMAPS_FILE}`, external: true })),
};

/** Commander loads node:child_process, and with it the network modules, for external subcommands. There are none. */
const noChildProcesses: Plugin = {
  name: "no-child-processes",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^node:child_process$/ }, ({ path, importer }) =>
      importer.includes("commander") ? { path, namespace: "empty" } : undefined,
    );
    onLoad({ filter: /./, namespace: "empty" }, () => ({ contents: "" }));
  },
};

/** Between them they run most of what a born-digital page needs. */
const WARM_UP = ["examples", "test/fixtures/cases"].flatMap(filesBelow).filter((file) => file.endsWith(".pdf"));

/** ASCII is read without decoding. esbuild has escaped the strings; this does the same for regular expressions. */
const inAscii = (code: string): string =>
  code.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** V8 saves the bytecode of the functions that have run, so the bundle is put to work first. */
async function saveBytecode(): Promise<void> {
  tuneCompiler();
  const { bundle, script } = load(pathToFileURL("dist/"));
  const { run } = await bundle.program();
  const scratch = await mkdtemp(join(tmpdir(), "gridwright-"));
  // The cache would remember which functions grew hot, and every run would begin by compiling them to machine code.
  // It would also lack those that ran early on, and were swept away as unused.
  setFlagsFromString("--no-sparkplug --no-flush-bytecode");
  for (const input of WARM_UP) {
    await run([input, "--out-dir", scratch, "--to", "md", "--assets", "none", "--ocr", "off", "-j", "1", "-q"]);
  }
  setFlagsFromString("--sparkplug --flush-bytecode");
  // Whether they convert well is for the tests to say.
  process.exitCode = 0;
  await rm(scratch, { recursive: true });
  await writeFile(join("dist", CACHE_FILE), script.createCachedData());
}

async function buildLaunchers(): Promise<void> {
  const options = { bundle: true, platform: "node" } as const;
  await build({ ...options, entryPoints: ["src/cli/launch/thread.ts"], outfile: "dist/cli-worker.js", format: "esm" });
  // As CommonJS, the command starts without Node's loader of ES modules.
  await build({
    ...options,
    entryPoints: ["src/cli/launch/command.ts"],
    outfile: "dist/cli.cjs",
    format: "cjs",
    define: { "import.meta.url": "ownUrl" },
    banner: { js: 'const ownUrl = require("node:url").pathToFileURL(__filename);' },
  });
}

export async function buildCommand(): Promise<void> {
  await mkdir("dist", { recursive: true });
  // V8 would take an old cache for the new bundle's if their lengths were the same.
  await writeFile(join("dist", CACHE_FILE), "");
  const { outputFiles } = await build({
    entryPoints: ["src/cli/launch/bundle.ts"],
    write: false,
    bundle: true,
    platform: "node",
    format: "cjs",
    target: "node26",
    // Each start reads the source and makes a string of every name in it.
    minify: true,
    mainFields: ["module", "main"],
    external: [...UNBUNDLED, ...Object.keys(manifest.peerDependencies)],
    // It is run as a script, which has neither import() nor import.meta.
    // Tagged templates become strings, since an escape would change their raw text.
    supported: { "dynamic-import": false, "template-literal": false },
    // The first use of `performance` loads ten of Node's modules.
    define: { "import.meta.url": "bundleUrl", __filename: "bundleUrl", "performance.now": "uptimeMs" },
    banner: {
      js: '(function (module, require, bundleUrl) { "use strict"; const uptimeMs = () => process.uptime() * 1000;',
    },
    plugins: [cmapsApart, noChildProcesses],
    footer: { js: "})" },
  });
  await writeFile(join("dist", BUNDLE_FILE), inAscii(outputFiles[0].text));
  await buildLaunchers();
  await build({ entryPoints: ["src/pdf/fonts/cmaps.generated.ts"], outfile: join("dist", CMAPS_FILE), format: "cjs" });
  await chmod("dist/cli.cjs", 0o755);
  await saveBytecode();
}
