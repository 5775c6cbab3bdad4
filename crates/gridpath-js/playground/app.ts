import { element } from "./page.js";
import { Panel } from "./panel.js";
import { wholeView } from "./picture.js";
import { Runner } from "./runner.js";
import type { Scene } from "./scene.js";
import { type Cell, centre, type Spot } from "./tiling.js";
import type { Rules } from "./worker.js";

const MOST_UNDOS = 30;
/** Timing waits for this many milliseconds without an edit. */
const REST = 250;
/** Playing a search takes about this many frames. */
const FRAMES = 300;

/** The scene with its history, and the panels that show it. */
export class App {
  readonly panels: Panel[];
  /** The first end of a portal that is being placed. */
  marked: Cell | undefined;
  /** Where the user last pointed, which zooming keeps in sight. */
  place: Spot | undefined;
  readonly #runners: Runner[];
  readonly #slider = element("step");
  readonly #undos: Scene[] = [];
  readonly #stale = new Set<Panel>();
  /** They count the edits, and the scenes that were loaded. */
  #revision = 0;
  #loads = 0;
  #isPlaying = false;
  /** The expansions that are shown. Infinity shows every search whole. */
  #step = Number.POSITIVE_INFINITY;

  constructor(
    solvers: string[],
    module: WebAssembly.Module,
    public scene: Scene,
  ) {
    this.panels = solvers.map((solver) => new Panel(solver, element("panel")));
    this.#runners = solvers.map((solver) => new Runner(solver, module));
    element("panels").append(...this.panels.map((panel) => panel.element));
    this.load(scene);
  }

  /** Keeps the scene as it is now, for Undo. */
  remember(): void {
    this.#undos.push(structuredClone(this.scene));
    if (this.#undos.length > MOST_UNDOS) this.#undos.shift();
    element("undo").disabled = false;
  }

  undo(): void {
    const earlier = this.#undos.pop();
    element("undo").disabled = this.#undos.length === 0;
    if (!earlier) return;
    if (earlier.width !== this.scene.width || earlier.height !== this.scene.height) this.load(earlier);
    this.scene = earlier;
    this.changed();
  }

  load(scene: Scene): void {
    this.scene = scene;
    [this.marked, this.place] = [undefined, undefined];
    this.#loads++;
    for (const panel of this.panels) Object.assign(panel, { view: wholeView(scene), run: undefined });
    const isMoving = !matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.changed();
    if (isMoving) [this.#isPlaying, this.#step] = [true, 0];
  }

  /** Has every solver search the scene as it now is. */
  changed(): void {
    const [revision, loads] = [++this.#revision, this.#loads];
    const isLatest = () => revision === this.#revision;
    const isHexagonal = this.scene.layout !== "";
    element("layout").value = this.scene.layout;
    element("rules").disabled = isHexagonal;
    const chosen = ["moves", "corners", "costs"].map((id) => element(id).value) as Rules;
    const rules: Rules = isHexagonal ? ["8", "never", "octile"] : chosen;
    [this.#isPlaying, this.#step] = [false, Number.POSITIVE_INFINITY];
    const searches = this.panels.map(async (panel, index) => {
      panel.wait();
      const run = await this.#runners[index].solve(this.scene, rules, isLatest);
      if (run === undefined || loads !== this.#loads) return;
      panel.show(run);
      if (!isLatest()) panel.wait();
      this.redraw([panel]);
    });
    this.redraw();
    Promise.all(searches).then(() => setTimeout(() => this.#time(isLatest), REST));
  }

  /** The solvers take turns, so that none is timed while another runs. */
  async #time(isLatest: () => boolean): Promise<void> {
    for (const [index, panel] of this.panels.entries()) {
      const microseconds = panel.run && (await this.#runners[index].time(isLatest));
      if (microseconds !== undefined && isLatest()) panel.showTime(microseconds);
    }
  }

  get #mostSteps(): number {
    return Math.max(...this.panels.map((panel) => panel.steps));
  }

  /** Draws these panels in the next frames. */
  redraw(panels = this.panels): void {
    if (this.#stale.size === 0) requestAnimationFrame(() => this.#frame());
    for (const panel of panels) this.#stale.add(panel);
  }

  #frame(): void {
    // On a large map, drawing every panel in one frame would hold up the pointer.
    const end = performance.now() + 12;
    for (const panel of this.#stale) {
      panel.draw(this.scene, this.#step, this.marked);
      this.#stale.delete(panel);
      if (performance.now() > end) break;
    }
    this.#slider.max = String(this.#mostSteps);
    this.#slider.valueAsNumber = Math.min(this.#step, this.#mostSteps);
    element("play").textContent = this.#isPlaying ? "Pause" : "Play";
    if (this.#stale.size > 0) requestAnimationFrame(() => this.#frame());
    else if (this.#isPlaying) this.#playOn();
  }

  #playOn(): void {
    // Where scores can be read, each step is shown.
    const isClose = this.panels[0].picture(this.scene).hasScores;
    const isWaiting = this.panels.some((panel) => panel.element.ariaBusy === "true");
    this.goTo(this.#step + (isClose ? 1 : Math.ceil(this.#mostSteps / FRAMES)));
    this.#isPlaying = this.#step < this.#mostSteps || (isWaiting && this.#mostSteps === 0);
    if (!this.#isPlaying) this.#step = Number.POSITIVE_INFINITY;
  }

  /** Stops playing, and shows this many expansions. */
  goTo(step: number): void {
    this.#isPlaying = false;
    this.#step = Math.min(Math.max(step, 0), this.#mostSteps);
    for (const panel of this.panels) panel.follow(this.scene, this.#step);
    this.redraw();
  }

  stepBy(steps: number): void {
    this.goTo(Math.min(this.#step, this.#mostSteps) + steps);
  }

  togglePlay(): void {
    this.#isPlaying = !this.#isPlaying;
    if (this.#isPlaying && this.#step >= this.#mostSteps) this.#step = 0;
    this.redraw();
  }

  /** Zooms in on each search where it is under way, and otherwise on the user's place. */
  zoomBy(factor: number): void {
    const { layout, ends } = this.scene;
    for (const panel of this.panels) {
      const current = panel.current(this.#step);
      const rest = this.place ?? (panel.view.zoom === 1 ? centre(layout, ends[0]) : panel.view.centre);
      panel.look(this.scene, panel.view.zoom * factor, current ? centre(layout, current) : rest);
    }
    this.redraw();
  }

  /** Has every panel look at a spot. */
  lookAt(spot: Spot): void {
    this.place = spot;
    for (const panel of this.panels) panel.look(this.scene, panel.view.zoom, spot);
    this.redraw();
  }
}
