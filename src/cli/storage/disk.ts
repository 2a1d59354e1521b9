import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { STANDARD_STREAM } from "./address.ts";
import type { Storage, Stored } from "./storage.ts";

/** Links are followed, but not back into a folder that leads here. */
function* walk(folder: string, prefix: string, ancestors: string[]): Generator<string> {
  const real = realpathSync(folder);
  if (ancestors.includes(real)) return;
  for (const entry of readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const path = join(folder, entry.name);
    if (!(entry.isSymbolicLink() && existsSync(path) ? statSync(path) : entry).isDirectory()) {
      yield prefix + entry.name;
      continue;
    }
    try {
      yield* walk(path, `${prefix}${entry.name}/`, [...ancestors, real]);
    } catch {
      yield `${prefix}${entry.name}/`;
    }
  }
}

export const disk: Storage = {
  async read(path: string): Promise<Uint8Array> {
    const bytes =
      path === STANDARD_STREAM
        ? await (await import("node:stream/consumers")).buffer(process.stdin)
        : readFileSync(path);
    return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
  },

  async write(path: string, content: string | Uint8Array): Promise<void> {
    if (path === STANDARD_STREAM) return new Promise((resolve) => process.stdout.write(content, () => resolve()));
    // Renaming over a device or a pipe, such as /dev/null, would replace it.
    if (statSync(path, { throwIfNoEntry: false })?.isFile() === false) return writeFileSync(path, content);
    const { default: writeFileAtomic } = await import("write-file-atomic");
    mkdirSync(dirname(path), { recursive: true });
    await writeFileAtomic(path, content as string | Buffer, { fsync: false });
  },

  async stat(path: string): Promise<Stored | undefined> {
    const stats = path === STANDARD_STREAM ? undefined : statSync(path, { throwIfNoEntry: false, bigint: true });
    if (!stats) return undefined;
    const kind = stats.isDirectory() ? "folder" : "file";
    const version = `${stats.size}-${stats.mtimeMs}`;
    return { kind, size: Number(stats.size), version, identity: `${stats.dev}-${stats.ino}` };
  },

  async *list(folder: string): AsyncIterable<string> {
    yield* walk(folder, "", []);
  },
};
