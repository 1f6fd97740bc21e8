/** The ranks that lanes such as "3", "0-7", "3/815" and "@n01" name. */
export function ranksOf(lanes: string[], size: number, hosts: (string | null)[]): Set<number> {
  const ranks = new Set<number>();
  for (const key of lanes) {
    const [, first, last = first] = /^(\d+)(?:-(\d+)|\/.*)?$/.exec(key) ?? [];
    for (let rank = Number(first); rank <= Math.min(Number(last), size - 1); rank++) ranks.add(rank);
  }
  const named = new Set(lanes);
  hosts.forEach((host, rank) => {
    if (host !== null && named.has(`@${host}`)) ranks.add(rank);
  });
  return ranks;
}

/** Other views look for a single rank's own key, so only long runs become ranges. */
const SHORTEST_RANGE = 64;

export function lanesOf(ranks: Iterable<number>): string[] {
  const sorted = [...new Set(ranks)].sort((a, b) => a - b);
  const lanes: string[] = [];
  let start = 0;
  sorted.forEach((rank, i) => {
    if (sorted[i + 1] === rank + 1) return;
    if (i + 1 - start >= SHORTEST_RANGE) lanes.push(`${sorted[start]}-${rank}`);
    else lanes.push(...sorted.slice(start, i + 1).map(String));
    start = i + 1;
  });
  return lanes;
}
