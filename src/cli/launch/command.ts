#!/usr/bin/env node
import { load, tuneCompiler } from "./load.ts";

tuneCompiler();
const { bundle } = load(new URL(".", import.meta.url));
void bundle.program().then(({ run, exitWith }) => {
  process.on("uncaughtException", exitWith);
  return run(process.argv.slice(2)).catch(exitWith);
});
