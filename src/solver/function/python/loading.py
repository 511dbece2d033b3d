"""Imports the user's file, with its package and its neighbours."""

# ruff: noqa: S102, BLE001 (running the user's code, and catching all that it raises, is the job)
from __future__ import annotations

import ast
import importlib
import os
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

from notebook import code_cells
from patience import seconds_for, time_limit
from sources import DRAFT, FILE, FOLDERS, explain, is_notebook, is_own, line_of, where

LIBRARY_PATH = list(sys.path)
FIRST_FOLDER = os.getcwd()
# The library's modules that have made way for neighbours of the file with the same names.
displaced: dict[str, ModuleType] = {}


class Loaded:
    def __init__(self) -> None:
        # Under its own name, the file could take the place of a module that it imports.
        self.module = ModuleType(os.path.splitext(os.path.basename(FILE))[0].replace(".", "_") + "_under_test")
        self.tree = ast.Module([], [])
        self.errors: list[str] = []
        self.syntax_error: dict[str, Any] | None = None
        # Each module that could not be imported, with the names that the file wanted from it.
        self.missing: dict[str, list[str]] = {}
        self.passed_over: list[int] = []
        self.glue: dict[str, Any] | None = None

    def note(self, error: BaseException) -> None:
        self.errors.append(explain(error))
        if isinstance(error, SyntaxError) and error.filename and is_own(error.filename) and not self.syntax_error:
            line = error.lineno or 1
            self.syntax_error = {
                "file": None if error.filename == FILE else error.filename,
                "place": where(error.filename, line),
                "text": line_of(error.filename, line),
                "message": f"{type(error).__name__}: {error.msg}",
            }

    def parse(self) -> None:
        """A cell of a notebook that does not parse is left out, as it is when the notebook is run."""
        try:
            with open(FILE, "rb") as file:
                parts: list[Any] = code_cells(FILE) if is_notebook(FILE) else [file.read()]
        except (ValueError, LookupError, TypeError) as error:
            message = f"this is no notebook ({error}); save it again in Jupyter"
            self.syntax_error = {"file": None, "place": "", "text": "", "message": message}
            return
        for place, part in enumerate(parts):
            lines_before = "\n" * sum(earlier.count("\n") for earlier in parts[:place])
            try:
                tree = ast.parse(lines_before + part if place else part, FILE)
                # Some errors, such as a `return` outside a function, show only here.
                compile(tree, FILE, "exec")
                self.tree.body += tree.body
            except (SyntaxError, ValueError) as error:
                self.note(error)

    def run(self, statement: ast.stmt) -> None:
        with time_limit(seconds_for(statement)) as ran_out:
            try:
                exec(compile(ast.Module([statement], []), FILE, "exec"), vars(self.module))
            except ModuleNotFoundError as error:
                self.note(error)
                names = [(alias.asname or alias.name).partition(".")[0] for alias in getattr(statement, "names", [])]
                self.missing.setdefault(error.name or "", []).extend(names)
            except BaseException as error:
                if not ran_out.is_set():
                    self.note(error)
        if ran_out.is_set():
            self.passed_over.append(statement.lineno)

    def function(self, form: dict[str, Any]) -> Any:
        """Glue is run in the file's own names, as if it stood at the file's end."""
        names, glue = vars(self.module), form.get("glue")
        if not glue:
            return names[form["function"]]
        if glue != self.glue:
            file = os.path.realpath(os.path.join(FIRST_FOLDER, glue["file"])) if "file" in glue else DRAFT
            exec(compile(glue["source"], file, "exec"), names)
            self.glue = glue
        return names["glued_find_path" if "glued_find_path" in glue["source"] else "find_path"]


def load(our_imports: set[str], passed_over: list[int], announce: Callable[[int], None]) -> Loaded:
    """Runs the file a statement at a time, so that a demonstration that fails loses no function below it."""
    loaded = Loaded()
    loaded.parse()
    tree = loaded.tree
    module = loaded.module
    module.__file__, module.__package__ = FILE, enter_package(tree)
    sys.modules[module.__name__] = module
    sys.argv, sys.dont_write_bytecode = [FILE], True
    sys.path[:] = [*FOLDERS[:1], *LIBRARY_PATH, *FOLDERS[1:], os.getcwd()]
    os.environ.update(MPLBACKEND="Agg", SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", DISPLAY="")
    for name in our_imports:
        if is_neighbour(name.partition(".")[0]):
            displaced[name] = sys.modules.pop(name)
    for statement in tree.body:
        if statement.lineno not in passed_over:
            announce(statement.lineno)
            loaded.run(statement)
    return loaded


def enter_package(tree: ast.Module) -> str:
    """The name of the file's package. A folder is one if it has an __init__.py, or if a relative import needs it."""
    depth = max((node.level for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)), default=0)
    root = FOLDERS[0]
    names: list[str] = []
    while os.path.basename(root) and (len(names) < depth or os.path.isfile(os.path.join(root, "__init__.py"))):
        root, name = os.path.split(root)
        names.insert(0, name)
    if not names:
        return ""
    FOLDERS.append(root)
    top = os.path.join(root, names[0])
    if names[0].isidentifier() and not is_importable(names[0]):
        return ".".join(names)
    # A folder such as `code` or `v1.2` cannot be imported by its name.
    stand_in = sys.modules["package_under_test"] = ModuleType("package_under_test")
    stand_in.__path__ = [top]
    return ".".join([stand_in.__name__, *names[1:]])


def is_importable(name: str) -> bool:
    finder = importlib.import_module("importlib.machinery").PathFinder
    return name in sys.builtin_module_names or finder.find_spec(name, [FOLDERS[0], *LIBRARY_PATH]) is not None


def is_neighbour(name: str) -> bool:
    files = [os.path.join(FOLDERS[0], name + ".py"), os.path.join(FOLDERS[0], name, "__init__.py")]
    return any(map(os.path.isfile, files))


def library(name: str) -> Any:
    """Imports a module that the adapter seldom needs, as if the user's files were not there."""
    if name in sys.modules and not is_neighbour(name):
        return sys.modules[name]
    path, before = list(sys.path), set(sys.modules)
    neighbours = {other: sys.modules.pop(other) for other in before if is_neighbour(other.partition(".")[0])}
    sys.modules.update(displaced)
    sys.path[:] = LIBRARY_PATH
    try:
        return importlib.import_module(name)
    finally:
        sys.path[:] = path
        for other in list(sys.modules):
            if is_neighbour(other.partition(".")[0]):
                displaced[other] = sys.modules.pop(other)
        sys.modules.update(neighbours)
