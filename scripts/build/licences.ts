/** Lists every package whose code or data is in the build or is installed with it, with its licence. */
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import manifest from "../../package.json" with { type: "json" };
import { filesBelow } from "./freshness.ts";

/** Build steps take data from these, and no source imports them. The folders hold that data's own licence. */
const DATA_PACKAGES: Record<string, string[]> = {
  "pdfjs-dist": ["cmaps"],
  "dingbat-to-unicode": [],
};

const PREAMBLE = `# Third-party licences

Beside the packages' own licences below: the Tesseract engine and its language data are under Apache-2.0, and the
engine's WebAssembly build contains Leptonica (BSD-2-Clause) and the image libraries that it uses.
`;

interface Package {
  folder: string;
  name: string;
  version: string;
  license?: string;
  dependencies?: Record<string, string>;
}

function readPackage(name: string, from: string): Package {
  const nested = join(from, "node_modules", name);
  const folder = existsSync(nested) ? nested : join("node_modules", name);
  return { ...JSON.parse(readFileSync(join(folder, "package.json"), "utf8")), folder };
}

function bundledDevDependencies(): string[] {
  const files = ["src", "app"].flatMap(filesBelow).filter((file) => /\.tsx?$/.test(file));
  const sources = files.map((file) => readFileSync(file, "utf8")).join("");
  const isImported = (name: string): boolean => new RegExp(`(from |import\\()"${name}["/]`).test(sources);
  return Object.keys(manifest.devDependencies).filter(
    (name) => !(name in manifest.peerDependencies) && isImported(name),
  );
}

function shippedPackages(): Package[] {
  const found = new Map<string, Package>();
  const visit = (name: string, from: string): void => {
    const entry = readPackage(name, from);
    if (found.has(entry.folder)) return;
    found.set(entry.folder, entry);
    for (const dependency of Object.keys(entry.dependencies ?? {})) visit(dependency, entry.folder);
  };
  const roots = [...Object.keys(manifest.dependencies), ...bundledDevDependencies(), ...Object.keys(DATA_PACKAGES)];
  for (const name of roots) visit(name, ".");
  return [...found.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
}

function section({ folder, name, version, license }: Package): string {
  const texts = [".", ...(DATA_PACKAGES[name] ?? [])].flatMap((part) =>
    readdirSync(join(folder, part))
      .filter((file) => /^(licen[cs]e|copying|notice)/i.test(file))
      .map((file) => `\n\`\`\`\`text\n${readFileSync(join(folder, part, file), "utf8").trim()}\n\`\`\`\`\n`),
  );
  return `## ${name} ${version}\n\n${license ?? "See below."}\n${texts.join("")}`;
}

export function writeLicences(): void {
  const sections = shippedPackages().map(section);
  writeFileSync("dist/THIRD-PARTY-LICENSES.md", [PREAMBLE, ...sections].join("\n"));
}
