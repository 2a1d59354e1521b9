import { GridwrightError } from "../../model/errors.ts";
import { causeOf, JobError, UsageError } from "../failure.ts";
import { isS3 } from "./address.ts";
import { disk } from "./disk.ts";

export interface Stored {
  /** A stream is a device or a pipe. */
  kind: "file" | "folder" | "stream";
  /** Changes when the content does. */
  version: string;
  /** The same for every address of one file. */
  identity: string;
}

export type CheckSize = (bytes: number) => void;

export interface Storage {
  /** `checkSize` may throw, to refuse a file before it is in memory. */
  read(address: string, checkSize?: CheckSize): Promise<Uint8Array>;
  /** The content appears whole or not at all. */
  write(address: string, content: string | Uint8Array): Promise<void>;
  stat(address: string): Promise<Stored | undefined>;
  /** The path of every file below a folder, in order. A folder that cannot be opened is listed with a final slash. */
  list(folder: string): AsyncIterable<string>;
}

async function storageOf(address: string): Promise<Storage> {
  return isS3(address) ? (await import("./s3.ts")).openS3() : disk;
}

export async function attempt<T>(action: string, address: string, use: (storage: Storage) => Promise<T>): Promise<T> {
  try {
    return await use(await storageOf(address));
  } catch (error) {
    if (error instanceof UsageError || error instanceof GridwrightError) throw error;
    throw new JobError({ code: "storage", message: `cannot ${action}: ${causeOf(error)}` });
  }
}

export const read = (address: string, checkSize?: CheckSize): Promise<Uint8Array> =>
  attempt("read it", address, (storage) => storage.read(address, checkSize));

export const stat = (address: string): Promise<Stored | undefined> =>
  attempt("read it", address, (storage) => storage.stat(address));

/** What cannot be looked at has no kind; reading or writing it will say why. */
export const kindOf = async (address: string): Promise<Stored["kind"] | undefined> =>
  (await stat(address).catch(() => undefined))?.kind;

export const write = (address: string, content: string | Uint8Array): Promise<void> =>
  attempt(`write ${address}`, address, (storage) => storage.write(address, content));
