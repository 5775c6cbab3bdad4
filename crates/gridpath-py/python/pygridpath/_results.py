"""What queries take and give, apart from arrays."""

import math
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _arrays, _native
from ._arrays import CellArray, Cells, Floats

Outcome: TypeAlias = Literal["found", "partial", "over-budget", "no-path"]


class Blockers:
    """Cells that a query treats as walls, such as those of other units.

    Any ``avoid=`` also takes the cells themselves. Making this once saves reading them for each query.

    >>> units = Blockers([(0, 1), (4, 4)])
    >>> units
    Blockers(2 cells)
    """

    def __init__(self, cells: Cells) -> None:
        self._cells = _arrays.cells(cells, "blockers")
        self._native = _native.Blockers(self._cells)

    def __repr__(self) -> str:
        return f"Blockers({len(self._cells)} cells)"

    def __reduce__(self) -> tuple[type["Blockers"], tuple[NDArray[np.int64]]]:
        return Blockers, (self._cells,)


Avoid: TypeAlias = Blockers | Cells | None


def blockers(avoid: Avoid) -> _native.Blockers | None:
    if avoid is None:
        return None
    return (avoid if isinstance(avoid, Blockers) else Blockers(avoid))._native


class Result(NamedTuple):
    """How a search ended."""

    outcome: Outcome
    """``partial`` is a path to the closest cell, and ``over-budget`` one to the most promising cell so far."""
    cost: float
    """Infinity if there is no path."""
    cells: CellArray | None
    """Every cell from the start to the end, with the shape (n, 2)."""
    waypoints: CellArray | None
    """The ends and the turns, after any smoothing. They are floats if an end lies between the cells."""
    jumps: list[int]
    """Each ``i`` for which a link leads from ``waypoints[i]`` to the next."""


def result(outcome: Outcome, path: tuple[float, CellArray, CellArray, list[int]] | None) -> Result:
    return Result(outcome, math.inf, None, None, []) if path is None else Result(outcome, *path)


class Search:
    """A search that is spread over frames. `Queries.start_search` makes one."""

    def __init__(self, finder: _native.Finder, query: _native.Query) -> None:
        self._finder, self._query = finder, query

    def resume(self, budget: int) -> Result:
        """Goes on for at most `budget` expansions. It ends with a shortest path on the map as it then stands."""
        return result(*self._finder.resume(self._query, _arrays.count(budget, "budget")))


class Field:
    """A cost and a next step for every cell. `Queries.field` makes one, and each array is made when first read."""

    def __init__(self, field: _native.Field, sources: NDArray[np.int64]) -> None:
        self._field, self._sources = field, sources

    @cached_property
    def costs(self) -> Floats:
        """Each cell's cost, with infinity where it is a wall, cut off or out of range."""
        return self._field.costs()

    @cached_property
    def next_steps(self) -> CellArray:
        """``next_steps[row, column]`` is the cell one step nearer a source, or (-1, -1) if there is none."""
        return self._field.next_steps()

    @cached_property
    def nearest(self) -> NDArray[np.intp]:
        """For each cell, the place among the goals of the one that its steps lead to, or -1."""
        return self._field.nearest(self._sources)

    def __repr__(self) -> str:
        return f"Field({len(self._sources)} sources)"
