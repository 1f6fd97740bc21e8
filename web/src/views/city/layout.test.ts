import { expect, test } from "vitest";
import { type Box, middle, overlap } from "../../ui/graph/camera";
import { HOME, Lens } from "./camera";
import { footprintOf, layOut, WORLD } from "./layout";

type Routine = { file: string; name: string; line: number; lines: number };
type Dice = (below: number) => number;

const SEEDS = Array.from({ length: 60 }, (_, i) => i + 1);

function diceOf(seed: number): Dice {
  let state = Math.imul(seed, 0x9e3779b1);
  return (below) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
}

/** Most are short, and a few very long. */
const lengthOf = (dice: Dice) => 1 + dice(2 ** (2 + dice(7)));

const fileOf = (file: string, dice: Dice): Routine[] =>
  Array.from({ length: 1 + dice(30) }, (_, i) => ({
    file,
    name: `${file} f${i}`,
    line: 10 * i,
    lines: lengthOf(dice),
  }));

/** About 1,200 functions in 80 files and 12 nested folders. */
function programOf(dice: Dice): Routine[] {
  const folders = [""];
  for (let i = 0; i < 11; i++) folders.push(`${folders[dice(folders.length)]}d${dice(1e6)}/`);
  return Array.from({ length: 80 }, () => fileOf(`${folders[dice(folders.length)]}f${dice(1e9)}.c`, dice)).flat();
}

function cityOf(program: Routine[]) {
  const files = [...new Set(program.map(({ file }) => file))];
  const column = (value: (routine: Routine) => number) => Float32Array.from(program, value);
  const names = program.map(({ name }) => name);
  const plan = { files, names, fileOf: column(({ file }) => files.indexOf(file)), lines: column(({ line }) => line) };
  const layout = layOut(
    plan,
    column(({ lines }) => lines),
  );
  return { ...layout, files, byName: new Map(names.map((name, i) => [name, layout.lots[i] ?? WORLD])) };
}

const shrunk = ({ x, y, width, height }: Box): Box => ({
  x: x + 1e-9,
  y: y + 1e-9,
  width: width - 2e-9,
  height: height - 2e-9,
});

const liesIn = (box: Box, outer: Box = WORLD) => {
  const { x, y, width, height } = shrunk(box);
  return x >= outer.x && y >= outer.y && x + width <= outer.x + outer.width && y + height <= outer.y + outer.height;
};

const anyOverlap = (boxes: Box[]) => boxes.some((a, i) => boxes.slice(0, i).some((b) => overlap(shrunk(a), b)));

test.each(SEEDS.slice(0, 10))("each thing lies on its own ground, and none on another (seed %i)", (seed) => {
  const program = programOf(diceOf(seed));
  // Sizes that are unknown, nothing, negative or far above the rest.
  for (const [i, lines] of [Number.NaN, 0, -40, seed % 2 ? 1e9 : 1].entries())
    Object.assign(program[50 * i] ?? {}, { lines });
  const { grounds, cities, lots, files } = cityOf(program);
  expect(grounds.filter((it) => !liesIn(it, it.around ?? WORLD) || !it.path.startsWith(it.around?.path ?? ""))).toEqual(
    [],
  );
  expect(grounds.filter((it) => anyOverlap(grounds.filter(({ around }) => around === it)))).toEqual([]);
  expect(lots.filter((lot) => !(lot.width > 0 && lot.height > 0 && liesIn(footprintOf(lot), lot)))).toEqual([]);
  for (const [i, file] of files.entries()) {
    const own = lots.filter((_, building) => program[building]?.file === file);
    expect(cities[i]).toMatchObject({ path: file, around: { kind: "island", path: file.replace(/[^/]*$/, "") } });
    expect(own.every((lot) => liesIn(lot, cities[i])) && !anyOverlap(own)).toBe(true);
  }
});

test("the same program gives the same city, in whichever order it was read", () => {
  const program = programOf(diceOf(1));
  expect(cityOf(program.toReversed()).byName).toEqual(cityOf(program).byName);
});

test("within a file, footprints are in proportion", () => {
  const program = [10, 20, 40, 30].map((lines, line) => ({ file: "a.c", name: `f${line}`, line, lines }));
  const areas = cityOf(program)
    .lots.map(footprintOf)
    .map(({ width, height }) => width * height);
  expect(areas.map((area) => Math.round((1000 * area) / (areas[0] ?? 0)))).toEqual([1000, 2000, 4000, 3000]);
});

const edits: Record<string, (program: Routine[], at: Routine, dice: Dice) => Routine[]> = {
  "a longer function": (program, at) => program.map((it) => (it === at ? { ...it, lines: it.lines + 10 } : it)),
  "a renamed function": (program, at) => program.map((it) => (it === at ? { ...it, name: "new" } : it)),
  "a new function": (program, at, dice) => [
    ...program,
    { ...at, name: "new", line: at.line + 1, lines: lengthOf(dice) },
  ],
  "a deleted function": (program, at) => program.filter((it) => it !== at),
  "a new file": (program, at, dice) => [...program, ...fileOf(`${at.file}pp`, dice).slice(0, 5)],
};

test.each(Object.entries(edits))("%s moves little", (name, edit) => {
  /** For each program, how far its buildings move on average, as a share of the city's width. */
  const moves = SEEDS.map((seed) => {
    const dice = diceOf(seed);
    const program = programOf(dice);
    const [before, after] = [cityOf(program), cityOf(edit(program, program[dice(program.length)] as Routine, dice))];
    const distances = [...before.byName].map(([building, lot]) => {
      const [from, to] = [middle(lot), middle(after.byName.get(building) ?? lot)];
      return Math.hypot(to.x - from.x, to.y - from.y) / WORLD.width;
    });
    return distances.reduce((sum, distance) => sum + distance) / distances.length;
  }).sort((a, b) => a - b);
  expect(moves[SEEDS.length / 2]).toBeLessThan(name === "a new file" ? 0.005 : 0.0005);
  expect(moves[0.9 * SEEDS.length]).toBeLessThan(name === "a new file" ? 0.015 : 0.005);
});

test.each(SEEDS.slice(0, 8))("the pointer finds a roof from any side, and a tower before it (seed %i)", (seed) => {
  const dice = diceOf(seed);
  const camera = { ...HOME, turn: dice(628) / 100, tilt: 0.3 + dice(100) / 100, zoom: 1 + dice(5) };
  const lens = new Lens(camera, { width: 800, height: 600 }, false);
  const low = { x: 0.5, y: 0.5, width: 0.02, height: 0.02, rise: 0.01 };
  const towerAt = (far: number) => ({
    ...low,
    x: 0.5 + far * Math.sin(camera.turn),
    y: 0.5 + far * Math.cos(camera.turn),
    rise: 1,
  });
  expect(lens.hit([towerAt(-0.05), low], lens.roofOf(low))).toBe(1);
  expect(lens.hit([towerAt(0.05), low], lens.roofOf(low))).toBe(0);
  expect(lens.hit([low], lens.project(0.5, 0.5, 0.5))).toBe(-1);

  const blocks = [towerAt(0.05), low];
  const arrived = new Lens(lens.approaching(low, blocks), lens.size, false);
  expect(arrived.shows(arrived.roofOf(low), 100) && arrived.hit(blocks, arrived.roofOf(low))).toBe(1);
});
