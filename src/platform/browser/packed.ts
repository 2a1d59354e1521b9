/**
 * Binary assets reach browsers as modules that export gzip in base64. Every bundler splits off an imported module
 * and serves it from the page's own origin, which is not true of any other kind of file.
 */
import { gunzipSync } from "fflate";

export const unpack = (base64: string): Uint8Array => gunzipSync(Uint8Array.fromBase64(base64));
