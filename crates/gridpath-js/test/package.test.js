import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { gzipSync } from "node:zlib";
import { openPage, scratchFolder } from "./support.js";

test("the WebAssembly is at most 300 kB gzipped", () => {
  assert.ok(gzipSync(readFileSync("build/package/glue_bg.wasm")).length <= 300_000);
});

test("the tarball runs the README's example, in Node and from a script tag", async (context) => {
  const cwd = scratchFolder(context);
  const tarball = String(
    execFileSync("npm", ["pack", "--silent", "--ignore-scripts", "--pack-destination", cwd]),
  ).trim();
  writeFileSync(join(cwd, "package.json"), '{"type":"module"}');
  execFileSync("npm", ["install", "--offline", "--no-audit", tarball], { cwd });
  writeFileSync(join(cwd, "example.js"), readFileSync("README.md", "utf8").match(/```js\n(.*?)```/s)[1]);
  const printed = String(execFileSync(process.execPath, ["example.js"], { cwd })).replace(/\s/g, "");
  assert.equal(printed, "[[0,1],[0,0],[1,0],[2,0],[3,0]]6");

  writeFileSync(join(cwd, "page.html"), '<script src="node_modules/gridpath/dist/gridpath.global.js"></script>');
  const page = await openPage(context, join(cwd, "page.html"));
  assert.equal(await page.evaluate("new gridpath.Finder([[0, 0, 0]], { wall: 1 }).cost([0, 0], [2, 0])"), 2);
});
