#!/bin/sh
# usage: sbatch --array=0-LAST slurm_array.sh RECORDING FOLDER FRAMES_A_TASK [OPTION FOR bake]...
#SBATCH --cpus-per-task=1
#SBATCH --requeue
set -eu
recording=$1 folder=$2 frames=$3
shift 3

refuse() {
    echo "$folder: $1. Remove it, or choose another folder." >&2
    exit 1
}

# All that the shards depend on. A file counts by its contents, so moving it loses no shard.
describe() {
    shudder --version
    for word in "$frames" "$recording" "$@"; do
        if [ -f "${word#--*=}" ]; then sha256sum <"${word#--*=}"; else printf '%s\n' "$word"; fi
    done
}

[ -f "$recording" ] || { echo "$recording: is not a file" >&2 && exit 1; }
mkdir -p "$folder"
scratch=$(mktemp -d "$folder/.task-XXXXXX")
trap 'rm -r "$scratch"' EXIT

# The first task leaves its description, and every other one must match it.
describe "$@" >"$scratch/manifest"
for shard in "$folder"/frames-*.npy; do
    [ ! -e "$shard" ] || [ -e "$folder/.manifest" ] || refuse "holds shards of an unknown bake"
done
ln "$scratch/manifest" "$folder/.manifest" 2>/dev/null || cmp -s "$scratch/manifest" "$folder/.manifest" ||
    refuse "is for a bake with other options, another input or another release"

# A shard gets its name once it is whole, so one that is there is finished.
first=$((SLURM_ARRAY_TASK_ID * frames))
shard=$folder/$(printf 'frames-%07d.npy' "$first")
[ -e "$shard" ] && exit
shudder bake "$recording" --frames "$first:$((first + frames - 1))" -o "$scratch/shard.npy" "$@"
describe "$@" | cmp -s - "$folder/.manifest" || refuse "is for an input that changed during the bake"
mv "$scratch/shard.npy" "$shard"
