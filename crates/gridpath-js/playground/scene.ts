import type { Sheet } from "../build/playground/glue.js";
import { type Cell, isSame, type Layout, sharesSide } from "./tiling.js";

export type Pair = [from: Cell, to: Cell];

/** The map and the query that all panels share. It is plain data, so it can be copied for Undo and sent to a worker. */
export interface Scene {
  width: number;
  height: number;
  /** Each cell's weight, with 0 for a wall. */
  cells: Float64Array;
  layout: Layout;
  barriers: Pair[];
  /** Each leads both ways. */
  portals: Pair[];
  /** The start and the goal. */
  ends: Pair;
}

export const contains = (scene: Scene, [x, y]: Cell): boolean =>
  x >= 0 && y >= 0 && x < scene.width && y < scene.height;
export const weightAt = (scene: Scene, [x, y]: Cell): number => scene.cells[y * scene.width + x];
export const isFloor = (scene: Scene, cell: Cell): boolean => contains(scene, cell) && weightAt(scene, cell) > 0;

function floorNear(width: number, cells: Float64Array, [shareX, shareY]: [number, number]): Cell {
  const [toX, toY] = [shareX * width, (shareY * cells.length) / width];
  let [best, least] = [0, Number.POSITIVE_INFINITY];
  cells.forEach((weight, index) => {
    const gap = ((index % width) - toX) ** 2 + (Math.floor(index / width) - toY) ** 2;
    if (weight > 0 && gap < least) [best, least] = [index, gap];
  });
  return [best % width, Math.floor(best / width)];
}

/** Takes the map out of `sheet`, and frees that. */
export function sceneOf(sheet: Sheet): Scene {
  const { width, cells, hexagons, barriers: numbers } = sheet;
  sheet.free();
  const barriers = Array.from({ length: numbers.length / 4 }, (_, index): Pair => {
    const [x, y, toX, toY] = numbers.subarray(4 * index);
    return [
      [x, y],
      [toX, toY],
    ];
  });
  const ends: Pair = [floorNear(width, cells, [0.08, 0.12]), floorNear(width, cells, [0.9, 0.85])];
  return { width, height: cells.length / width, cells, layout: hexagons ?? "", barriers, portals: [], ends };
}

export function setLayout(scene: Scene, layout: Layout): void {
  scene.layout = layout;
  scene.barriers = scene.barriers.filter(([from, to]) => sharesSide(layout, from, to));
}

/** Gives a cell a weight, or with 0 makes it a wall. The ends stay floor. */
export function paint(scene: Scene, cell: Cell, weight: number): void {
  if (contains(scene, cell) && (weight > 0 || !scene.ends.some((end) => isSame(end, cell)))) {
    scene.cells[cell[1] * scene.width + cell[0]] = weight;
  }
}

export function erase(scene: Scene, cell: Cell): void {
  const isElsewhere = (pair: Pair) => !pair.some((end) => isSame(end, cell));
  paint(scene, cell, 1);
  scene.barriers = scene.barriers.filter(isElsewhere);
  scene.portals = scene.portals.filter(isElsewhere);
}

/** Adds `pair` to the barriers or the portals, unless it is there or off the map. */
export function join(scene: Scene, list: Pair[], pair: Pair): void {
  const isKnown = list.some(([from, to]) => isSame(from, pair[0]) && isSame(to, pair[1]));
  if (!isKnown && !isSame(...pair) && pair.every((cell) => contains(scene, cell))) list.push(pair);
}
