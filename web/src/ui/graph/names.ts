/** Drops a name's outer namespaces and classes until it is short enough or none is left. */
export function innerName(brief: string, characters: number): string {
  const scopes = brief.split("::");
  const tails = scopes.map((_, dropped) => (dropped > 0 ? "…" : "") + scopes.slice(dropped).join("::"));
  return tails.find((tail) => tail.length <= characters) ?? tails.at(-1) ?? brief;
}
