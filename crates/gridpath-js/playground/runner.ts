import source from "../build/playground/worker.txt";
import type { Scene } from "./scene.js";
import type { Job, Rules, Run } from "./worker.js";

// A page that is opened as a file may not load a worker from another file.
const SCRIPT = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));

/** One solver's worker. It does one job at a time, and skips the scenes that are out of date by then. */
export class Runner {
  readonly #worker = new Worker(SCRIPT);
  #last: Promise<unknown> = Promise.resolve();

  constructor(
    readonly solver: string,
    module: WebAssembly.Module,
  ) {
    this.#worker.postMessage({ module } satisfies Job);
  }

  /** Gives the worker's reply, or `undefined` if the job is no longer `wanted` when its turn comes. */
  #ask<T>(job: Job, isWanted: () => boolean): Promise<T | undefined> {
    const send = (resolve: (reply: T) => void) => {
      this.#worker.onmessage = ({ data }) => resolve(data);
      this.#worker.postMessage(job);
    };
    const reply = this.#last.then(() => (isWanted() ? new Promise<T>(send) : undefined));
    this.#last = reply;
    return reply;
  }

  /** The search, or why there is none. */
  solve(scene: Scene, rules: Rules, isWanted: () => boolean): Promise<Run | string | undefined> {
    return this.#ask({ solver: this.solver, scene, rules }, isWanted);
  }

  /** The microseconds of the last search. */
  time(isWanted: () => boolean): Promise<number | undefined> {
    return this.#ask("time", isWanted);
  }
}
