import type { RawField } from "../build/package/glue.js";
import { checkPoint, type Point } from "./input.js";
import { Owner, pairs } from "./memory.js";

/** The cost and the next step at each cell. */
export interface Field {
  /** `null` for a cell that is a wall, cut off or out of range. */
  cost(cell: Point): number | null;
  /** The neighbour that is one step nearer a source. `null` at a source, and where there is no cost. */
  nextStep(cell: Point): Point | null;
  /** The cells in range. */
  cells(): Point[];
  /** Every cell's cost at `y * width + x`, with `Infinity` where there is none. */
  costs(): Float64Array;
  /** Likewise the index of every cell's next step, or -1. */
  nextSteps(): Int32Array;
  /** Releases its memory now, and not when it is collected. */
  free(): void;
}

/** @internal */
export function field(raw: RawField): Field {
  const owner = new Owner(raw);
  return {
    cost: (cell) => owner.get().cost(...checkPoint(cell, "the cell")) ?? null,
    nextStep(cell) {
      const next = owner.get().next_step(...checkPoint(cell, "the cell"));
      return next === undefined ? null : [next & 0xffff, next >>> 16];
    },
    cells: () => pairs(owner.get().cells()),
    costs: () => owner.get().costs(),
    nextSteps: () => owner.get().next_steps(),
    free: owner.free,
  };
}
