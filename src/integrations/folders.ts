import { readdir, realpath, stat } from "node:fs/promises";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import { GridwrightError } from "../model/errors.ts";

function isInside(folder: string, path: string): boolean {
  const steps = relative(folder, path);
  return !isAbsolute(steps) && steps.split(sep)[0] !== "..";
}

/** The folders that a server may read. A link counts as the file that it leads to. */
export class Folders {
  readonly #roots: readonly string[];

  private constructor(roots: readonly string[]) {
    this.#roots = roots;
  }

  static async open(folders: readonly string[]): Promise<Folders> {
    if (!folders.length) throw new GridwrightError("bad-option", "name at least one folder to serve");
    for (const folder of folders) {
      const found = await stat(folder).catch(() => undefined);
      if (!found?.isDirectory()) throw new GridwrightError("bad-option", `${folder} is not a folder`);
    }
    return new Folders(await Promise.all(folders.map((folder) => realpath(folder))));
  }

  /** The real path of a file or folder. One outside gets the same answer as one that does not exist. */
  async locate(path: string, kind: "file" | "folder"): Promise<string> {
    for (const root of this.#roots) {
      const real = await realpath(resolve(root, path)).catch(() => undefined);
      if (!real || !this.#roots.some((folder) => isInside(folder, real))) continue;
      const found = await stat(real);
      if (kind === "file" ? found.isFile() : found.isDirectory()) return real;
    }
    throw new GridwrightError("bad-option", `there is no ${kind} ${path} in ${this.#roots.join(" or ")}`);
  }

  /** The PDFs and subfolders of the folder at `path`, or of every served folder. */
  async list(path: string | undefined): Promise<string[]> {
    const folders = path === undefined ? this.#roots : [await this.locate(path, "folder")];
    const listed = folders.map(async (folder) =>
      (await readdir(folder, { withFileTypes: true }))
        .filter((entry) => entry.isDirectory() || (entry.isFile() && /\.pdf$/i.test(entry.name)))
        .map((entry) => join(folder, entry.name) + (entry.isDirectory() ? sep : "")),
    );
    return (await Promise.all(listed)).flat().sort();
  }
}
