#!/usr/bin/env bash
# One shard of a run for each task of a Slurm job array. The arguments are a folder, then the flags of `run`:
#
#   sbatch --array=1-8 scripts/slurm-array.sh shards --sizes 512,1024 --mazes 500
#   mazebench report shards/* --out joined
#
# A task that is requeued or submitted again resumes its shard. To repeat only some tasks, keep the number of
# shards: SHARDS=8 sbatch --array=3,5 ...
#SBATCH --job-name=mazebench
#SBATCH --requeue
set -euo pipefail

folder=${1:?usage: sbatch --array=1-N slurm-array.sh FOLDER [FLAGS...]}
shift
shard=${SLURM_ARRAY_TASK_ID:?submit this with sbatch --array=1-N}

exec "${MAZEBENCH:-mazebench}" run "$@" \
  --shard "$shard/${SHARDS:-$SLURM_ARRAY_TASK_MAX}" --jobs "${SLURM_CPUS_PER_TASK:-1}" \
  --out "$folder/$shard" --resume --no-charts
