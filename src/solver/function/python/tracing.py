"""Records the calls in a search that return a number. One of those functions may be its heuristic."""

from __future__ import annotations

import inspect
import math
import numbers
import os
import sys
from collections import deque
from types import FrameType, ModuleType
from typing import Any

from answers import cell_of, is_lazy
from calling import Task, call
from sources import FILE, is_own, line_of, where

MOST_CALLS = 5000
# Far enough for a cost in a node, in a tuple, in the queue, in a field of `self`.
DEPTH = 4
YIELDS = inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR


def is_number(value: Any) -> bool:
    return isinstance(value, numbers.Real) and not isinstance(value, bool) and math.isfinite(value)


def identity(frame: FrameType) -> str:
    return f"{frame.f_code.co_filename}:{frame.f_code.co_firstlineno}:{frame.f_code.co_name}"


def callers(frame: FrameType) -> list[FrameType]:
    found, caller = [], frame.f_back
    while caller:
        found += [caller] if is_own(caller.f_code.co_filename) else []
        caller = caller.f_back
    return found


def arguments(frame: FrameType) -> list[float]:
    """Each number, and two for each cell."""
    found: list[float] = []
    for name in frame.f_code.co_varnames[: frame.f_code.co_argcount]:
        value = frame.f_locals.get(name)
        if is_number(value):
            found.append(float(value))  # type: ignore[arg-type]
        elif not is_lazy(value) and getattr(value, "ndim", None) != 0:
            found += cell_of(value) or ()
    return found


def gather(value: Any, depth: int, found: set[float]) -> None:
    if is_number(value):
        found.add(float(value))
    elif depth and not callable(value) and not isinstance(value, ModuleType):
        parts = value if isinstance(value, (dict, list, tuple, deque)) else getattr(value, "__dict__", {})
        for part in parts.values() if isinstance(parts, dict) else parts:
            gather(part, depth - 1, found)


def trace(task: Task, wants_numbers: bool) -> dict[str, Any]:
    calls: dict[Any, dict[str, Any]] = {}
    held: set[float] = set()
    given: dict[FrameType, list[float]] = {}

    def observe(frame: FrameType, event: str, value: Any) -> None:
        code = frame.f_code
        if len(calls) >= MOST_CALLS or code.co_flags & YIELDS or not is_own(code.co_filename):
            return
        if event == "call":
            given[frame] = arguments(frame)
        elif event == "return":
            values = given.pop(frame, [])
            if len(values) < 2 or not is_number(value):
                return
            calls[(code, value, *values)] = {
                "function": identity(frame),
                "name": "" if code.co_name == "<lambda>" else code.co_name,
                "place": f"{os.path.basename(code.co_filename)}{where(code.co_filename, frame.f_lineno)}",
                "line": line_of(code.co_filename, frame.f_lineno),
                "arguments": values,
                "value": float(value),
            }
            for caller in callers(frame) if wants_numbers else ():
                gather(dict(caller.f_locals), DEPTH + 1, held)

    sys.setprofile(observe)
    try:
        call(task)
    finally:
        sys.setprofile(None)
    return {
        "function": task.form["function"],
        "file": os.path.basename(FILE),
        "calls": list(calls.values()),
        "numbers": sorted(held),
    }
