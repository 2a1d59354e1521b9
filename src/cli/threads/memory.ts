import { totalmem } from "node:os";
import { getHeapStatistics } from "node:v8";
import { GridwrightError } from "../../model/errors.ts";

const MEGABYTE = 1024 * 1024;
const LEAST_HEAP_MB = 512;
const MOST_HEAP_MB = 4096;
/** The rest is for pixels, the files themselves and whatever else runs. */
const HEAP_SHARE_OF_MEMORY = 0.6;
/** Nearer to its own limit, V8 ends the whole process. */
const SAFE_SHARE_OF_MAIN_HEAP = 0.8;

/** A thread must meet its own limit before the machine or container meets its limit and kills them all. */
export function heapShareMb(jobs: number): number {
  const available = Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);
  const shareMb = Math.floor((HEAP_SHARE_OF_MEMORY * available) / jobs / MEGABYTE);
  return Math.min(Math.max(shareMb, LEAST_HEAP_MB), MOST_HEAP_MB);
}

export function isOwnHeapOver(limitMb: number): boolean {
  const { used_heap_size: used, heap_size_limit: ceiling } = getHeapStatistics();
  return used > Math.min(limitMb * MEGABYTE, SAFE_SHARE_OF_MAIN_HEAP * ceiling);
}

export const memoryError = (limitMb: number): GridwrightError =>
  new GridwrightError("limit", `over the memory limit of ${limitMb} MB; raise it with --memory MB`);
