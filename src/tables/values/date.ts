/** Reads a printed date as ISO 8601 in both orders of day and month. A year of two digits is never guessed at. */

export type DateOrder = "dayFirst" | "monthFirst";

export type PrintedDate = Record<DateOrder, string | undefined>;

const YEAR_FIRST = /^(\d{4})(?:([-/.])(\d\d?)\2(\d\d?)|年 ?(\d\d?) ?月 ?(\d\d?) ?日)$/;
const YEAR_LAST = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4})$/;
const DAY_AND_NAME = /^(\d\d?)(?:st|nd|rd|th|er|\.)?[- /](?:de )?(\p{L}{3,})\.?,?[- /](?:de )?(\d{4})$/u;
const NAME_AND_DAY = /^(\p{L}{3,})\.? (\d\d?)(?:st|nd|rd|th)?,? (\d{4})$/u;

/** English, German, French, Spanish, Italian, Portuguese and Dutch. */
const MONTH_NAMES = [
  "january januar janvier enero gennaio janeiro januari",
  "february februar février febrero febbraio fevereiro februari",
  "march märz mars marzo março maart",
  "april avril abril aprile",
  "may mai mayo maggio maio mei",
  "june juni juin junio giugno junho",
  "july juli juillet julio luglio julho",
  "august août agosto augustus",
  "september septembre septiembre settembre setembro",
  "october oktober octobre octubre ottobre outubro",
  "november novembre noviembre novembro",
  "december dezember décembre diciembre dicembre dezembro",
].map((names) => ` ${names}`);

/** The one month that a name or its abbreviation can be; otherwise 0. */
function monthOf(name: string): number {
  const fits = (names: string): boolean => names.includes(` ${name.toLowerCase()}`);
  const first = MONTH_NAMES.findIndex(fits);
  return first === MONTH_NAMES.findLastIndex(fits) ? first + 1 : 0;
}

function isoDate(year: string, month: string | number, day: string): string | undefined {
  const date = new Date(Date.UTC(Number(year), Number(month) - 1, Number(day)));
  // Part numbers look like dates too, but seldom like dates of these centuries.
  const isReal = date.getUTCMonth() === Number(month) - 1 && year >= "1500" && year < "2200";
  return isReal ? `${year}-${String(month).padStart(2, "0")}-${day.padStart(2, "0")}` : undefined;
}

function either(dayFirst: string | undefined, monthFirst: string | undefined): PrintedDate | undefined {
  return dayFirst || monthFirst ? { dayFirst, monthFirst } : undefined;
}

const certain = (date: string | undefined): PrintedDate | undefined => either(date, date);

export function readDate(text: string): PrintedDate | undefined {
  if (text.length < 8) return undefined;
  let match = YEAR_LAST.exec(text);
  if (match) {
    const [, first, separator, second, year] = match;
    const dayFirst = isoDate(year, second, first);
    // Wherever dates are written with points, the day comes first.
    return separator === "." && dayFirst ? either(dayFirst, undefined) : either(dayFirst, isoDate(year, first, second));
  }
  match = YEAR_FIRST.exec(text);
  if (match) return certain(isoDate(match[1], match[3] ?? match[5], match[4] ?? match[6]));
  match = DAY_AND_NAME.exec(text);
  if (match) return certain(isoDate(match[3], monthOf(match[2]), match[1]));
  match = NAME_AND_DAY.exec(text);
  return match ? certain(isoDate(match[3], monthOf(match[1]), match[2])) : undefined;
}
