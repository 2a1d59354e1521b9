import { isUnspaced, lastCode } from "./characters.ts";

/** How the end of one line meets the start of the next. */
export type LineJoin = "space" | "direct" | "drop-hyphen";

/** First halves that keep their hyphen, and are seldom the first syllables of a longer word. */
const COMPOUND_STARTS =
  /^(?:self|non|well|cross|half|high|low|long|short|full|third|two|three|four|five|one|first|second|large|small|real|so|e|single|socio|open|cost|case|twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety)$/i;
/** Second halves that make a compound of nearly anything. */
const COMPOUND_ENDS =
  /^(?:based|related|specific|driven|owned|term|year|level|scale|oriented|free|known|dependent|grained|borne|aware|bearing|tuned|tuning|limited|ended|mediated|up|off|to|of)$/;
/** A long noun is seldom the first part of a longer word, unless a suffix follows. */
const LONG_NOUN = /^\p{L}{4,}(?:ity|ture|ance|ence|ness|tion|ncy)$/u;
const LONG_WORD = /^(?!al|ar|ally|ment|less|ship|ist|ing|at)[a-z]{6,}$/;
/** A participle or adjective that opens with its own prefix is a whole word, unless a second prefix stands before it. */
const PREFIXED_WORD =
  /^(?:en[^ct]|ex|ef|a[cdps][cpsv]|in[dfv]|imp|con|com|pre|pro|re[^s]|res[it]|de[^n]|dis)[a-z]{2,}(?:ed|ing|ive|able|ant)$/;
const PREFIX =
  /^(?:inter|intra|over|under|trans|counter|super|hyper|anti|multi|micro|macro|semi|auto|photo|un\w*|\w{1,3})$/i;
/** Hyphens in an address are part of it. */
const ADDRESS = /:\/\/|^www\.|\w[./-]\w+\/\w|\/[\w-]+\/\w/;
const WORD_ENDINGS = /^(?:er|est|ly|ness|ish|ings?|lier|liest|ments?|log\w+|ed|lights?|teen|teenth|ity|i[sz]\w+)$/;
const CONJUNCTIONS = /^(?:and|or|und|oder|bzw|och|og|en)$/;

const WEB_ADDRESS = /:\/\/|(?:^|\W)(?:www\.|doi:)|^https?:$/i;
/** No address ends with its scheme, its first label or a sign that joins two parts. */
const UNFINISHED_ADDRESS = /(?:https?:|(?:\/\/[\w-]+|www|doi(?::|\.org\/)10)\.|[_=#&%~])$/i;
/** More of a host name or a path, or its ending alone. */
const REST_OF_ADDRESS =
  /^(?!https?:|www\.|doi:|e\.g|i\.e)(?:[a-z\d][\w-]*(?:\/|[.?_]\w)|(?:com|org|net|edu|gov|int|info|pdf|html?|php|aspx?)\W*$)/;
const AFTER_ADDRESS = /^(?:(?:and|or|for|the|is|in|to|on|at|as|which|with|[A-Z][a-z]+),?$|\(|https?:|www\.)/;

/** Whether an address that a line ends with goes on, where it might also have ended with its sentence. */
function continuesAddress(before: string, after: string): boolean {
  if (UNFINISHED_ADDRESS.test(before)) return true;
  return before.endsWith("/") ? !AFTER_ADDRESS.test(after) : /[.?]$/.test(before) && REST_OF_ADDRESS.test(after);
}

/** Decides from the last word of a line and the first of the next. */
export function lineJoin(before: string, after: string): LineJoin {
  const last = lastCode(before);
  if (last !== 45 && last !== 0x2010 && last !== 0x2011) {
    if (before.length > 3 && (last < 97 || last > 122) && WEB_ADDRESS.test(before))
      return continuesAddress(before, after) || isUnspaced(last) ? "direct" : "space";
    const isDash = (last === 0x2014 || last === 0x2013) && before.length > 1;
    const isSlash = last === 47 && before.length > 1;
    return isDash || isSlash || isUnspaced(last) || isUnspaced(after.charCodeAt(0)) ? "direct" : "space";
  }
  if (!/[\p{L}\p{N})]/u.test(before.at(-2) ?? "")) return "space";
  const head = /\p{L}+(?=.$)/u.exec(before)?.[0];
  const tail = /^\p{Ll}+/u.exec(after)?.[0];
  if (!head || !tail) return "direct";
  if (CONJUNCTIONS.test(after)) return "space";
  const isCompound =
    head.length === 1 ||
    /^\p{Lu}+$/u.test(head) ||
    ADDRESS.test(before) ||
    /^(?:to|than|and|by|in|the)-/.test(after) ||
    /-(?:of|to|than|and|by|the)-$/.test(before) ||
    (PREFIXED_WORD.test(tail) && !PREFIX.test(head)) ||
    COMPOUND_ENDS.test(tail) ||
    (LONG_NOUN.test(head) && LONG_WORD.test(tail)) ||
    (COMPOUND_STARTS.test(head) && !WORD_ENDINGS.test(tail) && tail.length > 2);
  return isCompound ? "direct" : "drop-hyphen";
}
