"""Costs against SciPy's Dijkstra, on a graph that is built here from the rules as the docs state them."""

import itertools
import math

import numpy as np
import pygridpath
import pytest
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

SQUARE = [{"moves": 4}] + [
    {"corners": corners, "costs": costs}
    for corners, costs in itertools.product(["never", "one-wall", "always"], ["octile", (10, 14), (1, 1)])
]
HEXAGONAL = [{"hex": layout} for layout in ["odd-r", "even-r", "odd-q", "even-q"]]


def step_length(floor, here, there, moves=8, corners="never", costs="octile", hex=None):
    straight, diagonal = (1, math.sqrt(2)) if costs == "octile" else costs
    if hex:
        line, along = (0, 1) if hex.endswith("r") else (1, 0)
        places = [cell[along] + 0.5 * (cell[line] % 2 == hex.startswith("odd")) for cell in (here, there)]
        return 1 if abs(places[0] - places[1]) <= 1 else None
    if here[0] == there[0] or here[1] == there[1]:
        return straight
    open_sides = int(floor[here[0], there[1]]) + int(floor[there[0], here[1]])
    return diagonal if moves == 8 and open_sides >= {"never": 2, "one-wall": 1, "always": 0}[corners] else None


def all_costs(weights, rules):
    floor, graph = np.isfinite(weights), np.zeros((weights.size, weights.size))
    cells = list(np.ndindex(weights.shape))
    numbers = {cell: number for number, cell in enumerate(cells) if floor[cell]}
    for here, (down, across) in itertools.product(numbers, itertools.product([-1, 0, 1], repeat=2)):
        there = here[0] + down, here[1] + across
        if there != here and there in numbers:
            graph[numbers[here], numbers[there]] = (step_length(floor, here, there, **rules) or 0) * weights[there]
    return dijkstra(csr_array(graph))


@pytest.mark.parametrize("rules", SQUARE + HEXAGONAL, ids=str)
@pytest.mark.parametrize("shape", [(7, 12), (41, 33)])
def test_every_kind_of_query_agrees_with_scipy(rules, shape):
    random = np.random.default_rng(shape)
    weights = np.where(random.random(shape) < 0.25, np.inf, random.uniform(0.2, 9, shape).round(3))
    cells = random.permutation(np.argwhere(np.isfinite(weights)))[:14]
    numbers, truth = np.ravel_multi_index(cells.T, shape), all_costs(weights, rules)
    finder = pygridpath.Finder(weights=weights, **rules)
    expected = truth[np.ix_(numbers, numbers)]

    np.testing.assert_allclose(finder.cost_matrix(cells), expected)
    np.testing.assert_allclose(finder.costs(cells, cells[::-1]), expected[:, ::-1].diagonal())
    for goal, cost, batched in zip(cells, expected[0], finder.find_paths(cells[0], cells), strict=True):
        single = pygridpath.find_path(cells[0], goal, weights=weights, **rules)
        assert finder.cost(cells[0], goal) == pytest.approx(cost)
        for path in single, batched, finder.find_path(cells[0], goal):
            assert (math.inf if path is None else finder.cost_along(path)) == pytest.approx(cost)
            assert path is None or (path[[0, -1]] == [cells[0], goal]).all()

    to_goals = truth[:, numbers[:3]].reshape(*shape, 3)
    field = finder.field(cells[:3])
    np.testing.assert_allclose(field.costs, to_goals.min(axis=2))
    np.testing.assert_allclose(pygridpath.distance_field(cells[:3], weights=weights, **rules), field.costs)
    np.testing.assert_allclose(np.take_along_axis(to_goals, field.nearest[..., None], 2)[..., 0], field.costs)
    np.testing.assert_allclose(finder.movement_range(cells[0]), truth[numbers[0]].reshape(shape))
