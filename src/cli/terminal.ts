import { writeSync } from "node:fs";
import type { Failure } from "./failure.ts";
import { STANDARD_STREAM } from "./storage/address.ts";

const STANDARD_ERROR = 2;
const ERASE_LINE = "\r\u001b[K";

let statusShown = false;

/** Writes to the descriptor itself: unlike the stream it loads nothing, and is done before the process exits. */
function send(text: string): void {
  try {
    writeSync(STANDARD_ERROR, (statusShown ? ERASE_LINE : "") + text);
  } catch {
    // Nobody is listening, and there is nowhere left to say so.
  }
}

/** A file's name or a message must not break the line or command the terminal. */
export const printable = (text: string): string => text.replace(/\p{Cc}+/gu, " ");

export function say(line: string): void {
  send(`${printable(line)}\n`);
  statusShown = false;
}

/** A line that the next one replaces. */
export function showStatus(line: string): void {
  send(line.slice(0, (process.stderr.columns || 80) - 1));
  statusShown = true;
}

export function clearStatus(): void {
  if (statusShown) send("");
  statusShown = false;
}

export const canAskPassword = (input: string, failure: Failure | undefined): boolean =>
  failure?.code === "password-required" && input !== STANDARD_STREAM && process.stdin.isTTY;

export async function askPassword(name: string): Promise<string> {
  const { createInterface } = await import("node:readline/promises");
  // With no output stream, what is typed is not echoed.
  const prompt = createInterface({ input: process.stdin, terminal: true });
  prompt.on("SIGINT", () => {
    prompt.close();
    process.kill(process.pid, "SIGINT");
  });
  send(`Password for ${printable(name)}: `);
  const password = await new Promise<string>((resolve) => prompt.on("line", resolve).on("close", () => resolve("")));
  prompt.close();
  say("");
  return password;
}
