"""Calls the user's function once, and times it to the end of its work."""

# ruff: noqa: BLE001 (catching all that the user's code raises is the job)
from __future__ import annotations

import functools
import inspect
import reprlib
import signal
import time
from collections.abc import AsyncIterable, Callable, Generator, Mapping, Sequence
from typing import Any, NamedTuple

from answers import MOST_PARTS, NotAPath, Point, is_lazy, length_of, of_yields, path_of
from loading import library
from sources import DRAFT, explain, is_deliberate, place, steps_of

# The user's code may catch even a BaseException, so the alarm goes off again.
ALARM_REPEAT_SECONDS = 0.05
# Glue returns this and a reason, for a query that the search cannot be given.
SKIP = "skip: "


class Task(NamedTuple):
    function: Callable[..., Any]
    form: dict[str, Any]
    rows: list[str]
    ends: list[int]
    limit: float


class Outcome(NamedTuple):
    path: Sequence[Point] | None = None
    nanos: int = 0
    # What it gave in place of a whole path, in words.
    words: str = ""
    # `timeout`, `crashed` or `skipped`, if there is no answer.
    breakdown: str = ""
    detail: str = ""
    # In place of a path, if the form asks for that.
    length: float | None = None


class Overtime(BaseException):
    """Not an Exception, so that the user's handlers let it through."""


def interrupt(_number: int, _frame: object) -> None:
    raise Overtime


def set_alarm(seconds: float) -> None:
    """In processor time, so that a busy machine makes no difference. Without it, mazebench ends the process."""
    if hasattr(signal, "setitimer"):
        if seconds:
            signal.signal(signal.SIGPROF, interrupt)
        signal.setitimer(signal.ITIMER_PROF, seconds, seconds and ALARM_REPEAT_SECONDS)


class Stopwatch:
    """Runs the user's code, and adds up its time."""

    def __init__(self, limit: float) -> None:
        self.limit, self.nanos = limit, 0

    def run(self, work: Callable[..., Any], *values: Any) -> Any:
        set_alarm(self.limit)
        began = time.perf_counter_ns()
        try:
            return work(*values)
        finally:
            self.nanos += time.perf_counter_ns() - began
            set_alarm(0)


@functools.lru_cache(maxsize=None)
def event_loop() -> Any:
    return library("asyncio").new_event_loop()


def drain(generator: Generator[Any, None, Any], items: list[Any]) -> Any:
    """Adds what it yields to `items`, and gives what it returns."""
    try:
        while True:
            items.append(next(generator))
    except StopIteration as stop:
        return stop.value


async def drain_async(generator: AsyncIterable[Any]) -> list[Any]:
    return [item async for item in generator]


def finished(result: Any, stopwatch: Stopwatch) -> Any:
    """The result with nothing left to await or to generate. Either may do all the searching."""
    if inspect.isawaitable(result):
        return finished(stopwatch.run(event_loop().run_until_complete, result), stopwatch)
    if isinstance(result, Mapping) and "path" in result:
        return {**result, "path": finished(result["path"], stopwatch)}
    if isinstance(result, AsyncIterable):
        result = of_yields(stopwatch.run(event_loop().run_until_complete, drain_async(result)))
    elif isinstance(result, Generator):
        items: list[Any] = []
        returned = stopwatch.run(drain, result, items)
        result = of_yields(items) if returned is None or isinstance(returned, (int, float)) else returned
    if is_lazy(result):
        result = stopwatch.run(list, result)
    if isinstance(result, (list, tuple)) and len(result) <= MOST_PARTS and any(map(is_lazy, result)):
        return [finished(part, stopwatch) for part in result]
    return result


def grid_of(task: Task) -> Any:
    """Made afresh for each call, since many solvers mark the grid that they are given."""
    form = task.form
    # A weight is written as the floor is: as a number, or as a digit.
    marks: dict[str, Any] = {digit: type(form["floor"])(digit) for digit in "23456789"}
    marks.update({"#": float("inf") if form["wall"] == "Infinity" else form["wall"], ".": form["floor"]})
    grid = [[marks[mark] for mark in row] for row in task.rows]
    if form["rows"] == "numpy":
        return library("numpy").array(grid)
    return ["".join(row) for row in grid] if form["rows"] == "strings" else grid


def in_words(result: Any) -> str:
    """A result may be huge, or nested more deeply than `repr` can go."""
    return f"`{reprlib.repr(result):.30}`"


def call(task: Task, disguise: Callable[[Any], Any] = lambda grid: grid) -> Outcome:
    """The function gets what `disguise` makes of the grid."""
    form, ends, stopwatch = task.form, task.ends, Stopwatch(task.limit)
    kind = tuple if form["cells"] == "tuple" else list
    values: list[Any] = list(ends) if form["cells"] == "numbers" else [kind(ends[:2]), kind(ends[2:])]
    try:
        values.insert(form["grid_at"], disguise(grid_of(task)))
        result = finished(stopwatch.run(task.function, *values), stopwatch)
        if isinstance(result, str) and result.startswith(SKIP):
            return Outcome(breakdown="skipped", detail=" ".join(result[len(SKIP) :].split()))
        start, goal = (ends[0], ends[1]), (ends[2], ends[3])
        if form.get("scope", {}).get("length_only"):
            length = length_of(result, goal)
            return Outcome(None, stopwatch.nanos, in_words(result if length is None else length), length=length)
        path = path_of(result, form["takes_last"], (start, goal))
        return Outcome(path, stopwatch.nanos, "a path that stops short" if path else in_words(result))
    except Overtime as error:
        set_alarm(0)
        # The loop may still hold the search that was stopped.
        event_loop.cache_clear()
        detail = f"no answer in {round(task.limit, 2):g} s; it was still running{place(error)}"
        return Outcome(breakdown="timeout", detail=detail)
    except NotAPath as error:
        return Outcome(breakdown="crashed", detail=" ".join(f"it returned {error}".split()))
    except BaseException as error:
        if not place(error) and any(step.tb_frame.f_code.co_filename == DRAFT for step in steps_of(error)):
            return Outcome(breakdown="skipped", detail=f"the glue failed with {explain(error)}")
        if is_deliberate(error):
            return Outcome(None, stopwatch.nanos, "an exception", detail=f"it raised {explain(error)}")
        return Outcome(breakdown="crashed", detail=explain(error))
