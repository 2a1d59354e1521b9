import { render } from "preact";
import { OVERLAY_STYLE } from "../src/inspect/style.ts";
import { STYLE_SHEET } from "../src/write/html/style.ts";
import { hasUnsavedDecisions, jobs, openFiles } from "./state/files.ts";
import "./styles/controls.css";
import "./styles/shell.css";
import "./styles/page.css";
import "./styles/result.css";
import { App } from "./ui/app.tsx";

// First, so that the app's own rules win.
document.head.prepend(Object.assign(document.createElement("style"), { textContent: OVERLAY_STYLE + STYLE_SHEET }));

const markDragging = (dragging: boolean): boolean => document.body.classList.toggle("dragging", dragging);

addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  markDragging(true);
});
addEventListener("dragleave", () => markDragging(false));
addEventListener("drop", (event) => {
  markDragging(false);
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  openFiles(event.dataTransfer.files);
});
addEventListener("beforeunload", (event) => {
  if (jobs.value.some(hasUnsavedDecisions)) event.preventDefault();
});

render(<App />, document.getElementById("app") as HTMLElement);
