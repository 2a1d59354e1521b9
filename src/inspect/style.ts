import { LAYER_NAMES } from "./finding.ts";

/** Overlays lie on the page, which is white in either theme, so these do not change with it. */
const COLOURS = {
  "#1d5fd1": ["lattice", "phrase"],
  "#0b7f6b": ["stream"],
  "#8438c9": ["signature", "drawing"],
  "#c2266f": ["stamp"],
  "#5b54d6": ["handwriting"],
  "#0c7490": ["figure", "fill"],
  "#b45309": ["unknown", "doubtful"],
  "#c62828": ["failed", "rejected", "rule"],
  "#2e7d32": ["represented"],
};

const colourRules = Object.entries(COLOURS).map(
  ([colour, variants]) => `${variants.map((variant) => `.gw--${variant}`).join(", ")} { --gw-colour: ${colour}; }`,
);

const switchRules = Object.keys(LAYER_NAMES).map(
  (layer) => `.gw-layers:has([value="${layer}"]:not(:checked)) ~ * .gw-overlay .gw-${layer} { display: none; }`,
);

/** Declarations for the shape that is chosen. It shows even when its layer is off. */
export const CHOSEN_SHAPE = "display: inline !important; --gw-line: 2.5px; --gw-tint: 0.14; --gw-line-opacity: 1;";

/** The theme, and the rules for everything in overlay.ts. */
export const OVERLAY_STYLE = `:root {
  color-scheme: light dark;
  --surface: light-dark(#fff, #191c22);
  --ground: light-dark(#f1f2f5, #101216);
  --ink: light-dark(#191d26, #e6e8ed);
  --muted: light-dark(#586071, #a0a8b8);
  --line: light-dark(#dcdfe6, #333844);
  --accent: light-dark(#1d5fd1, #8ab4ff);
  --accent-tint: light-dark(#e9f0fd, #1e2c47);
  --mono: ui-monospace, "SF Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace;
  --gw-colour: #64708a;
  font: 14px/1.5 system-ui, -apple-system, "Segoe UI", sans-serif;
  color: var(--ink);
  background: var(--ground);
  accent-color: var(--accent);
}
* { box-sizing: border-box; }
body { margin: 0; }
a { color: var(--accent); }
${colourRules.join("\n")}
.gw-sheet { position: relative; background: #fff; box-shadow: 0 0 0 1px #0000000f, 0 2px 8px #0000001f; }
.gw-sheet > img, .gw-sheet > canvas, .gw-overlay { position: absolute; inset: 0; width: 100%; height: 100%; }
.gw-overlay a { cursor: pointer; }
.gw-overlay rect {
  fill: var(--gw-colour); fill-opacity: var(--gw-tint, 0.05);
  stroke: var(--gw-colour); stroke-opacity: var(--gw-line-opacity, 1); stroke-width: var(--gw-line, 1.5px);
  vector-effect: non-scaling-stroke;
}
.gw-overlay .gw-tag { fill-opacity: 1; }
.gw-overlay text { fill: #fff; font: 7px var(--mono); }
.gw-cells { --gw-line: 1px; --gw-line-opacity: 0.45; --gw-tint: 0; }
.gw-cells:is(.gw--column-header, .gw--total, .gw--doubtful) { --gw-tint: 0.12; }
.gw-text { --gw-line: 1px; --gw-line-opacity: 0.3; --gw-tint: 0; }
.gw-coverage { --gw-line: 1px; --gw-tint: 0.14; }
.gw-marks { --gw-line: 0.75px; }
.gw-rejected { stroke-dasharray: 5 3; }
.gw-overlay a:hover { --gw-tint: 0.14; --gw-line-opacity: 1; }
${switchRules.join("\n")}
.gw-layers { display: flex; flex-wrap: wrap; gap: 2px 14px; font-size: 13px; }
.gw-layers label { display: flex; align-items: center; gap: 5px; min-height: 24px; cursor: pointer; }
.gw-layers input { margin: 0; }
.gw-dot { display: inline-block; flex: none; width: 10px; height: 10px; border-radius: 3px; background: var(--gw-colour); }
.gw-evidence { font-size: 13px; }
.gw-evidence dl { display: flex; flex-wrap: wrap; gap: 2px 18px; margin: 0; }
.gw-evidence dl > div { display: flex; gap: 6px; min-width: 0; }
.gw-evidence dt { flex: none; color: var(--muted); }
.gw-evidence dd { margin: 0; overflow-wrap: anywhere; }
.gw-evidence p { margin: 8px 0 4px; font-weight: 600; }
.gw-observations dl { gap: 4px; font: 11px/20px var(--mono); }
.gw-observations dl > div { padding: 0 6px; border-radius: 4px; background: var(--ground); }`;
