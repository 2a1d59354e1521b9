/** What is printed round a mark, and so whether a pen there signs or writes. */
import { centreY, heightOf, overlapX, overlapY, type Rect, touches, widthOf } from "../../geometry/rect.ts";
import { maxBy } from "../../geometry/series.ts";
import type { Page, Phrase } from "../../page/types.ts";

export type Print = Pick<Page, "phrases" | "rules" | "width" | "height">;

/** Each is 1 or 0. */
export type SigningContext = Record<"signatureLine" | "signingWords" | "nameBeneath" | "fieldLabel", number>;

const SIGNING_WORDS =
  /\b(?:signature|signed|signatory|sign here|initials?|sincerely|truly|faithfully|regards|respectfully|cordially|in witness|for and on behalf|unterschrift|grüßen|cordialement|signé|firma(?:do)?|atentamente|assinatura|handtekening)(?!\p{L})|\b(?:by|lessor|lessee|landlord|tenant|buyer|seller|witness)\s*:$|^by\s*:|подпись|签名|签字|署名/iu;
const MIN_SIGNATURE_HEIGHT_IN_POINTS = 30;
const MAX_SIGNATURE_ASPECT = 4.5;
const MAX_CUE_WORDS = 9;
const MAX_NAME_WORDS = 6;
const CUE_REACH_IN_EMS = 4;
const MAX_LABEL_DISTANCE_IN_EMS = 12;

export const isSigningCue = ({ words, text }: Phrase): boolean =>
  words.length <= MAX_CUE_WORDS && SIGNING_WORDS.test(text);

/** The label, such as "Date" in "Date: ____", that is printed before some writing. */
export function labelBefore(writing: Rect, phrases: readonly Phrase[]): string | undefined {
  const before = phrases.filter(
    (phrase) =>
      phrase.left < writing.left &&
      writing.left - phrase.right < MAX_LABEL_DISTANCE_IN_EMS * phrase.size &&
      overlapY(phrase, writing) > phrase.size / 3 &&
      /\p{L}/u.test(phrase.text),
  );
  const nearest = maxBy(before, (phrase) => phrase.right - Math.abs(centreY(phrase) - centreY(writing)));
  return nearest && /^([^:]{2,40}):[\s_.]*$/.exec(nearest.text)?.[1];
}

export function signingContext(mark: Rect, { phrases, rules, width }: Print): SigningContext {
  const isLine = (line: Rect): boolean =>
    overlapX(line, mark) > widthOf(mark) / 2 &&
    widthOf(line) < 0.7 * width &&
    line.bottom > centreY(mark) &&
    line.bottom < mark.bottom + Math.max(10, heightOf(mark) / 2);
  const isName = (line: Phrase): boolean =>
    line.words.length <= MAX_NAME_WORDS &&
    /^\(?[\p{Lu}0][^:\d]{3,}$/u.test(line.text) &&
    overlapX(line, mark) > Math.min(widthOf(line), widthOf(mark)) / 3 &&
    line.top > centreY(mark) &&
    line.top < mark.bottom + 2.5 * line.size;
  const label = labelBefore(mark, phrases);
  const signsHere = label === undefined || SIGNING_WORDS.test(`${label}:`);
  const cued =
    label === undefined &&
    phrases.some((line) => touches(line, mark, CUE_REACH_IN_EMS * line.size) && isSigningCue(line));
  return {
    signatureLine: Number(
      rules.some((rule) => rule.horizontal && isLine(rule)) ||
        phrases.some((line) => isLine(line) && /_{5}|\.{9}/.test(line.text)),
    ),
    signingWords: Number(cued || (label !== undefined && signsHere)),
    nameBeneath: Number(phrases.some(isName)),
    fieldLabel: Number(!signsHere),
  };
}

/** Names what a pen wrote, and says how sure that is. */
export function classOfWriting(
  mark: Rect,
  context: SigningContext,
): { class: "signature" | "handwriting"; confidence: number } {
  // A name is signed larger than a line is written, and is shorter.
  const signatureShaped =
    heightOf(mark) > MIN_SIGNATURE_HEIGHT_IN_POINTS && widthOf(mark) < MAX_SIGNATURE_ASPECT * heightOf(mark);
  if (context.fieldLabel && !signatureShaped) return { class: "handwriting", confidence: 0.9 };
  const evidence = 2 * context.signingWords + context.nameBeneath + context.signatureLine;
  if (evidence >= 2) return { class: "signature", confidence: evidence > 2 ? 0.95 : 0.85 };
  return { class: signatureShaped ? "signature" : "handwriting", confidence: 0.6 };
}

/** Whether the print round a place asks for a pen there. */
export const expectsWriting = ({ signingWords, signatureLine, nameBeneath, fieldLabel }: SigningContext): boolean =>
  signingWords > 0 || (signatureLine > 0 && nameBeneath + fieldLabel > 0);

const LETTERHEAD_SHARE_OF_PAGE = 0.12;

/** Whether something stands at the head or foot of the page, where logos do. */
export const isInLetterhead = (rect: Rect, { height }: Page): boolean =>
  Math.min(centreY(rect), height - centreY(rect)) < LETTERHEAD_SHARE_OF_PAGE * height;
