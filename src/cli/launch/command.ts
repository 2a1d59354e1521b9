#!/usr/bin/env node
import { load, tuneCompiler } from "./load.ts";

tuneCompiler();
const { run, exitWith } = await load(new URL(".", import.meta.url)).bundle.program();
process.on("uncaughtException", exitWith);
run(process.argv.slice(2)).catch(exitWith);
