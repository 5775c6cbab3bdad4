"""Arrays and cells in every form, and what bad ones raise."""

import numpy as np
import pytest
from pygridpath import Finder, World, find_path, load

WEIGHTS = np.array([[1, 9, 1, 2], [1, 3, 1, 1], [4, 1, 1, 5]])


def unaligned(array):
    return np.frombuffer(b"\0" + array.astype(float).tobytes(), float, offset=1).reshape(array.shape)


FORMS = [
    *(WEIGHTS.astype(dtype) for dtype in ["u1", "i1", ">i2", "u8", "f2", "f4", ">f8", np.longdouble]),
    np.asfortranarray(WEIGHTS, float),
    WEIGHTS[::-1, ::-1].astype("f4").copy()[::-1, ::-1],
    np.repeat(WEIGHTS, 3, axis=1).astype("u1")[:, ::3],
    unaligned(WEIGHTS),
    np.ma.array(WEIGHTS),
    WEIGHTS.tolist(),
]


@pytest.mark.parametrize("weights", FORMS)
def test_any_real_array_is_the_same_map(weights):
    np.testing.assert_array_equal(Finder(weights=weights).weights, WEIGHTS)


def test_infinity_nan_masks_and_walls_are_walls():
    weights = np.ma.array([[1, np.inf, np.nan, 0, -5, 2]], mask=[[0, 0, 0, 1, 0, 0]])
    finder = Finder(weights=weights, walls=np.array([[0], [0], [0], [0], [7], [0]]).T)
    assert finder.walls.tolist() == [[False, True, True, True, True, False]]


@pytest.mark.parametrize("cell", [(1, 2), [1, 2], np.array([1, 2], "u1"), (np.int64(1), np.uint16(2))])
def test_a_cell_is_any_two_integers(cell):
    finder = Finder(weights=WEIGHTS, moves=4)
    assert finder.cost((0, 0), cell) == finder.search((0, 0), cell).cost == finder.costs([(0, 0)], [cell])[0] == 5


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda _: Finder(weights=[[1, 1], [0, 1]]), ValueError, r"cell \(1, 0\) is 0.*walls=weights <= 0"),
        (lambda _: Finder(weights=[[1, -np.inf]]), ValueError, r"cell \(0, 1\) is -inf"),
        (lambda _: Finder(weights=[[1e-9, 1e9]]), ValueError, "a million times"),
        (lambda _: Finder(), TypeError, "weights="),
        (lambda _: Finder(WEIGHTS), TypeError, "positional"),
        (lambda _: Finder(weights=WEIGHTS * 1j), TypeError, "real numbers"),
        (lambda _: Finder(walls=[0, 1]), ValueError, "2 dimensions"),
        (lambda _: Finder(walls=np.zeros((0, 4))), ValueError, "outside the limits"),
        (lambda _: Finder(weights=np.broadcast_to(1, (10**6, 10**6))), ValueError, "outside the limits"),
        (lambda _: Finder(weights=WEIGHTS, walls=WEIGHTS.T), ValueError, r"\(3, 4\), but walls has \(4, 3\)"),
        (lambda _: Finder(weights=WEIGHTS, moves=5), ValueError, "4, 8 or any"),
        (lambda _: Finder(weights=WEIGHTS, agent_size=-1), ValueError, "0 or more"),
        (lambda _: Finder(weights=WEIGHTS, agent_size=10**30).cost((0, 0), (0, 0)), ValueError, "no room"),
        (lambda _: Finder(weights=WEIGHTS, radius=1e300).cost((0, 0), (0, 0)), ValueError, "radius"),
        (lambda _: Finder(weights=WEIGHTS, solver="jps"), ValueError, "without weights"),
        (lambda _: Finder(weights=WEIGHTS, index=b"junk"), ValueError, "not a gridpath index"),
        (lambda _: Finder(weights=WEIGHTS, barriers=[(0, 1)]), ValueError, "two cells"),
        (lambda _: find_path((0, 0), (0, 1), walls=[[0, 1]]), ValueError, r"the goal \(0, 1\) is a wall"),
        (lambda _: World([[1]])[0, 1], IndexError, "outside"),
        (
            lambda finder: finder.cost((0, 0), (3, 0)),
            IndexError,
            r"\(3, 0\) is outside the map, whose shape is \(3, 4\)",
        ),
        (lambda finder: finder.cost((0, 0), (-1, 0)), IndexError, "none from the end"),
        (lambda finder: finder.cost((0, 0), (10**30, 0)), IndexError, "outside"),
        (lambda finder: finder.cost((0, 0), (1.0, 0)), TypeError, "two integers"),
        (lambda finder: finder.cost((0, 0), (1, 0, 0)), TypeError, "two integers"),
        (lambda finder: finder.cost_matrix([(0.5, 1)]), TypeError, "integers"),
        (lambda finder: finder.costs([(0, 0)] * 2, [(0, 0)] * 3), ValueError, "2 starts, but 3 goals"),
        (lambda finder: finder.search((0, 0), (1, 1), avoid=[(9, 9)]), IndexError, "the blocker"),
        (lambda finder: finder.search((0, 0), (1, 1), beside=(2**31, 1)), IndexError, "outside"),
        (lambda finder: finder.distance_field([(0, 0)], limit=np.nan), ValueError, "0 or more"),
        (lambda finder: finder.set_weights(np.s_[1:, 2], [2, 0]), ValueError, r"cell \(2, 2\) is 0"),
        (lambda finder: finder.set_weights(np.s_[0, :2], [np.inf, 1e-9]), ValueError, "a million times"),
        (lambda finder: finder.set_walls(np.s_[::2, :]), ValueError, "step"),
        (lambda finder: finder.set_link((0, 0), (1, 1), -1), ValueError, "from 0"),
        (lambda finder: finder.weights.fill(2), ValueError, "read-only"),
        (lambda _: load("missing.map"), FileNotFoundError, "missing.map"),
    ],
)
def test_bad_input_says_why_and_changes_nothing(call, error, message):
    finder = Finder(weights=WEIGHTS)
    with pytest.raises(error, match=message):
        call(finder)
    np.testing.assert_array_equal(finder.weights, WEIGHTS)


def test_files_take_keywords_and_are_advised_in_them(maps):
    with pytest.raises(ValueError, match='wall_layer="Walls"'):
        load(maps / "dungeon.tmx")
    tiled = load(maps / "dungeon.tmx", wall_layer="Walls", weight_property=["cost"])
    np.testing.assert_array_equal(tiled.weights, load(maps / "dungeon.csv", wall=1, weight={2: 3}).weights)
    with pytest.warns(UserWarning, match="no cell has the wall value 7"):
        load(maps / "dungeon.csv", wall=[7])
    tower = load(str(maps / "tower.txt"), links=maps / "tower.links.csv")
    assert tower.finder(moves=4).search((0, 0), (0, 12))[::4] == ("found", [2, 5])
