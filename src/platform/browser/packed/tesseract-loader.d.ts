import type { StartTesseract } from "../../tesseract-core.ts";

declare const start: StartTesseract;
export default start;
