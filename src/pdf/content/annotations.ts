/** Annotations and form fields (ISO 32000, 12.5 and 12.7). */
import { compose, IDENTITY, type Matrix, transformRect } from "../../geometry/matrix.ts";
import { heightOf, type Rect, widthOf } from "../../geometry/rect.ts";
import type { AnnotationMark, FormField } from "../../model/marks.ts";
import { Dict, type Direct } from "../syntax/objects.ts";
import { decodeStream } from "../syntax/streams.ts";
import { decodeText } from "../syntax/text.ts";
import type { Interpreter } from "./interpreter.ts";
import { isHidden } from "./layers.ts";
import type { Resources } from "./resources.ts";
import { State } from "./state.ts";

const HIDDEN = 1 << 1;
const NO_VIEW = 1 << 5;

const PASSWORD = 1 << 13;
const RADIO = 1 << 15;
const PUSH_BUTTON = 1 << 16;

export function paintAnnotation(
  interpreter: Interpreter,
  annotation: Dict,
  resources: Resources,
  toPage: Matrix,
  page: Rect,
): void {
  const { sheet, catalog } = interpreter;
  const subtype = annotation.name("Subtype") ?? "";
  const rect = annotation.rect("Rect");
  // A pop-up is the viewer's window for its parent's text, and no part of the page.
  if (!rect || subtype === "Popup") return;
  const appearance = appearanceOf(annotation) ?? impliedAppearance(annotation, subtype, rect);
  const widget = subtype === "Widget";
  const { left, top, right, bottom } = transformRect(toPage, rect);
  const hiddenLayer =
    ((annotation.number("F") ?? 0) & (HIDDEN | NO_VIEW)) !== 0 ||
    isHidden(annotation.dict("OC"), catalog) ||
    (widget && !appearance && isWhiteOnPaper(annotation));
  const mark: AnnotationMark = {
    kind: "annotation",
    id: sheet.nextId(),
    left,
    top,
    right,
    bottom,
    clip: page,
    hiddenLayer,
    tag: undefined,
    artifact: undefined,
    annotation: undefined,
    subtype,
    contents: annotation.text("Contents") || undefined,
    author: widget ? undefined : annotation.text("T") || undefined,
    uri: uriOf(annotation),
    field: widget ? fieldOf(annotation) : undefined,
    hasAppearance: false,
  };
  sheet.graphics.push(mark);
  if (!appearance) return;
  sheet.hiddenLayer = hiddenLayer;
  sheet.annotation = mark;
  const glyphsBefore = sheet.glyphCount;
  interpreter.paintForm(appearance, new State(compose(fitTo(rect, appearance), toPage), page), resources);
  // A field that was filled in by a program often keeps the blank appearance that it had before.
  const stale =
    mark.field?.value !== undefined && /text|choice/.test(mark.field.type) && sheet.glyphCount === glyphsBefore;
  mark.hasAppearance = !stale;
}

/** A viewer draws a field with no appearance in the colour of its default appearance, on its background if any. */
function isWhiteOnPaper(widget: Dict): boolean {
  const isWhite = /(?:^|\s)(?:1(?:\.0*)?\s+g|(?:1(?:\.0*)?\s+){3}rg)(?:\s|$)/.test(
    widget.holderOf("DA").text("DA") ?? "",
  );
  return isWhite && (widget.dict("MK")?.numbers("BG") ?? []).every((level) => level === 1);
}

function uriOf(annotation: Dict): string | undefined {
  const bytes = annotation.dict("A")?.bytes("URI");
  return bytes && (bytes[0] === 0xfe ? decodeText(bytes) : new TextDecoder().decode(bytes));
}

function appearanceOf(annotation: Dict): Dict | undefined {
  const normal = annotation.dict("AP")?.dict("N");
  return !normal || normal.stored ? normal : normal.stream(stateOf(annotation));
}

const COLOUR_OPERATORS = ["", "g", "", "rg", "k"];
const MAX_BLACK_LEVEL = 0.125;

function filledForm(annotation: Dict, box: number[], colour: number[], path: string): Dict | undefined {
  const operator = COLOUR_OPERATORS[colour.length];
  if (!operator || (annotation.number("CA") ?? 1) < 1) return undefined;
  const form = new Dict(annotation.store, new Map([["BBox", box]]));
  form.stored = new TextEncoder().encode(`${operandsOf(colour)} ${operator} ${path} f`);
  return form;
}

const operandsOf = (numbers: number[]): string => numbers.map((value) => value.toFixed(3)).join(" ");

/** Viewers draw a box or a highlight that has no appearance from its colour. People redact with black ones. */
function impliedAppearance(annotation: Dict, subtype: string, { left, top, right, bottom }: Rect): Dict | undefined {
  if (subtype === "Square") return filledForm(annotation, [0, 0, 1, 1], annotation.numbers("IC"), "0 0 1 1 re");
  if (subtype !== "Highlight") return undefined;
  const colour = annotation.numbers("C");
  if (colour.length === 4 ? colour[3] < 1 - MAX_BLACK_LEVEL : colour.some((level) => level > MAX_BLACK_LEVEL))
    return undefined;
  const points = annotation.numbers("QuadPoints");
  let path = "";
  for (let i = 0; i + 8 <= points.length; i += 8) {
    const [xs, ys] = [0, 1].map((axis) => [0, 2, 4, 6].map((corner) => points[i + corner + axis]));
    const [x, y] = [Math.min(...xs), Math.min(...ys)];
    path += `${operandsOf([x, y, Math.max(...xs) - x, Math.max(...ys) - y])} re `;
  }
  return filledForm(annotation, [left, top, right, bottom], colour, path);
}

/** Which of a button's appearances is shown. */
function stateOf(widget: Dict): string {
  const shown = widget.name("AS");
  if (shown) return shown;
  const value = widget.holderOf("V").name("V") ?? "Off";
  return widget.dict("AP")?.dict("N")?.entries.has(value) === false ? "Off" : value;
}

/** Maps the appearance's box, after its own matrix, onto the annotation's. */
function fitTo(rect: Rect, appearance: Dict): Matrix {
  const box = transformRect(appearance.matrix("Matrix") ?? IDENTITY, appearance.rect("BBox") ?? rect);
  const scaleX = widthOf(box) ? widthOf(rect) / widthOf(box) : 1;
  const scaleY = heightOf(box) ? heightOf(rect) / heightOf(box) : 1;
  return [scaleX, 0, 0, scaleY, rect.left - box.left * scaleX, rect.top - box.top * scaleY];
}

function fieldOf(widget: Dict): FormField | undefined {
  const flags = widget.holderOf("Ff").number("Ff") ?? 0;
  const type = fieldType(widget.holderOf("FT").name("FT"), flags);
  if (!type) return undefined;
  const holder = widget.holderOf("V");
  const signature = type === "signature" ? holder.dict("V") : undefined;
  const secret = type === "text" && (flags & PASSWORD) !== 0;
  const values = signature || secret ? [] : holder.list("V").map(textOf);
  return {
    type,
    name: fullName(widget),
    value: (type === "choice" ? labelsOf(widget, values) : values).join(", ") || undefined,
    checked: (type === "checkbox" || type === "radio") && stateOf(widget) !== "Off",
    signed: signature !== undefined,
    signer: signature?.text("Name") || undefined,
  };
}

function fieldType(name: string | undefined, flags: number): FormField["type"] | undefined {
  if (name === "Btn") return flags & PUSH_BUTTON ? "button" : flags & RADIO ? "radio" : "checkbox";
  return name === "Tx" ? "text" : name === "Ch" ? "choice" : name === "Sig" ? "signature" : undefined;
}

function textOf(value: Direct): string {
  if (value instanceof Dict) return decodeText(decodeStream(value).bytes);
  return value instanceof Uint8Array ? decodeText(value) : typeof value === "string" ? value : "";
}

/** A choice stores the export value of an option, and shows its label. */
function labelsOf(widget: Dict, values: string[]): string[] {
  const pairs = widget
    .holderOf("Opt")
    .list("Opt")
    .filter((option) => Array.isArray(option));
  const text = (pair: (typeof pairs)[number], index: number): string => textOf(widget.store.resolve(pair[index]));
  const labels = new Map(pairs.map((pair) => [text(pair, 0), text(pair, 1)]));
  return values.map((value) => labels.get(value) || value);
}

function fullName(widget: Dict): string {
  const fields = new Set([widget]);
  for (const field of fields) fields.add(field.dict("Parent") ?? widget);
  return [...fields]
    .flatMap((field) => field.text("T") || [])
    .reverse()
    .join(".");
}
