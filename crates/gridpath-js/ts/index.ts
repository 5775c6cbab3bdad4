export { Blockers } from "./blockers.js";
export type { Field } from "./field.js";
export { Finder, type Options } from "./finder.js";
export type { Cells, Legend, Point } from "./input.js";
export type { MoveOptions, UnitOptions } from "./options.js";
export type { Avoiding, Goal, Queries, Result, Search, SearchOptions, Target } from "./queries.js";
export { World } from "./world.js";
