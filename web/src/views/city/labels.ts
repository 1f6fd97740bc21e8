import type { CityFinding } from "../../api/generated";
import { type Box, middle, overlap, type Point } from "../../ui/graph/camera";
import { findingKinds } from "../program/parts";
import type { Lens } from "./camera";
import type { Ground, Layout } from "./layout";
import type { Building } from "./scene";

/** A name or an icon, and the box of the window that it takes. */
export type Label = Box &
  (
    | { kind: "ground"; text: string; ground: Ground }
    | { kind: "building"; text: string; building: number }
    | { kind: "finding"; finding: CityFinding }
  );

export type Labelled = {
  layout: Layout;
  buildings: Building[];
  names: string[];
  findings: CityFinding[];
  /** Buildings that are named at any zoom, the most wanted first. */
  landmarks: number[];
};

const MOST_LABELS = 160;
const MOST_ICONS = 60;
const MOST_LETTERS = 28;
const LINE = 16;
const ICON = 15;
/** The side in pixels from which each kind of thing is named. */
const LEAST_PIXELS = { shelf: 260, island: 44, city: 60, building: 46, finding: 22 };
const LETTER_PIXELS = { shelf: 7.4, island: 7.4, city: 6, building: 6.2 };

/** A name that is too long loses its scopes, and then its end. */
function shortened(name: string, letters = MOST_LETTERS): string {
  const own = name.length > letters ? name.replace(/^.*(::|\/)(?=.)/, "") : name;
  return own.length > letters ? `${own.slice(0, letters - 1)}…` : own;
}

/** From afar folders are named, then files, then functions. Labels never overlap, and the more important win. */
export function labelsOf({ layout, buildings, names, findings, landmarks }: Labelled, lens: Lens): Label[] {
  const labels: Label[] = [];
  const taken: Box[] = [];
  const sideOf = ({ width, height }: Box) => Math.sqrt(width * height) * lens.scale;
  const boxAt = ({ x, y }: Point, width: number, height = LINE) => ({
    x: x - width / 2,
    y: y - height / 2,
    width,
    height,
  });
  const add = (label: Label) => {
    const fits = lens.shows(middle(label), LINE / 2) && labels.length < MOST_LABELS;
    if (!fits || taken.some((other) => overlap(other, label))) return false;
    labels.push(label);
    taken.push(label);
    return true;
  };
  const largestFirst = <T extends Box>(all: T[]) => all.sort((a, b) => b.width * b.height - a.width * a.height);

  const towers = buildings.filter((it) => it.rise * lens.scale > 2 * LINE && sideOf(it) > LINE && lens.touches(it));
  /** Whether a tower stands before a pixel, other than the building that is named there. */
  const isHidden = (at: Point, own?: Building) => (towers[lens.hit(towers, at)] ?? own) !== own;

  const nameBuilding = (building: number, above: boolean) => {
    const block = buildings[building];
    if (block === undefined) return;
    const room = above
      ? MOST_LETTERS
      : Math.floor((block.width * lens.scale * (lens.flat ? 1 : 1.6)) / LETTER_PIXELS.building);
    const text = shortened(names[building] ?? "", Math.max(8, Math.min(MOST_LETTERS, room)));
    const { x, y } = lens.roofOf(block);
    const isRoomy = sideOf(block) >= (lens.flat ? 1 : 2) * LEAST_PIXELS.building;
    const top = above && !isRoomy ? Math.max(LINE, y - sideOf(block) / 2 - LINE / 2) : y;
    const box = boxAt({ x, y: top }, text.length * LETTER_PIXELS.building + 8);
    if (lens.shows({ x, y }) && (above || !isHidden({ x, y }, block)))
      add({ ...box, kind: "building", text, building });
    // A click on a landmark's roof must not land on the name of something behind it.
    if (above && sideOf(block) > LEAST_PIXELS.finding) taken.push(boxAt({ x, y }, LINE / 2, LINE / 2));
  };
  const nameGrounds = (kind: Ground["kind"]) => {
    const large = layout.grounds.filter((it) => it.kind === kind && it.around && sideOf(it) >= LEAST_PIXELS[kind]);
    for (const ground of largestFirst(large)) {
      const text = shortened(ground.name) + (kind === "shelf" ? "/" : "");
      const width = text.length * LETTER_PIXELS[kind] + 10;
      shoresOf(ground, lens).some(
        (at) => lens.shows(at) && !isHidden(at) && add({ ...boxAt(at, width), kind: "ground", text, ground }),
      );
    }
  };

  for (const building of landmarks) nameBuilding(building, true);
  nameGrounds("island");
  nameGrounds("shelf");
  let icons = 0;
  for (const finding of findings) {
    const city = layout.cities[finding.file];
    if (city === undefined || icons === MOST_ICONS) continue;
    if (
      sideOf(city) < LEAST_PIXELS.finding &&
      findingKinds[finding.kind].gravity === "note" &&
      findings.length > MOST_ICONS
    )
      continue;
    const block = buildings[finding.building];
    const { x, y } = block ? lens.roofOf(block) : lens.project(city.x + city.width, city.y + city.height / 2);
    const steps = sideOf(city) < LEAST_PIXELS.city ? [0] : [0, 1, -1];
    icons += +steps.some((step) =>
      add({ ...boxAt({ x, y: y + step * (LINE + 1) }, ICON, ICON), kind: "finding", finding }),
    );
  }
  nameGrounds("city");
  const near = buildings.flatMap((it, building) =>
    sideOf(it) >= LEAST_PIXELS.building && !landmarks.includes(building) && lens.shows(lens.roofOf(it))
      ? [{ ...it, building }]
      : [],
  );
  for (const { building } of largestFirst(near)) nameBuilding(building, false);
  return labels;
}

/** Places along the nearest edge of a ground, where its own buildings hide nothing. The treemap has titles on top. */
function shoresOf({ x, y, width, height, kind }: Ground, lens: Lens): Point[] {
  const [sideways, forwards] = lens.down;
  return [0.5, 0.25, 0.75].map((along) => {
    const at =
      Math.abs(forwards) >= Math.abs(sideways)
        ? lens.project(x + along * width, forwards > 0 && !(lens.flat && kind !== "city") ? y + height : y)
        : lens.project(sideways > 0 ? x + width : x, y + along * height);
    return kind === "city" || lens.flat ? at : { x: at.x, y: at.y + LINE / 2 };
  });
}
