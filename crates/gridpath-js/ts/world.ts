import { check_size, RawWorld } from "../build/package/glue.js";
import {
  type Cells,
  type CellType,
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
import { Owner, started } from "./memory.js";
import { type MoveOptions, rawLegend, rawOptions, type UnitOptions } from "./options.js";
import { Queries } from "./queries.js";

/** One map of terrain values for several kinds of unit. One edit reaches them all. */
export class World {
  readonly width: number;
  readonly height: number;
  readonly #owner: Owner<RawWorld>;
  readonly #cellType: CellType;

  /** The map is copied. Change it later with {@link set}. */
  constructor(map: Cells, options: MoveOptions & Pick<Legend, "axes"> = {}) {
    started();
    checkKeys(options, ["axes", "moves", "corners", "costs", "hex"]);
    const { width, height, values } = readMap(map, options, check_size);
    this.#owner = new Owner(new RawWorld(width, values, rawOptions(options)));
    this.#cellType = cellType(map);
    this.width = width;
    this.height = height;
  }

  /** Adds a kind of unit, and gives what finds its paths. Freeing that takes it out again. */
  add(profile: UnitOptions): Queries {
    const legend = rawLegend(profile, this.#cellType);
    checkKeys(profile, ["wall", "weights", "solver", "agentSize", "radius", "inflation"]);
    return new Queries(this.#owner.get().add(legend, rawOptions(profile)), this.width, this.height);
  }

  /** The value of a cell, or `null` off the map. */
  get(cell: Point): number | null {
    return this.#owner.get().get(...checkPoint(cell, "the cell")) ?? null;
  }

  /** Sets the value of a cell, or with `size` of the rectangle that it is the top left of. */
  set(cell: Point, value: number, size: Point = [1, 1]): void {
    if (Number.isNaN(typed(value, "number", "the value"))) throw new TypeError("the value must not be NaN");
    this.#owner.get().set(...checkPoint(cell, "the cell"), ...checkPoint(size, "the size"), value);
  }

  /** Forbids a step for every profile, or allows it again. */
  setBarrier(from: Point, to: Point, barred: boolean): void {
    this.#owner.get().set_barrier(...checkEnds(from, to), typed(barred, "boolean", "barred"));
  }

  /** Makes a one-way link for every profile. `null` removes it. */
  setLink(from: Point, to: Point, cost: number | null): void {
    this.#owner.get().set_link(...checkEnds(from, to), linkCost(cost));
  }

  /** Releases its memory, once its profiles are freed too. */
  free(): void {
    this.#owner.free();
  }
}
