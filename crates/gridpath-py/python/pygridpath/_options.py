"""The options of a finder, as the native layer takes them."""

from collections.abc import Iterable
from typing import Literal, TypeAlias, TypedDict

import numpy as np
from numpy.typing import ArrayLike

from . import _arrays, _native
from ._arrays import Cell

Corners: TypeAlias = Literal["never", "one-wall", "always"]
Costs: TypeAlias = Literal["octile"] | tuple[int, int]
Hex: TypeAlias = Literal["odd-r", "even-r", "odd-q", "even-q"]
Solver: TypeAlias = Literal["auto", "array", "block", "jps", "flood", "hub", "taut"]
Inflation: TypeAlias = float | tuple[float, float]
Barriers: TypeAlias = Iterable[tuple[Cell, Cell]] | ArrayLike
Links: TypeAlias = Iterable[tuple[Cell, Cell, float]]

Rules: TypeAlias = tuple[str, str, str]
AgentNumbers: TypeAlias = tuple[int, float, float | None, float | None]
Options: TypeAlias = tuple[Rules, str, AgentNumbers]


class Keywords(TypedDict, total=False):
    """The options of `Finder` that a single query takes too."""

    weights: ArrayLike | None
    walls: ArrayLike | None
    moves: Literal[4, 6, 8, "any"]
    corners: Corners
    costs: Costs
    hex: Hex | None
    barriers: Barriers | None
    links: Links | None
    solver: Solver
    agent_size: int
    radius: float
    inflation: Inflation | None


def rules(moves: int | str, corners: Corners, costs: Costs, hex: Hex | None) -> Rules:
    if moves == 6 and hex is None:
        raise ValueError('6 moves need hexagons: say how they lie, as in hex="odd-r"')
    lengths = costs if isinstance(costs, str) else "/".join(map(str, costs))
    return "8" if moves == 6 else str(moves), corners, lengths


def agent(agent_size: int, radius: float, inflation: Inflation | None) -> AgentNumbers:
    distance, scaling = inflation if isinstance(inflation, tuple | list) else (inflation, None)
    return _arrays.count(agent_size, "agent_size"), radius, distance, scaling


def options(rules: Rules, solver: Solver, agent_size: int, radius: float, inflation: Inflation | None) -> Options:
    return rules, solver, agent(agent_size, radius, inflation)


def add_topology(raster: _native.Raster, hex: Hex | None, barriers: Barriers | None, links: Links | None) -> None:
    if hex is not None:
        raster.set_hexagons(hex)
    if barriers is not None:
        pairs = np.asarray(list(barriers) if isinstance(barriers, Iterable) else barriers)
        if pairs.size and pairs.shape[1:] != (2, 2):
            raise ValueError(f"each barrier is two cells, from and to, but barriers has the shape {pairs.shape}")
        raster.add_barriers(_arrays.cells(pairs.reshape(-1, 2), "barriers"))
    if links is not None:
        triples = [(start, end, cost) for start, end, cost in links]
        ends = _arrays.cells([cell for start, end, _ in triples for cell in (start, end)], "the ends of links")
        raster.add_links(ends, [cost for _, _, cost in triples])


def links_of(raster: _native.Raster) -> list[tuple[Cell, Cell, float]]:
    ends, costs = raster.links()
    pairs = zip(ends.reshape(-1, 2, 2).tolist(), costs.tolist(), strict=True)
    return [(tuple(start), tuple(end), cost) for (start, end), cost in pairs]
