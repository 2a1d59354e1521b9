/** Turns what was typed into jobs, and refuses what would lose data before anything is written. */
import { FORMATS, type FormatName, formatOfFile } from "../../write/formats.ts";
import { UsageError } from "../failure.ts";
import { type ReadingFlags, readingOf, type WritingFlags } from "../flags.ts";
import type { Job, Reading } from "../job.ts";
import { assetModeOf, type Order } from "../product.ts";
import { absolute, below, isS3, STANDARD_STREAM, withoutExtension } from "../storage/address.ts";
import { kindOf, stat } from "../storage/storage.ts";
import { say } from "../terminal.ts";
import { findSources, isPdfName, isPictureName, type Reserve, separateStems } from "./sources.ts";

type Flags = ReadingFlags & WritingFlags;

const FORMAT_OPTIONS = [
  ["fragment", "--fragment", "html"],
  ["keyValues", "--key-values", "html"],
  ["csvValues", "--csv-values", "csv"],
  ["chunkSize", "--chunk-size", "chunks"],
] as const;

function warnOfIdleOptions(flags: Flags, formats: FormatName[]): void {
  for (const [option, flag, format] of FORMAT_OPTIONS) {
    if (flags[option] && !formats.includes(format))
      say(`gridwright: warning: ${flag} does nothing without --to ${format}`);
  }
}

function jobFor(input: string, reading: Reading, flags: Flags, place: Pick<Order, "formats" | "stem" | "file">): Job {
  const { assets, fragment, keyValues, chunkSize, csvValues } = flags;
  const order: Order = { ...place, assets, fragment, keyValues, chunkSize, csvValues };
  const needsCrops = order.formats.some((format) => assetModeOf(order, format) !== "none");
  return { input, ...reading, options: { ...reading.options, assets: needsCrops ? "embed" : "none" }, order };
}

export const outputsOf = ({ order }: Job): string[] =>
  order.file ? [order.file] : order.formats.map((format) => order.stem + FORMATS[format].extension);

/** Tells files, not names, apart, so that a link or another spelling of a path changes nothing. */
async function identityOf(address: string): Promise<string | undefined> {
  if (isS3(address)) return address;
  const stored = await stat(address).catch(() => undefined);
  return stored?.kind === "file" ? stored.identity : undefined;
}

export async function protectInputs(inputs: (string | undefined)[], outputs: (string | undefined)[]): Promise<void> {
  const identities = new Set(await Promise.all(inputs.map((input) => input && identityOf(input))));
  identities.delete(undefined);
  for (const output of outputs) {
    if (output === undefined) continue;
    // The name of a source after -o or --report is a slip of the hand, even if it is not among the inputs.
    if (isPdfName(output) || isPictureName(output) || (identities.size && identities.has(await identityOf(output)))) {
      throw new UsageError(`${output} looks like an input, and would be overwritten`);
    }
  }
}

function formatFor(output: string, { to }: Flags): FormatName {
  if (to && to.length > 1) throw new UsageError("several formats need --out-dir");
  const format = to?.[0] ?? (output === STANDARD_STREAM ? "md" : formatOfFile(output)?.name);
  if (!format) throw new UsageError(`the name ${output} does not say which format to write; add --to`);
  return format;
}

/** One input to a named file or to standard output. */
export async function planOne(inputs: string[], flags: Flags, output = STANDARD_STREAM): Promise<Job> {
  if (inputs.length > 1 || (await kindOf(inputs[0])) === "folder")
    throw new UsageError("several inputs or a folder need --out-dir; -o names the output of one file");
  const kind = await kindOf(output);
  if (kind === "folder" || output.endsWith("/")) throw new UsageError(`${output} is a folder; use --out-dir`);
  const format = formatFor(output, flags);
  const stem = output === STANDARD_STREAM || kind === "stream" ? STANDARD_STREAM : withoutExtension(output);
  if (stem === STANDARD_STREAM && flags.assets === "files")
    throw new UsageError("--assets files needs -o with a file, or --out-dir");
  if (output === STANDARD_STREAM && format === "xlsx" && process.stdout.isTTY) {
    throw new UsageError("a workbook is not text; name a file with -o");
  }
  warnOfIdleOptions(flags, [format]);
  const place = { formats: [format], stem, file: output };
  return jobFor(inputs[0], await readingOf(flags), flags, place);
}

/** Files and folders to an output folder. */
export async function planMany(inputs: string[], flags: Flags, outDir: string, reserve: Reserve): Promise<Job[]> {
  const formats = flags.to ?? ["md"];
  warnOfIdleOptions(flags, formats);
  const reading = await readingOf(flags);
  const sources = await findSources(inputs);
  if (reading.decisions && sources.length > 1) throw new UsageError("--decisions belongs to one PDF");
  const extensions = formats.map((format) => FORMATS[format].extension);
  for (const { input, stem } of await separateStems(sources, extensions, reserve)) {
    say(`gridwright: ${input}: another input has the same name, so its outputs are named ${stem}`);
  }
  const folder = absolute(outDir);
  return sources.map(({ input, stem }) => jobFor(input, reading, flags, { formats, stem: below(folder, stem) }));
}
