import type { Document } from "../model/document.ts";
import type { Job } from "./job.ts";

export async function openSaved(_job: Job, bytes: Uint8Array): Promise<Document> {
  return JSON.parse(new TextDecoder().decode(bytes));
}
