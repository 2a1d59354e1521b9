import { type Browser, chromium } from "playwright-core";
import { findProgram } from "./programs.ts";

/** A headless Chromium that makes no request of its own. Close it when done. */
export function launchChromium(): Promise<Browser> {
  return chromium.launch({
    executablePath: findProgram("chromium"),
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
  });
}
