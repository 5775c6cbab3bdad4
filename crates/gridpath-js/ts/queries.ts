import { type RawFinder, RawSearch } from "../build/package/glue.js";
import { Blockers } from "./blockers.js";
import { type Field, field } from "./field.js";
import { checkKeys, checkPoint, checkPoints, checkPosition, type Point, typed, whole } from "./input.js";
import { Owner, pairs, started } from "./memory.js";

export interface Avoiding {
  /** Cells that count as walls for this query. None under the agent at its start does. */
  avoid?: Blockers;
}

export interface SearchOptions extends Avoiding {
  /** If no goal can be reached, goes to the closest cell that can. */
  closest?: boolean;
  /** Replaces stretches of the path by straight lines. For the shortest lines, use `moves: "any"`. */
  smooth?: boolean;
}

/** A cell to walk up to, or with `size` the rectangle that it is the top left of. It may be a wall. */
export interface Target {
  beside: Point;
  size?: Point;
}

/** A cell or a target, or the nearest of many of either. */
export type Goal = Point | readonly Point[] | Target | readonly Target[];

export interface Result {
  outcome: "found" | "partial" | "over-budget" | "no-path";
  cost: number | null;
  cells: Point[];
  waypoints: Point[];
  /** Only if the path takes links: each `i` for which one leads from `waypoints[i]` to the next. */
  jumps?: number[];
}

/** A search that is spread over frames. */
export interface Search {
  /** Goes on for at most `budget` expansions. It ends with a shortest path on the map as it then stands. */
  resume(budget: number): Result;
  /** Releases its memory now, and not when it is collected. */
  free(): void;
}

/** The cells, whether they are a list, and the sizes of any targets that the path ends beside. */
function readGoal(goal: Goal, isAnyAngle: boolean): [Float64Array, boolean, Uint32Array] {
  const isMany = Array.isArray(goal) && typeof goal[0] !== "number";
  const goals = isMany ? goal : [goal];
  if (goals[0]?.beside === undefined) {
    const flat = isAnyAngle ? goals.flatMap((one) => checkPosition(one, "each goal")) : checkPoints(goals, "goal");
    return [Float64Array.from(flat), isMany, new Uint32Array()];
  }
  const corners = (goals as Target[]).flatMap((target) => checkPoint(target?.beside, "beside"));
  const sizes = (goals as Target[]).flatMap((target) => {
    checkKeys(target, ["beside", "size"]);
    return checkPoint(target.size ?? [1, 1], "the size");
  });
  return [Float64Array.from(corners), isMany, Uint32Array.from(sizes)];
}

function rawSearch(
  isAnyAngle: boolean,
  start: Point,
  goal: Goal,
  { closest = false, smooth, avoid }: SearchOptions,
): RawSearch {
  const options = [typed(closest, "boolean", "closest"), typed(smooth ?? false, "boolean", "smooth")] as const;
  const from = (isAnyAngle ? checkPosition : checkPoint)(start, "the start");
  const search = new RawSearch(...from, ...readGoal(goal, isAnyAngle), Blockers.raw(avoid));
  search.set_options(...options);
  return search;
}

function avoided(options: Avoiding) {
  if (options instanceof Blockers) throw new TypeError("give blockers as { avoid: blockers }");
  checkKeys(options, ["avoid"]);
  return Blockers.raw(options.avoid);
}

/** What a finder, and each profile of a world, can be asked. */
export class Queries {
  readonly width: number;
  readonly height: number;
  readonly #owner: Owner<RawFinder>;
  readonly #isAnyAngle: boolean;

  /** @internal */
  constructor(raw: RawFinder, width: number, height: number) {
    this.#owner = new Owner(raw);
    this.#isAnyAngle = raw.is_any_angle();
    this.width = width;
    this.height = height;
  }

  /** @internal */
  protected get raw(): RawFinder {
    return this.#owner.get();
  }

  /** The name of the solver in use. */
  get solver(): string {
    return this.raw.solver();
  }

  #find(start: Point, goal: Point): RawFinder | null {
    const raw = this.raw;
    if (this.#isAnyAngle) return this.#search(start, goal, {}) === "found" ? raw : null;
    checkPoint(start, "the start");
    checkPoint(goal, "the goal");
    return raw.find(start[0], start[1], goal[0], goal[1]) ? raw : null;
  }

  #search(start: Point, goal: Goal, options: SearchOptions, budget?: number): string {
    const search = rawSearch(this.#isAnyAngle, start, goal, options);
    try {
      return this.raw.search(search, budget);
    } finally {
      search.free();
    }
  }

  /** The waypoints that were last written. */
  #waypoints(): Point[] {
    const waypoints = pairs(this.#out(this.raw.out_length()));
    if (this.#isAnyAngle && waypoints.length) {
      const [x, y, endX, endY] = this.raw.ends();
      waypoints[0] = [x, y];
      waypoints[waypoints.length - 1] = [endX, endY];
    }
    return waypoints;
  }

  #out(length: number): Uint16Array {
    return new Uint16Array(started().buffer, this.raw.out(), length);
  }

  #result(outcome: string): Result {
    const raw = this.raw;
    const cells = pairs(this.#out(raw.write_cells()));
    const cost = raw.write_waypoints();
    const waypoints = this.#waypoints();
    const result: Result = {
      outcome: outcome as Result["outcome"],
      cost: cells.length ? cost : null,
      cells,
      waypoints,
    };
    const jumps = raw.jumps();
    if (jumps.length) result.jumps = Array.from(jumps);
    return result;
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
    raw?.write_waypoints();
    return raw && this.#waypoints();
  }

  /** The cost of a shortest path, or `null`. */
  cost(start: Point, goal: Point): number | null {
    if (this.#isAnyAngle) return this.#find(start, goal)?.write_waypoints() ?? null;
    return this.raw.cost(...checkPoint(start, "the start"), ...checkPoint(goal, "the goal")) ?? null;
  }

  /** The cost from each of `cells` to each, as `costs[from][to]`, with `Infinity` where there is no path. */
  costMatrix(cells: readonly Point[]): Float64Array[] {
    const goals = checkPoints(cells, "cell");
    return cells.map(([x, y]) => this.raw.costs(x, y, goals));
  }

  /** A path to any kind of goal, perhaps within a `budget` of expansions. */
  search(start: Point, goal: Goal, options: SearchOptions & { budget?: number } = {}): Result {
    checkKeys(options, ["closest", "smooth", "avoid", "budget"]);
    const budget = options.budget === undefined ? undefined : whole(options.budget, "budget");
    return this.#result(this.#search(start, goal, options, budget));
  }

  /** A search to {@link Search.resume} in each frame until its outcome is no longer over-budget. */
  startSearch(start: Point, goal: Goal, options: SearchOptions = {}): Search {
    checkKeys(options, ["closest", "smooth", "avoid"]);
    const search = new Owner(rawSearch(this.#isAnyAngle, start, goal, options));
    const resume = (budget: number) => this.#result(this.raw.resume(search.get(), whole(budget, "budget")));
    return { resume, free: search.free };
  }

  /** The cost to the nearest of `goals` from every cell, up to `limit`: a flow field for a crowd. */
  distanceField(goals: readonly Point[], limit = Number.POSITIVE_INFINITY, options: Avoiding = {}): Field {
    const cells = checkPoints(goals, "goal");
    return field(this.raw.distance_field(cells, typed(limit, "number", "the limit"), avoided(options)));
  }

  /** The cost from `start` to every cell within `limit`: where a unit can move this turn. */
  movementRange(start: Point, limit: number, options: Avoiding = {}): Field {
    const cell = checkPoint(start, "the start");
    return field(this.raw.movement_range(...cell, typed(limit, "number", "the limit"), avoided(options)));
  }

  /** Whether nothing lies between two cells, under the corner rule. They may themselves be walls. */
  lineOfSight(from: Point, to: Point, options: Avoiding = {}): boolean {
    return this.raw.line_of_sight(...checkPoint(from, "the start"), ...checkPoint(to, "the goal"), avoided(options));
  }

  /** Whether a path leads from one cell to the other. */
  areConnected(from: Point, to: Point): boolean {
    return this.raw.are_connected(...checkPoint(from, "the start"), ...checkPoint(to, "the goal"));
  }

  /**
   * What it now costs to walk through `cells`, such as `path.slice(step)`, or `null` if something is in the way.
   * Of a smoothed path, give the waypoints: its cells are not the way that the unit takes.
   */
  costAlong(cells: readonly Point[], options: Avoiding = {}): number | null {
    return this.raw.cost_along(checkPoints(cells, "cell"), avoided(options)) ?? null;
  }

  /** Whether a cell is a wall. Everything off the map is. */
  isWall(cell: Point): boolean {
    return this.raw.is_wall(...checkPoint(cell, "the cell"));
  }

  /** What a cell costs to enter. A wall keeps the weight that it would have as floor. */
  weight(cell: Point): number {
    return this.raw.weight(...checkPoint(cell, "the cell"));
  }

  /** The map as it stands, for `new Finder(map, { wall: 0, weights: "cell" })`. */
  exportMap(): { width: number; height: number; cells: Float64Array } {
    return { width: this.width, height: this.height, cells: this.raw.export() };
  }

  /** Releases its memory now, and not when it is collected. */
  free(): void {
    this.#owner.free();
  }
}
