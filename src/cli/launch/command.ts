#!/usr/bin/env node
import { chunksIn, tuneCompiler } from "./load.ts";

tuneCompiler();
const { run, exitWith } = chunksIn(`${import.meta.dirname}/cli`).load("./program.cjs");
process.on("uncaughtException", exitWith);
run(process.argv.slice(2)).catch(exitWith);
