import { baseName, count } from "../../ui/format";
import { matches } from "../../ui/Picker";
import type { Ground, Layout, Plan } from "./layout";

const LISTED = 8;

export type Match = { name: string; place: string; target: Ground | number };

/** Whole names come first, then folders and files, then functions in the given order. */
export function search(text: string, { files, names, fileOf }: Plan, { grounds }: Layout, order: number[]): Match[] {
  const wanted = text.trim().toLowerCase();
  if (wanted === "") return [];
  const nameOf = ({ path }: Ground) => path.match(/[^/]+\/?$/)?.[0] ?? "";
  const places = grounds.filter(
    (it) => it.path !== it.around?.path && matches(wanted, wanted.includes("/") ? it.path : nameOf(it)),
  );
  const all: Match[] = [
    ...places.map((target) => ({ name: nameOf(target), place: target.path.replace(/[^/]+\/?$/, ""), target })),
    ...order
      .filter((building) => matches(wanted, names[building] ?? ""))
      .map((target) => ({ name: names[target] ?? "", place: baseName(files[fileOf[target] ?? 0] ?? ""), target })),
  ];
  const isWhole = ({ name }: Match) => `::${name.toLowerCase()}`.replace(/\/$/, "").endsWith(`::${wanted}`);
  return [...all.filter(isWhole), ...all.filter((match) => !isWhole(match))];
}

type MatchListProps = { found: Match[]; current: number; onChoose(index: number): void };

/** The page of the matches that has the current one. */
export function MatchList({ found, current, onChoose }: MatchListProps) {
  const first = LISTED * Math.floor(Math.max(0, current) / LISTED);
  return (
    <section className="city-matches" aria-label="Matches">
      {found.slice(first, first + LISTED).map(({ name, place }, i) => (
        <button key={first + i} type="button" aria-pressed={first + i === current} onClick={() => onChoose(first + i)}>
          <span className="clip">{name}</span>
          <span className="clip muted">{place}</span>
        </button>
      ))}
      <div className="muted" role="status">
        {found.length === 0 ? "Nothing has this name" : `${count(found.length)} found · n and p step`}
      </div>
    </section>
  );
}
