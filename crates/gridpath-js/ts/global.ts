// A bundler's own global would be a local variable wherever this file is imported as a module.
import * as gridpath from "./index.js";

declare global {
  var gridpath: typeof import("./index.js");
}

globalThis.gridpath = gridpath;
