// Runs one solver, so that a slow one holds up neither the page nor the others.
import { initSync, RawFinder, RawLegend, RawOptions } from "../build/playground/glue.js";
import type { Scene } from "./scene.js";

/** The moves, the corner rule and the step costs. */
export type Rules = [string, string, string];
export type Job = { module: WebAssembly.Module } | { solver: string; scene: Scene; rules: Rules } | "time";

/** One solver's search. */
export interface Run {
  /** `x, y, g, h` for each expansion. */
  expansions: Float64Array;
  /** For each cell: how many expansions come before its first, or `NEVER`. */
  firstExpanded: Uint32Array;
  /** `x, y` for each cell of the path. */
  cells: Uint16Array;
  /** Likewise for its waypoints, if it is at any angle. */
  lines?: Uint16Array;
  cost: number | null;
}

const NEVER = 2 ** 32 - 1;
const PORTAL_COST = 1;
/** With more changed cells than this, preparing again is quicker than editing. */
const MOST_EDITS = 500;
const MOST_CELLS_FOR_NAIVE = 20_000;

let memory: WebAssembly.Memory;
/** The finder, with the scene that it holds and all else that it was prepared for. */
let held: { finder: RawFinder; scene: Scene; basis: string } | undefined;

function prepare(solver: string, scene: Scene, rules: Rules): RawFinder {
  if (solver === "naive" && scene.cells.length > MOST_CELLS_FOR_NAIVE)
    throw new Error("it is too slow for a map this large");
  const options = new RawOptions(...rules, solver, false, 1);
  if (scene.layout) options.set_hexagons(scene.layout);
  for (const [from, to] of scene.barriers) options.add_barrier(...from, ...to);
  for (const [from, to] of scene.portals) {
    options.add_link(...from, ...to, PORTAL_COST);
    options.add_link(...to, ...from, PORTAL_COST);
  }
  return new RawFinder(
    scene.width,
    scene.cells,
    new RawLegend(Float64Array.of(0), new Float64Array(), true, undefined, false),
    options,
  );
}

/** Edits `finder` from one scene's cells to another's, or returns false. */
function follow(finder: RawFinder, before: Scene, { width, cells }: Scene): boolean {
  const changed: number[] = [];
  for (let index = 0; index < cells.length; index++) if (cells[index] !== before.cells[index]) changed.push(index);
  if (changed.length > MOST_EDITS) return false;
  try {
    for (const index of changed) {
      const rect = [index % width, Math.floor(index / width), 1, 1] as const;
      if (cells[index] > 0) finder.set_weight(...rect, cells[index]);
      finder.set_walls(...rect, cells[index] === 0);
    }
    return true;
  } catch {
    // Preparing again either works or gives the reason.
    return false;
  }
}

function solve(solver: string, scene: Scene, rules: Rules): Run {
  const basis = JSON.stringify([rules, scene.width, scene.height, scene.layout, scene.barriers, scene.portals]);
  if (held && !(held.basis === basis && follow(held.finder, held.scene, scene))) {
    held.finder.free();
    held = undefined;
  }
  const finder = held?.finder ?? prepare(solver, scene, rules);
  held = { finder, scene, basis };
  const expansions = finder.trace(...scene.ends[0], ...scene.ends[1]);
  const cost = finder.write_waypoints();
  const lines = finder.is_any_angle()
    ? new Uint16Array(memory.buffer, finder.out(), finder.out_length()).slice()
    : undefined;
  const length = finder.write_cells();
  const cells = new Uint16Array(memory.buffer, finder.out(), length).slice();
  const firstExpanded = new Uint32Array(scene.cells.length).fill(NEVER);
  for (let step = expansions.length / 4 - 1; step >= 0; step--) {
    firstExpanded[expansions[4 * step + 1] * scene.width + expansions[4 * step]] = step;
  }
  return { expansions, firstExpanded, cells, lines, cost: length ? cost : null };
}

/**
 * The microseconds of the last query. A browser's clock is coarse and its compiler warms up slowly, so this takes the
 * best of many batches that each last some milliseconds.
 */
function time(): number {
  if (!held) return Number.NaN;
  const [[x, y], [goalX, goalY]] = held.scene.ends;
  let [best, repeats] = [Number.POSITIVE_INFINITY, 1];
  for (const end = performance.now() + 80; performance.now() < end || best === Number.POSITIVE_INFINITY; ) {
    const began = performance.now();
    for (let left = repeats; left > 0; left--) held.finder.find(x, y, goalX, goalY);
    const passed = performance.now() - began;
    if (passed < 3) repeats *= 2;
    else best = Math.min(best, (1000 * passed) / repeats);
  }
  return best;
}

self.onmessage = ({ data }: MessageEvent<Job>) => {
  if (data === "time") return postMessage(time());
  if ("module" in data) {
    memory = initSync(data).memory;
    return;
  }
  try {
    const run = solve(data.solver, data.scene, data.rules);
    postMessage(run, { transfer: [run.expansions.buffer, run.firstExpanded.buffer] });
  } catch (error) {
    postMessage(error instanceof Error ? error.message : String(error));
  }
};
