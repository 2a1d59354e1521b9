/** Reads the JSON files that people hand back: saved documents and decisions. The schemas are loaded on need. */
import type { ZodType } from "zod";
import type { Decisions } from "./decisions.ts";
import type { Document } from "./document.ts";
import { GridwrightError, messageOf } from "./errors.ts";

const KINDS = { "bad-document": "a Gridwright document", "bad-decisions": "a decisions file" };
type Kind = keyof typeof KINDS;

const refusal = (kind: Kind, cause: string): GridwrightError =>
  new GridwrightError(kind, `not ${KINDS[kind]}: ${cause.replace(/\s+/g, " ")}`);

function parsed<Shape>(json: string | Uint8Array, schema: ZodType<Shape>, kind: Kind): Shape {
  let data: unknown;
  try {
    const text = typeof json === "string" ? json : new TextDecoder("utf-8", { fatal: true }).decode(json);
    data = JSON.parse(text.trim());
  } catch (error) {
    throw refusal(kind, `it must be JSON in UTF-8 (${messageOf(error)})`);
  }
  const result = schema.safeParse(data);
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw refusal(kind, path.length ? `${path.join(".")}: ${message}` : message);
}

/** A document from the text or bytes of its saved JSON, ready for any writer. */
export async function parseDocument(json: string | Uint8Array): Promise<Document> {
  const [{ documentSchema }, { faultIn }] = await Promise.all([import("./document.ts"), import("./invariants.ts")]);
  const document = parsed(json, documentSchema, "bad-document");
  const fault = faultIn(document);
  if (fault) throw refusal("bad-document", fault);
  return document;
}

/** The `decisions` option from the text or bytes of a decisions file. */
export async function parseDecisions(json: string | Uint8Array): Promise<Decisions> {
  return parsed(json, (await import("./decisions.ts")).decisionsSchema, "bad-decisions");
}
