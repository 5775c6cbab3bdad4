// A bundler's own global would be a local variable wherever this file is imported as a module.
import * as exported from "./index.js";

declare global {
  var gridpath: typeof exported;
}

globalThis.gridpath = exported;
