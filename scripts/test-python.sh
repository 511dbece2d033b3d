#!/usr/bin/env bash
# Tests the Python library in a debug build, on Linux. Arguments go to pytest.
# $PYTHON must have the packages of python/tests/requirements.txt.
set -euo pipefail
cd "$(dirname "$0")/.."
python=${PYTHON:-python3}

# Naming a test gives the dependencies the features that they have in `cargo test`, so its build is reused.
PYO3_BUILD_EXTENSION_MODULE=1 PYO3_NO_PYTHON=1 cargo build --locked --workspace --lib --test integration

packages=$(mktemp -d)
trap 'rm -rf "$packages"' EXIT
cp -R python/mazebench python/_mazebench "$packages"
cp "${CARGO_TARGET_DIR:-target}/debug/libnative.so" "$packages/_mazebench/native.abi3.so"
PYTHONPATH=$packages "$python" -m pytest -q -p no:cacheprovider python/tests "$@"
