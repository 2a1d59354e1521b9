export type ErrorCode =
  | "empty"
  | "not-pdf"
  | "damaged"
  | "password-required"
  | "wrong-password"
  | "unsupported"
  | "limit"
  | "bad-option"
  | "bad-decisions"
  | "bad-document"
  | "missing-language";

/** Every refusal of the library. Its message is one line that names the cause, and holds no text of the PDF. */
export class GridwrightError extends Error {
  override readonly name = "GridwrightError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
