"""A prepared map that can be edited, and single queries that prepare nothing."""

from typing import TYPE_CHECKING, Literal

import numpy as np
from numpy.typing import ArrayLike

from . import _arrays, _native, _options
from ._arrays import Area, Cell, CellArray, Cells, End, Floats
from ._options import Barriers, Corners, Costs, Hex, Inflation, Keywords, Links, Solver
from ._queries import Queries

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Finder(Queries):
    """A map, prepared for fast queries. The arrays are copied, and edits go through its methods.

    Args:
        weights: What each cell costs to enter, for each unit of a step's length. Infinity, NaN and masked cells are
            walls. Each is rounded to thousandths, or to four significant digits where that is finer.
        walls: True, or any number but 0, where a cell cannot be entered. The weights under walls do not matter.
        moves: 8, 4 for no diagonal steps, or ``any`` for the shortest lines at any angle, whose ends may be fractions.
        corners: When a diagonal step may pass a wall's corner: ``never``, past ``one-wall``, or ``always``.
        costs: The lengths of a straight and a diagonal step. ``octile`` is 1 and the square root of 2.
        hex: Makes the cells hexagons, with odd or even rows (``r``) shifted right or columns (``q``) shifted down.
        barriers: Steps that are forbidden, each as ``(from_cell, to_cell)``.
        links: One-way portals or stairs, each as ``(from_cell, to_cell, cost)``.
        solver: By default the fastest for the map. A named one refuses maps and edits that it cannot serve.
        agent_size: The side of a square agent, whose position is its top-left cell. At any angle, 0 is a point.
        radius: The radius in cells of a round agent, which never comes nearer than this to a wall or the edge.
        inflation: Raises the weights within this many cells of walls, as nav2 does. Or ``(distance, scaling)``.
        static: Builds an index that answers in microseconds, if the map has no weights. An edit drops it.
        index: An index from `save_index`, for this map and these rules.

    >>> finder = Finder(walls=np.zeros((3, 4), bool), moves=4)
    >>> finder.set_walls(np.s_[:2, 1])
    >>> finder.cost((0, 0), (0, 3))
    7.0
    """

    _purpose = "many"

    def __init__(
        self,
        *,
        weights: ArrayLike | None = None,
        walls: ArrayLike | None = None,
        moves: Literal[4, 6, 8, "any"] = 8,
        corners: Corners = "never",
        costs: Costs = "octile",
        hex: Hex | None = None,
        barriers: Barriers | None = None,
        links: Links | None = None,
        solver: Solver = "auto",
        agent_size: int = 1,
        radius: float = 0.0,
        inflation: Inflation | None = None,
        static: bool = False,
        index: bytes | None = None,
    ) -> None:
        options = _options.options(_options.rules(moves, corners, costs, hex), solver, agent_size, radius, inflation)
        raster = _arrays.raster(weights, walls)
        _options.add_topology(raster, hex, barriers, links)
        super().__init__(_native.Finder(raster, options, "static" if static else self._purpose, index), options)

    def _patch(self, where: Area, values: ArrayLike, are_weights: bool) -> None:
        corner, shape, indexed_shape = _arrays.area(where, self.shape)
        if _arrays.is_masked(values):
            values = np.where(np.ma.getmaskarray(np.ma.asarray(values)), np.inf, np.ma.getdata(values))
        patch = np.broadcast_to(values, indexed_shape).reshape(shape)
        if patch.size:
            raster = _arrays.raster(patch, None, corner) if are_weights else _arrays.raster(None, patch)
            self._native.patch(corner, raster, are_weights)

    def set_walls(self, where: Area, walls: ArrayLike = True) -> None:
        """Makes a cell, or slices such as ``numpy.s_[2:5, 3]``, walls or floor. The cells keep their weights.

        >>> finder.set_walls((1, 1))
        >>> finder.find_path((0, 0), (0, 2)) is None
        True
        """
        self._patch(where, walls, are_weights=False)

    def set_weights(self, where: Area, weights: ArrayLike) -> None:
        """Sets the weights of a cell or of slices. Infinity and NaN make walls, and any other weight makes floor.

        >>> finder.set_weights(np.s_[0, :], [1, 1.5, 1])
        >>> finder.cost((0, 0), (0, 2))
        2.5
        """
        self._patch(where, weights, are_weights=True)

    def set_barrier(self, start: Cell, end: Cell, barred: bool = True) -> None:
        """Forbids the step from one cell to another that shares a side with it, or allows it again.

        >>> finder.set_barrier((0, 0), (1, 0))
        >>> finder.cost((0, 0), (1, 0)), finder.cost((1, 0), (0, 0))
        (inf, 1.0)
        """
        self._native.set_barrier(start, end, bool(barred))

    def set_link(self, start: Cell, end: Cell, cost: float | None) -> None:
        """Makes a one-way link from one cell to any other, at a cost from 0 up. `None` removes it.

        >>> finder.set_link((0, 0), (0, 2), 0.5)
        >>> finder.cost((0, 0), (1, 2))
        1.5
        """
        self._native.set_link(start, end, cost)

    def save_index(self) -> bytes | None:
        """The index of a static map, for ``index=``, or `None` if the solver has none.

        >>> walls = np.eye(9)[::-1] * np.arange(9)
        >>> Finder(walls=walls, index=Finder(walls=walls, static=True).save_index()).solver
        'hub'
        """
        return self._native.index()


class _ForOneQuery(Finder):
    _purpose = "one"


def find_path(start: End, goal: End, **options: "Unpack[Keywords]") -> CellArray | None:
    """One path, with no preparation that would not pay. It takes the options of `Finder`.

    >>> find_path((0, 0), (1, 1), weights=[[1, 5], [2, 1]], moves=4).tolist()
    [[0, 0], [1, 0], [1, 1]]
    """
    return _ForOneQuery(**options).find_path(start, goal)


def distance_field(goals: Cell | Cells, **options: "Unpack[Keywords]") -> Floats:
    """The cost from every cell to the nearest of `goals`, with no preparation. It takes the options of `Finder`.

    >>> distance_field([(0, 0)], weights=[[1, 5], [2, 1]], moves=4).tolist()
    [[0.0, 1.0], [1.0, 3.0]]
    """
    return _ForOneQuery(**options)._native.field(_arrays.cells(goals, "goals"), False, None, None).costs()
