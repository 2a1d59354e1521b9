import { existsSync, mkdirSync, readdirSync, readFile, realpathSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { clearStatus } from "../terminal.ts";
import { STANDARD_STREAM } from "./address.ts";
import type { CheckSize, Storage, Stored } from "./storage.ts";

/** Links are followed, but not back into a folder that leads here. */
function* walk(folder: string, prefix: string, ancestors: string[]): Generator<string> {
  const real = realpathSync(folder);
  if (ancestors.includes(real)) return;
  for (const entry of readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const path = join(folder, entry.name);
    const target = entry.isSymbolicLink() && existsSync(path) ? statSync(path) : entry;
    // A broken link is listed, to be reported. A pipe is not: reading it might never end.
    if (target.isFile() || target.isSymbolicLink()) yield prefix + entry.name;
    if (!target.isDirectory()) continue;
    try {
      yield* walk(path, `${prefix}${entry.name}/`, [...ancestors, real]);
    } catch {
      yield `${prefix}${entry.name}/`;
    }
  }
}

async function readStandardInput(checkSize?: CheckSize): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin) {
    size += chunk.length;
    checkSize?.(size);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export const disk: Storage = {
  async read(path: string, checkSize?: CheckSize): Promise<Uint8Array> {
    // Node has replaced the bytes that it could not decode, and so lost the name.
    if (path.includes("\ufffd") && !existsSync(path)) throw new Error("its name is not in UTF-8; rename it");
    if (path !== STANDARD_STREAM) checkSize?.(statSync(path).size);
    const bytes = await (path === STANDARD_STREAM ? readStandardInput(checkSize) : promisify(readFile)(path));
    return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
  },

  async write(path: string, content: string | Uint8Array): Promise<void> {
    if (path === STANDARD_STREAM) {
      clearStatus();
      return new Promise((resolve) => process.stdout.write(content, () => resolve()));
    }
    // Renaming over a device or a pipe, such as /dev/null, would replace it.
    if (statSync(path, { throwIfNoEntry: false })?.isFile() === false) return writeFileSync(path, content);
    const { default: writeFileAtomic } = await import("write-file-atomic");
    mkdirSync(dirname(path), { recursive: true });
    await writeFileAtomic(path, content as string | Buffer, { fsync: false });
  },

  async stat(path: string): Promise<Stored | undefined> {
    const stats = path === STANDARD_STREAM ? undefined : statSync(path, { throwIfNoEntry: false, bigint: true });
    if (!stats) return undefined;
    const kind = stats.isDirectory() ? "folder" : stats.isFile() ? "file" : "stream";
    const version = `${stats.size}-${stats.mtimeMs}`;
    return { kind, version, identity: `${stats.dev}-${stats.ino}` };
  },

  async *list(folder: string): AsyncIterable<string> {
    yield* walk(folder, "", []);
  },
};
