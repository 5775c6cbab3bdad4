import type { Cell, Run, Scene } from "./scene.js";

/** Each solver's colour, and what to notice in it. */
const SOLVERS: Record<string, [string, string]> = {
  naive: ["#e08fc0", "A* as tutorials write it, on a sorted list"],
  heap: ["#f0b030", "The same search, on a binary heap"],
  array: ["#56b4e9", "A* on flat arrays, running ahead on straights"],
  block: ["#c58cff", "Crosses 16x16 blocks from border to border"],
  jps: ["#7c9cff", "Stops only where a wall forces a turn"],
  flood: ["#2fc9a0", "Floods 256 cells at a time"],
  hub: ["#ff8a4c", "No search: joins each end to a prepared index"],
};
/** The width of a cell from which its scores fit. */
const SCORES_FROM = 44;

/** How far the panels are zoomed, and the point of the map at their centre. */
export interface View {
  zoom: number;
  centre: Cell;
}

const short = (value: number) => String(Number(value.toFixed(value < 100 ? 1 : 0)));

/** One solver's canvas and figures. */
export class Panel {
  readonly element: HTMLElement;
  readonly canvas: HTMLCanvasElement;
  run: Run | undefined;
  readonly #colour: string;
  readonly #about: string;

  constructor(
    readonly solver: string,
    template: HTMLTemplateElement,
  ) {
    [this.#colour, this.#about] = SOLVERS[solver] ?? ["#cccccc", ""];
    this.element = template.content.children[0].cloneNode(true) as HTMLElement;
    this.canvas = this.element.querySelector("canvas") as HTMLCanvasElement;
    this.canvas.ariaLabel = `The map as ${solver} explores it`;
    this.element.dataset.solver = solver;
    this.element.style.setProperty("--colour", this.#colour);
    this.#write("h2", solver);
  }

  #write(selector: string, text: string): void {
    (this.element.querySelector(selector) as HTMLElement).textContent = text;
  }

  get steps(): number {
    return (this.run?.expansions.length ?? 0) / 4;
  }

  /** Shows a search, or why there is none. */
  show(run: Run | string): void {
    this.run = typeof run === "string" ? undefined : run;
    this.element.classList.toggle("declined", !this.run);
    this.#write(".about", typeof run === "string" ? `Sits this one out: ${run.split(": ").pop()}` : this.#about);
    this.#write(".cost", this.run ? (this.run.cost?.toFixed(2) ?? "no path") : "–");
    this.#write(".time", this.run ? `${Number(this.run.microseconds.toPrecision(2))} µs` : "–");
  }

  /** The width of a cell in CSS pixels. */
  cellSize(scene: Scene, view: View): number {
    return view.zoom * Math.min(this.canvas.clientWidth / scene.width, this.canvas.clientHeight / scene.height);
  }

  cellAt(event: MouseEvent, scene: Scene, view: View): Cell {
    const box = this.canvas.getBoundingClientRect();
    const offsets = [event.clientX - box.left - box.width / 2, event.clientY - box.top - box.height / 2];
    return offsets.map((offset, axis) => Math.floor(view.centre[axis] + offset / this.cellSize(scene, view))) as Cell;
  }

  draw(scene: Scene, view: View, step: number): void {
    const { canvas, run } = this;
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    const context = canvas.getContext("2d") as CanvasRenderingContext2D;
    const size = this.cellSize(scene, view) * devicePixelRatio;
    const left = (x: number) => Math.round(canvas.width / 2 + (x - view.centre[0]) * size);
    const top = (y: number) => Math.round(canvas.height / 2 + (y - view.centre[1]) * size);
    const gap = size >= 7 ? 1 : 0;
    const isVisible = (x: number, y: number) =>
      left(x + 1) > 0 && top(y + 1) > 0 && left(x) < canvas.width && top(y) < canvas.height;
    const fill = (x: number, y: number, style: string) => {
      context.fillStyle = style;
      if (isVisible(x, y)) context.fillRect(left(x), top(y), left(x + 1) - left(x) - gap, top(y + 1) - top(y) - gap);
    };
    scene.cells.forEach((weight, index) => {
      const mud = `hsl(30 35% ${Math.min(14 + 2.2 * weight, 40)}%)`;
      fill(
        index % scene.width,
        Math.floor(index / scene.width),
        weight === 0 ? "#8793a6" : weight === 1 ? "#242c39" : mud,
      );
    });

    const shown = Math.min(step, this.steps);
    const explored = new Map<number, Float64Array>();
    for (let index = 0; run && index < shown; index++) {
      const expansion = run.expansions.subarray(4 * index, 4 * index + 4);
      explored.set(expansion[1] * scene.width + expansion[0], expansion);
    }
    for (const [x, y] of explored.values()) fill(x, y, `${this.#colour}${this.steps < 100 ? "e0" : "70"}`);
    if (run && shown > 0 && shown < this.steps)
      fill(run.expansions[4 * shown - 4], run.expansions[4 * shown - 3], "#ffffffb0");
    this.#write(".expanded", run ? (shown < this.steps ? `${shown} of ${this.steps}` : `${shown}`) : "–");

    const hasScores = size >= SCORES_FROM * devicePixelRatio;
    if (run && shown === this.steps) {
      context.beginPath();
      for (let index = 0; index < run.waypoints.length; index += 2)
        context.lineTo(left(run.waypoints[index] + 0.5), top(run.waypoints[index + 1] + 0.5));
      Object.assign(context, {
        strokeStyle: "#fff",
        lineWidth: 2 * devicePixelRatio,
        lineJoin: "round",
        globalAlpha: hasScores ? 0.5 : 1,
      });
      context.stroke();
      context.globalAlpha = 1;
    }
    scene.ends.forEach(([x, y], end) => {
      context.beginPath();
      context.arc(
        left(x + 0.5),
        top(y + 0.5),
        Math.max(size * (hasScores ? 0.13 : 0.45), 6 * devicePixelRatio),
        0,
        2 * Math.PI,
      );
      context.fillStyle = end ? "#ff5c77" : "#3ddc97";
      context.fill();
    });
    canvas.dataset.scores = String(hasScores);
    context.fillStyle = "#fff";
    const label = (value: number, x: number, y: number, textAlign: string, font: string) =>
      Object.assign(context, { textAlign, font }).fillText(short(value), left(x), top(y));
    for (const [x, y, g, h] of hasScores ? explored.values() : []) {
      if (!isVisible(x, y)) continue;
      label(g + h, x + 0.5, y + 0.32, "center", `bold ${size * 0.26}px system-ui`);
      label(g, x + 0.05, y + 0.9, "left", `${size * 0.19}px system-ui`);
      label(h, x + 0.93, y + 0.9, "right", `${size * 0.19}px system-ui`);
    }
  }
}
