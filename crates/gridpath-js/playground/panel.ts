import { Picture, type Shown, type View } from "./picture.js";
import type { Scene } from "./scene.js";
import { type Cell, centre, extent, type Spot } from "./tiling.js";
import type { Run } from "./worker.js";

/** Each solver's colour, and what to notice in it. */
const SOLVERS: Record<string, [Shown["colour"], string]> = {
  naive: [[224, 143, 192], "A* as tutorials write it, on a sorted list"],
  heap: [[240, 176, 48], "The same search, on a binary heap"],
  array: [[86, 180, 233], "A* on flat arrays, running ahead on straights"],
  block: [[197, 140, 255], "Crosses 16x16 blocks from border to border"],
  jps: [[124, 156, 255], "Stops only where a wall forces a turn"],
  flood: [[47, 201, 160], "Floods 256 cells at a time"],
  hub: [[255, 138, 76], "No search: joins each end to a prepared index"],
  theta: [[200, 205, 90], "Inexact: A* on cells, cutting to a parent in sight"],
  taut: [[70, 215, 225], "A* on the corners of walls"],
};

/** One solver's canvas and figures. */
export class Panel {
  readonly element: HTMLElement;
  readonly canvas: HTMLCanvasElement;
  view: View = { zoom: 1, centre: [0, 0] };
  run: Run | undefined;
  readonly #colour: Shown["colour"];
  readonly #about: string;

  constructor(
    readonly solver: string,
    template: HTMLTemplateElement,
  ) {
    [this.#colour, this.#about] = SOLVERS[solver] ?? [[204, 204, 204], ""];
    this.element = template.content.children[0].cloneNode(true) as HTMLElement;
    this.canvas = this.element.querySelector("canvas") as HTMLCanvasElement;
    this.canvas.ariaLabel = `The map as ${solver} explores it`;
    this.element.dataset.solver = solver;
    this.element.style.setProperty("--colour", `rgb(${this.#colour.join(" ")})`);
    this.#write("h2", solver);
  }

  #write(selector: string, text: string): void {
    (this.element.querySelector(selector) as HTMLElement).textContent = text;
  }

  get steps(): number {
    return (this.run?.expansions.length ?? 0) / 4;
  }

  /** Marks its figures as out of date. */
  wait(): void {
    this.element.ariaBusy = "true";
    this.#write(".time", "…");
  }

  /** Shows a search, or why there is none. */
  show(run: Run | string): void {
    this.run = typeof run === "string" ? undefined : run;
    this.element.ariaBusy = "false";
    this.element.classList.toggle("declined", !this.run);
    this.#write(".about", typeof run === "string" ? `Sits this one out: ${run.split(": ").pop()}` : this.#explain(run));
    this.#write(".cost", this.run ? (this.run.cost?.toFixed(2) ?? "no path") : "–");
    this.#write(".time", this.run ? "…" : "–");
  }

  #explain(run: Run): string {
    if (this.steps > 0) return this.#about;
    return run.cost === null
      ? "No search was needed: it knows that the goal is cut off"
      : "No search was needed: the way is clear";
  }

  showTime(microseconds: number): void {
    this.#write(".time", `${Number(microseconds.toPrecision(2)).toLocaleString("en")} µs`);
  }

  picture(scene: Scene): Picture {
    return new Picture(this.canvas, scene, this.view);
  }

  /** Looks at a spot, or as near to it as keeps the map in sight. */
  look(scene: Scene, zoom: number, spot: Spot): void {
    const whole = extent(scene.layout, scene.width, scene.height);
    const kept = Math.max(Math.min(zoom, Math.max(...whole) / 4), 1);
    const clamp = (axis: number) =>
      Math.min(Math.max(spot[axis], whole[axis] / 2 / kept), whole[axis] - whole[axis] / 2 / kept);
    this.view = { zoom: kept, centre: [clamp(0), clamp(1)] };
  }

  /** The cell that is being expanded after `step` expansions, if the search is under way. */
  current(step: number): Cell | undefined {
    if (!this.run || step < 1 || step >= this.steps) return undefined;
    return [this.run.expansions[4 * step - 4], this.run.expansions[4 * step - 3]];
  }

  /** Moves to the cell that is being expanded, if that is out of sight. */
  follow(scene: Scene, step: number): void {
    const cell = this.current(step);
    if (cell && !this.picture(scene).shows(cell)) this.look(scene, this.view.zoom, centre(scene.layout, cell));
  }

  draw(scene: Scene, step: number, marked?: Cell): void {
    const [picture, steps] = [this.picture(scene), Math.min(step, this.steps)];
    const [shown, all] = [steps, this.steps].map((count) => count.toLocaleString("en"));
    picture.draw(this.run && { run: this.run, steps, colour: this.#colour }, marked);
    this.#write(".expanded", this.run ? (steps < this.steps ? `${shown} of ${all}` : all) : "–");
    Object.assign(this.canvas.dataset, { scores: picture.hasScores, centre: this.view.centre.map(Math.floor) });
  }
}
