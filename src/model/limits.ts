import { GridwrightError } from "./errors.ts";

export interface Limits {
  fileBytes: number;
  pages: number;
  decompressedBytes: number;
  nesting: number;
  marksPerPage: number;
  imagePixels: number;
  tableCells: number;
  seconds: number;
}

export const DEFAULT_LIMITS: Limits = {
  fileBytes: 1024 * 1024 * 1024,
  pages: 50_000,
  decompressedBytes: 128 * 1024 * 1024,
  nesting: 100,
  marksPerPage: 500_000,
  imagePixels: 100_000_000,
  tableCells: 250_000,
  seconds: 3600,
};

export function limitError(limits: Limits, name: keyof Limits): GridwrightError {
  const remedy = `raise it with --limit ${name}=N or the limits option`;
  return new GridwrightError("limit", `over the ${name} limit of ${limits[name]}; ${remedy}`);
}

export function checkLimit(limits: Limits, name: keyof Limits, amount: number): void {
  if (amount > limits[name]) throw limitError(limits, name);
}
