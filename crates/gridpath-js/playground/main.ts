import { Files, generate, initSync, solver_names } from "../build/playground/glue.js";
import wasm from "../build/playground/glue_bg.wasm";
import { Panel, type View } from "./panel.js";
import { type Cell, Scene, solve } from "./scene.js";

const { memory } = initSync({ module: wasm });
const element = <T extends HTMLElement = HTMLInputElement>(id: string) => document.getElementById(id) as T;
const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));
/** The size of a room, cave or corridor that suits a small map. */
const SCALES: Record<string, number> = { rooms: 7, caves: 1, maze: 2, open: 7, warehouse: 5, terrain: 8 };

const panels = solver_names().map((solver) => new Panel(solver, element("panel")));
const slider = element("step");
let scene: Scene;
let view: View;
let seed = 1;
let isPlaying = false;
let isStale = false;
let isScheduled = false;

/** Solves again if need be, and draws, once in the next frame. */
function refresh(mapChanged = false): void {
  isStale ||= mapChanged;
  if (isScheduled) return;
  isScheduled = true;
  requestAnimationFrame(() => {
    isScheduled = false;
    if (isStale) solveAll();
    if (isPlaying) slider.valueAsNumber += Math.ceil(Number(slider.max) / 300);
    isPlaying &&= slider.value !== slider.max;
    element("play").textContent = isPlaying ? "Pause" : "Play";
    for (const panel of panels) panel.draw(scene, view, slider.valueAsNumber);
    if (isPlaying) refresh();
  });
}

function solveAll(): void {
  const rules = ["moves", "corners", "costs"].map((id) => element(id).value);
  for (const panel of panels) {
    try {
      panel.show(solve(scene, panel.solver, rules, memory));
    } catch (error) {
      panel.show(messageOf(error));
    }
  }
  slider.max = String(Math.max(...panels.map((panel) => panel.steps)));
  slider.value = isPlaying ? "0" : slider.max;
  isStale = false;
}

function load(data: Float64Array): void {
  scene = new Scene(data);
  view = { zoom: 1, centre: [scene.width / 2, scene.height / 2] };
  element("message").textContent = "";
  isPlaying = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  refresh(true);
}

function newMap(): void {
  const kind = element("kind").value;
  element("walls").hidden = true;
  load(generate(kind, 47, 31, seed++, SCALES[kind] ?? 4));
}

/** Opens a map. If it must be told what makes a wall, offers the choices that the refusal lists. */
async function openFiles(chosen: File[]): Promise<void> {
  const files = new Files();
  for (const file of chosen) files.add(file.name, new Uint8Array(await file.arrayBuffer()));
  const walls = element<HTMLSelectElement>("walls");
  const open = (name: string, choice?: number) => {
    try {
      load(files.open(name, choice));
      return true;
    } catch (error) {
      element("message").textContent = messageOf(error);
      return false;
    }
  };
  walls.hidden = true;
  for (const { name } of chosen.toSorted(
    (a, b) => Number(/\.(png|pgm)$/i.test(a.name)) - Number(/\.(png|pgm)$/i.test(b.name)),
  )) {
    if (open(name)) return;
    const choices = files.choices(name);
    if (choices.length === 0) continue;
    walls.replaceChildren(...choices.map((choice) => new Option(choice)));
    const likeliest = choices.findIndex((choice) =>
      /(layer|property) .*(wall|colli|block|solid).* (is|are) walls/i.test(choice),
    );
    walls.selectedIndex = Math.max(0, likeliest);
    walls.hidden = false;
    walls.onchange = () => open(name, walls.selectedIndex);
    open(name, walls.selectedIndex);
    return;
  }
}

/** Keeps the map in sight. */
function look(zoom: number, centre: Cell): void {
  view.zoom = Math.min(Math.max(zoom, 1), Math.max(scene.width, scene.height) / 4);
  const clamp = (at: number, side: number) => Math.min(Math.max(at, side / 2 / view.zoom), side - side / 2 / view.zoom);
  view.centre = [clamp(centre[0], scene.width), clamp(centre[1], scene.height)];
  refresh();
}

const zoomBy = (factor: number) => look(view.zoom * factor, view.zoom < 4 ? scene.ends[0] : view.centre);

function togglePlay(): void {
  isPlaying = !isPlaying;
  if (isPlaying && slider.value === slider.max) slider.value = "0";
  refresh();
}

function stepBy(steps: number): void {
  isPlaying = false;
  slider.valueAsNumber += steps;
  refresh();
}

function drag(panel: Panel, down: PointerEvent): void {
  const tool = String(new FormData(element<HTMLFormElement>("controls")).get("tool"));
  let [last, previous] = [panel.cellAt(down, scene, view), down];
  // An end is drawn larger than a small cell, and can be grabbed wherever it is drawn.
  const reach = Math.max(0.5, 9 / panel.cellSize(scene, view));
  const end = scene.ends.findIndex(([x, y]) => Math.hypot(x - last[0], y - last[1]) <= reach);
  const move = (event: PointerEvent) => {
    const cell = panel.cellAt(event, scene, view);
    if (end < 0 && (tool === "pan" || down.button > 0)) {
      const size = panel.cellSize(scene, view);
      look(view.zoom, [
        view.centre[0] - (event.clientX - previous.clientX) / size,
        view.centre[1] - (event.clientY - previous.clientY) / size,
      ]);
    } else {
      if (end < 0) scene.paint(last, cell, Number(tool));
      else if (scene.contains(cell) && scene.at(cell)) scene.ends[end] = cell;
      isPlaying = false;
      refresh(true);
    }
    [last, previous] = [cell, event];
  };
  panel.canvas.setPointerCapture(down.pointerId);
  panel.canvas.onpointermove = move;
  panel.canvas.onlostpointercapture = () => {
    panel.canvas.onpointermove = null;
  };
  move(down);
}

for (const panel of panels) {
  element("panels").append(panel.element);
  panel.canvas.onpointerdown = (event) => drag(panel, event);
  panel.canvas.oncontextmenu = (event) => event.preventDefault();
}
element("generate").onclick = element("kind").onchange = newMap;
element("choose").onclick = () => element("file").click();
element("file").onchange = () => openFiles(Array.from(element("file").files ?? []));
element("rules").onchange = () => refresh(true);
element("play").onclick = togglePlay;
element("zoom-in").onclick = () => zoomBy(2);
element("zoom-out").onclick = () => zoomBy(0.5);
slider.oninput = () => stepBy(0);
window.onresize = () => refresh();

const KEYS: Record<string, () => void> = {
  " ": togglePlay,
  ArrowRight: () => stepBy(1),
  ArrowLeft: () => stepBy(-1),
  Home: () => stepBy(-Number(slider.max)),
  End: () => stepBy(Number(slider.max)),
  "+": () => zoomBy(2),
  "=": () => zoomBy(2),
  "-": () => zoomBy(0.5),
};
window.onkeydown = (event) => {
  const belongsToControl =
    event.key === " " && event.target instanceof HTMLElement && event.target.matches("button, select");
  if (!KEYS[event.key] || belongsToControl || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  KEYS[event.key]();
};
newMap();
