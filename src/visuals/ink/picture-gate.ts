/** Which pictures are worth rendering to see whether they are a signature or a stamp. Few in a report are. */
import { heightOf, holdsCentre, widthOf } from "../../geometry/rect.ts";
import type { Drawing, Page } from "../../page/types.ts";
import { expectsWriting, isInLetterhead, isSigningCue, signingContext } from "./context.ts";

const MIN_WIDTH_IN_POINTS = 24;
const MAX_WIDTH_IN_POINTS = 340;
const MIN_HEIGHT_IN_POINTS = 12;
const MAX_HEIGHT_IN_POINTS = 220;
/** A page with more pictures than this is illustrated, and only a signing context can open the gate. */
const MAX_PICTURES = 3;
const MAX_SUSPECTS = 24;

export function suspectPictures(page: Page): Drawing[] {
  const pictures = page.drawings.filter(({ graphic }) => graphic.kind === "image");
  const sized = pictures.filter((picture) => {
    const [width, height] = [widthOf(picture), heightOf(picture)];
    return (
      width >= MIN_WIDTH_IN_POINTS &&
      width <= MAX_WIDTH_IN_POINTS &&
      height >= MIN_HEIGHT_IN_POINTS &&
      height <= MAX_HEIGHT_IN_POINTS
    );
  });
  if (!sized.length || sized.length > MAX_SUSPECTS) return [];
  const isSigningPage = page.phrases.some(isSigningCue);
  return sized.filter((picture) => {
    if (expectsWriting(signingContext(picture, page))) return true;
    if (pictures.length > MAX_PICTURES) return false;
    const isClear = picture.graphic.kind === "image" && !picture.graphic.opaque;
    const overprints = page.phrases.some(({ words }) =>
      words.some((word) => word.marks[0] < picture.marks[0] && holdsCentre(picture, word)),
    );
    return (isClear && overprints) || ((isClear || isSigningPage) && !isInLetterhead(picture, page));
  });
}
