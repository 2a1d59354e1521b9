/** Named signs for or against a verdict, each with its weight. The verdict holds where they add up to 1. */
export type Evidence = Record<string, number>;

export const when = (seen: boolean, weight: number): number => (seen ? weight : 0);

export function scoreOf(groups: readonly Evidence[]): number {
  let score = 0;
  for (const evidence of groups) for (const name in evidence) score += evidence[name];
  return score;
}
