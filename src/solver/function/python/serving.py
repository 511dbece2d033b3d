"""Puts a user's function behind mazebench's protocol.

The arguments are the file, how to call the function and, for glue, a folder to work in.
The requests that it takes besides the protocol are listed in ../mod.rs.
"""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Sequence
from typing import Any, TextIO

from answers import Point
from calling import Outcome, Task, call
from listing import contents
from loading import load
from screens import do_without_a_screen
from sources import explain
from tracing import trace
from watching import watch


def line_for(path: Sequence[Point] | None) -> str:
    if path is None:
        return "none"
    is_whole = all(type(x) is type(y) is int for x, y in path)
    return ("path " if is_whole else "mazebench: points ") + " ".join(f"{x} {y}" for x, y in path)


def reply_to(outcome: Outcome) -> str:
    if outcome.breakdown:
        return f"mazebench: {outcome.breakdown} {outcome.detail}"
    if outcome.length is not None:
        return f"nanos {outcome.nanos}\nmazebench: length {outcome.length}"
    return f"{outcome.detail}\nnanos {outcome.nanos}\n{line_for(outcome.path)}".lstrip()


def serve(requests: TextIO, replies: TextIO, our_imports: set[str]) -> None:
    def say(text: str) -> None:
        print(text, file=replies, flush=True)

    def announce(line: int) -> None:
        if not (form and form["function"]):
            say(f"line {line}")

    form, limit, inspection = json.loads(sys.argv[2]), 0.0, ""
    working_folder = "".join(sys.argv[3:])
    if working_folder:
        do_without_a_screen()
    loaded = load(our_imports, (form or {}).get("passed_over", []), announce)
    os.chdir(working_folder or ".")
    rows: list[str] = []
    findings: Any = None
    latest = Outcome()
    for line in requests:
        word, _, rest = line.strip().partition(" ")
        if word == "list":
            say("mazebench: note " + json.dumps(contents(loaded)))
        elif word == "describe":
            say("mazebench: note " + " ".join(latest.words.split()))
        elif word == "findings":
            say("mazebench: note " + json.dumps(findings))
        elif word == "form":
            form = json.loads(rest)
        elif word == "limit":
            limit = float(rest)
        elif word == "inspect":
            inspection = rest
        elif word == "map":
            rows = [next(requests).strip() for _ in range(int(rest.split()[1]))]
        elif word == "query":
            ends = [int(number) for number in rest.split()[:4]]
            try:
                task = Task(loaded.function(form), form, rows, ends, limit)
            except Exception as error:  # noqa: BLE001 (glue that the user has changed may raise anything)
                say(f"mazebench: crashed {explain(error)}")
                continue
            if inspection.startswith("reads"):
                findings = watch(task, scans=int(inspection.split()[1]))
            elif inspection:
                findings = trace(task, wants_numbers=inspection == "numbers")
            else:
                latest = call(task)
            say("none" if inspection else reply_to(latest))
            inspection = ""
