import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { Finder } from "../dist/index.js";
import { gridpath, scratchFolder } from "./support.js";

const MAP = [
  [0, 0, 1, 0],
  [0, 0, 0, 0],
];
const finder = (options) => new Finder(MAP, { wall: 1, moves: 4, ...options });

test("nested, flat and transposed maps are the same map", () => {
  const flat = new Finder({ width: 4, height: 2, cells: Uint8Array.from(MAP.flat()) }, { wall: 1, moves: 4 });
  const transposed = new Finder(
    MAP[0].map((_, x) => MAP.map((row) => 1 - row[x])),
    { wall: 0, axes: "xy", moves: 4 },
  );
  for (const one of [finder(), flat, transposed]) {
    assert.deepEqual(one.findPath([1, 0], [3, 0]), [
      [1, 0],
      [1, 1],
      [2, 1],
      [3, 1],
      [3, 0],
    ]);
    assert.deepEqual(one.findWaypoints([1, 0], [3, 0]), [
      [1, 0],
      [1, 1],
      [3, 1],
      [3, 0],
    ]);
  }
});

test("a typed array takes the path", () => {
  const out = new Int32Array(6);
  assert.equal(finder().findPathInto([0, 1], [2, 1], out), 3);
  assert.deepEqual([...out], [0, 1, 1, 1, 2, 1]);
  assert.throws(() => finder().findPathInto([0, 1], [3, 1], out), /needs 8 numbers/);
});

test("edits and weights are seen by the next query", () => {
  const one = finder({ static: true });
  assert.equal(one.solver, "hub");
  one.setWeight([2, 1], 2.5);
  assert.deepEqual([one.cost([1, 0], [3, 0]), one.solver], [5.5, "array"]);
  one.setWall([2, 0], true, [1, 2]);
  assert.deepEqual([one.findPath([1, 0], [3, 0]), one.isWall([2, 1])], [null, true]);
  assert.equal(new Finder([[1, 7, 2]], { wall: 0, weights: { 7: 3 } }).cost([0, 0], [2, 0]), 4);
});

test("the library's features are there", () => {
  const one = finder();
  assert.deepEqual(
    one.search(
      [0, 0],
      [
        [3, 0],
        [2, 0],
        [0, 1],
      ],
    ).cells,
    [
      [0, 0],
      [0, 1],
    ],
  );
  assert.deepEqual(one.search([0, 0], [2, 0], { closest: true }), {
    outcome: "partial",
    cost: 1,
    cells: [
      [0, 0],
      [1, 0],
    ],
    waypoints: [
      [0, 0],
      [1, 0],
    ],
  });
  assert.equal(one.search([0, 0], [1, 1], { smooth: true }).waypoints.length, 2);
  assert.equal(one.search([0, 0], [3, 0], { budget: 1 }).outcome, "over-budget");
  const search = one.startSearch([0, 0], [3, 0]);
  assert.deepEqual([search.resume(1).outcome, search.resume(99).cost], ["over-budget", 5]);
  const field = one.distanceField([[3, 0]]);
  assert.deepEqual([field.cost([0, 0]), field.nextStep([3, 1]), field.nextStep([3, 0])], [5, [3, 0], null]);
  assert.deepEqual(one.movementRange([0, 0], 1).cells(), [
    [0, 0],
    [1, 0],
    [0, 1],
  ]);
  assert.throws(() => finder({ agentSize: 2 }).findPath([0, 0], [1, 0]), /no room/);
  assert.equal(finder({ index: finder({ static: true }).saveIndex() }).solver, "hub");
});

test("a bad argument says why, and the finder stays usable", () => {
  const one = finder();
  const refusals = [
    [() => new Finder(MAP), /which value is a wall/],
    [() => new Finder([[0, 0], [0]], { wall: 1 }), /row 1 has 1 cells, but row 0 has 2/],
    [() => new Finder([[0, Number.NaN]], { wall: 1 }), /cell 1,0 is NaN/],
    [() => new Finder([], { wall: 1 }), /array of rows/],
    [() => new Finder({ width: 3, height: 3, cells: [0] }, { wall: 1 }), /needs 9 cells/],
    [() => new Finder([new Uint8Array(40000)], { wall: 1 }), /outside the limits/],
    [() => new Finder([[1, 0]], { wall: 9, weights: "cell" }), /cell 1,0: the weight 0/],
    [() => finder({ diagonal: true }), /no option "diagonal"/],
    [() => finder({ moves: 6 }), /moves must be 4, 8 or any/],
    [() => finder({ solver: "flood", moves: 8 }), /needs 4 moves/],
    [() => finder({ index: new Uint8Array(99) }), /not a gridpath index/],
    [() => one.findPath([0.5, 0], [1, 1]), /whole numbers/],
    [() => one.findPath([0, 0], [-1, 1]), /whole numbers/],
    [() => one.findPath([Number.NaN, 0], [1, 1]), /whole numbers/],
    [() => one.findPath([0, 0], [2 ** 32, 1]), /whole numbers/],
    [() => one.findPath({ x: 0, y: 0 }, [1, 1]), /must be \[x, y\]/],
    [() => one.findPath([0, 0], [0, 3]), /outside the map, whose width is 4 and height 2/],
    [() => one.findPath([2, 0], [0, 0]), /the start 2,0 is a wall/],
    [() => one.setWall([3, 0], true, [2 ** 32 - 1, 1]), /outside the map/],
    [() => one.setWeight([0, 0], Number.NaN), /not a number above 0/],
    [() => one.distanceField([[0, 0]], -1), /0 or more/],
  ];
  for (const [call, message] of refusals)
    assert.throws(call, (error) => error instanceof Error && message.test(error.message), String(call));
  assert.equal(one.cost([0, 0], [3, 0]), 5);
  one.free();
  assert.throws(() => one.cost([0, 0], [3, 0]), /has been freed/);
});

test("costs and index files equal the native ones", (context) => {
  const folder = scratchFolder(context);
  const variants = [{}, { moves: 4 }, { corners: "always", costs: "10/14" }];
  for (const kind of ["caves", "random", "terrain"]) {
    const file = join(folder, `${kind}.map`);
    gridpath("gen", kind, "--size=90x70", "--out", file);
    const rows = readFileSync(file, "utf8")
      .trim()
      .split("\n")
      .slice(4)
      .map((row) => Array.from(row, (cell) => ({ "@": 0, ".": 1 })[cell] ?? Number(cell)));
    for (const rules of variants) {
      const flags = Object.entries(rules).map(([name, value]) => `--${name}=${value}`);
      const { results } = JSON.parse(gridpath("solve", file, "--queries", `${file}.scen`, "--json", ...flags));
      const [editable, fixed] = [false, true].map(
        (isStatic) => new Finder(rows, { wall: 0, weights: "cell", static: isStatic, ...rules }),
      );
      assert.equal(results.length, 100);
      for (const { cells, cost } of results) {
        assert.deepEqual(editable.findPath(cells[0], cells.at(-1)), cells);
        assert.equal(fixed.cost(cells[0], cells.at(-1)).toFixed(6), cost.toFixed(6));
      }
      if (kind === "caves") {
        gridpath("index", file, "--out", `${file}.hub`, ...flags);
        assert.ok(readFileSync(`${file}.hub`).equals(fixed.saveIndex()));
      }
    }
  }
});
