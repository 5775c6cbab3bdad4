const [family, solver] = ["family", "solver"].map((id) => document.getElementById(id));
const cards = [...document.querySelectorAll("#maps li")];
const familyOf = new Map(cards.map((card) => [card.dataset.map, card.dataset.family]));
const colourOf = new Map([...solver.options].map((option) => [option.value, option.dataset.colour]));

for (const cell of document.querySelectorAll("#ranking td:nth-child(1), #details td:nth-child(2)")) {
  cell.classList.add("solver");
  cell.style.setProperty("--colour", colourOf.get(cell.textContent));
}

function filter() {
  const excludes = (select, value) => select.value !== "" && select.value !== value;
  for (const card of cards) card.hidden = excludes(family, card.dataset.family);
  for (const row of document.querySelectorAll("#details tbody tr")) {
    row.hidden = excludes(family, familyOf.get(row.cells[0].textContent)) || excludes(solver, row.cells[1].textContent);
  }
}
family.onchange = solver.onchange = filter;

function sort(header) {
  const sign = header.ariaSort === "ascending" ? -1 : 1;
  for (const other of header.parentElement.children) other.ariaSort = null;
  header.ariaSort = sign > 0 ? "ascending" : "descending";
  const body = header.closest("table").tBodies[0];
  const rows = [...body.rows].sort((one, other) => {
    const [a, b] = [one, other].map((row) => row.cells[header.cellIndex]);
    // Empty cells come last either way.
    if (!a.textContent || !b.textContent) return !a.textContent - !b.textContent;
    return sign * (a.dataset.value ? a.dataset.value - b.dataset.value : a.textContent.localeCompare(b.textContent));
  });
  body.replaceChildren(...rows);
}
for (const header of document.querySelectorAll("th")) header.onclick = () => sort(header);
