// Opens the user's files. Where a map does not say what a wall is, a dialog asks, with a preview.
import { Files } from "../build/playground/glue.js";
import { element, messageOf, sentence } from "./page.js";
import { Picture, wholeView } from "./picture.js";
import { type Scene, sceneOf } from "./scene.js";

const MOST_CELLS = 1024 * 1024;
/** Files that belong to a map and are not one, and those that may be either. */
const PARTS = /\.(tsx|tsj|tx|tj|tiled-project|ldtkl)$/i;
const IMAGES = /\.(png|pgm|bmp|jpe?g|gif)$/i;

/** The offers that could say what a wall is, the likeliest first. */
const GUESSES = [
  /^the layer .*(wall|colli|block|solid|obst).* is walls$/i,
  /^tiles with the property .*(wall|colli|block|solid|obst).* are walls$/i,
  /^tiles with the property .* are the floor$/,
  /collision shapes/,
  /^1 is a wall$/,
  /^0 is a wall$/,
  /(is|are) (a wall|walls)$/,
  /is the floor$/,
];
/** The offers that are worth taking whatever the walls are. */
const EXTRAS = /^the property (.*cost|weight).* is the weight$|bar a tile's sides$/i;

interface Reading {
  scene?: Scene;
  /** Why there is no scene, or what to know about it. */
  remarks: string[];
}

const wallCount = (scene: Scene) => scene.cells.reduce((count, weight) => count + Number(weight === 0), 0);

/** One map among the chosen files. */
class Opening {
  constructor(
    readonly files: Files,
    readonly name: string,
  ) {}

  read(taken: number[]): Reading {
    try {
      const sheet = this.files.open(this.name, Uint32Array.from(taken), MOST_CELLS);
      return { remarks: sheet.notes, scene: sceneOf(sheet) };
    } catch (error) {
      return { remarks: [messageOf(error)] };
    }
  }

  matching(pattern: RegExp): number[] {
    return this.files.offers().flatMap((offer, place) => (pattern.test(offer) ? [place] : []));
  }

  /** The likeliest offers. A guess that leaves the map all floor or all wall is no good. */
  guess(): number[] {
    const level = this.matching(/^the level is/).slice(0, 1);
    this.read(level);
    const hasBoth = (taken: number[]) => {
      const { scene } = this.read(taken);
      return scene !== undefined && wallCount(scene) > 0 && wallCount(scene) < scene.cells.length;
    };
    const walls = GUESSES.flatMap((pattern) => this.matching(pattern)).find((place) => hasBoth([...level, place]));
    if (walls === undefined) return level;
    const withExtras = [...level, walls, ...this.matching(EXTRAS)];
    return hasBoth(withExtras) ? withExtras : [...level, walls];
  }
}

function checkbox(offer: string, place: number, checked: boolean): HTMLElement {
  const type = offer.startsWith("the level is") ? "radio" : "checkbox";
  const label = document.createElement("label");
  label.append(
    Object.assign(document.createElement("input"), { type, name: type, value: place, checked }),
    sentence(offer),
  );
  return label;
}

function preview({ scene, remarks }: Reading): void {
  const canvas = element<HTMLCanvasElement>("preview");
  canvas.hidden = !scene;
  element("accept").disabled = !scene;
  const count = scene ? [`${scene.width}x${scene.height} cells, of which ${wallCount(scene)} are walls`] : [];
  element("remarks").textContent = [...count, ...remarks].map((remark) => `${sentence(remark)}.`).join(" ");
  if (scene) new Picture(canvas, scene, wholeView(scene)).draw();
}

/** Shows the dialog, and gives the map that the user accepts. */
function ask(opening: Opening): Promise<Scene | undefined> {
  const [dialog, offers] = [element<HTMLDialogElement>("opening"), element("offers")];
  let scene: Scene | undefined;
  const show = (taken: number[]) => {
    const reading = opening.read(taken);
    const known = offers.children.length;
    const added = opening.files.offers().slice(known);
    offers.append(...added.map((offer, index) => checkbox(offer, known + index, taken.includes(known + index))));
    scene = reading.scene;
    preview(reading);
  };
  offers.replaceChildren();
  offers.onchange = () =>
    show(Array.from(offers.querySelectorAll<HTMLInputElement>(":checked"), (input) => Number(input.value)));
  element("opening-title").textContent = `What is a wall in ${opening.name}?`;
  dialog.returnValue = "";
  dialog.showModal();
  show(opening.guess());
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue === "accept" ? scene : undefined);
  });
}

/** The map among `chosen`, if there is one and the user accepts it, and what to tell the user. */
export async function openFiles(chosen: File[]): Promise<Reading> {
  const files = new Files();
  try {
    for (const file of chosen) files.add(file.name, new Uint8Array(await file.arrayBuffer()));
    const rank = (name: string) => 2 * Number(PARTS.test(name)) + Number(IMAGES.test(name));
    const failures: string[] = [];
    for (const name of chosen.map((file) => file.name).toSorted((one, other) => rank(one) - rank(other))) {
      const opening = new Opening(files, name);
      const reading = opening.read([]);
      if (reading.scene) return reading;
      if (files.offers().length > 0) return { scene: await ask(opening), remarks: [] };
      failures.push(`${name} cannot be opened: ${reading.remarks}`);
    }
    return { remarks: failures.slice(0, 1) };
  } finally {
    files.free();
  }
}
