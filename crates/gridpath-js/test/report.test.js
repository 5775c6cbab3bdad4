// The harness's HTML report is tested here because the browser tools are.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { gridpath, openPage, scratchFolder } from "./support.js";

test("the report sorts and filters, and names stay text", async (context) => {
  const [maps, out] = [scratchFolder(context), scratchFolder(context)];
  const names = ["<img src=x onerror=alert(1)>", "<script>", "plain"];
  for (const [index, name] of names.entries())
    writeFileSync(join(maps, `${name}.txt`), `${".".repeat(5 + 20 * index)}\n`.repeat(9));
  gridpath("bench", maps, "--out", out, "--solvers=heap,array", "--sample=20");
  const page = await openPage(context, join(out, "index.html"));
  const column = (number) => page.locator(`#details tbody tr:visible td:nth-child(${number})`).allTextContents();

  assert.match(await page.textContent("#verdict"), /All exact solvers agree/);
  assert.deepEqual(await page.locator("#maps b").allTextContents(), names);
  assert.match(await page.locator("figure").first().textContent(), /<script>/);
  for (const sign of [1, -1]) {
    await page.locator("#details th", { hasText: "mean µs" }).click();
    const times = (await column(4)).map(Number);
    assert.deepEqual(
      times,
      times.toSorted((a, b) => sign * (a - b)),
    );
  }
  await page.selectOption("#solver", "array");
  assert.deepEqual(await column(2), ["array", "array", "array"]);
  await page.selectOption("#family", "script");
  assert.deepEqual(await column(1), ["<script>"]);
  assert.equal(await page.locator("#maps li:visible").count(), 1);
});
