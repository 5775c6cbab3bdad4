// The harness's HTML report is tested here because the browser tools are.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { gridpath, openPage, scratchFolder } from "./support.js";

const LONG = "-and-then-a-very-long-ending-that-both-have";
const NAMES = ["<img src=x onerror=alert(1)>", "<script>", `a${LONG}`, `b${LONG}`, "level2", "level10"];

function writeReport(context) {
  const [maps, out] = [scratchFolder(context), scratchFolder(context)];
  for (const [index, name] of NAMES.entries())
    writeFileSync(
      join(maps, `${name}.txt`),
      `.#${".".repeat(5 + 20 * index)}\n..${".".repeat(5 + 20 * index)}\n`.repeat(5),
    );
  writeFileSync(join(maps, "unread.csv"), "0,1\n0,0\n");
  gridpath("bench", maps, "--out", out, "--solvers=heap,naive,array,flood", "--sample=20");
  return join(out, "index.html");
}

const column = (page, number) => page.locator(`#details tbody tr:visible td:nth-child(${number})`).allTextContents();

test("the report sorts, filters and explains itself, and names stay text", async (context) => {
  const page = await openPage(context, writeReport(context));
  assert.match(await page.textContent("#verdict"), /All exact solvers agree/);
  assert.match(await page.textContent("#passed-over"), /unread\.csv: say which values are walls/);
  assert.match(await page.textContent(".caption"), /as fast as heap.*how many others beat/);
  assert.match(await page.textContent("#ranking"), /\d,\d{3}/);
  assert.deepEqual(await page.locator("#maps b").allTextContents(), NAMES);
  assert.match(await page.locator("#maps li").first().innerText(), /8 moves/);

  for (const sign of [1, -1]) {
    await page.locator("#details th", { hasText: "mean µs" }).click();
    const times = (await column(page, 4)).filter(Boolean).map((text) => Number(text.replaceAll(",", "")));
    assert.deepEqual(
      times,
      times.toSorted((a, b) => sign * (a - b)),
    );
  }
  await page.selectOption("#solver", "array");
  await page.fill("#search", "LEVEL");
  await page.locator("#details th", { hasText: "map" }).click();
  assert.deepEqual(await column(page, 1), ["level2", "level10"]);
  await page.getByRole("button", { name: "level10" }).click();
  assert.deepEqual(await column(page, 1), ["level10"]);

  await page.goto("data:text/html,elsewhere");
  await page.goBack();
  await page.getByText("24 of 24 rows").waitFor();
  assert.deepEqual([await page.inputValue("#search"), await page.inputValue("#solver")], ["", ""]);
  await page.getByRole("link", { name: "declined 6 maps" }).click();
  assert.deepEqual(await column(page, 2), Array(6).fill("flood"));
  assert.match(await page.locator("#details tbody tr:visible").first().innerText(), /4 moves/);
});

test("every mark can be pointed at, and the plots say what they show", async (context) => {
  const page = await openPage(context, writeReport(context));
  const plot = (name) => page.getByRole("img", { name, exact: true });
  // heap and naive expand the very same cells.
  await plot("Expansions").scrollIntoViewIfNeeded();
  const hidden = await plot("Expansions")
    .locator(".mark")
    .evaluateAll(
      (marks) =>
        marks.filter((mark) => {
          const { x, y, width, height } = mark.getBoundingClientRect();
          return document.elementFromPoint(x + width / 2, y + height / 2) !== mark;
        }).length,
    );
  assert.equal(hidden, 0);
  const text = await plot("Speed-up").textContent();
  for (const part of ["<script>", "array on level2: ", "log scale"]) assert.ok(text.includes(part), part);
  assert.ok((await plot("Speed-up").locator("text").allTextContents()).join("").includes(`a${LONG}b${LONG}`));
  assert.ok((await plot("Latency percentiles").locator("text").allTextContents()).includes("median"));
});

test("it suits a phone, a dark screen and paper", async (context) => {
  const page = await openPage(context, writeReport(context), {
    viewport: { width: 390, height: 760 },
    colorScheme: "dark",
  });
  assert.ok((await page.locator("svg text:visible").first().boundingBox()).height >= 12);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), "rgb(20, 24, 31)");
  await page
    .locator(".scroll")
    .last()
    .evaluate((region) => region.scrollTo(400, 0));
  assert.ok((await page.locator("#details td").first().boundingBox()).x >= 0);

  await page.setViewportSize({ width: 720, height: 1000 });
  await page.emulateMedia({ media: "print" });
  assert.ok(
    await page.evaluate(() =>
      [...document.querySelectorAll("table")].every((table) => table.offsetWidth <= innerWidth),
    ),
  );
});
