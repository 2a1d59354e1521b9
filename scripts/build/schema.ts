import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { decisionsSchema } from "../../src/model/decisions.ts";
import { documentSchema } from "../../src/model/document.ts";

/** The published JSON Schemas by file name, made from the schemas that the library itself checks with. */
export function jsonSchemas(): Record<string, object> {
  return {
    "document.schema.json": { title: "Gridwright document", ...z.toJSONSchema(documentSchema) },
    "decisions.schema.json": { title: "Gridwright decisions", ...z.toJSONSchema(decisionsSchema) },
  };
}

export async function writeSchemas(folder: string): Promise<void> {
  await mkdir(folder, { recursive: true });
  for (const [name, schema] of Object.entries(jsonSchemas())) {
    await writeFile(join(folder, name), `${JSON.stringify(schema, null, 2)}\n`);
  }
}
