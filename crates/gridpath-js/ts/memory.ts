// The WebAssembly instance, and the objects that live in it.
import { initSync } from "../build/package/glue.js";
import wasm from "../build/package/glue_bg.wasm";
import type { Point } from "./input.js";

let memory: WebAssembly.Memory | undefined;

/** Starts the WebAssembly on first use, and gives its memory. */
export function started(): WebAssembly.Memory {
  memory ??= initSync({ module: wasm }).memory;
  return memory;
}

export function pairs(flat: Uint16Array): Point[] {
  const points = new Array<Point>(flat.length / 2);
  for (let index = 0; index < points.length; index++) points[index] = [flat[2 * index], flat[2 * index + 1]];
  return points;
}

/** Holds an object of the WebAssembly side until it is freed. */
export class Owner<T extends { free(): void }> {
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
