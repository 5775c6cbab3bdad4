import { check_size, initSync, type RawField, RawFinder, RawLegend, RawOptions, RawSearch } from "../build/package/glue.js";
import wasm from "../build/package/glue_bg.wasm";
import {
  type Cells,
  checkKeys,
  checkPoint,
  checkPoints,
  type Legend,
  type Point,
  readLegend,
  readMap,
  typed,
  whole,
} from "./input.js";

export type { Cells, Legend, Point };

/** What a map means, how to move on it, and which solver to use. */
export interface Options extends Legend {
  /** The default is 8. */
  moves?: 4 | 8;
  /** When a diagonal may cut a corner. The default is never. */
  corners?: "never" | "one-wall" | "always";
  /** 1 and the square root of 2 (the default), or whole numbers such as `[10, 14]`. */
  costs?: "octile" | readonly [straight: number, diagonal: number];
  /** By default the fastest for the map. A named one refuses maps and edits that it cannot serve. */
  solver?: "auto" | "array" | "block" | "jps" | "flood" | "hub";
  /** Builds an index that answers in microseconds. An edit drops it. */
  static?: boolean;
  /** The side of a square agent, whose position is its top-left cell. */
  agentSize?: number;
  /** An index from {@link Finder.saveIndex} or `gridpath index`, for this map and these rules. */
  index?: Uint8Array;
}

export interface SearchOptions {
  /** If no goal can be reached, goes to the closest cell that can. */
  closest?: boolean;
  /** Drops the waypoints that a straight line can skip. This is not the shortest any-angle path. */
  smooth?: boolean;
}

export interface Result {
  outcome: "found" | "partial" | "over-budget" | "no-path";
  cost: number | null;
  cells: Point[];
  waypoints: Point[];
}

/** A search that is spread over frames. */
export interface Search {
  /** Goes on for at most `budget` expansions. It starts again if the map was edited. */
  resume(budget: number): Result;
  /** Releases its memory now, and not when it is collected. */
  free(): void;
}

/** The cost and the next step at each cell. */
export interface Field {
  /** `null` for a cell that is a wall, cut off or out of range. */
  cost(cell: Point): number | null;
  /** The neighbour that is one step nearer a source. `null` at a source, and where there is no cost. */
  nextStep(cell: Point): Point | null;
  /** The cells in range. */
  cells(): Point[];
  /** Releases its memory now, and not when it is collected. */
  free(): void;
}

const OPTIONS = ["wall", "weights", "axes", "moves", "corners", "costs", "solver", "static", "agentSize", "index"];

let memory: WebAssembly.Memory;

function pairs(flat: Uint16Array): Point[] {
  const points = new Array<Point>(flat.length / 2);
  for (let index = 0; index < points.length; index++) points[index] = [flat[2 * index], flat[2 * index + 1]];
  return points;
}

/** Holds an object of the WebAssembly side until it is freed. */
class Owner<T extends { free(): void }> {
  #value: T | undefined;

  constructor(value: T) {
    this.#value = value;
  }

  get(): T {
    if (!this.#value) throw new Error("this object has been freed");
    return this.#value;
  }

  free = (): void => {
    this.#value?.free();
    this.#value = undefined;
  };
}

function field(raw: RawField): Field {
  const owner = new Owner(raw);
  return {
    cost: (cell) => owner.get().cost(...checkPoint(cell, "the cell")) ?? null,
    nextStep(cell) {
      const next = owner.get().next_step(...checkPoint(cell, "the cell"));
      return next === undefined ? null : [next & 0xffff, next >>> 16];
    },
    cells: () => pairs(owner.get().cells()),
    free: owner.free,
  };
}

function rawSearch(start: Point, goal: Point | readonly Point[], closest = false): RawSearch {
  const isMany = Array.isArray(goal) && typeof goal[0] !== "number";
  const goals = checkPoints(isMany ? goal : [goal as Point]);
  return new RawSearch(...checkPoint(start, "the start"), goals, isMany, typed(closest, "boolean", "closest"));
}

/** Finds exact shortest paths on one map. A bad argument throws, and leaves the finder as it was. */
export class Finder {
  readonly width: number;
  readonly height: number;
  readonly #owner: Owner<RawFinder>;

  /** The map is copied. Change it later with {@link setWall} and {@link setWeight}. */
  constructor(map: Cells, options: Options) {
    memory ??= initSync({ module: wasm }).memory;
    const { walls, weights, valuesAreWeights } = readLegend(options);
    const { width, height, values } = readMap(map, options.axes, check_size);
    checkKeys(options, OPTIONS);
    const { moves = 8, corners = "never", costs = "octile", solver = "auto", agentSize = 1, index } = options;
    if (index !== undefined && !(index instanceof Uint8Array)) throw new TypeError("index must be a Uint8Array");
    const isStatic = typed(options.static ?? false, "boolean", "static");
    const raw = new RawOptions(
      `${moves}`,
      `${corners}`,
      [costs].flat().join("/"),
      `${solver}`,
      isStatic,
      whole(agentSize, "agentSize"),
    );
    const legend = new RawLegend(walls, weights, valuesAreWeights);
    this.#owner = new Owner(new RawFinder(width, values, legend, raw, index));
    this.width = width;
    this.height = height;
  }

  /** The name of the solver in use. */
  get solver(): string {
    return this.#owner.get().solver();
  }

  #find(start: Point, goal: Point): RawFinder | null {
    const raw = this.#owner.get();
    checkPoint(start, "the start");
    checkPoint(goal, "the goal");
    return raw.find(start[0], start[1], goal[0], goal[1]) ? raw : null;
  }

  #out(length: number): Uint16Array {
    return new Uint16Array(memory.buffer, this.#owner.get().out(), length);
  }

  #result(outcome: string, smooth: boolean): Result {
    const raw = this.#owner.get();
    const cells = pairs(this.#out(raw.write_cells()));
    const cost = raw.write_waypoints(smooth);
    const waypoints = pairs(this.#out(raw.out_length()));
    return { outcome: outcome as Result["outcome"], cost: cells.length ? cost : null, cells, waypoints };
  }

  /** Every cell of a shortest path, both ends included, or `null` if there is none. */
  findPath(start: Point, goal: Point): Point[] | null {
    const raw = this.#find(start, goal);
    return raw && pairs(this.#out(raw.write_cells()));
  }

  /** {@link findPath} without the garbage: writes `x, y, x, y, ...` and returns the number of cells, or 0. */
  findPathInto(start: Point, goal: Point, out: Uint16Array | Int16Array | Uint32Array | Int32Array): number {
    if (!ArrayBuffer.isView(out) || !(out.BYTES_PER_ELEMENT >= 2))
      throw new TypeError("out must be a typed array of 16 bits or more");
    const length = this.#find(start, goal)?.write_cells() ?? 0;
    if (length > out.length) throw new RangeError(`the path needs ${length} numbers, but out holds ${out.length}`);
    out.set(this.#out(length));
    return length / 2;
  }

  /** The ends and turns of a shortest path, or `null`. */
  findWaypoints(start: Point, goal: Point): Point[] | null {
    const raw = this.#find(start, goal);
    raw?.write_waypoints(false);
    return raw && pairs(this.#out(raw.out_length()));
  }

  /** The cost of a shortest path, or `null`. */
  cost(start: Point, goal: Point): number | null {
    return this.#owner.get().cost(...checkPoint(start, "the start"), ...checkPoint(goal, "the goal")) ?? null;
  }

  /** The cost from each of `cells` to each, as `costs[from][to]`, with `Infinity` where there is no path. */
  costMatrix(cells: readonly Point[]): Float64Array[] {
    const costs = this.#owner.get().cost_matrix(checkPoints(cells));
    return cells.map((_, from) => costs.subarray(from * cells.length, (from + 1) * cells.length));
  }

  /** A path to one goal or to the nearest of many, perhaps within a `budget` of expansions. */
  search(start: Point, goal: Point | readonly Point[], options: SearchOptions & { budget?: number } = {}): Result {
    checkKeys(options, ["closest", "smooth", "budget"]);
    const budget = options.budget === undefined ? undefined : whole(options.budget, "budget");
    const search = rawSearch(start, goal, options.closest);
    try {
      return this.#result(
        this.#owner.get().search(search, budget),
        typed(options.smooth ?? false, "boolean", "smooth"),
      );
    } finally {
      search.free();
    }
  }

  /** A search to {@link Search.resume} in each frame until its outcome is no longer over-budget. */
  startSearch(start: Point, goal: Point | readonly Point[], options: SearchOptions = {}): Search {
    checkKeys(options, ["closest", "smooth"]);
    const smooth = typed(options.smooth ?? false, "boolean", "smooth");
    const search = new Owner(rawSearch(start, goal, options.closest));
    const resume = (budget: number) =>
      this.#result(this.#owner.get().resume(search.get(), whole(budget, "budget")), smooth);
    return { resume, free: search.free };
  }

  /** The cost to the nearest of `goals` from every cell, up to `limit`: a flow field for a crowd. */
  distanceField(goals: readonly Point[], limit = Number.POSITIVE_INFINITY): Field {
    return field(this.#owner.get().distance_field(checkPoints(goals), typed(limit, "number", "the limit")));
  }

  /** The cost from `start` to every cell within `limit`: where a unit can move this turn. */
  movementRange(start: Point, limit: number): Field {
    return field(
      this.#owner.get().movement_range(...checkPoint(start, "the start"), typed(limit, "number", "the limit")),
    );
  }

  /** Whether a cell is a wall. Everything off the map is. */
  isWall(cell: Point): boolean {
    return this.#owner.get().is_wall(...checkPoint(cell, "the cell"));
  }

  /** Makes a cell a wall or floor, or with `size` the rectangle that it is the top left of. */
  setWall(cell: Point, wall: boolean, size: Point = [1, 1]): void {
    this.#owner
      .get()
      .set_walls(...checkPoint(cell, "the cell"), ...checkPoint(size, "the size"), typed(wall, "boolean", "wall"));
  }

  /** Sets what a cell, or with `size` a rectangle, costs to enter: from 0.001 to 65535. */
  setWeight(cell: Point, weight: number, size: Point = [1, 1]): void {
    this.#owner
      .get()
      .set_weights(
        ...checkPoint(cell, "the cell"),
        ...checkPoint(size, "the size"),
        typed(weight, "number", "the weight"),
      );
  }

  /** The index of a static map, for the `index` option, or `null` if the solver has none. */
  saveIndex(): Uint8Array | null {
    return this.#owner.get().index_bytes() ?? null;
  }

  /** Releases its memory now, and not when it is collected. */
  free(): void {
    this.#owner.free();
  }
}
