#!/usr/bin/env bash
# Remakes the summaries and charts that are kept in results/. Run it on an idle machine.
set -euo pipefail
cd "$(dirname "$0")/.."

cargo run --release -- run --out results/default --force
cargo run --release -- defects --out results/defects --force
cargo run --release -- run --out results/trade-off --force --sizes 128,256 --mazes 10 --jobs 1 \
  --algorithms bfs,dijkstra,astar,astar-bidirectional,jps,astar-weighted:1.2,astar-weighted:2,greedy

maze=$(mktemp -d)/caves
cargo run --release -- generate --generator caves --size 40x24 --density 0.3 --seed 3 --out "$maze"
cargo run --release -- solve "$maze" --from 3,12 --to 30,6 --algorithms astar-notes,astar --image docs/searches.png
rm -r "$(dirname "$maze")"
