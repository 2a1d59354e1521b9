/** Generates the reader's tables from Adobe's data as pdfjs-dist carries it, and from dingbat-to-unicode. */
import { readdir, readFile, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { deflateRawSync } from "node:zlib";
import { codePoint } from "dingbat-to-unicode";
import { build, type PluginBuild } from "esbuild";
import type { CodeSpace, StoredCMap } from "../../src/pdf/fonts/cmap.ts";

const PDFJS = dirname(createRequire(import.meta.url).resolve("pdfjs-dist/package.json"));
const FONTS = fileURLToPath(new URL("../../src/pdf/fonts/", import.meta.url));
const NOTICE = `/*! Generated from pdfjs-dist (Apache-2.0, Mozilla), which carries Adobe's glyph lists, font metrics and CMap
 * resources (BSD-3-Clause, Adobe), and from dingbat-to-unicode (BSD-2-Clause). */\n`;

interface Tables {
  getGlyphsUnicode(): Record<string, number>;
  getDingbatsGlyphsUnicode(): Record<string, number>;
  getEncoding(name: string): string[];
  getMetrics(): Record<string, () => Record<string, number>>;
  getGlyphMapForStandardFonts(): Record<number, number>;
  CFFStandardStrings: string[];
  MacStandardGlyphOrdering: string[];
  BinaryCMapReader: new () => {
    process(data: Uint8Array, sink: CMapSink, use: (name: string) => void): Promise<unknown>;
  };
}

/** The package exports none of its tables, but its source map holds the modules that define them. */
async function loadTables(): Promise<Tables> {
  const map: { sources: string[]; sourcesContent: string[] } = JSON.parse(
    await readFile(join(PDFJS, "build/pdf.worker.mjs.map"), "utf8"),
  );
  const modules = new Map(map.sources.map((source, index) => [basename(source), map.sourcesContent[index]]));
  const wanted = ["glyphlist", "encodings", "metrics", "cff_parser", "fonts_utils", "standard_fonts", "binary_cmap"];
  const setup = (bundler: PluginBuild): void => {
    bundler.onResolve({ filter: /./ }, ({ path }) => ({ path: basename(path), namespace: "map" }));
    bundler.onLoad({ filter: /./ }, ({ path }) => ({ contents: modules.get(path) }));
  };
  const { outputFiles } = await build({
    stdin: { contents: wanted.map((name) => `export * from "${name}.js";`).join("") },
    bundle: true,
    format: "esm",
    write: false,
    plugins: [{ name: "source-map", setup }],
  });
  return import(`data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString("base64")}`);
}

/** Receives a binary CMap's entries, code by code. The method names are those that its reader calls. */
class CMapSink {
  vertical = false;
  readonly spaces: CodeSpace[] = [];
  readonly targets = new Map<number, number | string>();

  addCodespaceRange(bytes: number, low: number, high: number): void {
    this.spaces.push({ bytes, low, high });
  }

  mapOne(code: number, target: number | string): void {
    this.mapCidRange(code, code, target);
  }

  mapBfRange(low: number, high: number, target: string): void {
    this.mapCidRange(low, high, target);
  }

  /** Text comes as the bytes of UTF-16. */
  mapCidRange(low: number, high: number, target: number | string): void {
    for (let code = low; code <= high; code++) {
      if (typeof target === "number") this.targets.set(code, target + code - low);
      else {
        const units = Buffer.from(target.length % 2 ? `\0${target}` : target, "latin1")
          .swap16()
          .toString("utf16le");
        const last = units.charCodeAt(units.length - 1) + code - low;
        this.targets.set(code, units.length === 1 ? last : units.slice(0, -1) + String.fromCharCode(last));
      }
    }
  }
}

async function packCMap(tables: Tables, file: string): Promise<[name: string, packed: string]> {
  const sink = new CMapSink();
  let parent: string | undefined;
  await new tables.BinaryCMapReader().process(await readFile(join(PDFJS, "cmaps", file)), sink, (name) => {
    parent = name;
  });
  const stored: StoredCMap = {
    parent,
    vertical: sink.vertical,
    spaces: sink.spaces,
    gaps: [],
    lengths: [],
    targets: [],
  };
  let next = 0;
  for (const [code, target] of [...sink.targets].sort((a, b) => a[0] - b[0])) {
    const last = stored.targets.length - 1;
    const before = stored.targets[last];
    if (code === next && typeof before === "number" && target === before + stored.lengths[last]) stored.lengths[last]++;
    else {
      stored.gaps.push(code - next);
      stored.lengths.push(1);
      stored.targets.push(target);
    }
    next = code + 1;
  }
  return [basename(file, ".bcmap"), deflateRawSync(JSON.stringify(stored)).toString("base64")];
}

const mapSource = (name: string, type: string, entries: [string, unknown][]): string =>
  `export const ${name} = new Map<string, ${type}>(${JSON.stringify(entries)});\n`;

/** The commonest names come first, because the list is searched from its start. */
function listSource(name: string, list: Record<string, number>, common: string[]): string {
  const names = [...new Set([...common, ...Object.keys(list)])].filter((key) => list[key]);
  return `export const ${name}: string = " ${names.map((key) => `${key}=${list[key].toString(16)}`).join(" ")} ";\n`;
}

function namesSource(tables: Tables): string {
  const encodings = ["StandardEncoding", "WinAnsiEncoding", "MacRomanEncoding", "MacExpertEncoding", "ExpertEncoding"];
  const orders: [string, string[]][] = [
    ...encodings.map((name): [string, string[]] => [name, tables.getEncoding(name)]),
    ["Symbol", tables.getEncoding("SymbolSetEncoding")],
    ["ZapfDingbats", tables.getEncoding("ZapfDingbatsEncoding")],
    ["CffStrings", tables.CFFStandardStrings],
    ["MacGlyphs", tables.MacStandardGlyphOrdering],
  ];
  const metrics = Object.entries(tables.getMetrics()).filter(([name]) => !/Courier|Oblique/.test(name));
  const dingbats = (font: string): number[] =>
    Array.from({ length: 256 }, (_, code) => codePoint(font, code)?.codePoint ?? 0);
  const dingbatFonts = ["Symbol", "Webdings", "Wingdings", "Wingdings 2", "Wingdings 3"];
  return [
    listSource(
      "GLYPH_LIST",
      tables.getGlyphsUnicode(),
      orders.flatMap(([, names]) => names),
    ),
    listSource("DINGBAT_NAMES", tables.getDingbatsGlyphsUnicode(), []),
    mapSource(
      "GLYPH_ORDERS",
      "string",
      orders.map(([name, names]) => [name, names.join(" ")]),
    ),
    mapSource(
      "STANDARD_WIDTHS",
      "string",
      metrics.map(([name, widths]) => [name, JSON.stringify(widths())]),
    ),
    mapSource(
      "DINGBAT_FONTS",
      "number[]",
      dingbatFonts.map((font) => [font.toLowerCase().replace(" ", ""), dingbats(font)]),
    ),
  ].join("");
}

export async function buildFontData(): Promise<void> {
  const tables = await loadTables();
  // PDF has no use for the UTF-8 and UTF-32 CMaps.
  const files = (await readdir(join(PDFJS, "cmaps"))).filter(
    (file) => file.endsWith(".bcmap") && !/UTF8|UTF32/.test(file),
  );
  const cmaps = await Promise.all(files.sort().map((file) => packCMap(tables, file)));
  await writeFile(join(FONTS, "names.generated.ts"), NOTICE + namesSource(tables));
  await writeFile(join(FONTS, "cmaps.generated.ts"), NOTICE + mapSource("CMAPS", "string", cmaps));
}

if (import.meta.main) await buildFontData();
