"""Times pygridpath beside pyastar2d, dijkstra3d, tcod and scikit-image, conversions included.

    python scripts/bench.py [WEIGHTED_FOLDER [MOVING_AI_FOLDER]]

Each query is timed once. A peer is given its array in the form that it likes best, and any object that it can keep.
"""

import statistics
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, Literal

import dijkstra3d
import numpy as np
import pyastar2d
import pygridpath
import tcod
from scipy.ndimage import gaussian_filter, label
from skimage.graph import MCP_Geometric, route_through_array

Query = Callable[[Any, Any], object]
Moves = Literal[4, 8]
# A raster of weights, and the pairs of cells to find paths between.
Case = tuple[Any, list[Any]]
# A peer that takes this many times as long as the best over the first queries is not timed on the rest.
HOPELESS = 2


def smooth_raster(side: int) -> Any:
    noise = gaussian_filter(np.random.default_rng(side).random((side, side)), max(side / 64, 1))
    return (1 + 9 * (noise - noise.min()) / np.ptp(noise)).astype(np.float32)


def connected_pairs(weights: Any, count: int) -> list[Any]:
    regions, _ = label(np.isfinite(weights))
    largest = np.argwhere(regions == np.bincount(regions[regions > 0]).argmax())
    return [(tuple(a), tuple(b)) for a, b in np.random.default_rng(0).choice(largest, (count, 2)).tolist()]


def scenario_pairs(scenario: Path, count: int) -> list[Any]:
    """Some of a Moving AI scenario's queries, in random order."""
    ends = np.loadtxt(scenario, int, skiprows=1, usecols=(5, 4, 7, 6)).reshape(-1, 2, 2)
    return [(tuple(a), tuple(b)) for a, b in np.random.default_rng(0).permutation(ends)[:count].tolist()]


def mean_time(query: Query, pairs: list[Any]) -> float:
    began = time.perf_counter()
    for start, goal in pairs:
        query(start, goal)
    return (time.perf_counter() - began) / len(pairs)


def path_peers(weights: Any, moves: Moves) -> dict[str, Query]:
    zeroed, negated = (np.where(np.isfinite(weights), weights, wall).astype(np.float32) for wall in (0, -1))
    a_star, columns = tcod.path.AStar(zeroed, 1.41 if moves == 8 else 0), np.asfortranarray(weights)
    return {
        "pyastar2d": lambda start, goal: pyastar2d.astar_path(weights, start, goal, allow_diagonal=moves == 8),
        "dijkstra3d": lambda start, goal: dijkstra3d.dijkstra(columns, start, goal, connectivity=moves),
        "tcod": lambda start, goal: a_star.get_path(*start, *goal),
        "scikit-image": lambda start, goal: route_through_array(negated, start, goal, fully_connected=moves == 8),
    }


def field_peers(weights: Any, moves: Moves) -> dict[str, Query]:
    zeroed, columns = np.where(np.isfinite(weights), weights * 100, 0).astype(np.int32), np.asfortranarray(weights)

    def by_tcod(goal: Any, _: Any) -> None:
        costs = tcod.path.maxarray(weights.shape)
        costs[goal] = 0
        tcod.path.dijkstra2d(costs, zeroed, 2, 3 if moves == 8 else None, out=costs)

    return {
        "dijkstra3d": lambda goal, _: dijkstra3d.distance_field(columns, goal, connectivity=moves),
        "tcod": by_tcod,
        "scikit-image": lambda goal, _: MCP_Geometric(weights, fully_connected=moves == 8).find_costs([goal]),
    }


def best_time(peers: dict[str, Query], pairs: list[Any]) -> float:
    trials = {name: mean_time(peer, pairs[: min(len(pairs) // 5 + 1, 10)]) for name, peer in peers.items()}
    hopeful = [peers[name] for name, trial in trials.items() if trial < HOPELESS * min(trials.values())]
    return min(mean_time(peer, pairs) for peer in hopeful)


def leads(weights: Any, pairs: list[Any], moves: Moves) -> list[float]:
    """The best peer's time for a path, and our leads with `find_path`, with a `Finder` and on a field."""
    finder = pygridpath.Finder(weights=weights, moves=moves)
    peer, few = best_time(path_peers(weights, moves), pairs), pairs[: len(pairs) // 15 + 1]
    single = mean_time(lambda start, goal: pygridpath.find_path(start, goal, weights=weights, moves=moves), pairs)
    field = mean_time(lambda goal, _: pygridpath.distance_field([goal], weights=weights, moves=moves), few)
    prepared = mean_time(finder.find_path, pairs)
    return [1000 * peer, peer / single, peer / prepared, best_time(field_peers(weights, moves), few) / field]


def cases_in(folder: Path) -> Iterator[Case]:
    for file in sorted(folder.glob("*.png")):
        weights = pygridpath.load(file, wall=0, weight="cell").weights.astype(np.float32)
        yield weights, connected_pairs(weights, 40)
    for file in sorted(folder.glob("*.map")):
        yield pygridpath.load(file).weights.astype(np.float32), scenario_pairs(file.with_suffix(".map.scen"), 200)


def main() -> None:
    groups: dict[str, list[Case]] = {}
    for side, count in [(20, 2000), (512, 60), (2048, 12)]:
        raster = smooth_raster(side)
        groups[f"{side}x{side}"] = [(raster, connected_pairs(raster, count))]
    for folder in map(Path, sys.argv[1:]):
        groups[folder.name] = list(cases_in(folder))
    print("| maps | moves | best peer, ms | `find_path` | `Finder` | a field |")
    both: list[Moves] = [8, 4]
    for name, cases in groups.items():
        for moves in both:
            columns = zip(*(leads(weights, pairs, moves) for weights, pairs in cases), strict=True)
            peer, *ratios = map(statistics.geometric_mean, columns)
            print(f"| {name} | {moves} | {peer:.3g} |", *(f"{ratio:.3g}x |" for ratio in ratios), flush=True)


if __name__ == "__main__":
    main()
