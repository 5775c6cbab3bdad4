"""Ordinary input that could give a wrong answer in silence, or hang."""

import inspect
import math
import os
import pickle
import pydoc
import signal
import threading
import time
from pathlib import Path

import numpy as np
import pygridpath
import pytest
from pygridpath import Finder, World, load

FAULTS = Path(__file__).parents[2] / "gridpath-cli/tests/data/faults"


def test_the_first_pickles_still_open():
    """A release saved this file, which must open in every later one. Never write it again."""
    finders, units, result = pickle.loads((Path(__file__).parent / "data/version-1.pickle").read_bytes())
    assert len(finders) == 5
    for finder, solver, cost in finders:
        assert (finder.solver, finder.cost((1, 1), (1, 6))) == (solver, cost)
    assert finders[3][0].search((1, 1), (1, 6)).cost == result.cost
    assert finders[1][0].search((1, 1), (1, 6), avoid=units).cost == 11


@pytest.mark.parametrize("dtype", ["f2", "f4", ">f4", "f8"])
def test_a_world_matches_values_as_their_type_holds_them(dtype):
    values = np.array([[0, 0.1, 0], [0, 0.3, 0]], dtype)
    world = World(values, moves=4)
    units = [world.add(walls=[wall], weights={0.3: 5}) for wall in (0.1, values[0, 1])]
    assert [unit.cost((0, 0), (0, 2)) for unit in units] == [8, 8]
    world[1, 1] = 0.1
    assert [unit.cost((0, 0), (0, 2)) for unit in units] == [math.inf] * 2


def test_a_world_does_not_guess_at_nan_or_at_flips():
    world = World([[0, np.nan, 0]])
    with pytest.raises(ValueError, match=r"\(0, 1\): NaN"):
        world.add()
    unit = world.add(walls=[np.nan])
    assert unit.cost((0, 0), (0, 2)) == math.inf
    with pytest.raises(ValueError, match="inf is not a finite"):
        world[0, 0] = np.inf
    assert World([[0, -(2**31), 0]]).add(weights={0: 2}).cost((0, 0), (0, 2)) == 3


def test_a_radius_needs_its_unit_on_a_map_with_a_frame(maps):
    office = load(maps / "office.yaml")
    for options in ({"radius": 0.3}, {"inflation": 0.5}):
        with pytest.raises(ValueError, match="unit="):
            office.finder(**options)
    in_metres = office.finder(radius=0.2, inflation=(0.5, 4), unit="metres")
    in_cells = office.finder(radius=0.8, inflation=(2, 1), unit="cells")
    goal = office.cell_at(2.6, 1.6)
    assert np.array_equal(in_metres.distance_field([goal]), in_cells.distance_field([goal]))
    assert not np.array_equal(in_metres.distance_field([goal]), office.finder().distance_field([goal]))
    degrees = load(FAULTS / "degrees.asc", weight="cell")
    assert degrees.resolution is None
    with pytest.raises(ValueError, match="degrees"):
        degrees.finder(radius=1, unit="metres")


def test_a_number_beside_is_the_side_of_a_square():
    finder = Finder(walls=np.zeros((9, 9)), moves=4)
    assert [finder.search((8, 0), (0, 0), beside=side).cost for side in (True, 3, (3, 1), False)] == [7, 5, 5, 8]
    with pytest.raises(ValueError, match="1 or more"):
        finder.search((8, 0), (0, 0), beside=(0, 2))


def test_a_weight_of_0_is_given_both_readings():
    with pytest.raises(ValueError, match=r"\(0, 1\).*walls=weights <= 0.*maximum\(weights, 0.005\)"):
        Finder(weights=[[0.1234, 0, 0], [4100.5, 1, 1]])


def test_a_smoothed_path_can_be_checked_again():
    finder = Finder(walls=np.zeros((16, 30)), agent_size=3)
    result = finder.search((0, 0), (10, 26), smooth=True)
    assert finder.cost_along(result.waypoints) == result.cost
    finder.set_walls((7, 14))
    assert finder.cost_along(result.waypoints) == math.inf


@pytest.mark.skipif(not hasattr(os, "fork"), reason="it needs fork")
@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_a_child_forked_while_a_thread_holds_a_finder_gets_an_error():
    noise = np.random.default_rng(1).integers(1, 9, (300, 300))
    finder, stop = Finder(weights=noise), threading.Event()

    def edit():
        while not stop.is_set():
            for weights in (noise.T, noise):
                finder.set_weights(np.s_[:, :], weights)

    def fork():
        if child := os.fork():
            return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        signal.alarm(20)
        try:
            finder.cost((0, 0), (9, 9))
        except RuntimeError:
            os._exit(7)
        os._exit(0)

    thread, statuses = threading.Thread(target=edit), []
    thread.start()
    while 7 not in statuses and len(statuses) < 200:
        time.sleep(0.01)
        statuses.append(fork())
    stop.set()
    thread.join()
    assert set(statuses) <= {0, 7} and statuses[-1] == 7
    assert fork() == 0


def test_help_shows_short_signatures():
    text = pydoc.render_doc(pygridpath, renderer=pydoc.plaintext)
    assert "find_path(self, start, goal)" in text
    assert "Finder(*, weights=None, walls=None, moves=8," in " ".join(text.replace("|", "").split()).replace("( ", "(")
    assert "SupportsIndex" not in str(inspect.signature(pygridpath.Queries.search))


def test_a_dropped_profile_leaves_its_world():
    world = pygridpath.World(np.zeros((4, 4)))
    picky, other = world.add(solver="jps"), world.add()
    with pytest.raises(ValueError, match="jps cannot serve"):
        world.set_barrier((0, 0), (0, 1))
    del picky
    world.set_barrier((0, 0), (0, 1))
    assert other.cost((0, 0), (0, 1)) > 1


def test_paths_at_any_angle_take_ends_between_the_cells():
    walls = np.zeros((4, 8), bool)
    walls[2, 3] = True
    square, point = Finder(walls=walls, moves="any"), Finder(walls=walls, moves="any", agent_size=0)
    assert (square.solver, square.cost((3, 0), (0, 7))) == ("taut", pytest.approx(7.927447))
    assert square.search((3, 0), (0, 7)).waypoints.dtype.kind == "i"
    assert point.search((3.5, 0.5), (0.5, 7.5)).waypoints.tolist() == [[3.5, 0.5], [2, 3], [0.5, 7.5]]
    assert point.search((3.5, 0.5), [(0.5, 7.5), (3.5, 2.25)], avoid=[(0, 0)]).cost == 1.75
    assert pickle.loads(pickle.dumps(point)).cost((3.5, 0.5), (0.5, 7.5)) == pytest.approx(7.658892)
    assert pygridpath.find_path((0.5, 0.5), (0.5, 2.5), walls=walls, moves="any", agent_size=0).tolist()[-1] == [0, 2]
    with pytest.raises(ValueError, match="smooth a path"):
        square.set_weights((0, 0), 2)
    with pytest.raises(TypeError, match="two integers"):
        Finder(walls=walls).cost((3.5, 0.5), (0, 7))
