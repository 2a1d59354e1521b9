/** The numbered cases of the fuzzer: the same number always gives the same file. */
import { readFileSync } from "node:fs";
import { sha256 } from "@noble/hashes/sha2.js";
import { decodePDFRawStream, PDFDocument, PDFName, PDFRawStream } from "pdf-lib";
import { pdfPaths } from "../../bench/corpus.ts";
import { convert } from "../../src/convert.ts";
import { GridwrightError } from "../../src/model/errors.ts";
import { DEFAULT_LIMITS } from "../../src/model/limits.ts";
import type { Failure, PageMarks } from "../../src/model/marks.ts";
import { parseDecisions } from "../../src/model/parse.ts";
import { UNFORESEEN } from "../../src/pdf/content/page.ts";
import { openPdf } from "../../src/pdf/open.ts";
import { sha256Of } from "../../src/pipeline/settings.ts";
import { FORMATS } from "../../src/write/formats.ts";
import { SAMPLES } from "../../test/pdf/samples.ts";
import { mutate, mutateNumbers, pick, type Random } from "./mutate.ts";

const LARGEST_SEED_BYTES = 60_000;
const PASSWORD = "owner";

/** Of every so many cases, one goes through the whole conversion and a writer, and one mutates a decisions file. */
const CYCLE = 10;

export interface Seeds {
  /** Small files that reach the rarer parsers. */
  samples: string[];
  /** The project's fixtures, as they are and with their streams inflated. */
  fixtures: string[];
  decided: Uint8Array;
  decisions: string;
}

const latin1 = (bytes: Uint8Array): string => Buffer.from(bytes).toString("latin1");

export const pdfsIn = (folder: string): Uint8Array[] => pdfPaths(folder).map((path) => readFileSync(path));

async function inflated(bytes: Uint8Array): Promise<Uint8Array> {
  const document = await PDFDocument.load(bytes, { updateMetadata: false });
  for (const [ref, object] of document.context.enumerateIndirectObjects()) {
    if (!(object instanceof PDFRawStream) || object.dict.get(PDFName.of("Filter")) !== PDFName.of("FlateDecode"))
      continue;
    const data = decodePDFRawStream(object).decode();
    object.dict.delete(PDFName.of("Filter"));
    document.context.assign(ref, PDFRawStream.of(object.dict, data));
  }
  return document.save({ useObjectStreams: false, updateFieldAppearances: false });
}

export async function loadSeeds(): Promise<Seeds> {
  const fixtures = ["cases", "marks"]
    .flatMap((set) => pdfsIn(`test/fixtures/${set}`))
    .filter((bytes) => bytes.length < LARGEST_SEED_BYTES);
  const opened = await Promise.all(fixtures.filter((bytes) => !latin1(bytes).includes("/Encrypt")).map(inflated));
  const decided = readFileSync("examples/lease.pdf");
  const { tables, visuals } = await convert(decided, { ocr: "off" });
  const [table, visual] = [tables[0].fragments[0], visuals[0]].map(({ page, box }) => ({ page, box }));
  const decisions = [
    ...["join", "split", "dismiss-table"].map((type) => ({ type, ...table })),
    { type: "table", ...table, columnEdges: [150, 300] },
    { type: "reclassify", ...visual, class: "signature" },
    { type: "confirm-signer", ...visual, name: "Lessor" },
  ];
  return {
    samples: [...SAMPLES, ...pdfsIn("test/fixtures/reader").filter((bytes) => !latin1(bytes).includes("/R 6"))].map(
      latin1,
    ),
    fixtures: [...fixtures, ...opened.filter((bytes) => bytes.length < LARGEST_SEED_BYTES)].map(latin1),
    decided,
    decisions: JSON.stringify({ version: 1, sha256: await sha256Of(decided), decisions }),
  };
}

function randomFor(number: number): Random {
  let draws = 0;
  return (bound: number): number =>
    new DataView(sha256(Buffer.from(`${number} ${draws++}`)).buffer).getUint32(0) % Math.max(1, bound);
}

const mutatesDecisions = (number: number): boolean => number % CYCLE === 1;

export function inputFor(seeds: Seeds, number: number): Uint8Array {
  const random = randomFor(number);
  const seed = mutatesDecisions(number) ? seeds.decisions : pick(random, random(2) ? seeds.samples : seeds.fixtures);
  return new Uint8Array(
    Buffer.from((mutatesDecisions(number) && random(2) ? mutateNumbers : mutate)(seed, random), "latin1"),
  );
}

/** Whether the input was read, or refused with a typed error. Anything else throws. */
export async function runCase(seeds: Seeds, number: number): Promise<"read" | "refused"> {
  const input = inputFor(seeds, number);
  try {
    if (mutatesDecisions(number)) await convertAndWrite(seeds.decided, number, input);
    else if (number % CYCLE === 0) await convertAndWrite(input, number, undefined);
    else await readPages(input);
    return "read";
  } catch (error) {
    if (error instanceof GridwrightError) return "refused";
    throw error;
  }
}

/** A stage that throws costs the user only a page, but here it is a fault. */
function checkFailure({ stage, message = "" }: Partial<Failure>): void {
  const refusedByRenderer = message.endsWith("too damaged to be drawn");
  if ((stage === "analysis" && !refusedByRenderer) || message.startsWith(UNFORESEEN))
    throw new Error(`${stage}: ${message}`);
}

async function convertAndWrite(
  bytes: Uint8Array,
  number: number,
  decisionsFile: Uint8Array | undefined,
): Promise<void> {
  const decisions = decisionsFile && (await parseDecisions(decisionsFile));
  const document = await convert(bytes, { ocr: "off", password: PASSWORD, decisions });
  for (const entry of document.coverage) if (entry.state === "failed") checkFailure(entry);
  await pick(randomFor(-number), Object.values(FORMATS)).write(document, { stem: "fuzz" });
}

async function readPages(bytes: Uint8Array): Promise<void> {
  const source = await openPdf(bytes, { limits: DEFAULT_LIMITS, password: PASSWORD });
  source.outline();
  for (let number = 1; number <= source.pageCount; number++) checkPage(await source.readPage(number));
}

function checkPage({ glyphs, runs, graphics, failures, markCount, width, height }: PageMarks): void {
  failures.forEach(checkFailure);
  if (markCount !== glyphs.text.length + graphics.length) throw new Error("the marks are miscounted");
  // A cycle of tags would hang here.
  for (const run of runs) for (let tag = run.tag; tag;) tag = tag.parent;
  const boxes = [...graphics, ...failures, ...[...runs, ...graphics].map((mark) => mark.clip)];
  const numbers = [
    [width, height],
    glyphs.x,
    glyphs.y,
    glyphs.advance,
    runs.flatMap((run) => [run.size, run.angle]),
    boxes.flatMap((box) => [box.left, box.top, box.right, box.bottom]),
  ];
  if (!numbers.every((list) => [...list].every(Number.isFinite))) throw new Error("a coordinate is not finite");
}
