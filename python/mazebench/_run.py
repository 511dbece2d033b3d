"""`mazebench run`, and its rows."""

from __future__ import annotations

import contextlib
import csv
import re
import warnings
from pathlib import Path
from typing import Any

from ._flags import as_flags, run_command

# These may look like numbers, as a map named 007 does.
TEXT_COLUMNS = {"maze", "map", "set", "generator", "algorithm", "detail", "diagonal_cost"}
# The two sentences in which the command names its folder.
FOLDER = re.compile(r"^Results are in (.*); open |this shard any; (.*) has no rows\.$", re.MULTILINE)


class Run:
    """What `run` gives. It prints as the command's tables."""

    def __init__(self, folder: Path, text: str) -> None:
        self._folder, self._text = folder, text

    @property
    def folder(self) -> Path:
        """Where its CSV files, charts and page are."""
        return self._folder

    @property
    def rows(self) -> list[dict[str, Any]]:
        """The rows of runs.csv, for `pandas.DataFrame`. Numbers are numbers, and an empty value is None."""
        with open(self._folder / "runs.csv", encoding="utf-8", newline="") as file:
            return [{column: typed(column, text) for column, text in row.items()} for row in csv.DictReader(file)]

    def __repr__(self) -> str:
        return self._text


def typed(column: str, text: str) -> str | float | None:
    if not text:
        return None
    if column not in TEXT_COLUMNS:
        for number in (int, float):
            with contextlib.suppress(ValueError):
                return number(text)
    # The file has this mark before a name that a spreadsheet would take for a formula.
    return text[1:] if text.startswith("'") else text


def run(**flags: object) -> Run:
    """Runs `mazebench run` with these flags: `algorithms=["astar", "jps"]`, `sizes=[64]`, `no_charts=True`."""
    reply = run_command(["run", *as_flags(flags)])
    for line in reply.stderr.splitlines():
        if line.startswith("warning: "):
            warnings.warn(line[len("warning: ") :], stacklevel=2)
    named = FOLDER.search(reply.stdout)
    if reply.status != 0 or not named:
        raise RuntimeError(reply.stderr or reply.stdout)
    return Run(Path(named[1] or named[2]).absolute(), reply.stdout.rstrip())
