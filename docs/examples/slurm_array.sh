#!/bin/sh
# usage: sbatch --array=0-LAST slurm_array.sh RECORDING FOLDER FRAMES_A_TASK [OPTION FOR bake]...
#SBATCH --cpus-per-task=1
#SBATCH --requeue
set -eu
recording=$1 folder=$2 frames=$3
shift 3

first=$((SLURM_ARRAY_TASK_ID * frames))
shard=$folder/$(printf 'frames-%07d.npy' "$first")

# bake writes a file whole or not at all, so one that is there is finished.
[ -e "$shard" ] && exit
mkdir -p "$folder"
exec shudder bake "$recording" --frames "$first:$((first + frames - 1))" -o "$shard" "$@"
