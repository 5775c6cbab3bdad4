"""Features that take several steps, and what Python programs expect of any object."""

import doctest
import multiprocessing
import os
import pickle
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pygridpath
import pytest
from pygridpath import Blockers, Finder, World

NOISE = np.random.default_rng(1).uniform(1, 9, (200, 200))


@pytest.mark.parametrize("module", ["", "._files", "._finder", "._queries", "._results", "._world"])
def test_the_examples_in_the_docstrings_hold(module, maps):
    examples = doctest.DocTestFinder().find(__import__(f"pygridpath{module}", fromlist=["_"]))
    for example in examples:
        example.globs |= {"np": np, "maps": maps, "finder": Finder(weights=[[1, np.inf, 1], [1, 2, 1]], moves=4)}
    results = [doctest.DocTestRunner().run(example) for example in examples]
    assert sum(result.attempted for result in results) > 0 == sum(result.failed for result in results)


def test_the_readme_runs():
    assert doctest.testfile(str(Path(__file__).parents[1] / "README.md"), module_relative=False).failed == 0


def test_edits_of_cells_and_slices_follow_numpy():
    expected, finder = NOISE.round(3), Finder(weights=NOISE)
    for where, value in [((3, 4), np.inf), (np.s_[-9:, 5], np.arange(1.0, 10)), (np.s_[2:4], 0.5), (np.s_[7:7, :], 3)]:
        expected[where] = value
        finder.set_weights(where, value)
    np.testing.assert_array_equal(finder.weights, expected)
    finder.set_walls(np.s_[:, 9])
    assert not finder.are_connected((0, 0), (0, 199))
    finder.set_walls(np.s_[:, 9], False)
    assert finder.cost((0, 0), (199, 150)) == Finder(weights=expected).cost((0, 0), (199, 150))


def test_beside_blockers_smoothing_and_agents():
    walls = np.zeros((9, 12), bool)
    walls[:4, 6] = True
    finder = Finder(walls=walls)
    assert finder.search((8, 6), (0, 6), beside=(4, 1)).cells[-1].tolist() == [4, 6]
    assert finder.search((0, 0), (0, 11), avoid=Blockers((row, 6) for row in range(4, 9))).outcome == "no-path"
    assert finder.search((8, 0), (5, 4), smooth=True).cost == 5
    lowest = [
        pygridpath.find_path((2, 2), (2, 9), walls=walls, **agent)[:, 0].max()
        for agent in [{}, {"radius": 1.4}, {"inflation": (2, 0.1)}]
    ]
    assert lowest == [4, 5, 6]


def test_a_pickle_keeps_the_map_its_edits_and_its_options():
    linked = Finder(weights=NOISE, hex="odd-q", barriers=[((0, 0), (1, 0))], links=[((0, 1), (150, 9), 0.5)])
    linked.set_walls((5, 5))
    profile = World(NOISE > 8, moves=4).add(weights={1: 4}, agent_size=2)
    for finder in linked, profile, Finder(walls=np.eye(200)[::-1] * np.arange(200), static=True, costs=(2, 3)):
        copy = pickle.loads(pickle.dumps(finder))
        assert repr(copy) == repr(finder)
        np.testing.assert_array_equal(copy.movement_range((0, 0)), finder.movement_range((0, 0)))


def test_threads_share_a_finder_while_it_is_edited():
    finder = Finder(weights=NOISE)
    expected = finder.cost((0, 0), (60, 60))

    def work(number):
        finder.set_weights((199, number % 200), 20 + number // 200)
        return finder.cost((0, 0), (60, 60)), finder.costs((0, 0), [(60, 60)] * 3)[2]

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(work, range(1000))) == {(expected, expected)}


@pytest.mark.skipif(os.name != "posix", reason="it forks")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_process_runs_batches_too():
    finder, cells = Finder(weights=NOISE), [(0, 0), (9, 90)]
    expected = finder.cost_matrix(cells)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        np.testing.assert_array_equal(pool.apply_async(finder.cost_matrix, [cells]).get(60), expected)


def test_ctrl_c_stops_a_long_batch():
    finder, goals = Finder(weights=NOISE, solver="array"), np.full((100_000, 2), 199)
    # A shell's background job starts with the signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer's thread can only run if the batch releases the interpreter's lock.
    threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        finder.costs((0, 0), goals)
