import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { chromium } from "playwright-core";

export const ROOT = resolve(import.meta.dirname, "../../..");

const built = execFileSync("cargo", ["build", "--quiet", "--profile=test", "--bin=gridpath", "--message-format=json"], {
  cwd: ROOT,
  maxBuffer: 1 << 28,
});
const program = String(built)
  .trim()
  .split("\n")
  .map(JSON.parse)
  .findLast((message) => message.executable).executable;

/** Runs the native command and returns what it printed. */
export function gridpath(...args) {
  const { status, stdout, stderr } = spawnSync(program, args, { encoding: "utf8", maxBuffer: 1 << 28 });
  if (status > 1) throw new Error(stderr);
  return stdout;
}

export function scratchFolder(context) {
  const folder = mkdtempSync(join(tmpdir(), "gridpath-"));
  context.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** Opens a file in the Chromium that CHROMIUM names, or the one on the PATH. An error in the page fails the test. */
export async function openPage(context, file, options = {}) {
  const candidates = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    process.env.PATH.split(delimiter).map((folder) => join(folder, name)),
  );
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? candidates.find(existsSync) });
  const page = await browser.newPage({ viewport: { width: 1400, height: 1000 }, reducedMotion: "reduce", ...options });
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("dialog", (dialog) => problems.push(`a dialog: ${dialog.message()}`) && dialog.dismiss());
  page.on(
    "request",
    (request) => /^(file|data|blob):/.test(request.url()) || problems.push(`a request for ${request.url()}`),
  );
  context.after(async () => {
    await browser.close();
    if (problems.length) throw new Error(problems.join("\n"));
  });
  await page.goto(`file://${file}`);
  return page;
}
