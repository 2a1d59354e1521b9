/** Pages of ready-made words, so that layout is tested without a PDF. Every character is half an em wide. */
import { IDENTITY } from "../../src/geometry/matrix.ts";
import { boundsOf } from "../../src/geometry/rect.ts";
import { layOutDocument } from "../../src/layout/document-layout.ts";
import { layOutPage } from "../../src/layout/page-layout.ts";
import { displayBox } from "../../src/model/display.ts";
import { markCountOf } from "../../src/page/mark-list.ts";
import { inPageOrder, phraseOf } from "../../src/page/phrase.ts";

const face = (name, traits = {}) => ({ name, bold: false, italic: false, monospace: false, math: false, ...traits });
export const ROMAN = face("Roman");
export const BOLD = face("Bold", { bold: true });
export const ITALIC = face("Italic", { italic: true });
export const MONO = face("Mono", { monospace: true });
export const MATH = face("Math", { math: true });

let nextMark = 0;

/** One phrase, painted after those made before it. A word that starts with ^ is raised and set close. */
export function line(text, left, baseline, { size = 10, typeface = ROMAN, ...traits } = {}) {
  let x = left;
  const words = text.split(" ").map((token, index) => {
    const raised = token.startsWith("^");
    const own = raised ? token.slice(1) : token;
    const start = index && !raised ? x + size / 2 : x;
    x = start + (own.length * size) / 2;
    return {
      left: start,
      right: x,
      top: baseline - 0.8 * size,
      bottom: baseline + 0.2 * size,
      marks: [nextMark++],
      text: own,
      baseline,
      size,
      turn: 0,
      typeface,
      bold: typeface.bold,
      colour: 0,
      glued: raised && index > 0,
      script: raised ? "super" : undefined,
      underline: false,
      strike: false,
      link: undefined,
      leader: /^\.{4,}$/.test(own),
      confidence: 1,
      tag: undefined,
      artifact: undefined,
      ...traits,
    };
  });
  return phraseOf(words);
}

export const lines = (texts, left, baseline, style = {}) =>
  texts.map((text, index) => line(text, left, baseline + index * 1.2 * (style.size ?? 10), style));

/** A paragraph of full lines that starts with `name` and ends with `ending`. */
export function prose(name, left, baseline, { count = 4, characters = 40, ending = "end.", ...style } = {}) {
  const filled = (start, end) =>
    `${`${start} ${"tide and oars ".repeat(12)}`.slice(0, characters - end.length - 2)}s ${end}`;
  const texts = Array.from({ length: count }, (_, i) => filled(i ? "with" : name, i === count - 1 ? ending : "on"));
  return lines(texts, left, baseline, style);
}

const rectOf = ([left, top, right, bottom]) => ({ left, top, right, bottom });
export const table = (id, box, cells = []) => ({ ...rectOf(box), table: { id, cells } });
export const picture = (id, box) => ({ ...rectOf(box), visual: { id, class: "figure" } });
export const rule = (left, y, right) => ({ ...rectOf([left, y, right, y + 0.5]), horizontal: true, marks: [] });

/** Each page is a list of phrases, or an object with `phrases` and any of a page's other parts. */
export function layOut(pages, { outline = [], furniture = "drop", firstPage = 1 } = {}) {
  const results = pages.map((given, index) => {
    const {
      phrases,
      tables = [],
      visuals = [],
      failures = [],
      ...parts
    } = Array.isArray(given) ? { phrases: given } : given;
    const page = {
      number: firstPage + index,
      width: 600,
      height: 800,
      toDisplay: IDENTITY,
      phrases: inPageOrder(phrases.flat()),
      rules: [],
      fills: [],
      drawings: [],
      overlays: [],
      comments: [],
      scan: undefined,
      ...parts,
    };
    const { layout, claims } = layOutPage(page, tables, visuals, failures);
    const coverage = claims.map(({ pieces, ...claim }) => ({
      ...claim,
      page: page.number,
      box: displayBox(page, boundsOf(pieces)),
      marks: markCountOf(pieces.flatMap((piece) => piece.marks)),
    }));
    return { frame: page, layout: structuredClone(layout), tables, visuals, relations: [], coverage };
  });
  return layOutDocument(results, outline, { furniture });
}

/** The first word of each block, or the id of its object. */
export const openings = ({ blocks }) => blocks.map((block) => block.ref ?? block.text?.split(" ")[0] ?? block.type);
export const ofType = ({ blocks }, type) => blocks.filter((block) => block.type === type);
