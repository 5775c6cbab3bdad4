// Where cells lie, in widths of a cell, for squares and for hexagons.

export type Cell = [x: number, y: number];
export type Spot = [x: number, y: number];
/** Such as "odd-r", or "" for squares. */
export type Layout = string;

/** The distance between two lines of hexagons that are 1 apart within a line. */
const SPACING = Math.sqrt(3) / 2;
const RADIUS = 0.5 / SPACING;
const AROUND = [-1, 0, 1].flatMap((dy) => [-1, 0, 1].map((dx): Cell => [dx, dy]));
const SQUARE: Spot[] = [
  [-0.5, -0.5],
  [0.5, -0.5],
  [0.5, 0.5],
  [-0.5, 0.5],
];
const HEXAGON = [0, 1, 2, 3, 4, 5].map(
  (turn): Spot => [RADIUS * Math.sin((turn * Math.PI) / 3), RADIUS * Math.cos((turn * Math.PI) / 3)],
);

export const distance = (one: Spot, other: Spot): number => Math.hypot(one[0] - other[0], one[1] - other[1]);
export const isSame = (one: Cell, other: Cell): boolean => one[0] === other[0] && one[1] === other[1];

/** Swaps the axes if columns are shifted, so that the rest can reckon in rows. */
const alongRows = (layout: Layout, [x, y]: Spot): Spot => (layout.endsWith("q") ? [y, x] : [x, y]);

export function extent(layout: Layout, width: number, height: number): Spot {
  const [length, lines] = alongRows(layout, [width, height]);
  return layout ? alongRows(layout, [length + 0.5, (lines - 1) * SPACING + 2 * RADIUS]) : [width, height];
}

export function centre(layout: Layout, cell: Cell): Spot {
  if (!layout) return [cell[0] + 0.5, cell[1] + 0.5];
  const [along, line] = alongRows(layout, cell);
  const isShifted = (line & 1) === Number(layout.startsWith("odd"));
  return alongRows(layout, [along + (isShifted ? 1 : 0.5), line * SPACING + RADIUS]);
}

/** The corners of a cell, from its centre. */
export function corners(layout: Layout): Spot[] {
  return layout ? HEXAGON.map((corner) => alongRows(layout, corner)) : SQUARE;
}

function nearest(layout: Layout, cells: Cell[], spot: Spot): Cell {
  const gap = (cell: Cell) => distance(centre(layout, cell), spot);
  return cells.reduce((best, cell) => (gap(cell) < gap(best) ? cell : best));
}

const around = ([x, y]: Cell): Cell[] => AROUND.map(([dx, dy]) => [x + dx, y + dy]);

/** The cell that covers a spot. It may be off the map. */
export function cellAt(layout: Layout, spot: Spot): Cell {
  const [along, across] = alongRows(layout, spot);
  const rough = alongRows(layout, [Math.floor(along), Math.floor(across / (layout ? SPACING : 1))]);
  return layout ? nearest(layout, around(rough), spot) : rough;
}

export const sharesSide = (layout: Layout, one: Cell, other: Cell): boolean =>
  Math.abs(distance(centre(layout, one), centre(layout, other)) - 1) < 1e-6;

/** The cell that covers a spot, and its neighbour across the side that is nearest to the spot. */
export function sideAt(layout: Layout, spot: Spot): [Cell, Cell] {
  const cell = cellAt(layout, spot);
  return [
    cell,
    nearest(
      layout,
      around(cell).filter((other) => sharesSide(layout, cell, other)),
      spot,
    ),
  ];
}

/** The ends of the side that two cells share, drawn a little inside the first. */
export function side(layout: Layout, from: Cell, to: Cell): Spot[] {
  const [[x, y], [toX, toY]] = [centre(layout, from), centre(layout, to)];
  const half = layout ? RADIUS / 2 : 0.5;
  return [-half, half].map((reach) => [
    x + (toX - x) * 0.42 + (toY - y) * reach,
    y + (toY - y) * 0.42 - (toX - x) * reach,
  ]);
}
