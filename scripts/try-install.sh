#!/usr/bin/env bash
# Installs a wheel, or a URL such as git+file:///path/to/clone, in a fresh environment. Then uses it without Rust.
set -euo pipefail
source=${1:?give a wheel or a git+ URL}

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
"${PYTHON:-python3}" -m venv "$work/env"
"$work/env/bin/pip" install --quiet --disable-pip-version-check "$source"
cd "$work"

cat >my_bfs.py <<'PYTHON'
def bfs(grid, start, goal):
    paths, queue = {start: [start]}, [start]
    for row, col in queue:
        for r, c in (row + 1, col), (row - 1, col), (row, col + 1), (row, col - 1):
            if 0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c] != 1 and (r, c) not in paths:
                paths[r, c] = paths[row, col] + [(r, c)]
                queue.append((r, c))
    return paths.get(goal)
PYTHON
cat >example.py <<'PYTHON'
import mazebench as mb
from my_bfs import bfs

grid = mb.Grid([[0] * 64] * 64)
found = mb.Pathfinder(grid, moves="eight", diagonal_cost="sqrt2").find((0, 0), (40, 63), algorithm="hierarchy")
assert found.path.shape == (64, 2) and abs(found.cost - (23 + 40 * 2**0.5)) < 1e-9
mb.check(bfs).assert_passed()
print(found, mb.run(sizes=[16], mazes=1, no_charts=True).folder)
PYTHON

alone() { env PATH="$work/env/bin" "$@"; }
alone python example.py
alone mazebench run --sizes 16 --mazes 2
alone mazebench check my_bfs.py
echo "== $source works"
