#!/usr/bin/env node
import { load } from "./load.ts";

const { run, exitWith } = await load(new URL(".", import.meta.url)).bundle.program();
process.on("uncaughtException", exitWith);
run(process.argv.slice(2)).catch(exitWith);
