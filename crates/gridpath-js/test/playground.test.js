import assert from "node:assert/strict";
import { join, resolve } from "node:path";
import test from "node:test";
import { openPage, ROOT } from "./support.js";

const PAGE = resolve("playground/index.html");
const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true };

/** The texts of some elements, once every solver has answered and been drawn. */
async function texts(page, selector) {
  await page.waitForFunction(() => document.querySelector("section") && !document.querySelector("[aria-busy=true]"));
  await page.evaluate(async () => {
    for (let frame = 0; frame < 9; frame++) await new Promise(requestAnimationFrame);
  });
  return page.locator(selector).allTextContents();
}

/** The one cost that all solvers in the race found, and how many they are. */
async function agreedCost(page) {
  const costs = await texts(page, "section:not(.declined) .cost");
  assert.equal(new Set(costs).size, 1, String(costs));
  return [costs[0], costs.length];
}

/** Opens the page on an empty map of 12x8, with its start at 1,1 and its goal at 11,7. */
async function openField(context, options) {
  const page = await openPage(context, PAGE, options);
  await agreedCost(page);
  const buffer = Buffer.from(`${".".repeat(12)}\n`.repeat(8));
  await page.setInputFiles("#file", { name: "field.txt", mimeType: "text/plain", buffer });
  await page.waitForFunction(() => document.querySelector("[data-solver=heap] .cost").textContent === "12.49");
  return page;
}

/** Where a spot of that map is on the screen. Its cells fill the canvas exactly. */
async function at(page, [x, y]) {
  const canvas = page.locator("section canvas").first();
  await canvas.scrollIntoViewIfNeeded();
  const box = await canvas.boundingBox();
  return [box.x + ((x + 0.5) * box.width) / 12, box.y + ((y + 0.5) * box.height) / 8];
}

async function stroke(page, tool, from, to = from) {
  await page.getByText(tool, { exact: true }).and(page.locator("label")).click();
  await page.mouse.move(...(await at(page, from)));
  await page.mouse.down();
  await page.mouse.move(...(await at(page, to)), { steps: 3 });
  await page.mouse.up();
  return agreedCost(page);
}

test("solvers agree under painting, dragging, undoing and other rules", async (context) => {
  const page = await openField(context);
  assert.deepEqual(await agreedCost(page), ["12.49", 6]);
  await page.selectOption("#moves", "4");
  assert.deepEqual(await agreedCost(page), ["16.00", 7]);
  assert.deepEqual(await stroke(page, "Wall", [1, 1], [3, 1]), ["14.00", 7]);

  // The cells beside the goal are painted, and the goal stays.
  await stroke(page, "Wall", [10.3, 7]);
  assert.deepEqual(await stroke(page, "Wall", [11, 6.3]), ["no path", 7]);
  assert.match((await texts(page, "[data-solver=hub] .about"))[0], /goal is cut off/);
  assert.deepEqual(await stroke(page, "Mud", [11, 6]), ["18.00", 4]);
  await page.click("#undo");
  await page.keyboard.press("Control+z");
  assert.deepEqual(await agreedCost(page), ["14.00", 7]);
});

test("ledges, thin walls, portals and hexagons can be drawn", async (context) => {
  const page = await openField(context);
  assert.deepEqual(await stroke(page, "Ledge", [5.6, 0], [5.6, 7.1]), ["12.49", 4]);
  assert.deepEqual(await stroke(page, "Thin wall", [7.6, 0], [7.6, 7.1]), ["no path", 4]);
  await stroke(page, "Portal", [2, 1]);
  assert.deepEqual(await stroke(page, "Portal", [10, 7]), ["3.00", 4]);
  assert.deepEqual(await stroke(page, "Erase", [2, 1]), ["no path", 4]);
  for (let left = 4; left > 0; left--) await page.click("#undo");
  await page.selectOption("#layout", "odd-r");
  assert.deepEqual(await agreedCost(page), ["13.00", 4]);
  assert.ok(await page.locator("#moves").isDisabled());
});

test("the keyboard steps and zooms, the view follows, and Space repeats no button", async (context) => {
  const page = await openPage(context, PAGE);
  await page.click("#generate");
  const [cost] = await agreedCost(page);
  for (const key of ["Home", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft", "+", "+", "+"])
    await page.keyboard.press(key);
  assert.match((await texts(page, "[data-solver=heap] .expanded"))[0], /^2 of \d+$/);
  const canvas = page.locator("[data-solver=heap] canvas");
  assert.equal(await canvas.getAttribute("data-scores"), "true");
  const before = await canvas.getAttribute("data-centre");
  await page.locator("#step").fill("300");
  await texts(page, "#play");
  assert.notEqual(await canvas.getAttribute("data-centre"), before);

  await page.click("#zoom-in");
  await page.keyboard.press(" ");
  assert.deepEqual([await texts(page, "#play"), (await agreedCost(page))[0]], [["Pause"], cost]);
});

test("a file's walls are asked about, with a preview, as often as it is opened", async (context) => {
  const page = await openPage(context, PAGE);
  await agreedCost(page);
  const open = async (names, checked, also) => {
    await page.setInputFiles(
      "#file",
      names.map((name) => join(ROOT, "maps", name)),
    );
    await page.locator("#preview:visible").waitFor();
    assert.deepEqual(await page.locator("#offers label:has(:checked)").allTextContents(), checked);
    if (also) await page.getByLabel(also).check();
    assert.match(await page.textContent("#remarks"), /^16x10 cells, of which \d+ are walls\./);
    assert.doesNotMatch(await page.textContent("#opening"), /--/);
    await page.click("#accept");
    await page.locator("#opening").waitFor({ state: "hidden" });
    await page.waitForTimeout(50);
    return (await agreedCost(page))[1];
  };
  assert.equal(
    await open(["dungeon.tsx", "dungeon.tmx"], ["The layer Walls is walls", "The property cost is the weight"]),
    4,
  );
  assert.equal(await open(["dungeon.csv"], ["1 is a wall"]), 6);
  assert.equal(await open(["dungeon.csv"], ["1 is a wall"], "2 is floor of weight 5"), 4);
  await page.setInputFiles("#file", { name: "a.pdf", mimeType: "application/pdf", buffer: Buffer.from("%PDF-1.4") });
  await page.getByText("a.pdf cannot be opened").waitFor();
});

test("on a phone the help is in sight, a swipe scrolls and a tap draws", async (context) => {
  const page = await openField(context, PHONE);
  assert.ok((await page.locator("#help").boundingBox()).y < 200);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  const [x, y] = await at(page, [5, 6]);
  const [touch, before] = [await page.context().newCDPSession(page), await page.evaluate(() => scrollY)];
  await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
  for (const up of [20, 60, 100, 100])
    await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x, y: y - up }] });
  await touch.send("Input.dispatchTouchEvent", { type: "touchCancel", touchPoints: [] });
  await page.waitForFunction((before) => scrollY > before, before);
  assert.equal((await agreedCost(page))[0], "12.49");
  for (const cell of [
    [10, 7],
    [11, 6],
  ])
    await page.touchscreen.tap(...(await at(page, cell)));
  await page.waitForFunction(() => document.querySelector("[data-solver=heap] .cost").textContent === "no path");
});

test("on 512x512 the solvers agree, and each gets a time", async (context) => {
  const page = await openPage(context, PAGE);
  await agreedCost(page);
  await page.selectOption("#size", "512x512");
  assert.equal((await stroke(page, "Wall", [5, 3], [6, 4]))[1], 5);
  await page.waitForFunction(() =>
    [...document.querySelectorAll("section:not(.declined) .time")].every((time) => /\d µs/.test(time.textContent)),
  );
});

test("at any angle, three solvers draw one straight line", async (context) => {
  const page = await openField(context);
  await page.selectOption("#moves", "any");
  await page.waitForFunction(() => document.querySelector("[data-solver=taut] .cost").textContent === "11.66");
  assert.deepEqual(await agreedCost(page), ["11.66", 3]);
});
