import type { Script } from "node:vm";

// An import statement would evaluate every lazy member of these modules, which costs more than the rest of this file.
const { readFileSync } = process.getBuiltinModule("node:fs");
const { createRequire } = process.getBuiltinModule("node:module");
const v8 = process.getBuiltinModule("node:v8");
const vm = process.getBuiltinModule("node:vm");

type Bundle = typeof import("./bundle.ts");

export const BUNDLE_FILE = "cli-bundle.cjs";
export const CACHE_FILE = "cli-bundle.cache";

/**
 * Left alone, TurboFan spends more on a thousand-page run than its code saves over Maglev's, so it is kept for the
 * hottest loops. The flags belong to the process and a bytecode cache is tied to them, so they are set once, before
 * anything is loaded.
 */
export function tuneCompiler(): void {
  // Node's own bytecode cache is tied to the flags too, so its modules would have to be compiled after this.
  for (const name of ["zlib", "crypto", "os", "worker_threads", "timers/promises"]) process.getBuiltinModule(name);
  v8.setFlagsFromString("--invocation-count-for-turbofan=200000 --no-turbo-inlining");
  // Code that is optimised before it has met most kinds of page is soon thrown away.
  v8.setFlagsFromString("--invocation-count-for-maglev=1500 --minimum-invocations-after-ic-update=1500");
  v8.setFlagsFromString("--invocation-count-for-maglev-osr=1500 --no-profile-guided-optimization");
  // A page's words die with it. One dense page can convince V8 that they last, which costs 70 MB from then on.
  v8.setFlagsFromString("--no-allocation-site-pretenuring");
  // With less room for new objects, the collector copies each page while it is in hand. This thread must grow to it.
  v8.setFlagsFromString("--min-semi-space-size=16 --semi-space-growth-factor=16");
  // Otherwise each regular expression is compiled twice, the first time for an interpreter.
  v8.setFlagsFromString("--no-regexp-tier-up");
}

/**
 * Runs the bundle from the bytecode that the build saved, which spares each process and thread its compilation.
 * V8 ignores a cache that another version of it made, and an empty one.
 */
export function load(folder: URL): { bundle: Bundle; script: Script } {
  const url = new URL(BUNDLE_FILE, folder);
  const cachedData = readFileSync(new URL(CACHE_FILE, folder));
  const script = new vm.Script(readFileSync(url, "latin1"), { filename: url.href, cachedData });
  const module = { exports: {} };
  script.runInThisContext()(module, createRequire(url), url.href);
  return { bundle: module.exports as Bundle, script };
}
