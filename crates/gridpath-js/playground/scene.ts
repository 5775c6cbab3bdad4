import { RawFinder, RawLegend, RawOptions } from "../build/playground/glue.js";

export type Cell = [x: number, y: number];

/** The map and the query that all panels share. */
export class Scene {
  readonly width: number;
  readonly height: number;
  /** Each cell's weight, with 0 for a wall. */
  readonly cells: Float64Array;
  ends: [Cell, Cell];

  /** `data` is the width followed by the cells. */
  constructor(data: Float64Array) {
    this.width = data[0];
    this.cells = data.subarray(1);
    this.height = this.cells.length / this.width;
    this.ends = [this.#floorNear(0.08, 0.12), this.#floorNear(0.9, 0.85)];
  }

  #floorNear(shareX: number, shareY: number): Cell {
    let best: Cell = [0, 0];
    const gap = ([x, y]: Cell) =>
      this.at([x, y]) ? Math.hypot(x - shareX * this.width, y - shareY * this.height) : Number.POSITIVE_INFINITY;
    for (let index = 0; index < this.cells.length; index++) {
      const cell: Cell = [index % this.width, Math.floor(index / this.width)];
      if (gap(cell) < gap(best)) best = cell;
    }
    return best;
  }

  contains([x, y]: Cell): boolean {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  at([x, y]: Cell): number {
    return this.cells[y * this.width + x];
  }

  /** 0 for the start, 1 for the goal, and -1 for any other cell. */
  endAt([x, y]: Cell): number {
    return this.ends.findIndex((end) => end[0] === x && end[1] === y);
  }

  /** Paints a line of cells, since a pointer skips some. */
  paint(from: Cell, to: Cell, weight: number): void {
    const steps = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]), 1);
    for (let step = 0; step <= steps; step++) {
      const [x, y] = [0, 1].map((axis) => Math.round(from[axis] + ((to[axis] - from[axis]) * step) / steps));
      if (this.contains([x, y]) && this.endAt([x, y]) < 0) this.cells[y * this.width + x] = weight;
    }
  }
}

/** One solver's search. */
export interface Run {
  /** `x, y, g, h` for each expansion. */
  expansions: Float64Array;
  /** `x, y` for each waypoint. */
  waypoints: Uint16Array;
  cost: number | null;
  microseconds: number;
}

export function solve(scene: Scene, solver: string, rules: string[], memory: WebAssembly.Memory): Run {
  if (solver === "naive" && scene.cells.length > 40_000) throw new Error("too slow for a map this large");
  const options = new RawOptions(rules[0], rules[1], rules[2], solver, false, 1);
  const legend = new RawLegend(Float64Array.of(0), new Float64Array(), true);
  const finder = new RawFinder(scene.width, Float64Array.from(scene.cells), legend, options);
  try {
    const ends = [...scene.ends[0], ...scene.ends[1]] as const;
    const expansions = finder.trace(...ends);
    const cost = finder.write_waypoints(false);
    const waypoints = new Uint16Array(memory.buffer, finder.out(), finder.out_length()).slice();
    // A browser's clock is coarse, so the query is repeated for some milliseconds.
    const began = performance.now();
    let repeats = 0;
    for (let batch = 1; performance.now() - began < 3; batch *= 2) {
      for (let left = batch; left > 0; left--, repeats++) finder.find(...ends);
    }
    return {
      expansions,
      waypoints,
      cost: waypoints.length ? cost : null,
      microseconds: (1000 * (performance.now() - began)) / Math.max(repeats, 1),
    };
  } finally {
    finder.free();
  }
}
