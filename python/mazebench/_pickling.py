"""Turns a live function, perhaps a notebook's, into a file that `mazebench check` can load in another process.

The function is pickled with the values that it uses, so nothing of the caller's script runs again. `check` reads a
solver's source to find its marks for walls and to quote its lines, so the source is copied beside the pickle.
"""

from __future__ import annotations

import contextlib
import functools
import inspect
import linecache
import marshal
import os
import pickle
import sys
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, BinaryIO

import cloudpickle  # type: ignore[import-not-found, import-untyped, unused-ignore]

# `check` looks for a solver's source in the files of the loaded modules, so each copy gets a module that names it.
LOADER = """\
import pickle, sys, types
sys.path += {search_path!a}
for place, source in enumerate({sources!a}):
    module = sys.modules[f"source_{{place}}"] = types.ModuleType("source")
    module.__file__ = source
with open({pickled!a}, "rb") as file:
    solver = pickle.load(file)
"""
STANDARD_LIBRARY = os.path.dirname(os.__file__)
OUR_PACKAGES = ("mazebench", "_mazebench")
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


def write_as_file(function: Callable[..., Any], folder: Path) -> str:
    """Writes into `folder`, and gives the FILE:FUNCTION to check."""
    inner = function.func if isinstance(function, functools.partial) else function
    name = getattr(inner, "__name__", "")
    name = name if name.isidentifier() else "solver"
    pickled = folder / "solver.pickle"
    with open(pickled, "wb") as file, pickled_by_value(own_modules(inspect.getmodule(inner))):
        pickler = Pickler(file, folder)
        try:
            pickler.dump(function)
        except (pickle.PicklingError, TypeError) as error:
            raise TypeError(f"{name} cannot be sent to another process ({error}); check its file instead") from error
    search_path = [os.path.abspath(entry) for entry in sys.path]
    loader = LOADER.format(search_path=search_path, sources=list(pickler.copies.values()), pickled=str(pickled))
    (folder / "unpickled_solver.py").write_text(loader)
    # `check` gives an import more time than other statements, and unpickling may import large libraries.
    (folder / "pickled_function.py").write_text(f"from unpickled_solver import solver as {name}\n", encoding="utf-8")
    return f"{folder / 'pickled_function.py'}:{name}"


def own_modules(home: ModuleType | None) -> list[ModuleType]:
    """The function's module, and the user's modules beside it. For a notebook, those are in the working folder."""
    folder = os.path.dirname(os.path.abspath(getattr(home, "__file__", None) or "notebook"))
    modules = []
    for name, module in list(sys.modules.items()):
        file = getattr(module, "__dict__", {}).get("__file__")
        is_beside = isinstance(file, str) and file.startswith(folder + os.sep) and file.endswith(".py")
        is_own = module is home or (is_beside and not is_in_library(str(file)))
        if is_own and getattr(module, "__name__", None) == name and name.partition(".")[0] not in OUR_PACKAGES:
            modules.append(module)
    return modules


def is_in_library(file: str) -> bool:
    return file.startswith(STANDARD_LIBRARY) or "site-packages" in file or "dist-packages" in file


@contextlib.contextmanager
def pickled_by_value(modules: list[ModuleType]) -> Iterator[None]:
    """What a function uses of these modules is pickled as it is now. Other modules are imported again."""
    with REGISTRY_LOCK, contextlib.ExitStack() as undo:
        for module in modules:
            if module.__name__ not in cloudpickle.list_registry_pickle_by_value():
                cloudpickle.register_pickle_by_value(module)
                undo.callback(cloudpickle.unregister_pickle_by_value, module)
        yield
