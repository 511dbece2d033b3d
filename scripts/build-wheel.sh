#!/usr/bin/env bash
# Builds a wheel that holds the `mazebench` program, in target/wheels. Arguments go to `maturin build`, such as --target.
set -euo pipefail
cd "$(dirname "$0")/.."

tools=$(mktemp -d)
trap 'rm -rf "$tools"' EXIT
python3 -m venv "$tools"
"$tools/bin/pip" install --quiet --disable-pip-version-check 'maturin>=1.9,<2'
"$tools/bin/maturin" build --release --locked "$@"
