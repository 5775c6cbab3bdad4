import { RawLegend, RawOptions } from "../build/package/glue.js";
import { type CellType, type Legend, readLegend, typed, whole } from "./input.js";

/** How to move on a map. */
export interface MoveOptions {
  /** The default is 8. With `any`, paths are the shortest lines at any angle, and their ends may be fractions. */
  moves?: 4 | 8 | "any";
  /** When a diagonal may cut a corner. The default is never. */
  corners?: "never" | "one-wall" | "always";
  /** 1 and the square root of 2 (the default), or whole numbers such as `[10, 14]`. */
  costs?: "octile" | readonly [straight: number, diagonal: number];
  /** Makes the cells hexagons, with these rows (`r`) shifted right or columns (`q`) shifted down. */
  hex?: "odd-r" | "even-r" | "odd-q" | "even-q";
}

/** What a map's values mean to one kind of unit, its size, and which solver serves it. */
export interface UnitOptions extends Omit<Legend, "axes"> {
  /** By default the fastest for the map. A named one refuses maps and edits that it cannot serve. */
  solver?: "auto" | "array" | "block" | "jps" | "flood" | "hub" | "taut";
  /**
   * The side of a square agent. Its position is its top-left cell, and it pays the heaviest weight under it.
   * With `moves: "any"`, 0 is a point.
   */
  agentSize?: number;
  /** In place of a size: the radius in cells of a round agent, which never comes nearer than this to a wall. */
  radius?: number;
  /** Raises the weights within this many cells of walls, as nav2 does. A second number is how steeply that falls. */
  inflation?: number | readonly [distance: number, scaling: number];
}

/** @internal */
export function rawOptions(options: MoveOptions & Partial<UnitOptions> & { static?: boolean }): RawOptions {
  const { moves = 8, corners = "never", costs = "octile", solver = "auto", agentSize = 1 } = options;
  const raw = new RawOptions(
    `${moves}`,
    `${corners}`,
    [costs].flat().join("/"),
    `${solver}`,
    typed(options.static ?? false, "boolean", "static"),
    whole(agentSize, "agentSize"),
  );
  if (options.hex !== undefined) raw.set_hexagons(`${options.hex}`);
  const [distance, scaling] = [options.inflation ?? []].flat().map((number) => typed(number, "number", "inflation"));
  raw.set_round(typed(options.radius ?? 0, "number", "radius"), distance, scaling);
  return raw;
}

/** @internal */
export function rawLegend(legend: Legend, { floatBits, hasFlips }: CellType): RawLegend {
  const { walls, weights, valuesAreWeights } = readLegend(legend);
  return new RawLegend(walls, weights, valuesAreWeights, floatBits, hasFlips);
}
