// Joins the page's controls to the app.
import start, { generate, solver_names } from "../build/playground/glue.js";
import wasm from "../build/playground/glue_bg.wasm";
import { App } from "./app.js";
import { openFiles } from "./opening.js";
import { element } from "./page.js";
import { type Scene, sceneOf, setLayout } from "./scene.js";
import { attachTools } from "./tools.js";

/** The size of a room, cave or corridor that suits a small map. */
const SMALL_SCALES: Record<string, number> = { rooms: 7, caves: 1, maze: 2, open: 7, warehouse: 5, terrain: 8 };

let seed = 1;

function newScene(): Scene {
  const [kind, [width, height]] = [element("kind").value, element("size").value.split("x").map(Number)];
  const scene = sceneOf(generate(kind, width, height, seed++, width < 100 ? (SMALL_SCALES[kind] ?? 4) : undefined));
  setLayout(scene, element("layout").value);
  return scene;
}

function attachControls(app: App): void {
  const replace = (scene: Scene | undefined, remarks: string[] = []) => {
    element("message").textContent = remarks.join(". ");
    if (!scene) return;
    app.remember();
    app.load(scene);
  };
  const file = element("file");
  element("generate").onclick = element("kind").onchange = element("size").onchange = () => replace(newScene());
  element("choose").onclick = () => file.click();
  file.onchange = async () => {
    const chosen = Array.from(file.files ?? []);
    // Otherwise choosing the same file again would be no change.
    file.value = "";
    const { scene, remarks } = await openFiles(chosen);
    replace(scene, remarks);
  };
  element("layout").onchange = () => {
    const scene = structuredClone(app.scene);
    setLayout(scene, element("layout").value);
    replace(scene);
  };
  element("rules").onchange = () => app.changed();
  element("undo").onclick = () => app.undo();
  element("play").onclick = () => app.togglePlay();
  element("zoom-in").onclick = () => app.zoomBy(2);
  element("zoom-out").onclick = () => app.zoomBy(0.5);
  element("step").oninput = () => app.goTo(element("step").valueAsNumber);
  window.onresize = () => app.redraw();
}

function attachKeys(app: App): void {
  const keys: Record<string, () => void> = {
    " ": () => app.togglePlay(),
    ArrowRight: () => app.stepBy(1),
    ArrowLeft: () => app.stepBy(-1),
    Home: () => app.goTo(0),
    End: () => app.goTo(Number.POSITIVE_INFINITY),
    "+": () => app.zoomBy(2),
    "=": () => app.zoomBy(2),
    "-": () => app.zoomBy(0.5),
  };
  // A control keeps its own keys only if the keyboard reached it, so Space never repeats a click.
  let isTabbing = false;
  window.onpointerdown = () => {
    isTabbing = false;
  };
  window.onkeydown = (event) => {
    isTabbing ||= event.key === "Tab";
    if (element<HTMLDialogElement>("opening").open) return;
    if ((event.ctrlKey || event.metaKey) && event.key === "z") return app.undo();
    const control =
      event.target instanceof HTMLElement && event.target.matches("button, select, input") ? event.target : undefined;
    if (!keys[event.key] || (control && isTabbing) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    control?.blur();
    keys[event.key]();
  };
}

async function main(): Promise<void> {
  const module = await WebAssembly.compile(wasm);
  await start({ module_or_path: module });
  const app = new App(solver_names(), module, newScene());
  for (const panel of app.panels) attachTools(app, panel);
  attachControls(app);
  attachKeys(app);
}

main();
