"""Reads a Jupyter notebook as one script."""

from __future__ import annotations

import json
import re


def code_cells(file: str) -> list[str]:
    """Each has whole lines. Commands to Jupyter or to a shell are made comments."""
    with open(file, "rb") as source:
        cells = json.load(source)["cells"]
    texts = ["".join(cell["source"]).replace("\r\n", "\n") for cell in cells if cell["cell_type"] == "code"]
    return [re.sub(r"(?m)^(?=[%!])", "# ", text) + "\n" for text in texts]


def place_in(cells: list[str], line: int) -> str:
    """A line of the script, as the notebook's author would find it."""
    for number, cell in enumerate(cells, 1):
        if line <= cell.count("\n"):
            return f"code cell {number}, line {line}"
        line -= cell.count("\n")
    return "its end"
