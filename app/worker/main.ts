import { expose, type ProxyMarked, proxy } from "comlink";
import { GridwrightError, messageOf } from "../../src/model/errors.ts";
import type { Options, Refusal } from "./protocol.ts";
import { Session } from "./session.ts";

/** A refusal is returned, not thrown, because an error loses its code on the way out of a worker. */
async function open(file: File, options: Options): Promise<(Session & ProxyMarked) | Refusal> {
  try {
    return proxy(await Session.open(file, options));
  } catch (error) {
    return { code: error instanceof GridwrightError ? error.code : undefined, message: messageOf(error) };
  }
}

export type Open = typeof open;

expose(open);
