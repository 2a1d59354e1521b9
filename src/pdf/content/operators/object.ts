/** Images, forms, shadings and marked content (ISO 32000, 8.7 to 8.10 and 14.6). */
import { transformRect } from "../../../geometry/matrix.ts";
import { intersection, widthOf } from "../../../geometry/rect.ts";
import { paintImage, paintShading, readInlineImage, UNIT_SQUARE } from "../images.ts";
import { isHidden } from "../layers.ts";
import { State } from "../state.ts";
import { type Frame, namedResource, type Operators } from "./frame.ts";

const SPECK_IN_POINTS = 2;

function reportLostObject({ page, state }: Frame): void {
  // An image fills the unit square. One that is a mere speck must have been a form.
  const box = intersection(state.clip, transformRect(state.matrix, UNIT_SQUARE));
  page.sheet.fail(widthOf(box) > SPECK_IN_POINTS ? box : state.clip, "an image or drawing is missing from the file");
}

function paintObject(frame: Frame): void {
  const { page, state, resources, scanner } = frame;
  const object = namedResource(frame, "XObject");
  if (!object) {
    if (resources.isLost("XObject", scanner.name)) reportLostObject(frame);
    return;
  }
  const { sheet } = page;
  const { hiddenLayer } = sheet;
  sheet.hiddenLayer ||= isHidden(object.dict("OC"), page.catalog);
  const subtype = object.name("Subtype");
  if (subtype === "Image") paintImage(sheet, state, object, resources);
  else if (subtype !== "PS") page.paintForm(object, new State(state.matrix, state.clip).copy(state), resources);
  sheet.hiddenLayer = hiddenLayer;
}

export const OBJECT_OPERATORS: Operators = {
  Do: paintObject,
  BI: ({ page, state, scanner, resources }) =>
    paintImage(page.sheet, state, readInlineImage(scanner.lexer, resources), resources),
  sh: (frame) => paintShading(frame.page.sheet, frame.state, namedResource(frame, "Shading")),
  BDC(frame) {
    const { page, scanner, resources } = frame;
    page.marked.begin(scanner.earlierName, scanner.dict ?? namedResource(frame, "Properties"), resources.owner);
  },
  BMC: ({ page, scanner, resources }) => page.marked.begin(scanner.name, undefined, resources.owner),
  EMC: ({ page, sequences }) => page.marked.endDownTo(Math.max(sequences, page.marked.depth - 1)),
};
