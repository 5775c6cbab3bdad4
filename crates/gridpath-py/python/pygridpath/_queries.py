"""What a finder, and each profile of a world, can be asked."""

from collections.abc import Callable, Iterable
from typing import Any, TypedDict, cast

import numpy as np
from numpy.typing import NDArray

from . import _arrays, _native, _options, _results
from ._arrays import Cell, CellArray, Cells, End, Floats
from ._results import Avoid, Field, Result, Search, blockers


class Aim(TypedDict, total=False):
    """The options of `Queries.search` that say which path is wanted."""

    beside: bool | int | tuple[int, int]
    closest: bool
    avoid: Avoid
    smooth: bool


def _target_shape(beside: Any) -> list[int] | None:
    if beside is None or isinstance(beside, bool | np.bool_):
        return [1, 1] if beside else None
    sides = beside if isinstance(beside, Iterable) else [beside, beside]
    return [_arrays.count(side, "the side of a target", 1) for side in sides]


def _has_fractions(*ends: object) -> bool:
    return any(np.asarray(end).dtype.kind == "f" and np.size(np.asarray(end)) > 0 for end in ends)


def _query(start: Any, goal: Any, aim: Aim, is_any_angle: bool = False) -> _native.Query:
    is_one = isinstance(goal, tuple | list | np.ndarray) and len(goal) > 0 and np.ndim(goal[0]) == 0
    size = _target_shape(aim["beside"])
    if is_any_angle and _has_fractions(start, goal := goal if is_one else list(goal)):
        first, rest = np.asarray(start, float).tolist(), np.array(goal, float, ndmin=2).tolist()
        return _native.Query.between(first, rest, not is_one, size, bool(aim["closest"]), blockers(aim["avoid"]))
    goals = goal if is_one else _arrays.cells(goal, "the goals")
    return _native.Query(start, goals, size, bool(aim["closest"]), blockers(aim["avoid"]), bool(aim["smooth"]))


def _pairs(starts: Cell | Cells, goals: Cell | Cells) -> list[NDArray[np.int64]]:
    first, second = _arrays.cells(starts, "starts"), _arrays.cells(goals, "goals")
    if len(first) != len(second) and 1 not in (len(first), len(second)):
        raise ValueError(f"there are {len(first)} starts, but {len(second)} goals")
    return [np.ascontiguousarray(cells) for cells in np.broadcast_arrays(first, second)]


class Queries:
    """The queries of a `Finder`, or of one profile of a `World`.

    They release the interpreter's lock, and threads may share them. A cell that is off the map raises `IndexError`,
    and a start or a single goal on a wall raises `ValueError`.

    The examples all use this map:

    >>> from pygridpath import Finder
    >>> finder = Finder(weights=[[1, np.inf, 1], [1, 2, 1]], moves=4)
    """

    shape: tuple[int, int]
    """The rows and columns of the map."""

    def __init__(self, native: _native.Finder, options: _options.Options) -> None:
        self._native, self.shape, self._options = native, native.shape(), options
        self._is_any_angle = options[0][0] == "any"

    @property
    def solver(self) -> str:
        """The name of the solver in use."""
        return self._native.solver()

    @property
    def walls(self) -> NDArray[np.bool_]:
        """A read-only copy of the walls as they stand."""
        walls = self._native.snapshot().walls()
        walls.flags.writeable = False
        return walls

    @property
    def weights(self) -> Floats:
        """A read-only copy of the weights as they stand, rounded as they are held, with infinity for walls."""
        raster = self._native.snapshot()
        weights = np.where(raster.walls(), np.inf, raster.weights())
        weights.flags.writeable = False
        return weights

    def find_path(self, start: End, goal: End) -> CellArray | None:
        """Every cell of a cheapest path, both ends included, with the shape (n, 2). It is `None` if there is none.

        >>> finder.find_path((0, 0), (0, 2)).tolist()
        [[0, 0], [1, 0], [1, 1], [1, 2], [0, 2]]
        """
        if self._is_any_angle and _has_fractions(start, goal):
            return self.search(start, goal).cells
        return self._native.find_path(cast(Cell, start), cast(Cell, goal))

    def cost(self, start: End, goal: End) -> float:
        """The cost of a cheapest path, or infinity. The start's own weight is not paid.

        >>> finder.cost((0, 0), (0, 2))
        5.0
        """
        if self._is_any_angle and _has_fractions(start, goal):
            return self.search(start, goal).cost
        return self._native.cost(cast(Cell, start), cast(Cell, goal))

    def search(
        self,
        start: End,
        goal: End | Cells | Iterable[End],
        *,
        beside: bool | int | tuple[int, int] = False,
        closest: bool = False,
        avoid: Avoid = None,
        smooth: bool = False,
        budget: int | None = None,
    ) -> Result:
        """A path to one goal, or to the cheapest of many. Of many, those that are walls or cut off are passed over.

        Args:
            beside: End next to a goal, which may be a wall. A side or a shape makes it the top left of a rectangle.
            closest: If no goal can be reached, go to the closest cell that can.
            avoid: Cells that are walls for this query. None under the agent at its start is.
            smooth: Replace stretches of the waypoints by straight lines, at any angle.
            budget: Stop after this many expansions.

        >>> finder.search((0, 0), [(0, 2), (1, 2)]).cost
        4.0
        >>> finder.search((0, 0), (0, 2), avoid=[(1, 1)], closest=True).outcome
        'partial'
        """
        query = _query(start, goal, Aim(beside=beside, closest=closest, avoid=avoid, smooth=smooth), self._is_any_angle)
        return _results.result(*self._native.search(query, None if budget is None else _arrays.count(budget, "budget")))

    def start_search(
        self,
        start: Cell,
        goal: Cell | Cells,
        *,
        beside: bool | int | tuple[int, int] = False,
        closest: bool = False,
        avoid: Avoid = None,
        smooth: bool = False,
    ) -> Search:
        """A `search` to resume a little in each frame, until its outcome is no longer ``over-budget``.

        >>> search = finder.start_search((0, 0), (0, 2))
        >>> search.resume(2).outcome, search.resume(100).outcome
        ('over-budget', 'found')
        """
        return Search(
            self._native, _query(start, goal, Aim(beside=beside, closest=closest, avoid=avoid, smooth=smooth))
        )

    def find_paths(self, starts: Cell | Cells, goals: Cell | Cells) -> list[CellArray | None]:
        """`find_path` for each start and its goal, on all cores. One start, or one goal, serves for all.

        >>> [len(path) for path in finder.find_paths((0, 0), [(1, 0), (0, 2)])]
        [2, 5]
        """
        return self._native.find_paths(*_pairs(starts, goals))

    def costs(self, starts: Cell | Cells, goals: Cell | Cells) -> Floats:
        """`cost` for each start and its goal, on all cores.

        >>> finder.costs([(0, 0), (1, 1)], [(1, 1), (0, 0)]).tolist()
        [3.0, 2.0]
        """
        return self._native.costs(*_pairs(starts, goals))

    def cost_matrix(self, cells: Cells, goals: Cells | None = None) -> Floats:
        """``matrix[i, j]`` is the cost from cell ``i`` to cell ``j``, or to goal ``j``. It uses all cores.

        >>> finder.cost_matrix([(0, 0), (1, 1)]).tolist()
        [[0.0, 3.0], [2.0, 0.0]]
        """
        starts = _arrays.cells(cells)
        ends = starts if goals is None else _arrays.cells(goals, "goals")
        matrix = np.empty((len(starts), len(ends)))
        self._native.cost_matrix(starts, ends, matrix)
        return matrix

    def field(
        self,
        goals: Cell | Cells | None = None,
        *,
        start: Cell | None = None,
        limit: float | None = None,
        avoid: Avoid = None,
    ) -> Field:
        """The costs and next steps to the nearest of `goals`, or from `start`, up to the cost `limit`.

        >>> field = finder.field([(0, 0), (0, 2)])
        >>> field.next_steps[1, 2].tolist(), field.nearest[0].tolist()
        ([0, 2], [0, -1, 1])
        """
        if (goals is None) == (start is None):
            raise TypeError("give either goals or start=")
        sources = _arrays.cells(goals, "goals") if start is None else _arrays.cells([start], "start")
        return Field(self._native.field(sources, start is not None, limit, blockers(avoid)), sources)

    def distance_field(self, goals: Cell | Cells, *, limit: float | None = None, avoid: Avoid = None) -> Floats:
        """The cost from every cell to the nearest of `goals`, with infinity where there is none up to `limit`.

        >>> finder.distance_field([(0, 0)]).tolist()
        [[0.0, inf, 5.0], [1.0, 2.0, 4.0]]
        """
        return self.field(goals, limit=limit, avoid=avoid).costs

    def movement_range(self, start: Cell, limit: float | None = None, *, avoid: Avoid = None) -> Floats:
        """The cost from `start` to every cell, with infinity past `limit`: where a unit can move this turn.

        >>> finder.movement_range((0, 0), 3).tolist()
        [[0.0, inf, inf], [1.0, 3.0, inf]]
        """
        return self.field(start=start, limit=limit, avoid=avoid).costs

    def line_of_sight(self, start: Cell, end: Cell, *, avoid: Avoid = None) -> bool:
        """Whether nothing lies between two cells, which may themselves be walls.

        >>> finder.line_of_sight((0, 0), (0, 2))
        False
        """
        return self._native.line_of_sight(start, end, blockers(avoid))

    def are_connected(self, start: Cell, goal: Cell) -> bool:
        """Whether a path leads from one cell to the other.

        >>> finder.are_connected((0, 0), (0, 2))
        True
        """
        return self._native.are_connected(start, goal)

    def cost_along(self, cells: Cells, *, avoid: Avoid = None) -> float:
        """What a stored path, such as ``path[step:]``, costs now. It is infinity if something is in the way.

        Of a smoothed path, give the waypoints: its cells are not the way that the unit takes.

        >>> finder.cost_along([(1, 0), (1, 2)]), finder.cost_along([(0, 0), (0, 2)])
        (3.0, inf)
        """
        return self._native.cost_along(_arrays.cells(cells), blockers(avoid))

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of shape {self.shape}, solver {self.solver!r}>"

    def __reduce__(self) -> tuple[Callable[..., "Queries"], tuple[Any, ...]]:
        """A copy has a map of its own, also if this is a world's profile."""
        raster = self._native.snapshot()
        topology = raster.hexagons(), raster.barriers().reshape(-1, 2, 2), _options.links_of(raster)
        weights = raster.weights()
        kept = None if (weights == 1).all() else weights
        return _restore, (type(self), kept, raster.walls(), topology, self._options, self._native.index())


def _restore(
    kind: type[Queries],
    weights: Floats | None,
    walls: NDArray[np.bool_],
    topology: tuple[Any, Any, Any],
    options: _options.Options,
    index: bytes | None,
) -> Queries:
    raster = _arrays.raster(weights, walls)
    _options.add_topology(raster, *topology)
    restored = object.__new__(kind)
    Queries.__init__(restored, _native.Finder(raster, options, "many", index), options)
    return restored
