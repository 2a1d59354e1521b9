import { chmod, mkdtempDisposable, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setFlagsFromString } from "node:v8";
import { build, type Plugin } from "rolldown";
import manifest from "../../package.json" with { type: "json" };
import { cacheOf, chunksIn, tuneCompiler } from "../../src/cli/launch/load.ts";
import { filesBelow } from "./freshness.ts";

const FOLDER = resolve("dist/cli");

/** These find files of their own at run time, or are large and seldom needed. */
const UNBUNDLED = ["tinypool", "@embedpdf/pdfium", "tesseract.js-core", "zod", "utif2", "jpeg-js"];

/** Commander loads node:child_process, and with it the network modules, for external subcommands. There are none. */
const noChildProcesses: Plugin = {
  name: "no-child-processes",
  resolveId: (id, importer) => (id === "node:child_process" && importer?.includes("commander") ? "\0empty" : undefined),
  load: (id) => (id === "\0empty" ? "export default {};" : undefined),
};

/** Between them they run most of what a born-digital page needs. */
const WARM_UP = ["examples", "test/fixtures/cases"].flatMap(filesBelow).filter((file) => file.endsWith(".pdf"));

/** V8 saves the bytecode of the functions that have run, so the chunks are put to work first. */
async function saveBytecode(): Promise<void> {
  tuneCompiler();
  const { load, scripts } = chunksIn(FOLDER);
  const { run } = load("./program.cjs");
  await using scratch = await mkdtempDisposable(join(tmpdir(), "gridwright-"));
  // The cache would remember which functions grew hot, and every run would begin by compiling them to machine code.
  // It would also lack those that ran early on, and were swept away as unused.
  setFlagsFromString("--no-sparkplug --no-flush-bytecode");
  for (const input of WARM_UP) {
    await run([input, "--out-dir", scratch.path, "--to", "md", "--assets", "none", "--ocr", "off", "-j", "1", "-q"]);
  }
  setFlagsFromString("--sparkplug --flush-bytecode");
  // Whether they convert well is for the tests to say.
  process.exitCode = 0;
  for (const [path, script] of scripts) await writeFile(cacheOf(path), script.createCachedData());
}

async function buildChunks(): Promise<void> {
  const packages = [...UNBUNDLED, ...Object.keys(manifest.peerDependencies)];
  await build({
    input: { program: "src/cli/program.ts", worker: "src/cli/threads/worker.ts" },
    platform: "node",
    external: (id) => packages.some((name) => `${id}/`.startsWith(`${name}/`)),
    // The first use of `performance` loads ten of Node's modules.
    transform: { define: { "performance.now": "uptimeMs" } },
    plugins: [noChildProcesses],
    output: {
      dir: FOLDER,
      format: "cjs",
      strict: true,
      entryFileNames: "[name].cjs",
      chunkFileNames: "[name].cjs",
      // A call from one chunk to another is slower, so all that a page needs is in one.
      codeSplitting: { groups: [{ name: "engine", test: /threads[\\/]worker\.ts$/ }] },
      // Each chunk is run as a script, which has no import().
      dynamicImportInCjs: false,
      postBanner: "(function (exports, require, __filename) {",
      intro: "const uptimeMs = () => process.uptime() * 1000;",
      postFooter: "})",
      // Each start makes a string of every name. Compressing would turn constants, which V8 folds, into variables.
      minify: { compress: false },
    },
  });
}

export async function buildCommand(): Promise<void> {
  // V8 would take an old cache for a new chunk's if their lengths were the same.
  await rm(FOLDER, { recursive: true, force: true });
  await buildChunks();
  await build({ platform: "node", input: "src/cli/launch/thread.ts", output: { file: join(FOLDER, "thread.js") } });
  // As CommonJS, the command starts without Node's loader of ES modules.
  await build({
    platform: "node",
    input: "src/cli/launch/command.ts",
    output: { file: "dist/cli.cjs", format: "cjs" },
  });
  await chmod("dist/cli.cjs", 0o755);
  await saveBytecode();
}
