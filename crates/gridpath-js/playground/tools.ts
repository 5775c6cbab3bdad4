// What the pointer does on a panel.
import type { App } from "./app.js";
import { element } from "./page.js";
import type { Panel } from "./panel.js";
import { contains, erase, isFloor, join, paint, type Scene } from "./scene.js";
import { cellAt, distance, isSame, type Spot, sideAt } from "./tiling.js";

const MUD = 5;

const moveEnd = (end: number) => (scene: Scene, spot: Spot) => {
  const cell = cellAt(scene.layout, spot);
  if (isFloor(scene, cell)) scene.ends[end] = cell;
};

/** What each tool does at every spot of a stroke. */
const BRUSHES: Record<string, (scene: Scene, spot: Spot) => void> = {
  wall: (scene, spot) => paint(scene, cellAt(scene.layout, spot), 0),
  mud: (scene, spot) => paint(scene, cellAt(scene.layout, spot), MUD),
  erase: (scene, spot) => erase(scene, cellAt(scene.layout, spot)),
  ledge: (scene, spot) => join(scene, scene.barriers, sideAt(scene.layout, spot)),
  fence(scene, spot) {
    const [from, to] = sideAt(scene.layout, spot);
    join(scene, scene.barriers, [from, to]);
    join(scene, scene.barriers, [to, from]);
  },
  start: moveEnd(0),
  goal: moveEnd(1),
};

/** The spots at which a tool acts between two that the pointer reported. */
function along(from: Spot, to: Spot, spacing: number): Spot[] {
  const count = Math.floor(distance(from, to) / spacing);
  const at = (share: number): Spot => [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
  return Array.from({ length: count }, (_, index) => at(((index + 1) * spacing) / distance(from, to)));
}

/** Marks one end of a portal, or joins the marked end to this one. */
function placePortal(app: App, spot: Spot): void {
  const cell = cellAt(app.scene.layout, spot);
  if (!contains(app.scene, cell)) return;
  if (app.marked) {
    app.remember();
    join(app.scene, app.scene.portals, [app.marked, cell]);
    app.marked = undefined;
    app.changed();
  } else {
    app.marked = cell;
    app.redraw();
  }
}

/** Begins a stroke at `spot`, and gives what to do as it goes on. */
function begin(app: App, panel: Panel, spot: Spot, isPanning: boolean): (spot: Spot) => void {
  const chosen = String(new FormData(element<HTMLFormElement>("controls")).get("tool"));
  const end = app.scene.ends.findIndex((cell) => isSame(cell, cellAt(app.scene.layout, spot)));
  const isDraggingEnd = end >= 0 && ["wall", "mud", "erase", "pan"].includes(chosen);
  const tool = isPanning ? "pan" : isDraggingEnd ? ["start", "goal"][end] : chosen;
  app.place = spot;
  if (tool === "pan") {
    return ([x, y]) => app.lookAt([panel.view.centre[0] + spot[0] - x, panel.view.centre[1] + spot[1] - y]);
  }
  if (tool === "portal") {
    placePortal(app, spot);
    return () => {};
  }
  app.remember();
  BRUSHES[tool](app.scene, spot);
  app.changed();
  // A barrier goes on one side of each cell that the stroke passes, and a brush must miss no cell.
  const isOnSides = tool === "ledge" || tool === "fence";
  let last = spot;
  return (next) => {
    const spots = isOnSides ? along(last, next, 1) : [...along(last, next, 0.4), next];
    for (const each of spots) BRUSHES[tool](app.scene, each);
    last = spots.at(-1) ?? last;
    app.changed();
  };
}

export function attachTools(app: App, panel: Panel): void {
  const { canvas } = panel;
  const spotOf = (event: MouseEvent): Spot => {
    const box = canvas.getBoundingClientRect();
    return panel.picture(app.scene).spotAt([event.clientX - box.left, event.clientY - box.top]);
  };
  // A finger scrolls and pinches the page, and only a tap draws, unless the user asks otherwise.
  let isTap = false;
  canvas.onclick = (event) => isTap && begin(app, panel, spotOf(event), false);
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.onpointerdown = (down) => {
    isTap = down.pointerType === "touch" && !element("finger").checked;
    if (isTap || !down.isPrimary) return;
    const move = begin(app, panel, spotOf(down), down.button > 0);
    canvas.setPointerCapture(down.pointerId);
    canvas.onpointermove = (event) => event.isPrimary && move(spotOf(event));
    canvas.onlostpointercapture = () => {
      canvas.onpointermove = null;
    };
  };
}
