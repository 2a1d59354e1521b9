/** What the wording of a line gives away. */

const BULLETS = "•◦▪▫■□●○◆◇♦❖▶►▸▹‣⁃∙·➢➣➤➔→⇒✓✔✗❑❒☐☑☒★⚫⚪◾◼・\\uE000-\\uF8FF";
const ORDINAL = "\\d{1,3}|[a-zA-Zа-я]|[ivx]{2,5}|[IVX]{2,5}";
const BULLET = new RegExp(`^(?:[${BULLETS}]|[-–—*−](?= [^-–—*]|$))`);
const NUMBERED = new RegExp(
  `^(?:(?:\\((?:${ORDINAL})\\)|(?:${ORDINAL})[.)]|\\[\\d{1,3}\\]|\\d{1,2}(?:\\.\\d{1,2}){1,4}\\.)(?= |$)|[①-⑳]|（\\d{1,2}）)`,
);

export const isBullet = (marker: string): boolean => BULLET.test(marker);

/** The bullet or item number that a text starts with, or "". */
export function listMarkerOf(text: string): string {
  const first = text.charCodeAt(0) | 32;
  const second = text.length > 1 ? text.charCodeAt(1) | 32 : 0;
  // Two Latin letters start a word, unless they start a Roman numeral.
  const isWord =
    first >= 97 && first <= 122 && second >= 97 && second <= 122 && second !== 105 && second !== 118 && second !== 120;
  return isWord ? "" : ((BULLET.exec(text) ?? NUMBERED.exec(text))?.[0] ?? "");
}

export const NOTE_MARKER = /^(?:[⁰¹²³⁴-⁹]+\)?|\d{1,3}[.)]?(?= |\p{Lu})|\(\d{1,2}\)|[*∗†‡§¶]{1,3})/u;

/** "2", "2.1." or "A.1", with nothing after it. */
export const BARE_NUMBER = /^(?:\d{1,3}|[A-Z](?=\.\d)|[IVX]{1,4})(?:\.\d{1,2})*\.?$/;

export const EQUATION_NUMBER = /\((?:[A-Z]\.?)?\d{1,3}(?:[.-]\d{1,3})*[a-z]?\)$/;

export const PAGE_LABEL = /^(?:\d{1,4}|[ivxl]{1,6}|[IVXL]{1,6}|[A-Z]-\d{1,3})$/;

/** Opens the small print under a table or figure. */
export const SOURCE_NOTE = /^(?:(?:data )?sources?|notes?|abbreviations?|quelle|fuente|fonte|nota|注)\s?[:.：]/i;

/** Closing quotes, brackets and note marks may follow the stop. */
export function endsSentence(text: string): boolean {
  const last = text.charCodeAt(text.length - 1);
  if (last >= 97 && last <= 122) return false;
  return /[.!?:。！？：؟।]["'”’»)\]」]*[⁰¹²³⁴-⁹]*$/.test(text.length > 8 ? text.slice(-8) : text);
}

export function startsLowerCase(text: string): boolean {
  const code = text ? text.charCodeAt(0) : 0;
  return code < 128 ? code >= 97 && code <= 122 : text[0].toUpperCase() !== text[0];
}

/** Two letters together, or one of a script whose characters are words. Ranges compile much faster than \p{L}. */
export const hasWord = (text: string): boolean => /[A-Za-zÀ-\u1FFF]{2}|[\u3040-\uD7FF\uFB00-\uFEFC]/.test(text);

/** Unicode's classes take milliseconds to compile, so text with no letters but ASCII ones is settled without them. */
const BEYOND_ASCII = /[^ -~\u2010-\u2027]/;

export function isCapitals(text: string): boolean {
  if (/[a-z]{2}/.test(text)) return false;
  return BEYOND_ASCII.test(text) ? !/\p{Ll}{2}/u.test(text) && /\p{Lu}{3}/u.test(text) : /[A-Z]{3}/.test(text);
}

/** Lower-case letters and digits alone, to compare two wordings. */
export function plainForm(text: string): string {
  if (!BEYOND_ASCII.test(text)) return text.toLowerCase().replace(/[^a-z0-9]+/g, "");
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, "");
}
