"""The compiled part of mazebench. It is a package of its own, so that the command starts without numpy."""
