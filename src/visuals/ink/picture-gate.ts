/** Which pictures are worth rendering to see whether they are a signature or a stamp. Few in a report are. */
import { heightOf, holdsCentre, touches, widthOf } from "../../geometry/rect.ts";
import type { ImageMark } from "../../model/marks.ts";
import type { Drawing, Page } from "../../page/types.ts";
import { expectsWriting, isInLetterhead, isSigningCue, signingContext } from "./context.ts";

const MIN_WIDTH_IN_POINTS = 24;
const MAX_WIDTH_IN_POINTS = 340;
const MIN_HEIGHT_IN_POINTS = 12;
const MAX_HEIGHT_IN_POINTS = 220;
/** A page with more pictures than this is illustrated, and only a signing context can open the gate. */
const MAX_PICTURES = 3;
const MAX_SUSPECTS = 24;
const CUE_REACH_IN_POINTS = 120;
const MIN_SEAL_IN_POINTS = 60;
const MAX_SEAL_IN_POINTS = 160;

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
  const cues = page.phrases.filter(isSigningCue);
  return sized.filter((picture) => {
    if (expectsWriting(signingContext(picture, page))) return true;
    if (pictures.length > MAX_PICTURES || picture.graphic.kind !== "image") return false;
    if (picture.graphic.opaque) return cues.some((cue) => touches(cue, picture, CUE_REACH_IN_POINTS));
    return (
      overprints(picture, page) ||
      (!isInLetterhead(picture, page) && (cues.length > 0 || hasStampPose(picture.graphic)))
    );
  });
}

const overprints = (picture: Drawing, { phrases }: Page): boolean =>
  phrases.some(
    (line) =>
      touches(line, picture) &&
      line.words.some((word) => word.marks[0] < picture.marks[0] && holdsCentre(picture, word)),
  );

/** Square like a seal, or turned, so that its bounds no longer have the shape of its pixels. */
function hasStampPose(image: ImageMark): boolean {
  const aspect = widthOf(image) / heightOf(image);
  const isSealShaped =
    Math.abs(aspect - 1) < 0.06 && widthOf(image) >= MIN_SEAL_IN_POINTS && widthOf(image) <= MAX_SEAL_IN_POINTS;
  return isSealShaped || Math.abs((aspect * image.pixelHeight) / image.pixelWidth - 1) > 0.06;
}
