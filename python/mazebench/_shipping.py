"""Turns a live function, perhaps a notebook's, into a file that `mazebench check` can load in another process.

The function is pickled with the values that it uses, so nothing of the caller's script runs again. `check` reads a
solver's source to find its marks for walls and to quote its lines, so the source is copied beside the pickle.
"""

from __future__ import annotations

import functools
import inspect
import linecache
import marshal
import os
import pickle
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from types import CodeType
from typing import Any, BinaryIO

import cloudpickle  # type: ignore[import-untyped]

LOADER = """\
import pickle, sys, types
sys.path += {search_path!a}
for place, source in enumerate({sources!a}):
    module = sys.modules[f"source_{{place}}"] = types.ModuleType("source")
    module.__file__ = source
with open({pickled!a}, "rb") as file:
    globals()[{name!a}] = pickle.load(file)
"""
STANDARD_LIBRARY = os.path.dirname(os.__file__)
CACHED_FUNCTION = type(functools.lru_cache(print))
# cloudpickle has one list, for all threads, of the modules that it pickles whole.
REGISTRY_LOCK = threading.Lock()


class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def __init__(self, file: BinaryIO, folder: Path) -> None:
        super().__init__(file)
        self.folder = folder
        # From the name of each source to that of its copy.
        self.copies: dict[str, str] = {}

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, CACHED_FUNCTION):
            # It would be pickled by its name, which the other process does not have.
            return cached, (value.__wrapped__, value.cache_info().maxsize)
        if isinstance(value, CodeType) and (copy := self.copy_of(value.co_filename)):
            # cloudpickle would drop the name of the file.
            return marshal.loads, (marshal.dumps(moved(value, copy)),)
        return super().reducer_override(value)

    def copy_of(self, source: str) -> str | None:
        if source.startswith(STANDARD_LIBRARY) and "site-packages" not in source:
            return None
        if source not in self.copies:
            name = os.path.basename(source) if os.path.isfile(source) else "cell.py"
            copy = self.folder / f"source-{len(self.copies)}" / name
            copy.parent.mkdir()
            # A notebook keeps the text of its cells in `linecache`.
            copy.write_text("".join(linecache.getlines(source)), encoding="utf-8")
            self.copies[source] = str(copy)
        return self.copies[source]


def moved(code: CodeType, file: str) -> CodeType:
    """The same code, and that of its inner functions, as if it were from `file`."""
    constants = tuple(moved(item, file) if isinstance(item, CodeType) else item for item in code.co_consts)
    return code.replace(co_filename=file, co_consts=constants)


def cached(function: Callable[..., Any], size: int | None) -> Any:
    return functools.lru_cache(size)(function)


def ship(function: Callable[..., Any], folder: Path) -> str:
    """Writes into `folder`, and gives the FILE:FUNCTION to check."""
    inner = function.func if isinstance(function, functools.partial) else function
    name = getattr(inner, "__name__", "")
    name = name if name.isidentifier() else "solver"
    pickled, loader = folder / "solver.pickle", folder / "solver.py"
    with open(pickled, "wb") as file:
        pickler = Pickler(file, folder)
        try:
            dump_with_module(pickler, function, inspect.getmodule(inner))
        except (pickle.PicklingError, TypeError) as error:
            raise TypeError(f"{name} cannot be sent to another process ({error}); check its file instead") from error
    search_path = [os.path.abspath(entry) for entry in sys.path]
    sources = list(pickler.copies.values())
    loader.write_text(LOADER.format(search_path=search_path, sources=sources, pickled=str(pickled), name=name))
    return f"{loader}:{name}"


def dump_with_module(pickler: Pickler, function: Callable[..., Any], module: Any) -> None:
    """What the function uses of its own module is pickled as it is now. Other modules are imported again."""
    with REGISTRY_LOCK:
        must_register = module is not None and module.__name__ not in cloudpickle.list_registry_pickle_by_value()
        if must_register:
            cloudpickle.register_pickle_by_value(module)
        try:
            pickler.dump(function)
        finally:
            if must_register:
                cloudpickle.unregister_pickle_by_value(module)
