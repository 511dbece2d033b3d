#!/usr/bin/env bash
# Remakes the summaries and charts that are kept in results/. Run it on an idle machine.
set -euo pipefail
cd "$(dirname "$0")/.."

cargo run --release -- run --out results/default --force
cargo run --release -- defects --out results/defects --force
