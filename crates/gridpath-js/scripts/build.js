// Builds dist/ (the package) and playground/build/ (the playground's script).
import { execFileSync } from "node:child_process";
import { copyFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

// WASM_CARGO names a toolchain that has the WebAssembly target, if the usual one lacks it.
const wasmCargo = process.env.WASM_CARGO;
const environment = {
  // WebAssembly cannot choose vector instructions at run time, and `block` and `flood` need them.
  CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS: "-C target-feature=+simd128",
  ...(wasmCargo && { RUSTC: wasmCargo.replace(/cargo(?=[^/\\]*$)/, "rustc") }),
};
const run = (program, args, env = {}) =>
  execFileSync(program, args, { stdio: ["ignore", "pipe", "inherit"], env: { ...process.env, ...env } });
const target = JSON.parse(run("cargo", ["metadata", "--no-deps", "--format-version=1"])).target_directory;

for (const [name, features] of [
  ["package", ""],
  ["playground", "playground"],
]) {
  const options = ["--locked", "--lib", "--profile=wasm", "--target=wasm32-unknown-unknown", `--features=${features}`];
  run(wasmCargo ?? "cargo", ["build", ...options], environment);
  const wasm = `${target}/wasm32-unknown-unknown/wasm/gridpath_js.wasm`;
  run("cargo", ["run", "--quiet", "--example=bindgen", "--features=bindgen", "--", wasm, `build/${name}`]);
  // ts/wasm.d.ts describes the file as the bytes that the bundler makes of it.
  rmSync(`build/${name}/glue_bg.wasm.d.ts`);
}

// The WebAssembly is inlined, so that no server, bundler setting or `await` is needed to load it.
// Node prints the whole line that an uncaught error came from, so the lines are kept short.
const common = {
  bundle: true,
  minify: true,
  lineLimit: 500,
  loader: { ".wasm": "binary" },
  target: "es2022",
  logLevel: "warning",
};
await build({ ...common, entryPoints: ["ts/index.ts"], format: "esm", outfile: "dist/index.js" });
await build({ ...common, entryPoints: ["ts/index.ts"], format: "cjs", outfile: "dist/cjs/index.js" });
await build({ ...common, entryPoints: ["ts/global.ts"], outfile: "dist/gridpath.global.js" });
await build({ ...common, entryPoints: ["playground/worker.ts"], outfile: "build/playground/worker.txt" });
await build({ ...common, entryPoints: ["playground/main.ts"], outfile: "playground/build/playground.js" });
run(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "tsconfig.types.json"]);
// TypeScript tells the two kinds of module apart by the nearest package.json, so each has its own types.
writeFileSync("dist/cjs/package.json", '{ "type": "commonjs" }\n');
for (const name of readdirSync("dist").filter((name) => name.endsWith(".d.ts")))
  copyFileSync(`dist/${name}`, `dist/cjs/${name}`);
for (const licence of ["LICENSE-MIT", "LICENSE-APACHE"]) copyFileSync(`../../${licence}`, `dist/${licence}`);
