import type { Rect } from "../geometry/rect.ts";
import { displayBox, hexColour, rounded } from "../model/display.ts";
import type { Page } from "../page/types.ts";
import { capitalised, type Finding } from "./finding.ts";

/** The visible marks as the later stages are given them. Hidden text is not among them. */
export function markFindings(page: Page): Finding[] {
  let count = 0;
  const mark = (variant: string, rect: Rect, facts: Finding["facts"]): Finding => ({
    id: `p${page.number}-m${++count}`,
    page: page.number,
    box: displayBox(page, rect),
    layer: "marks",
    variant,
    title: capitalised(variant),
    facts,
    observations: {},
  });
  return [
    ...page.fills.map((fill) => mark("fill", fill, { Colour: hexColour(fill.colour) })),
    ...page.drawings.map((drawing) => mark("drawing", drawing, { Kind: drawing.graphic.kind })),
    ...page.rules.map((rule) => mark("rule", rule, { Style: rule.style })),
    ...[...page.phrases, ...page.overlays].map((phrase) =>
      mark("phrase", phrase, { Text: phrase.text, Size: rounded(phrase.size), Font: phrase.words[0]?.typeface.name }),
    ),
  ];
}
