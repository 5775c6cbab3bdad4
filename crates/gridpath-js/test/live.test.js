import assert from "node:assert/strict";
import test from "node:test";
import { Blockers, Finder, World } from "../dist/index.js";

const open = (width, height) => Array.from({ length: height }, () => new Array(width).fill(0));
const finder = () => new Finder(open(5, 2), { wall: 1, moves: 4 });

test("blockers are walls for one query, but not under its start", () => {
  const one = finder();
  const avoid = new Blockers([
    [0, 0],
    [2, 0],
  ]);
  assert.equal(one.search([0, 0], [4, 0], { avoid }).cost, 6);
  assert.equal(one.startSearch([0, 0], [4, 0], { avoid }).resume(100).cost, 6);
  assert.ok(one.search([0, 0], [4, 0], { avoid, smooth: true }).waypoints.length > 2);
  assert.equal(one.search([0, 0], [2, 0], { avoid }).outcome, "no-path");
  assert.equal(one.movementRange([0, 0], 9, { avoid }).cost([3, 0]), 5);
  assert.equal(one.distanceField([[4, 0]], 9, { avoid }).cost([1, 0]), 5);
  assert.equal(one.cost([0, 0], [4, 0]), 4);
  assert.throws(() => one.search([0, 0], [4, 0], { avoid: [[2, 0]] }), /new Blockers/);
  assert.throws(() => one.movementRange([0, 0], 9, avoid), /avoid: blockers/);
  assert.throws(() => one.search([0, 0], [4, 0], { avoid: new Blockers([[5, 0]]) }), /blocker 5,0 is outside/);
});

test("a search can end beside a cell or a rectangle", () => {
  const one = finder();
  one.setWall([4, 0], true);
  assert.deepEqual(one.search([0, 0], { beside: [4, 0] }).cells.at(-1), [3, 0]);
  assert.equal(one.search([0, 1], [{ beside: [4, 0] }, { beside: [3, 0], size: [1, 2] }]).cost, 2);
  assert.throws(() => one.search([0, 0], { beside: [4, 0], width: 2 }), /no option "width"/);
});

test("cheap questions follow edits", () => {
  const one = finder();
  const path = one.findPath([0, 0], [4, 0]);
  const answers = () => [one.lineOfSight([0, 0], [4, 0]), one.areConnected([0, 0], [4, 0]), one.costAlong(path)];
  assert.deepEqual(answers(), [true, true, 4]);
  assert.equal(one.costAlong(path, { avoid: new Blockers([[3, 0]]) }), null);
  one.setWall([1, 0], true, [1, 2]);
  assert.deepEqual([...answers(), one.costAlong(path.slice(2))], [false, false, null, 2]);
  assert.deepEqual([...one.costMatrix([path[2], path[4], path[0]])[0]], [0, 2, Number.POSITIVE_INFINITY]);
});

test("weights go in and come out in bulk", () => {
  const one = finder();
  one.setWeights([[2, 0.5]], [1, 1]);
  one.setWall([0, 0], true);
  assert.throws(() => one.setWeights([[3, -1]], [1, 1]), /cell 2,1/);
  assert.throws(() => one.setWeights([[3, 3]], [4, 1]), /outside/);
  assert.equal(one.weight([1, 1]), 2);
  const map = one.exportMap();
  assert.deepEqual([...map.cells], [0, 1, 1, 1, 1, 1, 2, 0.5, 1, 1]);
  assert.equal(new Finder(map, { wall: 0, weights: "cell", moves: 4 }).cost([0, 1], [3, 1]), 3.5);
});

test("a field comes as typed arrays", () => {
  const field = new Finder([[0, 0, 0, 1]], { wall: 1 }).distanceField([[0, 0]]);
  assert.deepEqual([...field.costs()], [0, 1, 2, Number.POSITIVE_INFINITY]);
  assert.deepEqual([...field.nextSteps()], [-1, 0, 1, -1]);
});

test("one edit of a world reaches every profile", () => {
  const world = new World(open(5, 2), { moves: 4 });
  const keeper = world.add({ wall: [], weights: { 7: 3 } });
  const sheep = world.add({ wall: 7 });
  const cart = world.add({ wall: [], weights: { 7: 3 }, agentSize: 2 });
  world.set([2, 0], 7, [1, 2]);
  assert.deepEqual(
    [keeper, sheep, cart].map((unit) => unit.cost([0, 0], [3, 0])),
    [5, null, 7],
  );
  assert.deepEqual([world.get([2, 1]), world.get([5, 0])], [7, null]);
});

test("barriers, links and hexagons are options and edits", () => {
  const open = [
    [0, 0, 0, 0],
    [0, 0, 0, 0],
  ];
  const barriers = [0, 1].map((y) => ({ from: [1, y], to: [2, y] }));
  const finder = new Finder(open, { wall: 1, moves: 4, barriers });
  assert.deepEqual([finder.cost([0, 0], [3, 0]), finder.cost([3, 0], [0, 0])], [null, 3]);
  finder.setLink([1, 0], [3, 1], 0.5);
  const { cost, waypoints, jumps } = finder.search([0, 0], [3, 0]);
  assert.deepEqual([cost, waypoints.join(" "), jumps], [2.5, "0,0 1,0 3,1 3,0", [1]]);
  finder.setLink([1, 0], [3, 1], null);
  finder.setBarrier([1, 1], [2, 1], false);
  assert.equal(finder.cost([0, 0], [3, 0]), 5);
  assert.throws(() => finder.setLink([0, 0], [1, 1], -1), /cost must be from 0/);

  const world = new World(open, { hex: "even-r" });
  const unit = world.add({ wall: 1 });
  assert.equal(unit.cost([0, 0], [1, 1]), 1);
  world.setLink([0, 0], [3, 0], 0);
  assert.equal(unit.cost([0, 0], [3, 1]), 1);
  assert.throws(() => unit.search([0, 0], [3, 1], { smooth: true }), /no meaning on hexagons/);
});

test("a round agent keeps its distance, and a flipped tile is the same tile", () => {
  const flipped = 2 + 2 ** 31;
  const map = Array.from({ length: 9 }, (_, y) =>
    Array.from({ length: 13 }, (_, x) => (x === 6 && y < 4 ? flipped : 1)),
  );
  const lowest = (options) =>
    Math.max(...new Finder(map, { wall: 2, ...options }).findPath([2, 2], [10, 2]).map(([, y]) => y));
  assert.deepEqual([lowest({}), lowest({ radius: 1.4 }), lowest({ inflation: [2, 0.1] })], [4, 5, 6]);
  assert.throws(() => new Finder(map, { wall: 2, radius: -1 }), /0 or more/);
});
