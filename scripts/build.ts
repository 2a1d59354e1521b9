/** `npm run build` builds everything; `npm run build -- cli app` only those targets. */
import { buildCommand, buildLibrary } from "./build/bundles.ts";

type Step = () => void | Promise<void>;

/** Sources and assets that the bundles need. Each runs before every build, and is quick when it has nothing to do. */
const PREREQUISITES: Step[] = [];

const TARGETS: Record<string, Step> = {
  cli: buildCommand,
  library: buildLibrary,
};

const requested = process.argv.slice(2);
const steps = (requested.length ? requested : Object.keys(TARGETS)).map((name) => {
  const step = TARGETS[name];
  if (!step) throw new Error(`no target "${name}"; there are ${Object.keys(TARGETS).join(", ")}`);
  return step;
});
for (const step of [...PREREQUISITES, ...steps]) await step();
