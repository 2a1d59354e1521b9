/** Reads a printed number in each of the two conventions, without choosing between them. */

export type DecimalMark = "point" | "comma";

export interface Magnitude {
  number: number;
  decimals: number;
}

export interface PrintedNumber {
  /** The digits with their separators. */
  digits: string;
  point: Magnitude | undefined;
  comma: Magnitude | undefined;
  isNegative: boolean;
  inParentheses: boolean;
  isPercentage: boolean;
  currency: string | undefined;
}

/** A double holds 15 digits exactly. */
const MAX_DIGITS = 15;

const CODES =
  "USD|EUR|GBP|JPY|CNY|RMB|CHF|CAD|AUD|NZD|HKD|SGD|INR|KRW|BRL|MXN|ZAR|SEK|NOK|DKK|PLN|CZK|HUF|RUB|TRY|AED|SAR|ILS";
const CURRENCY = String.raw`[A-Z]{0,3}\p{Sc}|${CODES}|kr\.?|zł|Kč|Rs\.?|円|元`;
/** Japanese accounts mark a loss with a triangle, but elsewhere that is a rise, so it is not read. */
const SIGN = "[-+−–]";
const PRINTED = new RegExp(
  String.raw`^(\()? ?(${SIGN})? ?(${CURRENCY})? ?(\()? ?(${SIGN})? ?([\d.](?:[\d.,'’ ]*\d)?)([-−])? ?(\))? ?(%|${CURRENCY})? ?(\))?$`,
  "u",
);

/** The second grouping is the Indian one, as in 12,34,567. */
const WITH_POINT = /^([1-9]\d{0,2}([,'’ ])\d{3}(?:\2\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3}|[1-9]\d*|0|)(?:\.(\d+))?$/;
const WITH_COMMA = /^([1-9]\d{0,2}([.'’ ])\d{3}(?:\2\d{3})*|[1-9]\d*|0)(?:,(\d+))?$/;

function magnitude(digits: string, convention: RegExp): Magnitude | undefined {
  const match = convention.exec(digits);
  if (!match) return undefined;
  const whole = match[1].length > 3 ? match[1].replace(/\D/g, "") : match[1];
  const fraction = match[3] ?? "";
  if (whole.length + fraction.length > MAX_DIGITS) return undefined;
  return { number: Number(fraction ? `${whole}.${fraction}` : whole), decimals: fraction.length };
}

/** Whether a run of digits names something: it has a leading zero, or is as long as an account number. */
export const isIdentifier = (text: string): boolean => /^(?:0\d+|\d{12,}|\+\d{7,})$/.test(text);

/** Digits with no sign or unit, as most figures are. */
function readDigits(digits: string): PrintedNumber | undefined {
  const point = magnitude(digits, WITH_POINT);
  const comma = point && !/[.,]/.test(digits) ? point : magnitude(digits, WITH_COMMA);
  if (!point && !comma) return undefined;
  return { digits, point, comma, isNegative: false, inParentheses: false, isPercentage: false, currency: undefined };
}

export function readNumber(text: string): PrintedNumber | undefined {
  if (isIdentifier(text)) return undefined;
  if (/^\d(?:[\d.,]*\d)?$/.test(text)) return readDigits(text);
  const match = PRINTED.exec(text.replace(/[\u00a0\u2009\u202f]/g, " "));
  if (!match) return undefined;
  const [, openOuter, signOuter, prefix, openInner, signInner, digits, signAfter, closeInner, suffix, closeOuter] =
    match;
  const opened = Number(!!openOuter) + Number(!!openInner);
  const signs = Number(!!signOuter) + Number(!!signInner) + Number(!!signAfter);
  if (opened + signs > 1 || opened !== Number(!!closeInner) + Number(!!closeOuter) || (prefix && suffix))
    return undefined;
  const printed = readDigits(digits);
  // "1990-" is an open range; only an amount has its minus behind it.
  if (!printed || (signAfter && !/[.,]\d\d$/.test(digits))) return undefined;
  printed.isNegative = opened + signs === 1 && (signOuter ?? signInner) !== "+";
  printed.inParentheses = opened === 1;
  printed.isPercentage = suffix === "%";
  printed.currency = prefix ?? (suffix === "%" ? undefined : suffix);
  return printed;
}
