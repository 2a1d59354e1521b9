/** Who signed: a decision apart from whether a mark is a signature, which no confidence can settle. */

import { centreX, centreY, heightOf, overlapX, overlapY, padded, type Rect, widthOf } from "../geometry/rect.ts";
import { maxBy } from "../geometry/series.ts";
import { isWordLike } from "../model/ocr.ts";
import type { Signer } from "../model/visual.ts";
import type { Phrase } from "../page/types.ts";
import type { PageVisual } from "./types.ts";

const MAX_NAME_DISTANCE_IN_EMS = 4;
const MIN_NAME_CONFIDENCE = 0.7;
const MAX_BREAK_IN_EMS = 2;
const NAME_LABEL = /^(?:(?:print(?:ed)?\s+)?name|by|signed(?:\s+by)?|nom|nombre)\s*:\s*|^\/s\/\s*|^\(|\)$/giu;
const NAME_FIELD = /^(?:print(?:ed)? )?name\b/i;
const NAME = /^\p{Lu}[\p{L}.'’-]*(?:\s+(?:(?:van|von|de[nrl]?|da|di|la|le|bin|al)\s+)*\p{Lu}[\p{L}.'’-]*){0,4}$/u;
/** What is printed by a signature line without being anybody's name. */
const FORM_WORDS =
  /\b(?:sign\w*|date[ds]?|name|title|address|by|yours|sincerely|truly|regards|faithfully|cordially|respectfully|enclosures?|attachments?|cc|dear|seal|stamp|approved|for|of|and|the|unterschrift|datum|firma)\b/iu;

/** The name that a line prints, without its label or the title after it. */
function nameIn({ text, words }: Phrase): string | undefined {
  if (/\d{3}/.test(text) || words.some(({ confidence }) => confidence < MIN_NAME_CONFIDENCE)) return undefined;
  const name = text.replace(NAME_LABEL, "").split(",")[0].trim();
  return NAME.test(name) && /\p{L}\p{Ll}{2}|\p{L}{4}/u.test(name) && !FORM_WORDS.test(name) ? name : undefined;
}

/** How far a line stands under a signature or beside it, in its own ems. */
function distanceFrom(signature: Rect, line: Phrase): number {
  if (line.bottom < signature.top + heightOf(signature) / 3) return Infinity;
  const below = Math.max(0, line.top - signature.bottom) / line.size;
  const aside = Math.max(0, -overlapX(padded(signature, line.size), line)) / line.size;
  const offCentre = Math.abs(centreX(line) - centreX(signature)) / widthOf(signature);
  return below + aside + offCentre / 4 + (line.top - signature.top) / (100 * line.size);
}

/** A pen that crosses a line of print can leave it in pieces, and a piece of an address may look like a name. */
const isPieceOfLine = (line: Phrase, phrases: readonly Phrase[]): boolean =>
  phrases.some(
    (other) =>
      other !== line &&
      overlapY(other, line) > 0.7 * Math.max(heightOf(other), heightOf(line)) &&
      overlapX(other, line) > -MAX_BREAK_IN_EMS * line.size &&
      isWordLike(other.text) &&
      !other.text.endsWith(":"),
  );

/** The nearest line that is no label. If that is not a name, the lines beyond it belong to something else. */
function nameNear(signature: Rect, phrases: readonly Phrase[]): string | undefined {
  const mayName = (line: Phrase): boolean =>
    nameIn(line) !== undefined ||
    (line.top > centreY(signature) && /\p{L}{3}/u.test(line.text) && !FORM_WORDS.test(line.text));
  const near = phrases.filter((line) => distanceFrom(signature, line) <= MAX_NAME_DISTANCE_IN_EMS && mayName(line));
  const nearest = maxBy(near, (line) => -distanceFrom(signature, line));
  return nearest && !isPieceOfLine(nearest, phrases) ? nameIn(nearest) : undefined;
}

/** A form may ask for the name in the next cell of the signature's row. Then no other line gives it. */
function printedName(signature: Rect, phrases: readonly Phrase[]): string | undefined {
  const row = phrases.filter((line) => line.left > centreX(signature) && overlapY(line, signature) > 0);
  const label = row.find(({ text }) => NAME_FIELD.test(text));
  if (!label) return nameNear(signature, phrases);
  const isInField = (line: Phrase): boolean =>
    line.left >= label.left && line.bottom >= label.top && line.top < label.bottom + 2 * line.size;
  return row.filter(isInField).map(nameIn).find(Boolean);
}

export function signerOf(signature: PageVisual, phrases: readonly Phrase[]): Signer | undefined {
  const { field } = signature;
  if (field?.signed && field.signer) return { name: field.signer, status: "confirmed", basis: "signature-field" };
  const name = printedName(signature, phrases);
  return name ? { name, status: "suggested", basis: "nearby-name" } : undefined;
}
