"""Several kinds of unit on one map."""

from collections.abc import Iterable, Mapping
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from . import _arrays, _native, _options
from ._arrays import Area, Cell
from ._options import Corners, Costs, Hex, Inflation, Solver
from ._queries import Queries


class World:
    """One map of your own terrain values for several kinds of unit. One edit reaches them all.

    The options are those of `Finder`.

    >>> world = World([[0, 0, 0]], moves=4)
    >>> keeper, sheep = world.add(weights={2: 3}), world.add(walls=[2])
    >>> world[0, 1] = 2  # a door
    >>> keeper.cost((0, 0), (0, 2)), sheep.cost((0, 0), (0, 2))
    (4.0, inf)
    """

    shape: tuple[int, int]
    """The rows and columns of the map."""

    def __init__(
        self,
        values: ArrayLike,
        *,
        moves: Literal[4, 6, 8, "any"] = 8,
        corners: Corners = "never",
        costs: Costs = "octile",
        hex: Hex | None = None,
    ) -> None:
        if _arrays.is_masked(values):
            raise ValueError("a world's values cannot be masked: fill them with one that its profiles take for a wall")
        array = _arrays.grid(values, "values")
        float_bits = 8 * array.dtype.itemsize if array.dtype.kind == "f" else None
        self.shape = array.shape[0], array.shape[1]
        self._rules = _options.rules(moves, corners, costs, hex)
        self._native = _native.World(array.astype(np.float64), float_bits, self._rules, hex)

    def add(
        self,
        *,
        walls: Iterable[float] = (),
        weights: Mapping[float, float] | None = None,
        solver: Solver = "auto",
        agent_size: int = 1,
        radius: float = 0.0,
        inflation: Inflation | None = None,
    ) -> Queries:
        """Adds a kind of unit: the values that are walls to it, and the weights of others.

        The rest are plain floor, but NaN and infinity must be named if the map has them. The profile leaves the
        world when nothing refers to what this returns.
        """
        options = _options.options(self._rules, solver, agent_size, radius, inflation)
        return Queries(self._native.add(list(walls), list((weights or {}).items()), options), options)

    def __getitem__(self, cell: Cell) -> float:
        """The value of a cell."""
        value = self._native.get(cell)
        if value is None:
            raise IndexError(f"the cell {cell} is outside the map, whose shape is {self.shape}")
        return value

    def __setitem__(self, where: Area, value: float) -> None:
        """Gives a cell, or slices, one value. On an error nothing has changed, for any profile."""
        corner, shape, _ = _arrays.area(where, self.shape)
        if 0 not in shape:
            self._native.set(corner, shape, value)

    def set_barrier(self, start: Cell, end: Cell, barred: bool = True) -> None:
        """`Finder.set_barrier` for every profile."""
        self._native.set_barrier(start, end, bool(barred))

    def set_link(self, start: Cell, end: Cell, cost: float | None) -> None:
        """`Finder.set_link` for every profile."""
        self._native.set_link(start, end, cost)

    def __repr__(self) -> str:
        return f"<World of shape {self.shape}>"
