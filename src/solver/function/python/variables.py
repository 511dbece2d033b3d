"""The globals of the user's file and the fields of its classes, with the source that gives each its first value."""

from __future__ import annotations

import ast
import numbers
from collections.abc import Iterator, Mapping, Sized
from typing import Any

from answers import pair_of
from sources import FILE, text_of

UNKNOWN = object()
SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda)


def kind_of(value: Any) -> str:
    if value is UNKNOWN or value is None:
        return "unknown"
    if isinstance(value, (numbers.Number, str)):
        return "text" if isinstance(value, str) else "number"
    if callable(value):
        return "function"
    if not isinstance(value, Sized):
        return "object"
    return "pair" if pair_of(value) else "collection"


def assignments(scope: ast.AST) -> Iterator[tuple[ast.expr, ast.expr | None, bool]]:
    """Each target, with its value if it has one to itself, and whether a loop assigns it."""
    for node in ast.iter_child_nodes(scope):
        if isinstance(node, (ast.Assign, ast.AnnAssign)):
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                if not isinstance(target, (ast.Tuple, ast.List)):
                    yield target, node.value, False
                elif isinstance(node.value, ast.Tuple) and len(node.value.elts) == len(target.elts):
                    yield from ((part, value, False) for part, value in zip(target.elts, node.value.elts))
                else:
                    yield from ((part, None, False) for part in target.elts)
        elif not isinstance(node, SCOPES):
            is_loop = isinstance(node, (ast.For, ast.While))
            yield from ((target, value, in_loop or is_loop) for target, value, in_loop in assignments(node))


def describe(name: str, expression: ast.expr | None, value: Any, text: str) -> dict[str, Any]:
    nodes = list(ast.walk(expression)) if expression else []
    loop_variables = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    if value is UNKNOWN and expression:
        try:
            value = ast.literal_eval(expression)
        except (ValueError, TypeError):
            value = UNKNOWN
    return {
        "name": name,
        "kind": kind_of(value),
        "source": expression and ast.get_source_segment(text, expression),
        "uses": [node.id for node in nodes if isinstance(node, ast.Name) and node.id not in loop_variables],
        "attributes": [node.attr for node in nodes if isinstance(node, ast.Attribute)],
    }


def globals_of(tree: ast.Module, values: dict[str, Any]) -> list[dict[str, Any]]:
    """Those under `if __name__ == "__main__"` too, which have no value."""
    found: dict[str, ast.expr | None] = {}
    for target, expression, in_loop in assignments(tree):
        if isinstance(target, ast.Name):
            found.setdefault(target.id, None if in_loop else expression)
    declared = [name for node in ast.walk(tree) if isinstance(node, ast.Global) for name in node.names]
    found.update({name: None for name in [*declared, *values] if name not in found and not name.startswith("__")})
    return [
        {**describe(name, expression, values.get(name, UNKNOWN), text_of(FILE)), "is_unset": name not in values}
        for name, expression in found.items()
    ]


def sizes_in(owner: str, names: Mapping[str, Any]) -> list[dict[str, Any]]:
    """The numbers in a module or a class that are large enough to be a size. `owner` is the expression for that."""
    return [
        {"name": name, "kind": "number", "owner": owner}
        for name, value in names.items()
        if type(value) is int and value > 2
    ]


def fields_in(tree: ast.Module, text: str, class_name: str) -> list[dict[str, Any]]:
    """Of a class in `tree`, which is the parse of `text`. Only a field that the constructor sets has a source."""
    classes = [node for node in ast.walk(tree) if isinstance(node, ast.ClassDef) and node.name == class_name]
    methods = [node for one in classes[-1:] for node in one.body if isinstance(node, ast.FunctionDef)]
    found: dict[str, ast.expr | None] = {}
    for method in sorted(methods, key=lambda method: method.name != "__init__"):
        for target, expression, in_loop in assignments(method):
            if isinstance(target, ast.Attribute) and getattr(target.value, "id", "") == "self":
                found.setdefault(target.attr, expression if method.name == "__init__" and not in_loop else None)
    return [describe(name, expression, UNKNOWN, text) for name, expression in found.items()]
