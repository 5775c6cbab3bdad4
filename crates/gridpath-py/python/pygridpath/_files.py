"""Map files."""

import math
import os
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _arrays, _native, _options
from ._arrays import Cell, CellArray, Cells, Floats
from ._finder import Finder

File: TypeAlias = str | os.PathLike[str]
Names: TypeAlias = str | Iterable[str]


@dataclass(frozen=True, eq=False)
class Map:
    """A map as `load` read it."""

    weights: Floats = field(repr=False)
    """Each cell's weight, with infinity for walls."""
    shape: tuple[int, ...]
    """Its rows and columns."""
    hex: _options.Hex | None
    """The layout, if the cells are hexagons."""
    barriers: CellArray = field(repr=False)
    """The forbidden steps, with the shape (n, 2, 2)."""
    links: list[tuple[Cell, Cell, float]] = field(repr=False)
    """Each link's two cells and its cost."""
    first_cell: tuple[int, int]
    """The row and column that the file gives the top-left cell. Only an infinite Tiled map has other than (0, 0)."""
    resolution: float | None
    """The metres in a cell, on a ROS map or an ESRI grid, unless its .prj gives another unit."""
    origin: tuple[float, float, float] | None
    """There, the lower-left corner in metres, and the map's rotation about it in radians."""

    @property
    def walls(self) -> NDArray[np.bool_]:
        """True where a cell cannot be entered."""
        return np.isinf(self.weights)

    def finder(self, *, unit: Literal["cells", "metres"] | None = None, **options: Any) -> Finder:
        """A `Finder` for it, with any other options of that.

        On a map that has a `resolution`, a ``radius`` or an ``inflation`` needs its `unit`. Costs still count cells.

        >>> load(maps / "office.yaml").finder(radius=0.1, unit="metres").shape
        (10, 16)
        """
        radius, inflation = options.get("radius", 0.0), options.get("inflation")
        if unit not in (None, "cells", "metres", "meters"):
            raise ValueError(f'unit must be "cells" or "metres", not {unit!r}')
        if unit is None and self.resolution is not None and (radius or inflation is not None):
            raise ValueError(
                f'a cell is {self.resolution} m here, so give the radius and the inflation a unit="metres" or "cells"'
            )
        if unit not in (None, "cells"):
            agent = _options.agent(1, radius, inflation)
            options["radius"], options["inflation"] = _native.agent_in_cells(agent, self._scale()[0])
        own: dict[str, Any] = {"weights": self.weights, "hex": self.hex, "barriers": self.barriers, "links": self.links}
        return Finder(**(own | options))

    def _scale(self) -> tuple[float, tuple[float, float, float]]:
        if self.resolution is None or self.origin is None:
            raise ValueError("metres need a ROS map, or an ESRI grid with no .prj in degrees or another unit")
        return self.resolution, self.origin

    def _frame(self, agent_size: int) -> _native.Frame:
        return _native.Frame(self.shape, *self._scale(), _arrays.count(agent_size, "agent_size", 1))

    def cell_at(self, x: float, y: float, *, agent_size: int = 1) -> tuple[int, int]:
        """The cell of an agent whose centre is at a position in metres."""
        if not (math.isfinite(x) and math.isfinite(y)):
            raise ValueError(f"the position ({x}, {y}) is not finite")
        return self._frame(agent_size).cell_at(x, y)

    def positions(self, cells: Cell | Cells, *, agent_size: int = 1) -> Floats:
        """The ``(x, y)`` in metres of the agent's centre at each of `cells`, with the shape (n, 2)."""
        return np.array(self._frame(agent_size).positions(_arrays.cells(cells))).reshape(-1, 2)


def _each(values: object) -> list[object]:
    if values is None:
        return []
    return list(values) if isinstance(values, Iterable) and not isinstance(values, str) else [values]


def load(
    path: File,
    *,
    wall: float | str | Iterable[float | str] | None = None,
    weight: Mapping[float | str, float] | Literal["cell"] | None = None,
    axes: Literal["yx", "xy"] = "yx",
    header: bool | None = None,
    wall_layer: Names = (),
    floor_layer: Names = (),
    wall_property: Names = (),
    floor_property: Names = (),
    weight_property: Names = (),
    barrier_property: Names = (),
    wall_shapes: bool = False,
    level: str | None = None,
    threshold: int | None = None,
    unknown: Literal["wall", "floor"] = "wall",
    hex: _options.Hex | None = None,
    barriers: File | None = None,
    links: File | None = None,
) -> Map:
    """Reads a Moving AI, Tiled, LDtk, ROS, NumPy, ESRI, CSV, JSON, text or image file.

    The options are those of the ``gridpath`` command. A file that needs some raises a `ValueError` that lists them,
    and what could mean a wall but was not read gives a warning.

    >>> office = load(maps / "office.yaml")
    >>> path = office.finder().find_path(office.cell_at(-0.6, -0.1), office.cell_at(2.6, 1.6))
    >>> office.positions(path)[0].tolist()
    [-0.625, -0.125]
    """
    if axes not in ("yx", "xy") or unknown not in ("wall", "floor"):
        raise ValueError('axes must be "yx" or "xy", and unknown must be "wall" or "floor"')
    if not (weight is None or isinstance(weight, Mapping) or weight == "cell"):
        raise TypeError('weight must be "cell", or a mapping such as {2: 5}')
    # This raises Python's own error for a file that is missing.
    os.stat(path)
    given: dict[str, object] = {
        "wall": None if wall is None else _each(wall) or [None],
        "weight": weight.items() if isinstance(weight, Mapping) else weight,
        "axes": axes,
        "header": header,
        "wall_layer": wall_layer,
        "floor_layer": floor_layer,
        "wall_property": wall_property,
        "floor_property": floor_property,
        "weight_property": weight_property,
        "barrier_property": barrier_property,
        "wall_shapes": True if wall_shapes else None,
        "level": level,
        "threshold": threshold,
        "unknown": unknown if unknown == "floor" else None,
        "hex": hex,
        "barriers": barriers,
        "links": links,
    }
    keywords = [(keyword, value) for keyword, values in given.items() for value in _each(values)]
    raster, ((left, top), world), notes = _native.load(path, keywords)
    for note in notes:
        warnings.warn(note, stacklevel=2)
    weights = np.where(raster.walls(), np.inf, raster.weights())
    resolution, origin = world or (None, None)
    steps = raster.barriers().reshape(-1, 2, 2)
    return Map(
        weights, weights.shape, raster.hexagons(), steps, _options.links_of(raster), (top, left), resolution, origin
    )
