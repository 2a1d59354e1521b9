/** The `inspect` page. It has no script: links lead from each shape to its evidence and back. */
import type { PageInfo } from "../model/document.ts";
import { attributes, escapeHtml } from "../write/safe.ts";
import { type Finding, LAYER_NAMES, type Layer } from "./finding.ts";
import { classOf, evidenceHtml, layerSwitchesHtml, overlaySvg } from "./overlay.ts";
import { CHOSEN_SHAPE, OVERLAY_STYLE } from "./style.ts";

export interface InspectedPage {
  info: PageInfo;
  /** A data URI, or why the page could not be drawn. */
  picture: { uri: string } | { error: string };
  findings: Finding[];
}

/** These are too many to list, and explain themselves under the pointer. */
const UNLISTED: Layer[] = ["cells", "marks"];
const FOLDED: Layer[] = ["text", "coverage"];

const REPORT_STYLE = `h1, h2 { margin: 0; font-size: 15px; }
body > header { padding: 12px 20px 0; background: var(--surface); }
.gw-layers { position: sticky; top: 0; z-index: 1; padding: 6px 20px; border-bottom: 1px solid var(--line); background: var(--surface); }
section { display: grid; grid-template-columns: minmax(0, 3fr) minmax(0, 2fr); align-items: start; gap: 8px 20px; max-width: 1600px; margin: auto; padding: 16px 20px; }
section > h2 { grid-column: 1 / -1; }
aside { position: sticky; top: 48px; max-height: calc(100vh - 60px); overflow: auto; }
summary { padding: 4px 0; font-weight: 600; cursor: pointer; }
article { margin: 0 0 8px; padding: 10px 12px; border: 1px solid var(--line); border-radius: 8px; background: var(--surface); }
article > header { display: flex; align-items: center; gap: 8px; margin-bottom: 4px; }
article > header a { margin-left: auto; font: 12px var(--mono); }
article:target { border-color: var(--accent); box-shadow: inset 0 0 0 1px var(--accent); }
:target { scroll-margin: 30vh; }
.gw-overlay :target { ${CHOSEN_SHAPE} }
@media (max-width: 800px) { section { grid-template-columns: minmax(0, 1fr); } }`;

function cardHtml(finding: Finding): string {
  const id = escapeHtml(finding.id);
  const name = `<span class="gw-dot ${classOf(finding)}"></span><b>${escapeHtml(finding.title)}</b>`;
  const header = `<header>${name}<a href="#at-${id}">${id}</a></header>`;
  return `<article id="${id}">${header}${evidenceHtml(finding)}</article>`;
}

/** A paragraph that runs on over a page or a column is listed once, where it starts. */
function listedOf(findings: Finding[]): Set<Finding> {
  const starting = findings.filter(({ layer, page, holder }) => layer !== "text" || holder?.page === page);
  const firsts = [...Map.groupBy(starting, ({ id }) => id).values()].map(([first]) => first);
  return new Set(firsts.filter(({ layer }) => !UNLISTED.includes(layer)));
}

function pageHtml({ info, picture, findings }: InspectedPage): string {
  const listed = listedOf(findings);
  const groups = [...Map.groupBy(listed, ({ layer }) => layer)].map(([layer, members]) => {
    const summary = `<summary>${LAYER_NAMES[layer]} (${members.length})</summary>`;
    return `<details${FOLDED.includes(layer) ? "" : " open"}>${summary}\n${members.map(cardHtml).join("\n")}</details>`;
  });
  const image = "uri" in picture ? `<img${attributes({ src: picture.uri, alt: `Page ${info.number}` })}>` : "";
  const note = "error" in picture ? ` could not be drawn: ${escapeHtml(picture.error)}` : "";
  const overlay = overlaySvg(info, findings, (finding) => (listed.has(finding) ? `#${finding.id}` : undefined));
  return `<section id="page-${info.number}">
<h2>Page ${info.number}${note}</h2>
<div class="gw-sheet" style="aspect-ratio: ${info.width} / ${info.height}">${image}${overlay}</div>
<aside aria-label="Findings on page ${info.number}">${groups.join("\n")}</aside>
</section>`;
}

export function reportHtml(name: string, pages: readonly InspectedPage[]): string {
  const shown = { tables: true, cells: true, objects: true, text: true, rejected: true, coverage: false, marks: false };
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(name)}: what Gridwright found</title>
<style>
${OVERLAY_STYLE}
${REPORT_STYLE}
</style>
</head>
<body>
<header><h1>${escapeHtml(name)}</h1></header>
<nav class="gw-layers" aria-label="Overlays">${layerSwitchesHtml(shown)}</nav>
<main>
${pages.map(pageHtml).join("\n")}
</main>
</body>
</html>
`;
}
