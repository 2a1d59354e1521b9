import { basename } from "node:path";
import { UsageError } from "../failure.ts";
import { absolute, below, STANDARD_STREAM, withoutExtension } from "../storage/address.ts";
import { attempt, kindOf } from "../storage/storage.ts";
import { counted } from "../summary.ts";
import { say } from "../terminal.ts";

/** An input, and the path of its outputs below the output folder, without an extension. */
export interface Source {
  input: string;
  stem: string;
}

/** Reserves a name for an input. True if it was free or already that input's. */
export type Reserve = (name: string, input: string) => boolean | Promise<boolean>;

export const isPdfName = (path: string): boolean => /\.pdf$/i.test(path);
export const isPictureName = (path: string): boolean => /\.(png|jpe?g|tiff?)$/i.test(path);

/** The Finder's notes on other files, and the crops of an earlier run. */
const isByProduct = (path: string): boolean => /(^|\/)\._[^/]*$|\.assets\/[\w-]+\.png$/.test(path);

/** An object's key may hold ".." or begin with "/"; its outputs still stay in the output folder. */
const confined = (path: string): string => path.replace(/(?<=^|\/)\.{0,2}(?=\/)/g, "_");

/** A picture may be a scan, which must not go missing without a word. */
function warnOfPictures([first, ...others]: string[]): void {
  if (first === undefined) return;
  const more = others.length ? ` and ${counted(others.length, "more picture")}` : "";
  say(`gridwright: warning: passed over ${first}${more}: a folder gives only its PDFs, so name each scan`);
}

/** Files as they are, and folders as the PDFs in and below them. A file that is named twice comes once. */
export async function findSources(inputs: string[]): Promise<Source[]> {
  const sources = new Map<string, Source>();
  const add = (input: string, path: string): void => {
    const key = absolute(input);
    if (!sources.has(key)) sources.set(key, { input, stem: confined(withoutExtension(path)) });
  };
  const pictures: string[] = [];
  for (const input of inputs) {
    if ((await kindOf(input)) !== "folder") {
      add(input, input === STANDARD_STREAM ? "stdin" : basename(input));
      continue;
    }
    await attempt(`list ${input}`, input, async (storage) => {
      for await (const path of storage.list(input)) {
        if (isByProduct(path)) continue;
        // A folder that cannot be opened stays, to be reported.
        if (isPdfName(path) || path.endsWith("/")) add(below(input, path), path);
        else if (isPictureName(path)) pictures.push(below(input, path));
      }
    });
  }
  warnOfPictures(pictures.filter((picture) => !sources.has(absolute(picture))));
  if (!sources.size) throw new UsageError(`there is no PDF in ${inputs.join(", ")}`);
  return [...sources.values()];
}

export function reserveInMemory(): Reserve {
  const taken = new Set<string>();
  return (name) => !taken.has(name) && Boolean(taken.add(name));
}

/** Gives "-2", "-3" and so on to the later inputs of a name, and returns those. */
export async function separateStems(sources: Source[], extensions: string[], reserve: Reserve): Promise<Source[]> {
  const claim = async (stem: string, input: string): Promise<boolean> => {
    // Many file systems ignore case and how accents are composed.
    for (const extension of extensions)
      if (!(await reserve((stem + extension).normalize().toLowerCase(), input))) return false;
    return true;
  };
  const clashing: Source[] = [];
  for (const source of sources) if (!(await claim(source.stem, source.input))) clashing.push(source);
  const lastSuffix = new Map<string, number>();
  for (const source of clashing) {
    let suffix = (lastSuffix.get(source.stem) ?? 1) + 1;
    while (!(await claim(`${source.stem}-${suffix}`, source.input))) suffix++;
    lastSuffix.set(source.stem, suffix);
    source.stem = `${source.stem}-${suffix}`;
  }
  return clashing;
}
