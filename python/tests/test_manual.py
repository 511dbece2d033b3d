"""The examples of docs/python.md print what the page says, and have the types that the package declares."""

import doctest
import os
import subprocess
import sys
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs" / "python.md"
# A fence would count as output.
TEXT = PAGE.read_text(encoding="utf-8").replace("```", "")


def test_the_examples_print_what_the_page_shows():
    examples = doctest.DocTestParser().get_doctest(TEXT, {"__name__": "__main__"}, PAGE.name, str(PAGE), 0)
    results = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE).run(examples)
    assert results.failed == 0 and results.attempted > 20


def test_mypy_accepts_the_package_and_the_examples():
    Path("examples.py").write_text(doctest.script_from_examples(TEXT), encoding="utf-8")
    # The package's files are named, since mypy reports nothing inside an installed package.
    sources = PAGE.parents[1] / "python"
    command = [sys.executable, "-m", "mypy", "--strict", "examples.py", sources / "mazebench", sources / "_mazebench"]
    reply = subprocess.run(command, capture_output=True, text=True, check=False, env={**os.environ, "PYTHONPATH": ""})
    assert reply.returncode == 0, reply.stdout + reply.stderr
