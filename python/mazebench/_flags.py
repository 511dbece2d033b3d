"""Keyword arguments as the command's flags, and running the command with them."""

from __future__ import annotations

import numbers
import os
import subprocess
import sys
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np
from _mazebench import command

# The exit status for bad usage, bad input or an I/O error.
REFUSED = 2


class Reply(NamedTuple):
    status: int
    stdout: str
    stderr: str


def as_flags(options: Mapping[str, object]) -> list[str]:
    """`no_charts=True` is `--no-charts`. A list repeats its flag, and so does a dict, with KEY=VALUE."""
    flags = []
    for name, value in options.items():
        flag = "--" + name.replace("_", "-")
        if value is None or isinstance(value, (bool, np.bool_)):
            flags += [flag] if value else []
        elif isinstance(value, Mapping):
            flags += [f"{flag}={as_word(name, key)}={as_word(name, item)}" for key, item in value.items()]
        elif isinstance(value, Iterable) and not isinstance(value, (str, bytes)):
            words = [as_word(name, item) for item in value]
            if not words:
                raise ValueError(f"{name} is empty; leave it out to get the default")
            flags += [f"{flag}={word}" for word in words]
        else:
            flags.append(f"{flag}={as_word(name, value)}")
    return flags


def as_word(name: str, value: object) -> str:
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, (str, numbers.Real)):
        return str(value)
    raise TypeError(f"{name} takes text, numbers or paths, not {type(value).__name__}")


def refusal(message: str) -> Exception:
    """The exception for an error message of the command."""
    message = message.split("\n\nUsage:")[0].split("\n\nFor more information")[0].strip()
    return TypeError(message) if message.startswith("unexpected argument") else ValueError(message)


def run_command(words: list[str]) -> Reply:
    """In a process of its own, which a solver may crash or hang without harm to ours."""
    with subprocess.Popen(
        [sys.executable, command.__file__, *words],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
    ) as process:
        try:
            stdout, stderr = process.communicate()
        except BaseException:
            # Unlike `kill`, this lets the command end its solvers.
            process.terminate()
            process.communicate()
            raise
    if process.returncode == REFUSED:
        raise refusal(("\n" + stderr).split("\nerror: ", 1)[-1])
    if process.returncode not in (0, 1) or not stdout:
        raise RuntimeError(f"mazebench {words[0]} ended with status {process.returncode}\n{stderr}")
    return Reply(process.returncode, stdout, stderr)
