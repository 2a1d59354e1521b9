import { getSystemErrorMap } from "node:util";
import { type ErrorCode, GridwrightError, messageOf } from "../model/errors.ts";

/** "storage" is a file or object that could not be read or written; "internal" is a fault in Gridwright. */
export interface Failure {
  code: ErrorCode | "storage" | "internal";
  message: string;
}

export class JobError extends Error implements Failure {
  readonly code: Failure["code"];

  constructor({ code, message }: Failure) {
    super(message);
    this.code = code;
  }
}

/** The command was used wrongly: exit 2. */
export class UsageError extends Error {}

const LOCKED = "the file is locked with a password; give it with GRIDWRIGHT_PASSWORD or --password";

export function failureOf(error: unknown): Failure {
  // A package that this machine lacks is no fault of the PDF.
  if (error instanceof UsageError) return { code: "storage", message: error.message };
  const code = error instanceof GridwrightError || error instanceof JobError ? error.code : "internal";
  return { code, message: code === "password-required" ? LOCKED : messageOf(error) };
}

/** Such as "no such file or directory", without the system call and the temporary name that Node adds. */
export function causeOf(error: unknown): string {
  const { errno, code } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno ?? 0)?.[1] ?? (messageOf(error) || String(code));
}
