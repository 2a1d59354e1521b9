/** Findings as markup, for the `inspect` page and the app alike. */
import { areaOf, heightOf, padded, type Rect, widthOf } from "../geometry/rect.ts";
import { rectOfBox, rounded } from "../model/display.ts";
import type { PageInfo } from "../model/document.ts";
import { attributes, escapeHtml } from "../write/safe.ts";
import { type Finding, LAYER_NAMES, type Layer } from "./finding.ts";

const TAG_HEIGHT_IN_POINTS = 10;
const TAG_CHARACTER_IN_POINTS = 4.2;
/** Outlines stand clear of the text inside them, and a rule with no height must still show. */
const OUTSETS_IN_POINTS: Record<Layer, number> = {
  tables: 2,
  cells: 0,
  objects: 2,
  text: 1.5,
  rejected: 3,
  coverage: 0.5,
  marks: 0.25,
};

const TAGGED_LAYERS: Layer[] = ["tables", "objects", "rejected"];

export const classOf = ({ layer, variant }: Finding): string => `gw-${layer} gw--${variant}`;

function filledFacts({ facts }: Finding): [string, string][] {
  return Object.entries(facts).flatMap(([name, value]) =>
    value === undefined || value === "" ? [] : [[name, `${value}`]],
  );
}

/** Its facts in one line. */
const summaryOf = (finding: Finding): string =>
  filledFacts(finding)
    .map(([name, value]) => `${name}: ${value}`)
    .join(" · ");

/** At the top right, where it is least likely to hide the line above. */
function tagSvg({ id, variant }: Finding, { top, right }: Rect): string {
  const text = `${id} ${variant}`;
  const width = rounded((text.length + 1.5) * TAG_CHARACTER_IN_POINTS);
  const [x, y] = [right - width, top - TAG_HEIGHT_IN_POINTS].map((position) => Math.max(0, rounded(position)));
  const plate = attributes({ class: "gw-tag", x, y, width, height: TAG_HEIGHT_IN_POINTS });
  return `<rect${plate}/><text${attributes({ x, y, dx: 3, dy: 7.3 })}>${escapeHtml(text)}</text>`;
}

function shapeSvg(finding: Finding, href: string | undefined): string {
  const rect = padded(rectOfBox(finding.box), OUTSETS_IN_POINTS[finding.layer]);
  const [x, y, width, height] = [rect.left, rect.top, widthOf(rect), heightOf(rect)].map(rounded);
  const hint = `<title>${escapeHtml(`${finding.title}\n${summaryOf(finding)}`)}</title>`;
  const tag = TAGGED_LAYERS.includes(finding.layer) ? tagSvg(finding, rect) : "";
  const id = href && `at-${finding.id}`;
  const shape = attributes({ class: classOf(finding), "data-id": finding.id, id, href, tabindex: href && -1 });
  return `<a${shape}>${hint}<rect${attributes({ x, y, width, height })}/>${tag}</a>`;
}

/** Smaller shapes lie on top, so that each can be pointed at. A linked shape can itself be linked to as `#at-<id>`. */
export function overlaySvg(
  { width, height }: PageInfo,
  findings: readonly Finding[],
  hrefOf: (finding: Finding) => string | undefined = () => undefined,
): string {
  const largestFirst = findings.toSorted((a, b) => areaOf(rectOfBox(b.box)) - areaOf(rectOfBox(a.box)));
  const shapes = largestFirst.map((finding) => shapeSvg(finding, hrefOf(finding)));
  return `<svg class="gw-overlay" viewBox="0 0 ${width} ${height}" aria-hidden="true">${shapes.join("\n")}</svg>`;
}

function listHtml(entries: [string, string | number][]): string {
  const rows = entries.map(
    ([name, value]) => `<div><dt>${escapeHtml(name)}</dt><dd>${escapeHtml(`${value}`)}</dd></div>`,
  );
  return `<dl>${rows.join("")}</dl>`;
}

export function evidenceHtml(finding: Finding): string {
  const measured = Object.entries(finding.observations).map(([heading, observations = {}]) => {
    const entries = Object.entries(observations).map(([name, value]): [string, number] => [name, rounded(value)]);
    return entries.length ? `<p>${heading}</p><div class="gw-observations">${listHtml(entries)}</div>` : "";
  });
  const facts = listHtml([...filledFacts(finding), ["Box", finding.box.join(" ")]]);
  return `<div class="gw-evidence">${facts}${measured.join("")}</div>`;
}

/** Check boxes for an element of class `gw-layers`. The style sheet applies them to the overlays that follow it. */
export function layerSwitchesHtml(shown: Partial<Record<Layer, boolean>>): string {
  const switches = Object.entries(LAYER_NAMES).flatMap(([layer, name]) => {
    const checked = shown[layer as Layer];
    const input = attributes({ type: "checkbox", value: layer, checked: checked && "" });
    return checked === undefined ? [] : [`<label><input${input}>${name}</label>`];
  });
  return switches.join("");
}
