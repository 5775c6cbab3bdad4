// Checks what JavaScript passes in, since WebAssembly would silently turn NaN or 1.5 into an integer.

/** A cell as `[x, y]`, counted from the top left. */
export type Point = readonly [x: number, y: number];

/** A map as nested arrays, or as one flat array row by row. */
export type Cells =
  ArrayLike<ArrayLike<number | boolean>> | { width: number; height: number; cells: ArrayLike<number | boolean> };

/** What the values of a map mean. */
export interface Legend {
  /** The value, or values, that are walls. Use `[]` if there are none. */
  wall: number | boolean | readonly number[];
  /** The weight of each value, such as `{ 2: 5 }`, or `"cell"` if the values are the weights. The default is 1. */
  weights?: Readonly<Record<number, number>> | "cell";
  /** Whether the map is `map[y][x]` (the default) or `map[x][y]`. */
  axes?: "yx" | "xy";
}

function show(value: unknown): string {
  return typeof value === "string"
    ? JSON.stringify(value)
    : Array.isArray(value)
      ? `[${value.slice(0, 5)}]`
      : String(value);
}

export function whole(value: unknown, name: string): number {
  if (typeof value === "number" && value >>> 0 === value) return value;
  throw new RangeError(`${name} must be a whole number from 0 to 4294967295, not ${show(value)}`);
}

export function typed<T>(value: T, type: "number" | "boolean", name: string): T {
  const actual: string = typeof value;
  if (actual === type) return value;
  throw new TypeError(`${name} must be a ${type}, not ${show(value)}`);
}

export function checkPoint(point: Point, name: string): Point {
  if (point?.length !== 2) throw new TypeError(`${name} must be [x, y], not ${show(point)}`);
  const x = point[0];
  const y = point[1];
  if (typeof x === "number" && typeof y === "number" && x >>> 0 === x && y >>> 0 === y) return point;
  throw new RangeError(`${name} must be two whole numbers on the map, not ${show(point)}`);
}

/** An end of a path at any angle, which may lie between the cells. */
export function checkPosition(point: Point, name: string): Point {
  if (point?.length === 2 && typeof point[0] === "number" && typeof point[1] === "number") return [point[0], point[1]];
  throw new TypeError(`${name} must be [x, y], not ${show(point)}`);
}

/** The two cells of a barrier or a link, as four numbers. */
export function checkEnds(from: Point, to: Point): [number, number, number, number] {
  return [...checkPoint(from, "from"), ...checkPoint(to, "to")];
}

/** A link's cost, where `null` stands for no link. */
export function linkCost(cost: number | null): number | undefined {
  return cost === null ? undefined : typed(cost, "number", "the cost");
}

export function checkPoints(points: readonly Point[], noun: string): Uint32Array {
  if (!Array.isArray(points)) throw new TypeError(`the ${noun}s must be an array of [x, y], not ${show(points)}`);
  const flat = new Uint32Array(2 * points.length);
  const name = `each ${noun}`;
  for (let index = 0; index < points.length; index++) {
    const point = checkPoint(points[index], name);
    flat[2 * index] = point[0];
    flat[2 * index + 1] = point[1];
  }
  return flat;
}

export function checkKeys(options: object, known: readonly string[]): void {
  const unknown = Object.keys(options).find((key) => !known.includes(key));
  if (unknown) throw new TypeError(`there is no option "${unknown}": use ${known.join(", ")}`);
}

/** The map's lines, each as an array and the offset of the line in it. */
function lines(
  map: Cells,
  swap: boolean,
): [count: number, length: number, line: (at: number) => [ArrayLike<unknown>, number]] {
  if (typeof map === "object" && map !== null && "cells" in map) {
    const size = [whole(map.height, "height"), whole(map.width, "width")];
    const [count, length] = swap ? size.reverse() : size;
    if (map.cells?.length !== count * length) {
      throw new RangeError(
        `a map of ${map.width}x${map.height} needs ${count * length} cells, not ${map.cells?.length}`,
      );
    }
    return [count, length, (at) => [map.cells, at * length]];
  }
  const length = map?.[0]?.length;
  if (length === undefined) throw new TypeError("the map must be an array of rows, or { width, height, cells }");
  const line = (at: number): [ArrayLike<unknown>, number] => {
    if (map[at]?.length !== length)
      throw new RangeError(`row ${at} has ${map[at]?.length ?? "no"} cells, but row 0 has ${length}`);
    return [map[at], 0];
  };
  return [map.length, length, line];
}

/** The legend as lists of numbers. `weights` has each value followed by its weight. */
export function readLegend(legend: Legend) {
  if (legend?.wall === undefined) throw new TypeError("say which value is a wall, as in new Finder(map, { wall: 1 })");
  const walls = [legend.wall].flat().map((value) => (typeof value === "boolean" ? Number(value) : value));
  if (!walls.every((value) => typeof value === "number")) {
    const advice =
      'For a map of letters, pass rows.map((row) => [...row].map((letter) => letter === "#")) with { wall: true }';
    throw new TypeError(`a wall value must be a number or a boolean, not ${show(legend.wall)}. ${advice}`);
  }
  const { weights = {} } = legend;
  if (weights !== "cell" && Object.prototype.toString.call(weights) !== "[object Object]") {
    throw new TypeError(`weights must be "cell" or an object such as { 2: 5 }, not ${show(weights)}`);
  }
  const pairs = Object.entries(weights === "cell" ? {} : weights)
    .filter(([value, weight]) => !walls.includes(Number(value)) && weight != null)
    .flatMap(([value, weight]) => [Number(value), typed(weight, "number", "a weight")]);
  return { walls: Float64Array.from(walls), weights: Float64Array.from(pairs), valuesAreWeights: weights === "cell" };
}

/** What the kind of array that holds a map says of its values. */
export interface CellType {
  /** The size of its floats, if it is a typed array of those. */
  floatBits: number | undefined;
  /** Whether Tiled's data comes in such an array, so that a large number may be a flipped tile. */
  hasFlips: boolean;
}

export function cellType(map: Cells): CellType {
  const line: unknown = typeof map === "object" && map !== null && "cells" in map ? map.cells : map?.[0];
  const kind = Object.prototype.toString.call(line);
  const bits = kind.match(/Float(\d+)Array/)?.[1];
  return { floatBits: bits ? Number(bits) : undefined, hasFlips: Array.isArray(line) || kind.includes("Uint32Array") };
}

/** The map's values, row by row. NaN is only a value if it is a `wall`. */
export function readMap(
  map: Cells,
  { axes, wall }: Partial<Legend>,
  checkSize: (width: number, height: number) => void,
) {
  const allowsNaN = [wall].flat().includes(Number.NaN);
  if (axes !== undefined && axes !== "yx" && axes !== "xy") {
    throw new RangeError(`axes must be "yx" or "xy", not ${show(axes)}`);
  }
  const swap = axes === "xy";
  const [count, length, line] = lines(map, swap);
  const [width, height] = swap ? [count, length] : [length, count];
  checkSize(width, height);
  const values = new Float64Array(width * height);
  for (let outer = 0; outer < count; outer++) {
    const [cells, offset] = line(outer);
    for (let inner = 0; inner < length; inner++) {
      const given = cells[offset + inner];
      const value = typeof given === "boolean" ? Number(given) : given;
      const index = swap ? inner * width + outer : outer * width + inner;
      if (typeof value !== "number" || (Number.isNaN(value) && !allowsNaN)) {
        throw new TypeError(`cell ${index % width},${Math.floor(index / width)} is ${show(given)}, not a number`);
      }
      values[index] = value;
    }
  }
  return { width, height, values };
}
