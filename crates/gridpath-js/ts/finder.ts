import { check_size, RawFinder } from "../build/package/glue.js";
import {
  type Cells,
  cellType,
  checkEnds,
  checkKeys,
  checkPoint,
  type Legend,
  linkCost,
  type Point,
  readMap,
  typed,
} from "./input.js";
import { started } from "./memory.js";
import { type MoveOptions, rawLegend, rawOptions, type UnitOptions } from "./options.js";
import { Queries } from "./queries.js";

/** What a map means, how to move on it, and which solver to use. */
export interface Options extends Legend, MoveOptions, UnitOptions {
  /** Builds an index that answers in microseconds. An edit drops it. */
  static?: boolean;
  /** An index from {@link Finder.saveIndex} or `gridpath index`, for this map and these rules. */
  index?: Uint8Array;
  /** Steps that are forbidden. See {@link Finder.setBarrier}. */
  barriers?: readonly { from: Point; to: Point }[];
  /** One-way portals or stairs. See {@link Finder.setLink}. */
  links?: readonly { from: Point; to: Point; cost: number }[];
}

const OPTIONS = [
  "wall",
  "weights",
  "axes",
  "moves",
  "corners",
  "costs",
  "solver",
  "static",
  "agentSize",
  "radius",
  "inflation",
  "index",
  "hex",
  "barriers",
  "links",
];

/** Finds exact shortest paths on one map. A bad argument throws, and leaves the finder as it was. */
export class Finder extends Queries {
  /** The map is copied. Change it later with {@link setWall} and {@link setWeight}. */
  constructor(map: Cells, options: Options) {
    started();
    const legend = rawLegend(options, cellType(map));
    const { width, height, values } = readMap(map, options, check_size);
    checkKeys(options, OPTIONS);
    const { index } = options;
    if (index !== undefined && !(index instanceof Uint8Array)) throw new TypeError("index must be a Uint8Array");
    const raw = rawOptions(options);
    for (const { from, to } of options.barriers ?? []) raw.add_barrier(...checkEnds(from, to));
    for (const { from, to, cost } of options.links ?? [])
      raw.add_link(...checkEnds(from, to), typed(cost, "number", "the cost"));
    super(new RawFinder(width, values, legend, raw, index), width, height);
  }

  /** Makes a cell a wall or floor, or with `size` the rectangle that it is the top left of. */
  setWall(cell: Point, wall: boolean, size: Point = [1, 1]): void {
    this.raw.set_walls(
      ...checkPoint(cell, "the cell"),
      ...checkPoint(size, "the size"),
      typed(wall, "boolean", "wall"),
    );
  }

  /** Sets what a cell, or with `size` a rectangle, costs to enter, as a multiple of plain floor. */
  setWeight(cell: Point, weight: number, size: Point = [1, 1]): void {
    this.raw.set_weight(
      ...checkPoint(cell, "the cell"),
      ...checkPoint(size, "the size"),
      typed(weight, "number", "the weight"),
    );
  }

  /** Sets many weights in one edit. They are given as a map is, row by row, with its top left at `corner`. */
  setWeights(weights: Cells, corner: Point = [0, 0]): void {
    const { width, values } = readMap(weights, {}, check_size);
    this.raw.set_weights(...checkPoint(corner, "the corner"), width, values);
  }

  /** Forbids the step from one cell to another that shares a side with it, or allows it again. */
  setBarrier(from: Point, to: Point, barred: boolean): void {
    this.raw.set_barrier(...checkEnds(from, to), typed(barred, "boolean", "barred"));
  }

  /** Makes a one-way link from one cell to any other, at a cost from 0 up. `null` removes it. */
  setLink(from: Point, to: Point, cost: number | null): void {
    this.raw.set_link(...checkEnds(from, to), linkCost(cost));
  }

  /** The index of a static map, for the `index` option, or `null` if the solver has none. */
  saveIndex(): Uint8Array | null {
    return this.raw.index_bytes() ?? null;
  }
}
