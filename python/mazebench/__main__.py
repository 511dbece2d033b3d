"""`python -m mazebench` is the `mazebench` command."""

import sys

from _mazebench.command import main

if __name__ == "__main__":
    sys.exit(main())
