import assert from "node:assert/strict";
import { join, resolve } from "node:path";
import test from "node:test";
import { openPage, ROOT } from "./support.js";

const PAGE = resolve("playground/index.html");

async function texts(page, selector) {
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  return page.locator(selector).allTextContents();
}

/** The one cost that all solvers in the race found, and how many they are. */
async function agreedCost(page) {
  const costs = await texts(page, "section:not(.declined) .cost");
  assert.equal(new Set(costs).size, 1, String(costs));
  return [costs[0], costs.length];
}

async function stroke(page, from, to) {
  const box = await page.locator("canvas").first().boundingBox();
  const at = ([x, y]) => [box.x + x * box.width, box.y + y * box.height];
  await page.mouse.move(...at(from));
  await page.mouse.down();
  await page.mouse.move(...at(to), { steps: 3 });
  await page.mouse.up();
}

test("solvers agree under painting, dragging and other rules", async (context) => {
  const page = await openPage(context, PAGE);
  const [first, solvers] = await agreedCost(page);
  assert.equal(solvers, 6);
  await stroke(page, [0.095, 0.145], [0.4, 0.4]);
  assert.ok(Number((await agreedCost(page))[0]) < Number(first));
  await page.selectOption("#moves", "4");
  assert.equal((await agreedCost(page))[1], 7);
  await stroke(page, [0.7, 0.005], [0.7, 1]);
  assert.equal((await agreedCost(page))[0], "no path");
  await page.getByText("Mud").click();
  await stroke(page, [0.6, 0.4], [0.8, 0.4]);
  assert.match((await agreedCost(page)).join(), /^\d+\.00,4$/);
});

test("the keyboard steps and zooms", async (context) => {
  const page = await openPage(context, PAGE);
  await agreedCost(page);
  for (const key of ["Home", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft", "+", "+", "+"])
    await page.keyboard.press(key);
  assert.match((await texts(page, "[data-solver=heap] .expanded"))[0], /^2 of \d+$/);
  assert.equal(await page.locator("canvas").first().getAttribute("data-scores"), "true");
  await page.keyboard.press(" ");
  assert.deepEqual(await texts(page, "#play"), ["Pause"]);
});

test("a Tiled file opens, and a phone's screen holds the page", async (context) => {
  const page = await openPage(context, PAGE, { width: 375, height: 700 });
  const [generated] = await agreedCost(page);
  await page.setInputFiles(
    "#file",
    ["dungeon.tsx", "dungeon.tmx"].map((name) => join(ROOT, "maps", name)),
  );
  await page.locator("#walls").selectOption({ label: "the layer Walls is walls" });
  assert.notEqual((await agreedCost(page))[0], generated);
  assert.deepEqual(await texts(page, "#message"), [""]);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
});
