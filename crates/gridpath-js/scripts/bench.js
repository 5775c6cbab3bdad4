// Times the package beside other JavaScript pathfinders: npm run bench -- FOLDER [QUERIES]
// FOLDER holds Moving AI maps, each with its .map.scen. Times are microseconds a query, conversions included.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import EasyStar from "easystarjs";
import createPlanner from "l1-path-finder";
import ndarray from "ndarray";
import PF from "pathfinding";
import { Finder } from "../dist/index.js";

const [folder, count = 40] = process.argv.slice(2);

function ours(options) {
  return (rows) => {
    const finder = new Finder(rows, { wall: 1, ...options });
    return { solve: (start, goal) => finder.findPath(start, goal), free: () => finder.free() };
  };
}

function pathFindingJs(Algorithm) {
  return (rows) => {
    const finder = new Algorithm({ diagonalMovement: PF.DiagonalMovement.OnlyWhenNoObstacles });
    const clean = new PF.Grid(rows);
    let grid;
    // A search spoils its grid. The copy is made outside the timed region.
    const before = () => {
      grid = clean.clone();
    };
    return { before, solve: (start, goal) => finder.findPath(...start, ...goal, grid) };
  };
}

function easyStar(rows) {
  const finder = new EasyStar.js();
  finder.setGrid(rows);
  finder.setAcceptableTiles([0]);
  finder.enableDiagonals();
  finder.disableCornerCutting();
  finder.enableSync();
  const solve = (start, goal) => {
    finder.findPath(...start, ...goal, () => {});
    finder.calculate();
  };
  return { solve };
}

function l1(rows) {
  const planner = createPlanner(ndarray(rows.flat(), [rows.length, rows[0].length]));
  return { solve: (start, goal) => planner.search(start[1], start[0], goal[1], goal[0], []) };
}

const CONTESTANTS = {
  gridpath: ours({}),
  "PF A*": pathFindingJs(PF.AStarFinder),
  "PF JPS": pathFindingJs(PF.JumpPointFinder),
  EasyStar: easyStar,
  "gridpath 4": ours({ moves: 4, static: true }),
  l1,
};

/** The mean over `queries` in the best pass, of as many as fit in half a second. Each has a new solver. */
function time(prepare, queries) {
  let best = Number.POSITIVE_INFINITY;
  for (const began = performance.now(); best === Number.POSITIVE_INFINITY || performance.now() - began < 500; ) {
    const { before, solve, free } = prepare();
    let total = 0;
    for (const [start, goal] of queries) {
      before?.();
      const at = performance.now();
      solve(start, goal);
      total += performance.now() - at;
    }
    free?.();
    best = Math.min(best, total);
  }
  return (1000 * best) / queries.length;
}

function race(name, rows, queries) {
  const times = Object.entries(CONTESTANTS).map(([contestant, prepare]) => {
    globalThis.gc?.();
    return [contestant, time(() => prepare(rows), queries)];
  });
  console.log(name.padEnd(28), times.map(([contestant, micros]) => `${contestant} ${micros.toFixed(1)}`).join("  "));
  return Object.fromEntries(times);
}

if (!folder) throw new Error("name a folder of maps: npm run bench -- FOLDER [QUERIES]");
const results = readdirSync(folder)
  .filter((name) => name.endsWith(".map"))
  .map((name) => {
    const lines = (file) =>
      readFileSync(join(folder, file), "utf8")
        .trim()
        .split(/[\r\n]+/);
    const rows = lines(name)
      .slice(4)
      .map((row) => Array.from(row, (cell) => Number(!".GS".includes(cell))));
    const all = lines(`${name}.scen`)
      .slice(1)
      .map((row) => row.split(/\s+/).slice(4, 8).map(Number));
    const sample = Array.from(
      { length: Number(count) },
      (_, index) => all[Math.floor(((index + 0.5) * all.length) / count)],
    );
    return race(
      name,
      rows,
      sample.map(([x, y, goalX, goalY]) => [
        [x, y],
        [goalX, goalY],
      ]),
    );
  });

function lead(ratio) {
  return Math.exp(results.reduce((sum, times) => sum + Math.log(ratio(times)), 0) / results.length).toFixed(1);
}
console.log(
  `against the faster of PathFinding.js: ${lead((times) => Math.min(times["PF A*"], times["PF JPS"]) / times.gridpath)}x`,
);
console.log(`against EasyStar: ${lead((times) => times.EasyStar / times.gridpath)}x`);
console.log(`4 moves on a static map, against l1-path-finder: ${lead((times) => times.l1 / times["gridpath 4"])}x`);
