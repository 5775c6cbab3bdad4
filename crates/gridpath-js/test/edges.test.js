import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import test from "node:test";
import { Finder, World } from "../dist/index.js";

const open = (width, height) => ({ width, height, cells: new Uint8Array(width * height) });
const across = (finder) => finder.cost([0, 0], [2, 0]);

test("a value matches as its array holds it", () => {
  const row = Float32Array.of(0, 0.1, 0);
  for (const map of [[row], { width: 3, height: 1, cells: row }]) {
    assert.equal(across(new Finder(map, { wall: 0.1 })), null);
    assert.equal(across(new Finder(map, { wall: row[1] })), null);
    assert.equal(across(new World(map).add({ wall: 1, weights: { 0.1: 5 } })), 6);
  }
  assert.equal(across(new Finder([Int32Array.of(1, -(2 ** 31), 1)], { wall: 0 })), 2);
  assert.equal(across(new Finder([Uint32Array.of(0, 2 ** 31 + 1, 0)], { wall: 1 })), null);
  assert.throws(() => new Finder([[0, Number.POSITIVE_INFINITY]], { wall: 1 }), /cell 1,0: inf is not a finite/);
  assert.throws(() => new Finder([[3, 0]], { wall: [], weights: "cell" }), /walls.*cheapest.*0\.001/);
});

test("a smoothed path can be checked again, for the agent's whole body", () => {
  const finder = new Finder(open(30, 16), { wall: 1, agentSize: 3 });
  const { waypoints, cost } = finder.search([0, 0], [26, 10], { smooth: true });
  assert.equal(finder.costAlong(waypoints), cost);
  finder.setWall([14, 7], true);
  assert.equal(finder.costAlong(waypoints), null);
});

test("running out of memory is an error that leaves the finder usable", () => {
  const finder = new Finder(open(4096, 4096), { wall: 1, moves: 4, solver: "array" });
  const fields = [];
  assert.throws(() => {
    while (fields.length < 40) fields.push(finder.distanceField([[0, 0]]));
  }, /out of memory/);
  assert.throws(() => new Finder(open(4096, 4096), { wall: 1 }), /out of memory/);
  assert.equal(finder.cost([0, 0], [4095, 4095]), 8190);
  for (const field of fields) field.free();
  assert.equal(finder.distanceField([[0, 0]]).cost([3, 4]), 7);
});

test("an uncaught error prints a few lines", () => {
  for (const load of ['(await import("./dist/index.js"))', 'require("./dist/cjs/index.js")']) {
    const type = load.startsWith("require") ? "commonjs" : "module";
    const program = `new (${load}.Finder)([[0]], { wall: 1 }).cost([0, 0], [5, 5])`;
    const { stderr } = spawnSync(process.execPath, [`--input-type=${type}`, "-e", program]);
    assert.match(String(stderr), /outside the map/);
    assert.ok(stderr.length < 5000, `${stderr.length} bytes`);
  }
});

test("a freed profile leaves its world", () => {
  const world = new World([
    [0, 0],
    [0, 0],
  ]);
  const [picky, other] = [world.add({ wall: [1], solver: "jps" }), world.add({ wall: [1] })];
  assert.throws(() => world.setBarrier([0, 0], [1, 0], true), /jps cannot serve/);
  picky.free();
  world.setBarrier([0, 0], [1, 0], true);
  assert.ok(other.cost([0, 0], [1, 0]) > 1);
});

test("paths at any angle take ends between the cells", () => {
  const map = open(8, 4);
  map.cells[2 * 8 + 3] = 1;
  const [square, point] = [1, 0].map((agentSize) => new Finder(map, { wall: 1, moves: "any", agentSize }));
  assert.deepEqual([square.solver, square.cost([0, 3], [7, 0]).toFixed(6)], ["taut", "7.927447"]);
  assert.equal(point.findWaypoints([0.5, 3.5], [7.5, 0.5]).join(" "), "0.5,3.5 3,2 7.5,0.5");
  assert.equal(point.search([0.5, 3.5], [7.5, 0.5]).cost.toFixed(6), "7.658892");
  assert.deepEqual(point.findPath([0.5, 3.5], [7.5, 0.5]).at(-1), [7, 0]);
  assert.throws(() => point.cost([-0.5, 0], [1, 1]), /a coordinate must be/);
  assert.throws(() => square.setWeight([0, 0], 2), /smooth a path/);
});
