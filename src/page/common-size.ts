export const USUAL_SIZE_IN_POINTS = 10;

/** The size that most of the text is set in. Sizes within half a point count as one. */
export function commonSize(texts: readonly { size: number; text: string }[]): number {
  const weights = new Map<number, number>();
  let best = USUAL_SIZE_IN_POINTS;
  let bestWeight = 0;
  for (let index = 0; index < texts.length; index++) {
    const { size, text } = texts[index];
    const key = Math.round(size * 2);
    const weight = (weights.get(key) ?? 0) + text.length;
    weights.set(key, weight);
    if (weight > bestWeight) {
      best = size;
      bestWeight = weight;
    }
  }
  return best;
}
