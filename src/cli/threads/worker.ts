/** What a thread does for a job. It touches no file, so it can be stopped at any moment and leave nothing behind. */
import { on } from "node:events";
import { setImmediate } from "node:timers/promises";
import { deserialize, serialize } from "node:v8";
import type { MessagePort } from "node:worker_threads";
import type { Document } from "../../model/document.ts";
import type { ConvertOptions } from "../../model/options.ts";
import { analysePage, type PageResult } from "../../pipeline/analyse-page.ts";
import { assemble } from "../../pipeline/assemble.ts";
import { type Conversion, openConversion } from "../../pipeline/open.ts";
import { type Failure, failureOf } from "../failure.ts";
import { type Order, type Product, produce } from "../product.ts";
import { type Board, claimPage, finishPage, setPageCount } from "./board.ts";

export interface Share {
  bytes: Uint8Array;
  options: ConvertOptions;
  board: Board;
}

export interface Lead extends Share {
  order: Order;
  /** Brings the pages that helping threads analysed. */
  helped: MessagePort;
}

/** An error loses its class and code between threads, so it crosses as data. */
export type Outcome<T> = { value: T } | { failure: Failure };

async function withConversion<T>(share: Share, use: (conversion: Conversion) => Promise<T>): Promise<Outcome<T>> {
  let conversion: Conversion | undefined;
  try {
    conversion = await openConversion(share.bytes, share.options);
    return { value: await use(conversion) };
  } catch (error) {
    return { failure: failureOf(error) };
  } finally {
    await conversion?.pixels.close();
  }
}

async function takePages(conversion: Conversion, board: Board): Promise<PageResult[]> {
  const pages: PageResult[] = [];
  for (let index = claimPage(board); index < conversion.pageNumbers.length; index = claimPage(board)) {
    pages.push(await analysePage(conversion, conversion.pageNumbers[index]));
    finishPage(board);
    // On the main thread, this lets progress be drawn and helpers be started.
    await setImmediate();
  }
  return pages;
}

async function gather(conversion: Conversion, { board, helped }: Lead): Promise<Document> {
  const count = setPageCount(board, conversion.pageNumbers.length);
  let pages = await takePages(conversion, board);
  if (pages.length < count) {
    for await (const [message] of on(helped, "message")) {
      pages = pages.concat(deserialize(message));
      if (pages.length === count) break;
    }
    pages.sort((a, b) => a.info.number - b.info.number);
  }
  return assemble(conversion, pages);
}

/** Converts a document, with whatever help comes. */
export const lead = (task: Lead): Promise<Outcome<Product>> =>
  withConversion(task, async (conversion) => produce(await gather(conversion, task), task.order));

/** Analyses pages of another thread's document until none is left. They are packed so that only the lead unpacks them. */
export const help = (task: Share): Promise<Outcome<Uint8Array>> =>
  withConversion(task, async (conversion) => serialize(await takePages(conversion, task.board)));
