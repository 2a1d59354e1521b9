/** What an embedded picture starts with. */
export const PNG_URI = "data:image/png;base64,";

export const uriOfPng = (png: Uint8Array): string => PNG_URI + png.toBase64();
