"""Which code is the user's, and where in it an error happened."""

from __future__ import annotations

import functools
import opcode
import os
import sys
import tokenize
from types import TracebackType

from notebook import code_cells, place_in

FILE = os.path.realpath(sys.argv[1])
# The name under which a draft of glue is compiled. Saved glue has that of its file.
DRAFT = "<glue>"
# The file's folder, and the root of its package if it has one.
FOLDERS = [os.path.dirname(FILE)]
# An environment may lie inside the user's folder.
LIBRARY_FOLDERS = ("site-packages", "dist-packages", os.path.dirname(os.__file__))


def is_notebook(file: str) -> bool:
    return file.lower().endswith(".ipynb")


def is_own(file: str) -> bool:
    is_near = file.startswith(FOLDERS[-1].rstrip(os.sep) + os.sep)
    return file == FILE or is_near and not any(folder in file for folder in LIBRARY_FOLDERS)


@functools.lru_cache(maxsize=None)
def text_of(file: str) -> str:
    try:
        if is_notebook(file):
            return "".join(code_cells(file))
        with tokenize.open(file) as source:
            return source.read()
    except (OSError, SyntaxError, ValueError, LookupError, TypeError):
        return ""


def line_of(file: str, number: int) -> str:
    return "".join(text_of(file).split("\n")[number - 1 : number]).strip()


def where(file: str, line: int) -> str:
    """What follows the file's name in a message."""
    return f", {place_in(code_cells(file), line)}" if is_notebook(file) else f":{line}"


def steps_of(error: BaseException) -> list[TracebackType]:
    """The traceback, from the outermost call to the innermost."""
    steps, step = [], error.__traceback__
    while step:
        steps.append(step)
        step = step.tb_next
    return steps


def place(error: BaseException) -> str:
    for step in reversed(steps_of(error)):
        file = step.tb_frame.f_code.co_filename
        if is_own(file) and step.tb_lineno:
            return f", at {os.path.basename(file)}{where(file, step.tb_lineno)}: `{line_of(file, step.tb_lineno)}`"
    return ""


def explain(error: BaseException) -> str:
    return " ".join(f"{type(error).__name__}: {str(error)[:200]}{place(error)}".split())


def is_deliberate(error: BaseException) -> bool:
    """Whether it comes from a `raise` or an `assert` of the user's."""
    step = steps_of(error)[-1]
    code = step.tb_frame.f_code
    return is_own(code.co_filename) and opcode.opname[code.co_code[step.tb_lasti]] == "RAISE_VARARGS"
