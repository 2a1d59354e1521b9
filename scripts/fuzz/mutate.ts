/** Damages a file in the ways that reach deep into its parsers. It works on Latin-1 text, one character for a byte. */

/** Gives a whole number from 0 up to `bound`. */
export type Random = (bound: number) => number;

export const pick = <T>(random: Random, items: readonly T[]): T => items[random(items.length)];

const NUMBERS = [
  "0",
  "-1",
  "0.5",
  "1",
  "255",
  "65536",
  "2147483648",
  "-99999999",
  "9007199254740991",
  ".000000001",
  "1e999",
];
const TOKENS = [
  ..."( ) < > << >> [ ] / % \\ null true R obj endobj stream endstream xref trailer q Q BT ET BI ID EI BDC EMC".split(
    " ",
  ),
  ...'Do Tf TJ Tm cm re W n f scn gs beginbfrange begincidrange usecmap /Identity-V /__proto__ /constructor { } " ,'.split(
    " ",
  ),
];

/** Replaces one match of `pattern`. */
function replaceOne(text: string, pattern: RegExp, random: Random, replacement: (matches: string[]) => string): string {
  const matches = [...text.matchAll(pattern)];
  if (!matches.length) return text;
  const { index, 0: match } = pick(random, matches);
  return text.slice(0, index) + replacement(matches.map(([found]) => found)) + text.slice(index + match.length);
}

function splice(text: string, random: Random, removed: number, inserted: string): string {
  // Squaring favours the start, where binary formats have their headers.
  const at = Math.floor((random(1000) / 1000) ** 2 * text.length);
  return text.slice(0, at) + inserted + text.slice(at + removed);
}

const MUTATIONS: ((text: string, random: Random) => string)[] = [
  (text, random) => splice(text, random, 1, String.fromCharCode(random(256))),
  (text, random) => splice(text, random, 2, pick(random, ["\0\0", "\xff\xff", "\x7f\xff"])),
  (text, random) => splice(text, random, 1 + random(40), ""),
  (text, random) => splice(text, random, 0, ` ${pick(random, TOKENS)} `),
  (text, random) =>
    splice(
      text,
      random,
      0,
      text
        .slice(random(text.length))
        .slice(0, 60)
        .repeat(1 + random(50)),
    ),
  (text, random) => replaceOne(text, /-?[\d.]+/g, random, () => pick(random, NUMBERS)),
  (text, random) => replaceOne(text, /-?[\d.]+/g, random, (numbers) => pick(random, numbers)),
  (text, random) => replaceOne(text, /\/\w+/g, random, (names) => pick(random, names)),
  (text, random) =>
    replaceOne(text, /\d+ 0 R|\[[^[\]]{0,99}\]|"[^"]*"/g, random, (values) =>
      pick(random, [...values, ...NUMBERS, "[]", "()"]),
    ),
];

/** Changes a few of the file's objects, each as likely as another whatever its size, and sometimes cuts it short. */
export function mutate(source: string, random: Random): string {
  // Without ToUnicode, the font programs are read.
  const parts = (random(4) ? source : source.replaceAll("/ToUnicode", "/Unmapped_")).split(/(?<=endobj)/);
  for (let left = 1 + random(6); left > 0; left--) {
    const index = random(parts.length);
    const mutated = pick(random, MUTATIONS)(parts[index], random);
    // At its old length, an object leaves the cross-references right.
    parts[index] = random(2) && mutated.length < parts[index].length ? mutated.padEnd(parts[index].length) : mutated;
  }
  const text = parts.join("");
  return random(20) ? text : text.slice(0, random(text.length));
}

/** Changes numbers only, so that JSON stays valid and the stages behind its schema are reached. */
export function mutateNumbers(json: string, random: Random): string {
  const other = (number: string): string =>
    pick(random, ["0", "-1", "2", "1e9", `${random(800)}`, `${Number(number) + 1}`]);
  return json.replace(/(?<=[:,[])[\d.]+/g, (number) => (random(10) ? number : other(number)));
}
