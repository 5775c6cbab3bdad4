const [search, family, solver, noted] = ["search", "family", "solver", "noted"].map((id) =>
  document.getElementById(id),
);
const cards = [...document.querySelectorAll("#maps li")];
const rows = [...document.querySelectorAll("#details tbody tr")];
const colourOf = new Map([...solver.options].map((option) => [option.value, option.dataset.colour]));
const hasNotes = (table) => document.querySelector(`#${table} th:last-child`).textContent === "note";
/** The card that was chosen, if any. */
let chosen;

function filter() {
  const excludes = (select, value) => select.value !== "" && select.value !== value;
  for (const card of cards) {
    const isFound = card.dataset.map.toLowerCase().includes(search.value.trim().toLowerCase());
    card.hidden = !isFound || excludes(family, card.dataset.family);
    if (card.hidden && card === chosen) chosen = undefined;
    card.firstElementChild.ariaPressed = String(card === chosen);
  }
  const maps = new Set((chosen ? [chosen] : cards).filter((card) => !card.hidden).map((card) => card.dataset.map));
  const isNoted = (row) => hasNotes("details") && row.lastElementChild.textContent !== "";
  for (const row of rows) {
    const [map, name] = [0, 1].map((column) => row.cells[column].textContent);
    row.hidden = !maps.has(map) || excludes(solver, name) || (noted.checked && !isNoted(row));
  }
  document.getElementById("shown").textContent = `${rows.filter((row) => !row.hidden).length} of ${rows.length} rows`;
}

function sort(header) {
  const sign = header.ariaSort === "ascending" ? -1 : 1;
  for (const other of header.parentElement.children) other.ariaSort = null;
  header.ariaSort = sign > 0 ? "ascending" : "descending";
  const body = header.closest("table").tBodies[0];
  const sorted = [...body.rows].sort((one, other) => {
    const [a, b] = [one, other].map((row) => row.cells[header.cellIndex]);
    // Empty cells come last either way.
    if (!a.textContent || !b.textContent) return !a.textContent - !b.textContent;
    if (a.dataset.value) return sign * (a.dataset.value - b.dataset.value);
    return sign * a.textContent.localeCompare(b.textContent, undefined, { numeric: true });
  });
  body.replaceChildren(...sorted);
}

/** Makes a solver's note, such as "declined 3 maps", lead to the rows that say why. */
function linkNote(row) {
  const cell = row.lastElementChild;
  const link = Object.assign(document.createElement("a"), { href: "#every-map", textContent: cell.textContent });
  link.onclick = () => {
    [search.value, family.value, solver.value, noted.checked] = ["", "", row.cells[0].textContent, true];
    chosen = undefined;
    filter();
  };
  if (cell.textContent) cell.replaceChildren(link);
}

for (const cell of document.querySelectorAll("#ranking td:nth-child(1), #details td:nth-child(2)")) {
  cell.classList.add("solver");
  cell.style.setProperty("--colour", colourOf.get(cell.textContent));
}
for (const card of cards) {
  card.onclick = () => {
    chosen = card === chosen ? undefined : card;
    filter();
  };
}
for (const header of document.querySelectorAll("th")) header.onclick = () => sort(header);
if (hasNotes("ranking")) document.querySelectorAll("#ranking tbody tr").forEach(linkNote);
document.forms[0].oninput = filter;
document.forms[0].onsubmit = (event) => event.preventDefault();
filter();
