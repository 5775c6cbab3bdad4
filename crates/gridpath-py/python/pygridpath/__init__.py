"""Exact least-cost paths on NumPy grids.

A cell is a NumPy index, ``(row, column)``. A step costs its length times the weight of the cell that it enters.

>>> import numpy as np, pygridpath
>>> weights = np.array([[1, 9, 1], [1, 1, 1]])
>>> pygridpath.find_path((0, 0), (0, 2), weights=weights).tolist()
[[0, 0], [1, 1], [0, 2]]

For more than a few queries on one map, prepare a `Finder`.
"""

import os

from . import _native, _signatures
from ._files import Map, load
from ._finder import Finder, distance_field, find_path
from ._queries import Queries
from ._results import Blockers, Field, Result, Search
from ._world import World

__all__ = [
    "Blockers",
    "Field",
    "Finder",
    "Map",
    "Queries",
    "Result",
    "Search",
    "World",
    "distance_field",
    "find_path",
    "load",
]

for _name in __all__:
    _signatures.simplify(globals()[_name])

if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_native.note_fork)
