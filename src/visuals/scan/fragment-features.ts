import { areaOf, centreX, centreY, heightOf, padded, widthOf } from "../../geometry/rect.ts";
import { CHANNEL, CHANNELS, describeArea, describeSides } from "./channels.ts";
import { radiiFromNearest } from "./seals.ts";
import type { Fragment, Survey } from "./survey.ts";

/** The fragment, its component, the ink round it at four scales, and its place on the page. */
export function fragmentFeatures(
  fragment: Fragment,
  { sheet, channels, letterHeight, letterThinness, seals }: Survey,
): number[] {
  const { component, counts, holes, twins, novelty, baselineMates, heightMates, line } = fragment.blot;
  const edge = counts[CHANNEL.edge];
  const [width, height, x, y] = [widthOf(component), heightOf(component), centreX(fragment), centreY(fragment)];
  const row = [twins, novelty, baselineMates, heightMates, width, height, width / height, height / letterHeight, holes];
  row.push(component.pixels, component.pixels / (width * height), fragment.pixels / areaOf(fragment), holes / edge);
  row.push(edge / component.pixels, edge / component.pixels / letterThinness, edge / (width + height));
  row.push(
    component.runs.length / 3 / height,
    counts[CHANNEL.frayed] / edge,
    counts[CHANNEL.coloured] / component.pixels,
  );
  for (let channel: number = CHANNEL.direction; channel < CHANNELS; channel++) row.push(counts[channel] / edge);
  row.push(line.letters, line.width, line.slope, line.wander, line.recurring);
  row.push(x / sheet.width, y / sheet.height, letterThinness, radiiFromNearest(seals, fragment));
  const centre = { left: x, top: y, right: x, bottom: y };
  describeArea(channels, padded(centre, 12), "directions", row);
  describeArea(channels, padded(centre, 42, 18), "directions", row);
  describeArea(channels, padded(centre, 72, 54), "kinds", row);
  describeArea(channels, padded(centre, 150, 9), "kinds", row);
  describeArea(channels, padded(centre, 200, 130), "coarse", row);
  describeSides(channels, padded(centre, 60, 24), 60, row);
  return row;
}
