"""Brings whatever users pass into the few forms that the native layer reads."""

import operator
from collections.abc import Iterable, Sequence
from typing import Any, SupportsIndex, TypeAlias, TypeGuard

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native

Cell: TypeAlias = Sequence[SupportsIndex] | NDArray[np.integer[Any]]
Cells: TypeAlias = Iterable[Cell] | NDArray[np.integer[Any]]
End: TypeAlias = Cell | Sequence[float] | NDArray[np.floating[Any]]
"""A cell, or with ``moves="any"`` a row and a column that may be fractions."""
Area: TypeAlias = Cell | slice | tuple[SupportsIndex | slice, SupportsIndex | slice]
CellArray: TypeAlias = NDArray[np.intp]
Floats: TypeAlias = NDArray[np.float64]

_READ_IN_PLACE = (np.dtype(np.float64), np.dtype(np.float32), np.dtype(np.uint8))


def grid(values: ArrayLike, name: str) -> NDArray[Any]:
    """A real array of two dimensions and of a size that a map may have. It is not copied."""
    array = np.asarray(values)
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{name} must hold real numbers, not {array.dtype}")
    if array.ndim != 2:
        raise ValueError(f"{name} must have 2 dimensions, not the shape {array.shape}")
    _native.check_shape(*array.shape)
    return array


def raster(weights: ArrayLike | None, walls: ArrayLike | None, corner: Cell = (0, 0)) -> _native.Raster:
    """The map of `weights`, `walls` or both. Masked cells of either are walls."""
    if walls is None and type(weights) is np.ndarray and weights.dtype in _READ_IN_PLACE:
        # This is the usual case, and on a small map the steps below would take as long as the search.
        if weights.ndim == 2 and weights.flags.aligned:
            return _native.Raster(weights, None, corner)
    if weights is None and walls is None:
        raise TypeError("give the map as weights=, as walls= or as both")
    numbers = None if weights is None else grid(weights, "weights")
    mask = None if walls is None else grid(walls, "walls").astype(bool, copy=False)
    if numbers is not None and mask is not None and numbers.shape != mask.shape:
        raise ValueError(f"weights has the shape {numbers.shape}, but walls has {mask.shape}")
    for given in (weights, walls):
        if is_masked(given):
            mask = np.ma.getmaskarray(given) | (False if mask is None else mask)
    if numbers is not None and not (numbers.dtype in _READ_IN_PLACE and numbers.flags.aligned):
        numbers = numbers.astype(np.float64)
    return _native.Raster(numbers, None if mask is None else np.ascontiguousarray(mask).view(np.uint8), corner)


def cells(values: object, name: str = "cells") -> NDArray[np.int64]:
    """One cell or many, as a new array of shape (n, 2)."""
    if not isinstance(values, (list, tuple, np.ndarray)) and isinstance(values, Iterable):
        values = list(values)
    array = np.asarray(values)
    if array.size == 0:
        return np.empty((0, 2), np.int64)
    if array.dtype.kind not in "iu":
        raise TypeError(f"{name} must be integers, (row, column), not {array.dtype}")
    if array.ndim not in (1, 2) or array.shape[-1] != 2:
        raise ValueError(f"{name} must have the shape (n, 2), not {array.shape}")
    return np.array(array, np.int64, order="C", ndmin=2)


def area(where: Area, shape: tuple[int, int]) -> tuple[tuple[int, int], tuple[int, int], tuple[int, ...]]:
    """The corner and shape of a cell or of slices, and the shape that NumPy would give that index."""
    parts: list[Any] = [where, slice(None)] if isinstance(where, slice) else list(where)
    if len(parts) != 2:
        raise TypeError(f"expected a cell, or slices such as numpy.s_[2:5, 3], not {where!r}")
    spans = []
    for part, length in zip(parts, shape, strict=True):
        if isinstance(part, slice):
            span = range(*part.indices(length))
            if span.step != 1:
                raise ValueError("a slice of a map cannot have a step")
        else:
            span = range(operator.index(part), operator.index(part) + 1)
            if not 0 <= span.start < length:
                raise IndexError(f"the index {span.start} is outside the map, whose shape is {shape}")
        spans.append(span)
    rows, columns = spans
    kept = tuple(len(span) for span, part in zip(spans, parts, strict=True) if isinstance(part, slice))
    return (rows.start, columns.start), (len(rows), len(columns)), kept


def count(value: SupportsIndex, name: str, least: int = 0) -> int:
    """A whole number that the native layer can hold."""
    number = operator.index(value)
    if number < least:
        raise ValueError(f"{name} must be {least} or more, not {number}")
    return min(number, 2**31)


def is_masked(given: object) -> TypeGuard[NDArray[Any]]:
    """Whether some cell is masked. Only a subclass of `ndarray` can be, and asking `numpy.ma` would import it."""
    return type(given) is not np.ndarray and isinstance(given, np.ndarray) and bool(np.ma.is_masked(given))
