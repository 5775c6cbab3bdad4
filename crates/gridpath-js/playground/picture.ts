// Draws a scene, and a search on it, on a canvas.
import { type Scene, weightAt } from "./scene.js";
import { type Cell, cellAt, centre, corners, extent, type Spot, side } from "./tiling.js";
import type { Run } from "./worker.js";

type Colour = [red: number, green: number, blue: number];

const WALL: Colour = [135, 147, 166];
const FLOOR: Colour = [36, 44, 57];
const MUD: Colour = [140, 92, 44];
/** The width in CSS pixels from which cells are drawn one by one, and from which their scores fit. */
const SHAPES_FROM = 6;
const SCORES_FROM = 44;

/** How far a canvas is zoomed, and the spot of the map at its centre. */
export interface View {
  zoom: number;
  centre: Spot;
}

/** A search as far as it is shown. */
export interface Shown {
  run: Run;
  steps: number;
  colour: Colour;
}

const mix = (under: Colour, over: Colour, share: number): Colour => [
  under[0] + (over[0] - under[0]) * share,
  under[1] + (over[1] - under[1]) * share,
  under[2] + (over[2] - under[2]) * share,
];
const css = (colour: Colour) => `rgb(${colour.join(" ")})`;
const short = (value: number) => String(Number(value.toFixed(value < 100 ? 1 : 0)));

function groundColour(weight: number): Colour {
  if (weight === 0) return WALL;
  return weight === 1 ? FLOOR : mix(FLOOR, MUD, Math.min(Math.max(0.15 + 0.35 * Math.log(weight), 0.1), 1));
}

export function wholeView({ layout, width, height }: Scene): View {
  const [across, down] = extent(layout, width, height);
  return { zoom: 1, centre: [across / 2, down / 2] };
}

export class Picture {
  readonly #context: CanvasRenderingContext2D;
  /** The width of a cell in CSS pixels. */
  readonly size: number;
  readonly #box: Spot;

  constructor(
    readonly canvas: HTMLCanvasElement,
    readonly scene: Scene,
    readonly view: View,
  ) {
    this.#context = canvas.getContext("2d") as CanvasRenderingContext2D;
    this.#box = [canvas.clientWidth, canvas.clientHeight];
    const [across, down] = extent(scene.layout, scene.width, scene.height);
    this.size = view.zoom * Math.min(this.#box[0] / across, this.#box[1] / down);
  }

  /** The spot of the map at some CSS pixels from the canvas's top left. */
  spotAt([x, y]: Spot): Spot {
    return [
      this.view.centre[0] + (x - this.#box[0] / 2) / this.size,
      this.view.centre[1] + (y - this.#box[1] / 2) / this.size,
    ];
  }

  #pixel([x, y]: Spot): Spot {
    return [
      this.#box[0] / 2 + (x - this.view.centre[0]) * this.size,
      this.#box[1] / 2 + (y - this.view.centre[1]) * this.size,
    ];
  }

  #middle(cell: Cell): Spot {
    return this.#pixel(centre(this.scene.layout, cell));
  }

  /** Whether a cell is in sight, and not at the very edge. */
  shows(cell: Cell): boolean {
    return this.#middle(cell).every((at, axis) => at > this.size / 2 && at < this.#box[axis] - this.size / 2);
  }

  get hasScores(): boolean {
    return this.size >= SCORES_FROM;
  }

  draw(shown?: Shown, marked?: Cell): void {
    this.canvas.width = this.#box[0] * devicePixelRatio;
    this.canvas.height = this.#box[1] * devicePixelRatio;
    this.#context.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(this.#context, { lineJoin: "round", lineCap: "round" });
    if (this.size >= SHAPES_FROM) this.#drawCells(shown);
    else this.#drawPixels(shown);
    this.#drawTopology(marked);
    if (shown) this.#drawProgress(shown);
    this.scene.ends.forEach((cell, end) => {
      this.#dot(cell, Math.max(this.size * (this.hasScores ? 0.12 : 0.42), 4.5), end ? "#ff5c77" : "#3ddc97");
    });
    if (this.hasScores) this.#drawScores(shown);
  }

  *#visibleCells(): Generator<Cell> {
    const [[left, top], [right, bottom]] = [this.spotAt([0, 0]), this.spotAt(this.#box)].map((spot) =>
      cellAt(this.scene.layout, spot),
    );
    for (let y = Math.max(top - 1, 0); y <= Math.min(bottom + 1, this.scene.height - 1); y++) {
      for (let x = Math.max(left - 1, 0); x <= Math.min(right + 1, this.scene.width - 1); x++) yield [x, y];
    }
  }

  /** An explored cell gets a smaller shape inside it, so that its weight still shows around that. */
  #drawCells(shown?: Shown): void {
    const outline = corners(this.scene.layout);
    const fill = (cell: Cell, width: number, colour: Colour) => {
      const [x, y] = this.#middle(cell);
      this.#context.fillStyle = css(colour);
      if (!this.scene.layout) return this.#context.fillRect(x - width / 2, y - width / 2, width, width);
      this.#trace(outline.map(([dx, dy]) => [x + dx * width, y + dy * width]));
      this.#context.fill();
    };
    for (const cell of this.#visibleCells()) {
      const ground = groundColour(weightAt(this.scene, cell));
      fill(cell, this.size - 0.7, ground);
      if (shown && shown.run.firstExpanded[cell[1] * this.scene.width + cell[0]] < shown.steps) {
        // White scores need a dark cell.
        fill(cell, this.size * (this.hasScores ? 0.88 : 0.55), mix(ground, shown.colour, this.hasScores ? 0.25 : 0.85));
      }
    }
  }

  /** Cells that are too small to have a shape are the pixels of one image. */
  #drawPixels(shown?: Shown): void {
    const { layout, width, height, cells } = this.scene;
    const image = new ImageData(width, height);
    const pixels = new Uint32Array(image.data.buffer);
    const packed = (colour: Colour) => new Uint32Array(Uint8ClampedArray.of(...colour, 255).buffer)[0];
    const known = new Map<number, [plain: number, explored: number]>();
    const firstExpanded = shown?.run.firstExpanded;
    const steps = shown?.steps ?? 0;
    let [weight, colours] = [-1, [0, 0]];
    for (let index = 0; index < cells.length; index++) {
      if (cells[index] !== weight) {
        weight = cells[index];
        if (!known.has(weight)) {
          const ground = groundColour(weight);
          known.set(weight, [packed(ground), packed(mix(ground, shown?.colour ?? ground, 0.45))]);
        }
        colours = known.get(weight) as number[];
      }
      pixels[index] = colours[firstExpanded && firstExpanded[index] < steps ? 1 : 0];
    }
    const bitmap = new OffscreenCanvas(width, height);
    bitmap.getContext("2d")?.putImageData(image, 0, 0);
    const [across, down] = extent(layout, width, height);
    this.#context.imageSmoothingEnabled = this.size * devicePixelRatio < 1;
    this.#context.drawImage(bitmap, ...this.#pixel([0, 0]), across * this.size, down * this.size);
  }

  #trace(points: Spot[]): void {
    this.#context.beginPath();
    for (const point of points) this.#context.lineTo(...point);
  }

  #line(points: Spot[], lineWidth: number, strokeStyle: string): void {
    this.#trace(points);
    Object.assign(this.#context, { lineWidth, strokeStyle }).stroke();
  }

  #dot(cell: Cell, radius: number, fillStyle: string): void {
    this.#context.beginPath();
    this.#context.arc(...this.#middle(cell), radius, 0, 2 * Math.PI);
    Object.assign(this.#context, { fillStyle }).fill();
  }

  #drawTopology(marked?: Cell): void {
    const { layout, barriers, portals } = this.scene;
    for (const [from, to] of barriers) {
      this.#line(
        side(layout, from, to).map((spot) => this.#pixel(spot)),
        Math.max(this.size * 0.14, 1.5),
        "#ffd166",
      );
    }
    for (const ends of portals)
      this.#line(
        ends.map((end) => this.#middle(end)),
        1,
        "#e08fff80",
      );
    for (const end of [...portals.flat(), ...(marked ? [marked] : [])])
      this.#dot(end, Math.min(Math.max(this.size * 0.4, 3), 8), "#e08fff");
  }

  /** The cell that is being expanded, or at the end the path. */
  #drawProgress({ run, steps }: Shown): void {
    if (steps < run.expansions.length / 4) {
      if (steps > 0)
        this.#dot(
          [run.expansions[4 * steps - 4], run.expansions[4 * steps - 3]],
          Math.min(Math.max(this.size * 0.4, 2), 6),
          "#fff",
        );
      return;
    }
    const flat = run.lines ?? run.cells;
    const cells = Array.from({ length: flat.length / 2 }, (_, index): Cell => [flat[2 * index], flat[2 * index + 1]]);
    // The path is not drawn across a portal.
    let first = 0;
    cells.forEach(([x, y], index) => {
      const next = cells[index + 1];
      if (next && (run.lines || (Math.abs(next[0] - x) <= 1 && Math.abs(next[1] - y) <= 1))) return;
      this.#line(
        cells.slice(first, index + 1).map((cell) => this.#middle(cell)),
        2,
        this.hasScores ? "#ffffff60" : "#fff",
      );
      first = index + 1;
    });
  }

  #drawScores(shown?: Shown): void {
    const label = (cell: Cell, text: string, [dx, dy]: Spot, scale: number) => {
      const [x, y] = this.#middle(cell);
      const font = `${this.size * scale}px system-ui`;
      Object.assign(this.#context, {
        font,
        textAlign: "center",
        fillStyle: "#fff",
        strokeStyle: "#10141a",
        lineWidth: 3,
      });
      this.#context.strokeText(text, x + dx * this.size, y + dy * this.size, this.size * 0.36);
      this.#context.fillText(text, x + dx * this.size, y + dy * this.size, this.size * 0.36);
    };
    // A cell may be expanded again at a lower cost, and then shows that.
    const latest = new Map<number, number>();
    const visible = [...this.#visibleCells()];
    const [[left, top], [right, bottom]] = [visible[0], visible[visible.length - 1]];
    for (let step = 0; shown && step < shown.steps; step++) {
      const [x, y] = [shown.run.expansions[4 * step], shown.run.expansions[4 * step + 1]];
      if (x >= left && x <= right && y >= top && y <= bottom) latest.set(y * this.scene.width + x, step);
    }
    for (const cell of visible) {
      const [weight, step] = [weightAt(this.scene, cell), latest.get(cell[1] * this.scene.width + cell[0])];
      if (weight !== 0 && weight !== 1) label(cell, `×${short(weight)}`, [-0.28, 0.07], 0.17);
      if (!shown || step === undefined) continue;
      const [, , g, h] = shown.run.expansions.subarray(4 * step, 4 * step + 4);
      label(cell, short(g + h), [0, -0.17], 0.26);
      label(cell, short(g), [-0.23, 0.33], 0.2);
      label(cell, short(h), [0.23, 0.33], 0.2);
    }
  }
}
