import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import test from "node:test";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { openPage, scratchFolder } from "./support.js";

test("the WebAssembly is at most 430 kB gzipped", () => {
  assert.ok(gzipSync(readFileSync("build/package/glue_bg.wasm")).length <= 430_000);
});

test("the tarball runs the README's example, and loads in each way", async (context) => {
  const cwd = scratchFolder(context);
  const tarball = String(
    execFileSync("npm", ["pack", "--silent", "--ignore-scripts", "--pack-destination", cwd]),
  ).trim();
  writeFileSync(join(cwd, "package.json"), '{"type":"module"}');
  execFileSync("npm", ["install", "--offline", "--no-audit", tarball], { cwd });
  writeFileSync(join(cwd, "example.js"), readFileSync("README.md", "utf8").match(/```js\n(.*?)```/s)[1]);
  const printed = String(execFileSync(process.execPath, ["example.js"], { cwd })).replace(/\s/g, "");
  assert.equal(printed, "[[0,1],[0,0],[1,0],[2,0],[3,0]]6");

  const cost = "new gridpath.Finder([[0, NaN], [0, 0]], { wall: NaN }).cost([0, 0], [1, 1])";
  const programs = {
    "imported.js": `import "gridpath/global"; console.log(${cost});`,
    "required.cjs": `const gridpath = require("gridpath"); console.log(${cost});`,
    "typed.cts": `import gridpath = require("gridpath"); export const cost: number | null = ${cost};`,
    "typed.mts": `import "gridpath/global"; export const cost: number | null = ${cost};`,
  };
  for (const [name, text] of Object.entries(programs)) writeFileSync(join(cwd, name), text);
  buildSync({ absWorkingDir: cwd, entryPoints: ["imported.js"], bundle: true, outfile: "bundled.js" });
  // The oldest Node that `engines` admits cannot require a module, and later ones can be told not to.
  const flags = ["--no-experimental-require-module"].filter((flag) => process.allowedNodeEnvironmentFlags.has(flag));
  for (const name of ["imported.js", "bundled.js", "required.cjs"]) {
    assert.equal(String(execFileSync(process.execPath, [...flags, name], { cwd })), "2\n");
  }
  const compiler = resolve("node_modules/typescript/bin/tsc");
  execFileSync(process.execPath, [compiler, "--noEmit", "--strict", "--module", "node16", "typed.cts", "typed.mts"], {
    cwd,
  });

  writeFileSync(join(cwd, "page.html"), '<script src="node_modules/gridpath/dist/gridpath.global.js"></script>');
  const page = await openPage(context, join(cwd, "page.html"));
  assert.equal(await page.evaluate("new gridpath.Finder([[0, 0, 0]], { wall: 1 }).cost([0, 0], [2, 0])"), 2);
});
