#!/usr/bin/env python3
"""A solver in gridpath's line protocol: gridpath check --external 'dijkstra=python3 dijkstra.py'"""

import heapq
import json
import sys
import time
from collections.abc import Iterator
from typing import Any

Cell = tuple[int, int]


def steps(grid: dict[str, Any], x: int, y: int) -> Iterator[tuple[Cell, int]]:
    def is_wall(x: int, y: int) -> bool:
        return not (0 <= y < len(grid["rows"]) and 0 <= x < len(grid["rows"][0])) or grid["rows"][y][x] == "#"

    walls_allowed = ["never", "one-wall", "always"].index(grid["corners"])
    for dx, dy in [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)][: grid["moves"]]:
        if is_wall(x + dx, y + dy) or (dx and dy and is_wall(x + dx, y) + is_wall(x, y + dy) > walls_allowed):
            continue
        weight = round(1000 * grid["weights"][y + dy][x + dx]) if grid["weights"] else 1
        yield (x + dx, y + dy), weight * grid["diagonal" if dx and dy else "straight"]


def search(grid: dict[str, Any], start: Cell, goal: Cell) -> list[Cell] | None:
    parents: dict[Cell, Cell] = {}
    queue = [(0, start, start)]
    while queue and goal not in parents:
        cost, cell, parent = heapq.heappop(queue)
        if cell not in parents:
            parents[cell] = parent
            for neighbour, step in steps(grid, *cell):
                heapq.heappush(queue, (cost + step, neighbour, cell))
    if goal not in parents:
        return None
    path = [goal]
    while path[-1] != start:
        path.append(parents[path[-1]])
    return path[::-1]


def main() -> None:
    grid: dict[str, Any] = {}
    for line in sys.stdin:
        request = json.loads(line)
        if request["op"] == "map":
            grid = request
            print(json.dumps({"nanos": 0}))
        elif request["op"] == "solve":
            for start, goal in request["queries"]:
                began = time.perf_counter_ns()
                path = search(grid, tuple(start), tuple(goal))
                print(json.dumps({"nanos": time.perf_counter_ns() - began, "path": path}))
        else:
            print(json.dumps({"unsupported": "it cannot follow edits"}))
        sys.stdout.flush()


if __name__ == "__main__":
    main()
