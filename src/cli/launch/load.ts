import type { Script } from "node:vm";

// An import statement would evaluate every lazy member of these modules, which costs more than the rest of this file.
const { existsSync, readFileSync } = process.getBuiltinModule("node:fs");
const { createRequire } = process.getBuiltinModule("node:module");
const { join } = process.getBuiltinModule("node:path");
const v8 = process.getBuiltinModule("node:v8");
const vm = process.getBuiltinModule("node:vm");

const FLAGS = [
  // Over a thousand pages, TurboFan costs more than its code saves over Maglev's, so it is kept for the hottest loops.
  "--invocation-count-for-turbofan=400000 --no-turbo-inlining --no-maglev-loop-peeling --no-concurrent-sparkplug",
  // Code that is optimised before it has met most kinds of page is soon thrown away.
  "--invocation-count-for-maglev=800 --minimum-invocations-after-ic-update=1500",
  "--invocation-count-for-maglev-osr=1500 --no-profile-guided-optimization",
  // A page's words die with it. One dense page can convince V8 that they last, which costs 70 MB from then on.
  "--no-allocation-site-pretenuring",
  // With less room for new objects, the collector copies each page while it is in hand. This thread must grow to it.
  "--min-semi-space-size=16 --semi-space-growth-factor=16",
  // The results of finished files would otherwise pile up to four times what is in use.
  "--heap-growing-percent=150",
  // Otherwise each regular expression is compiled twice, the first time for an interpreter.
  "--no-regexp-tier-up",
];

/** The flags belong to the process and a bytecode cache is tied to them, so they are set before anything is loaded. */
export function tuneCompiler(): void {
  // Another V8 may not know them, and would say so.
  if (!process.versions.v8.startsWith("14.")) return;
  // Node's own bytecode cache is tied to the flags too, so its modules would have to be compiled after this.
  for (const name of ["zlib", "crypto", "os", "worker_threads", "timers/promises"]) process.getBuiltinModule(name);
  v8.setFlagsFromString(FLAGS.join(" "));
}

export const cacheOf = (chunk: string): string => `${chunk}.cache`;

interface Entries {
  "./program.cjs": typeof import("../program.ts");
  "./worker.cjs": typeof import("../threads/worker.ts");
}

export interface Chunks {
  load<Name extends keyof Entries>(name: Name): Entries[Name];
  /** Those that have run, by their paths. */
  scripts: Map<string, Script>;
}

/**
 * Runs the command's chunks from the bytecode that the build saved, which spares each process and thread their
 * compilation. V8 ignores a cache that another version of it made.
 */
export function chunksIn(folder: string): Chunks {
  const requirePackage = createRequire(join(folder, "/"));
  const scripts = new Map<string, Script>();
  const exported = new Map<string, object>();
  const load = (name: string): unknown => {
    if (!name.startsWith("./")) return requirePackage(name);
    const path = join(folder, name);
    if (!exported.has(path)) {
      const cachedData = existsSync(cacheOf(path)) ? readFileSync(cacheOf(path)) : undefined;
      const script = new vm.Script(readFileSync(path, "utf8"), { filename: path, cachedData });
      scripts.set(path, script);
      script.runInThisContext()(exported.getOrInsert(path, {}), load, path);
    }
    return exported.get(path);
  };
  return { load: load as Chunks["load"], scripts };
}
