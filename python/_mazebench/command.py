"""The `mazebench` command. It starts copies of itself by running this file, which no file of a user's can shadow."""

import signal
import sys

from _mazebench import native


def main() -> int:
    # Python's handler only sets a flag, which the command would never look at. If Ctrl-C is ignored, it stays so.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return native.command(sys.executable, __file__, sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
