"""Ends a statement at the top level of the user's file that would run for ever, such as a game loop."""

from __future__ import annotations

import _thread
import ast
import contextlib
import signal
import threading
from collections.abc import Iterator

# These can begin a game or a dialogue. Any other statement may be preparing something that the search needs.
DEMONSTRATIONS = (ast.While, ast.Expr, ast.If, ast.Try, ast.With)
DEMONSTRATION_SECONDS = 1.0
PREPARATION_SECONDS = 10.0
# A loop may catch all exceptions, so it is interrupted until that happens outside its handler.
REPEAT_SECONDS = 0.002


class Endless(BaseException):
    """Not an Exception, so that the user's handlers let it through."""


def seconds_for(statement: ast.stmt) -> float:
    imports = any(isinstance(node, (ast.Import, ast.ImportFrom)) for node in ast.walk(statement))
    return DEMONSTRATION_SECONDS if isinstance(statement, DEMONSTRATIONS) and not imports else PREPARATION_SECONDS


@contextlib.contextmanager
def time_limit(seconds: float) -> Iterator[threading.Event]:
    """By the wall clock, since a game loop mostly sleeps. The event is set if the time ran out."""
    done, ran_out, main = threading.Event(), threading.Event(), threading.get_ident()

    def stop(_number: int, frame: object) -> None:
        is_ours = getattr(frame, "f_globals", {}).get("__name__") in (__name__, "contextlib", "loading")
        if not done.is_set() and not is_ours:
            raise Endless

    def watch() -> None:
        while not done.wait(REPEAT_SECONDS if ran_out.is_set() else seconds):
            ran_out.set()
            # Only a real signal ends a sleep, and Windows has none.
            if hasattr(signal, "pthread_kill"):
                signal.pthread_kill(main, signal.SIGINT)
            else:
                _thread.interrupt_main()

    signal.signal(signal.SIGINT, stop)
    threading.Thread(target=watch, daemon=True).start()
    try:
        yield ran_out
    finally:
        done.set()
