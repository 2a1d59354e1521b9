import pngjs from "pngjs/browser.js";

/** The decoder takes a Buffer. Browsers have none, so its own is used. */
export const PngBuffer = new pngjs.PNG({ width: 1, height: 1 }).data.constructor as BufferConstructor;
export const readPng = pngjs.PNG.sync.read;
