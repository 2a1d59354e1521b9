/** Words and figures to fill pages with. */
import { type Random, times } from "./random.ts";

const NOUNS = (
  "account allowance archive balance budget capacity carriage charge contract cover delivery deposit district drainage " +
  "equipment estimate forecast freight grant harvest inspection interest inventory lease licence maintenance margin " +
  "network output payment permit pipeline premium provision quota rainfall receipt region repair reserve revenue " +
  "sample schedule service shipment storage supply survey tariff timber traffic training transfer volume warranty yield"
).split(" ");
const ADJECTIVES = (
  "accrued annual average coastal current deferred direct domestic estimated external fixed foreign general gross " +
  "internal local long-term net northern operating other planned public regional rural seasonal shared urban"
).split(" ");
const VERBS = "covers exceeds follows includes limits offsets precedes reduces reflects replaces supports".split(" ");
const LINKS = "after against before during for of under with without".split(" ");
const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

const capitalised = (text: string): string => text[0].toUpperCase() + text.slice(1);

const nounPhrase = (random: Random): string =>
  random.chance(0.55) ? `${random.pick(ADJECTIVES)} ${random.pick(NOUNS)}` : random.pick(NOUNS);

export const name = (random: Random): string => capitalised(random.pick(NOUNS));

/** One noun phrase, or several linked by prepositions. */
export function label(random: Random, parts = 1): string {
  return capitalised(times(parts, (i) => `${i ? `${random.pick(LINKS)} ` : ""}${nounPhrase(random)}`).join(" "));
}

export function sentence(random: Random): string {
  const tail = times(random.integer(0, 2), () => ` ${random.pick(LINKS)} the ${nounPhrase(random)}`).join("");
  const year = random.chance(0.15) ? ` in ${random.integer(1995, 2024)}` : "";
  return `The ${nounPhrase(random)} ${random.pick(VERBS)} the ${nounPhrase(random)}${tail}${year}.`;
}

export const paragraph = (random: Random, sentences = random.integer(2, 5)): string =>
  times(sentences, () => sentence(random)).join(" ");

export const grouped = (value: number, decimals = 0): string =>
  value.toLocaleString("en-US", { minimumFractionDigits: decimals, maximumFractionDigits: decimals });

export const amount = (random: Random): number => Math.round(10 ** (1.3 + random.next() * 3.6));

/** What a column holds. */
export interface ColumnKind {
  numeric: boolean;
  value: (random: Random) => string;
}

export const FIGURE_KINDS: ColumnKind[] = [
  (random: Random): string => grouped(amount(random)),
  (random: Random): string => String(random.integer(0, 99)),
  (random: Random): string => grouped(random.next() * 100, 2),
  (random: Random): string => (random.next() * 2 - 1).toFixed(3).replace("-", "−"),
  (random: Random): string => `${grouped(random.next() * 100, 1)}%`,
  (random: Random): string => `${grouped(random.next() * 90, 1)} ± ${grouped(random.next() * 4, 1)}`,
  (random: Random): string => `${random.integer(2, 400)} (${grouped(random.next() * 60, 1)})`,
  (random: Random): string => grouped(amount(random)).replaceAll(",", "\u00a0"),
].map((value) => ({ numeric: true, value }));

export const TEXT_KINDS: ColumnKind[] = [
  name,
  (random: Random): string => label(random),
  (random: Random): string => random.pick(["Yes", "No", "Pending", "n/a"]),
  (random: Random): string => `${name(random).slice(0, 2).toUpperCase()}-${random.integer(100, 9999)}`,
  (random: Random): string => `${random.integer(1, 28)} ${random.pick(MONTHS)} ${random.integer(2005, 2024)}`,
].map((value) => ({ numeric: false, value }));
