import { RawBlockers } from "../build/package/glue.js";
import { checkPoints, type Point } from "./input.js";
import { Owner, started } from "./memory.js";

let none: Blockers | undefined;

/** Cells that a query treats as walls, such as those of other units. Build one a frame, and share it. */
export class Blockers {
  readonly #owner: Owner<RawBlockers>;

  constructor(cells: readonly Point[]) {
    started();
    this.#owner = new Owner(new RawBlockers(checkPoints(cells, "blocker")));
  }

  /** @internal */
  static raw(blockers: Blockers | undefined): RawBlockers {
    none ??= new Blockers([]);
    const given = blockers ?? none;
    if (!(given instanceof Blockers)) throw new TypeError("avoid must be made with new Blockers(cells)");
    return given.#owner.get();
  }

  /** Releases its memory now, and not when it is collected. */
  free(): void {
    this.#owner.free();
  }
}
