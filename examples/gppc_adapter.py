#!/usr/bin/env python3
"""Enters a Grid-based Path Planning Competition program in gridpath's race.

Usage: gridpath bench MAPS --external 'NAME=python3 gppc_adapter.py ENTRY/run'

The program must have the interface of the classic or the any-angle track: `run -pre MAP none` to prepare, and
`run -check MAP SCENARIO` to write its paths to run.stdout and its times to result.csv.
For an any-angle entry add `any-angle` after its path, and race with `--moves any --agent-size 0`.
"""

import csv
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

Message = dict[str, Any]


class Entry:
    """The program, and the folder that it works in."""

    def __init__(self, program: Path, folder: Path, is_any_angle: bool) -> None:
        self.needs = ["any-angle-point"] if is_any_angle else []
        self.program = program
        self.folder = folder
        self.size = (0, 0)
        (folder / "index_data").mkdir()

    def run(self, *arguments: str) -> str:
        """Runs the program and returns what it printed, which some versions send to a file."""
        done = subprocess.run(
            [self.program, *arguments],
            cwd=self.folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            text=True,
            check=True,
        )
        redirected = self.folder / "run.stdout"
        return redirected.read_text() if redirected.exists() else done.stdout

    def prepare(self, request: Message) -> Message:
        rules = (request["moves"], request["corners"], request["costs"])
        if rules != (8, "never", "octile") or request["weights"]:
            return {"unsupported": "the competition has only the default rules and no weights"}
        if request.get("needs", []) != self.needs:
            return {"unsupported": "these are not the rules of its track"}
        rows = request["rows"]
        self.size = (len(rows[0]), len(rows))
        header = f"type octile\nheight {len(rows)}\nwidth {len(rows[0])}\nmap\n"
        (self.folder / "grid.map").write_text(header + "\n".join(rows).replace("#", "@") + "\n")
        began = time.perf_counter_ns()
        self.run("-pre", "grid.map", "none")
        nanos = time.perf_counter_ns() - began
        index_bytes = sum(file.stat().st_size for file in (self.folder / "index_data").rglob("*"))
        return {"nanos": nanos, "bytes": index_bytes or None, "supports": self.needs}

    def solve(self, queries: list[list[list[int]]]) -> list[Message]:
        width, height = self.size
        rows = [f"0 grid.map {width} {height} {sx} {sy} {gx} {gy} 0\n" for (sx, sy), (gx, gy) in queries]
        (self.folder / "grid.map.scen").write_text("version 1\n" + "".join(rows))
        lines = [line.split() for line in self.run("-check", "grid.map", "grid.map.scen").splitlines()]
        paths = [words for words in lines if len(words) > 5 and "valid" in words[4]]
        with (self.folder / "result.csv").open() as results:
            times = [int(row["time_cost"]) for row in csv.DictReader(results)]

        replies: list[Message] = []
        for (start, goal), words, nanos in zip(queries, paths, times, strict=True):
            numbers = [round(float(word)) for word in words[6 : 6 + 2 * int(words[5])]]
            path = [numbers[at : at + 2] for at in range(0, len(numbers), 2)]
            # The competition allows an empty path from a cell to itself.
            replies.append({"nanos": nanos, "path": path or ([start] if start == goal else None)})
        return replies


def main() -> None:
    if len(sys.argv) < 2 or sys.argv[2:] not in ([], ["any-angle"]):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        entry = Entry(Path(sys.argv[1]).resolve(), Path(folder), len(sys.argv) > 2)
        for line in sys.stdin:
            request = json.loads(line)
            if request["op"] == "map":
                replies = [entry.prepare(request)]
            elif request["op"] == "solve":
                replies = entry.solve(request["queries"])
            else:
                replies = [{"unsupported": "the competition's track has no edits"}]
            print("\n".join(map(json.dumps, replies)), flush=True)


if __name__ == "__main__":
    main()
