/** The options that several commands share, and what they mean to the library. */
import { availableParallelism } from "node:os";
import { type Command, InvalidArgumentError, Option } from "commander";
import { DEFAULT_LIMITS, type Limits } from "../model/limits.ts";
import type { ConvertOptions } from "../model/options.ts";
import { FORMATS, type FormatName } from "../write/formats.ts";
import { UsageError } from "./failure.ts";
import type { Reading } from "./job.ts";
import type { Order } from "./product.ts";
import { absolute } from "./storage/address.ts";
import { stat } from "./storage/storage.ts";

/** A thread needs this much to start at all. */
const MIN_MEMORY_MB = 32;

export interface ReadingFlags
  extends Pick<ConvertOptions, "pages" | "ocr" | "lang" | "furniture" | "hiddenText" | "join"> {
  decisions?: string;
  limit?: Partial<Limits>;
}

export interface WritingFlags extends Pick<Order, "assets" | "fragment" | "keyValues" | "chunkSize" | "csvValues"> {
  to?: FormatName[];
}

export interface RunningFlags {
  password?: string;
  jobs: number;
  memory?: number;
  quiet?: boolean;
}

export function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER): (text: string) => number {
  const range = most === Number.MAX_SAFE_INTEGER ? `${least} or more` : `from ${least} to ${most}`;
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number, ${range}.`);
  };
}

function oneOf<Name extends string>(name: string, table: Record<Name, unknown>): Name {
  if (Object.hasOwn(table, name)) return name as Name;
  throw new InvalidArgumentError(`"${name}" is not one of ${Object.keys(table).join(", ")}.`);
}

function addFormats(text: string, earlier: FormatName[] = []): FormatName[] {
  return [...new Set([...earlier, ...text.split(",").map((name) => oneOf(name.trim(), FORMATS))])];
}

function addLimit(text: string, earlier: Partial<Limits> = {}): Partial<Limits> {
  const [name, amount = ""] = text.split("=");
  return { ...earlier, [oneOf(name, DEFAULT_LIMITS)]: wholeNumber(1)(amount) };
}

const choice = (flags: string, description: string, ...choices: string[]): Option =>
  new Option(flags, description).choices(choices);

export const passwordOption = (): Option =>
  new Option("--password <password>", "for a locked PDF; asked for on a terminal").env("GRIDWRIGHT_PASSWORD");

export function addReadingFlags(command: Command): Command {
  return command
    .optionsGroup("Reading:")
    .option("--pages <ranges>", "such as 1-3,7 or 5-")
    .addOption(choice("--ocr <mode>", "when to read text from pixels", "auto", "off", "force").default("auto"))
    .option("--lang <codes>", "OCR languages, such as eng+deu", "eng")
    .addOption(choice("--furniture <mode>", "running headers and footers", "drop", "keep").default("drop"))
    .addOption(choice("--hidden-text <mode>", "text that a reader cannot see", "drop", "keep").default("drop"))
    .option("--no-join", "leave tables apart at page and column breaks")
    .option("--decisions <file>", "what a person settled about this PDF")
    .option("--limit <name=N>", `change a limit: ${Object.keys(DEFAULT_LIMITS).join(", ")}`, addLimit);
}

export function addWritingFlags(command: Command): Command {
  return command
    .optionsGroup("Writing:")
    .option("--to <formats>", `${Object.keys(FORMATS).join(", ")}; several with commas (default: md)`, addFormats)
    .addOption(choice("--assets <mode>", "crops of pictures, signatures and stamps", "files", "embed", "none"))
    .option("--fragment", "html: the body alone")
    .addOption(choice("--key-values <element>", "html: how key-value tables are written", "table", "dl"))
    .addOption(choice("--csv-values <form>", "csv: numbers ready to add up, or as printed", "typed", "printed"))
    .option("--chunk-size <characters>", "chunks: the most characters in one", wholeNumber(1));
}

export function addRunningFlags(command: Command): Command {
  return command
    .optionsGroup("Running:")
    .addOption(passwordOption())
    .option("-j, --jobs <N>", "threads that convert", wholeNumber(1, 1024), availableParallelism())
    .option(
      "--memory <MB>",
      "the heap that one thread may use (default: its share, up to 4096)",
      wholeNumber(MIN_MEMORY_MB),
    )
    .option("-q, --quiet", "print only warnings and errors");
}

export async function readingOf(flags: ReadingFlags): Promise<Reading> {
  const { pages, ocr, lang, furniture, hiddenText, join, limit: limits, decisions } = flags;
  const options = { pages, ocr, lang, furniture, hiddenText, join, limits };
  if (decisions === undefined) return { options };
  const stored = await stat(decisions);
  if (!stored) throw new UsageError(`${decisions}: there is no such decisions file`);
  return { options, decisions: { address: absolute(decisions), version: stored.version } };
}
