/** Where a text is best cut, best first: between lines, sentences and words. */
const BREAKS = [/\n/g, /[.!?;]\s|[。！？]/g, /\s/g];

/** Cuts a text into pieces of at most `size` characters. */
export function textPieces(text: string, size: number): string[] {
  const pieces: string[] = [];
  let at = 0;
  while (text.length - at > size) {
    const length = cutIn(text.slice(at, at + size));
    pieces.push(text.slice(at, at + length).trimEnd());
    at += length;
  }
  return [...pieces, text.slice(at)].filter((piece) => piece.trim());
}

function cutIn(window: string): number {
  for (const pattern of BREAKS) {
    const last = [...window.matchAll(pattern)].at(-1);
    if (last && last.index >= window.length / 3) return last.index + last[0].length;
  }
  // Neither a surrogate pair nor an escape is cut in two.
  return window.length > 1 && /[\ud800-\udbff\\]$/.test(window) ? window.length - 1 : window.length;
}
