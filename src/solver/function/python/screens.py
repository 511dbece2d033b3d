"""Stands in for the modules that draw, since a search that also draws can be checked without them."""

from __future__ import annotations

import sys
import time
from collections.abc import Iterator
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

# These cannot work without a screen.
ALWAYS = ("tkinter", "turtle")
IF_MISSING = ("pygame", "matplotlib", "seaborn", "colorama", "termcolor", "IPython")


class Nothing:
    """Takes any use, and does nothing."""

    def __init__(self, *_values: Any, **_options: Any) -> None:
        pass

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return Nothing()

    def __call__(self, *_values: Any, **_options: Any) -> Any:
        return Nothing()

    def __iter__(self) -> Iterator[Any]:
        return iter(())

    def __mro_entries__(self, _bases: Any) -> tuple[type]:
        return (Nothing,)

    __getitem__ = __setitem__ = __add__ = __radd__ = __call__


class StandIns:
    """A finder and loader of modules, for `sys.meta_path`."""

    def __init__(self, packages: tuple[str, ...]) -> None:
        self.packages = packages

    def find_spec(self, name: str, _path: Any = None, _target: Any = None) -> ModuleSpec | None:
        package = name.partition(".")[0]
        is_real = package in sys.modules and package not in replaced
        if package not in self.packages or is_real:
            return None
        replaced.add(package)
        return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]

    def create_module(self, _spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = Nothing().__getattr__


replaced: set[str] = set()


def do_without_a_screen() -> None:
    sys.meta_path[:] = [StandIns(ALWAYS), *sys.meta_path, StandIns(IF_MISSING)]
    # A search that shows its progress pauses after each step.
    time.sleep = lambda _seconds: None
