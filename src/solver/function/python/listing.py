"""What the user's file holds: its functions, classes and globals, and the values that may mark a wall."""

from __future__ import annotations

import ast
import contextlib
import dis
import functools
import inspect
import re
import sys
from collections.abc import Iterator
from types import CodeType, FunctionType, MethodType
from typing import Any

from loading import Loaded
from sources import FILE, is_own, text_of
from variables import fields_in, globals_of, sizes_in

# More than any stack of decorators has. An object of a library may lead to thousands.
MOST_LAYERS = 50
COMMENT_OR_STRING = re.compile(r"""#.*|\"{3}[\s\S]*?\"{3}|'{3}[\s\S]*?'{3}|"[^"\n]*"|'[^'\n]*'""")
LETTER = re.compile(r"""["']\w["']""")


def contents(loaded: Loaded) -> dict[str, Any]:
    functions, classes, others = [], [], {}
    for name, value in list(vars(loaded.module).items()):
        # Looking into an object runs its `__getattr__`, which may raise anything.
        with contextlib.suppress(Exception):
            if inspect.isclass(value):
                classes.append(describe_class(name, value, loaded))
            elif function := describe(name, value):
                functions.append(function)
            elif not inspect.ismodule(value):
                others[name] = value
    is_defined = vars(loaded.module).keys() - others.keys()
    own_globals = [one for one in globals_of(loaded.tree, others) if one["name"] not in is_defined]
    return {
        "functions": functions,
        "classes": [one for one in classes if one],
        "globals": own_globals + sizes_elsewhere(loaded, [one["name"] for one in classes if one]),
        "arguments": sorted(set(re.findall(r"[(,=]\s*(\w+)\s*(?=[,)])", text_of(FILE)))),
        "literals": literals(),
        "errors": loaded.errors,
        "syntax_error": loaded.syntax_error,
        "missing_modules": loaded.missing,
        "passed_over": loaded.passed_over,
    }


def neighbours() -> dict[str, str]:
    """The user's modules that the file imports, each with its file."""
    files = {name: getattr(module, "__dict__", {}).get("__file__") for name, module in list(sys.modules.items())}
    return {name: file for name, file in files.items() if isinstance(file, str) and is_own(file) and file != FILE}


def sizes_elsewhere(loaded: Loaded, classes: list[str]) -> list[dict[str, Any]]:
    owners = {name: getattr(loaded.module, name) for name in classes}
    owners.update({f'__import__("sys").modules["{name}"]': sys.modules[name] for name in neighbours()})
    return [size for expression, owner in owners.items() for size in sizes_in(expression, vars(owner))]


def wrapped_by(value: Any) -> list[Any]:
    """What it may call in turn. A decorator keeps the function in a closure or in a field."""
    held = list(getattr(value, "__dict__", {}).values())
    if isinstance(value, FunctionType):
        for cell in value.__closure__ or ():
            with contextlib.suppress(ValueError):
                held.append(cell.cell_contents)
    elif isinstance(value, functools.partial):
        held.append(value.func)
    elif isinstance(value, MethodType):
        held.append(value.__func__)
    elif isinstance(type(value).__call__, FunctionType):
        held.append(type(value).__call__)
    return held


def layers(value: Any) -> list[FunctionType]:
    """A function and all that it wraps, from the outside in."""
    found: list[Any] = []
    waiting = [value]
    while waiting and len(found) < MOST_LAYERS:
        layer = waiting.pop(0)
        if callable(layer) and not inspect.isclass(layer) and all(layer is not other for other in found):
            found.append(layer)
            waiting += wrapped_by(layer)
    return [layer for layer in found if isinstance(layer, FunctionType)]


def global_names(code: CodeType) -> Iterator[str]:
    yield from (step.argval for step in dis.get_instructions(code) if step.opname.endswith("_GLOBAL"))
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from global_names(constant)


def code_of(function: FunctionType) -> str:
    """Its source, without comments and without strings of more than one letter."""
    lines = text_of(function.__code__.co_filename).splitlines(keepends=True)[function.__code__.co_firstlineno - 1 :]
    return COMMENT_OR_STRING.sub(
        lambda found: found[0] if LETTER.fullmatch(found[0]) else "", "".join(inspect.getblock(lines))
    )


def describe(name: str, value: Any) -> dict[str, Any] | None:
    own = [layer for layer in layers(value) if is_own(layer.__code__.co_filename)]
    if not own:
        return None
    description = {
        "name": name,
        "uses": [used for function in own for used in global_names(function.__code__)],
        "code": "".join(map(code_of, own)),
        "is_imported": all(function.__code__.co_filename != FILE for function in own),
    }
    # A wrapper that takes `*args` says nothing of the parameters, so the first layer that names its own is asked.
    for layer in [value, *own]:
        try:
            parameters = inspect.signature(layer).parameters.values()
        except (TypeError, ValueError):
            continue
        if all(parameter.kind != parameter.VAR_POSITIONAL for parameter in parameters):
            plain = [one for one in parameters if one.kind in (one.POSITIONAL_ONLY, one.POSITIONAL_OR_KEYWORD)]
            required = sum(parameter.default is parameter.empty for parameter in plain)
            return {**description, "parameters": [parameter.name for parameter in plain], "required": required}
    return {**description, "parameters": [], "required": 0, "takes_any": True}


def describe_method(owner: type, name: str) -> dict[str, Any] | None:
    value = getattr(owner, name)
    is_static = isinstance(inspect.getattr_static(owner, name), (staticmethod, classmethod))
    # Binding it to anything takes `self` from its parameters.
    method = describe(name, value if is_static else MethodType(value, owner)) if inspect.isroutine(value) else None
    return method and {**method, "is_static": is_static}


def describe_class(name: str, owner: type, loaded: Loaded) -> dict[str, Any] | None:
    bases = {base: getattr(sys.modules.get(base.__module__), "__file__", None) or "" for base in owner.__mro__}
    own = {base: file for base, file in bases.items() if is_own(file)}
    if owner not in own:
        return None
    names = dict.fromkeys(name for base in own for name in vars(base) if not name.startswith("__"))
    fields = []
    for base, file in reversed(own.items()):
        fields += fields_in(loaded.tree if file == FILE else ast.parse(text_of(file)), text_of(file), base.__name__)
    constructor = describe_method(owner, "__init__")
    # A dataclass or a named tuple has a constructor without source.
    if not constructor and (hasattr(owner, "__dataclass_fields__") or hasattr(owner, "_fields")):
        parameters = inspect.signature(owner).parameters.values()
        required = sum(parameter.default is parameter.empty for parameter in parameters)
        constructor = {"name": "__init__", "parameters": [one.name for one in parameters], "required": required}
        fields += [{"name": parameter.name, "kind": "unknown", "uses": [parameter.name]} for parameter in parameters]
    return {
        "name": name,
        "constructor": constructor,
        "methods": [method for name in names if (method := describe_method(owner, name))],
        "fields": fields,
    }


def literals() -> list[int | str]:
    """Those of the file and of the neighbours that it imports. Those that something is compared with come first."""
    files = [FILE, *neighbours().values()]
    pattern = r"""([=!<>]=|\bin|[=<>(\[,])\s*(?:(-?\d{1,4})\b(?!\.)|["']([^"'\n]{1,12})["'])"""
    found = [match for file in files for match in re.findall(pattern, text_of(file))]
    found.sort(key=lambda match: len(match[0]) < 2)
    return list(dict.fromkeys(text or int(number) for _, number, text in found))
