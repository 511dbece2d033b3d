#!/usr/bin/env bash
# Builds the wheel, with the Python library and the command, in target/wheels. Arguments go to `maturin build`, such as --target.
set -euo pipefail
cd "$(dirname "$0")/.."

tools=$(mktemp -d)
trap 'rm -rf "$tools"' EXIT
python3 -m venv "$tools"
"$tools/bin/pip" install --quiet --disable-pip-version-check 'maturin>=1.9.4,<2'
"$tools/bin/maturin" build --locked "$@"
