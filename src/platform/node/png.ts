import { createRequire } from "node:module";

/** It requires Node's own modules, which it could not do from inside a bundled ES module. */
const { PNG }: typeof import("pngjs") = createRequire(import.meta.url)("pngjs");

export const PngBuffer: BufferConstructor = Buffer;
export const readPng = PNG.sync.read;
