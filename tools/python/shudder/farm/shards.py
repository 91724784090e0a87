"""The files of a bake. Each appears whole or not at all."""
from __future__ import annotations

import contextlib
import json
import warnings
from collections.abc import Iterator
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from .._files import SCRATCH_FILES, Path, refuse_input, whole_file
from ..arrays import POSE_AXES, VIEW
from .plan import Job, Options, Shard, stamp

BLOCK_BYTES = 8 << 20  # The most that is held at once, unless a single frame is larger.
MANIFEST = "bake.json"


@contextlib.contextmanager
def _writing(path: Path) -> Iterator[IO[bytes]]:
    with whole_file(path) as scratch, open(scratch, "xb") as file:
        yield file


def _write_header(file: IO[bytes], options: Options, frames: int, cameras: int) -> None:
    kind, numbers = ("<f8", 8) if options.applied else ("<f4", len(POSE_AXES))
    shape = frames * options.samples, cameras, numbers
    np.lib.format.write_array_header_1_0(  # type: ignore[attr-defined]
        file, {"descr": kind, "fortran_order": False, "shape": shape})


def _columns(views: NDArray[Any], is_2d: bool) -> NDArray[Any]:
    """x, y, z, qx, qy, qz, qw and fov, which in 2D is the zoom."""
    lens = views["zoom" if is_2d else "fov"][..., np.newaxis]
    return np.concatenate([views["position"], views["rotation"], lens], axis=-1)


def write_shard(shard: Shard) -> None:
    """What a worker runs."""
    options = shard.options
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Planning has given them already.
        scene = options.open(shard.source, shard.cameras)
    with scene, _writing(shard.path) as file:
        if stamp(scene) != shard.stamp:
            raise ValueError(f"{shard.source}: a worker has another version of it, or of Shudder")
        _write_header(file, options, len(shard.frames), len(shard.cameras))
        step = max(1, BLOCK_BYTES // (VIEW.itemsize * len(shard.cameras) * options.samples))
        for start in range(0, len(shard.frames), step):
            block = scene.bake(shard.frames[start:start + step], **options.rate())
            file.write((_columns(block, scene.info().space == "2d") if options.applied
                        else block).data)


def missing_shards(job: Job) -> list[Shard]:
    """Those still to bake. It refuses a folder that holds the shards of another bake."""
    path, wanted = job.folder / MANIFEST, json.dumps(job.manifest, indent=1)
    if not any(job.folder.glob("frames-*.npy")):
        job.folder.mkdir(parents=True, exist_ok=True)
        with _writing(path) as file:
            file.write(wanted.encode() + b"\n")
    try:
        found = dict(json.loads(path.read_bytes()))
        other = [key for key, value in json.loads(wanted).items() if found.get(key) != value]
    except (FileNotFoundError, ValueError, TypeError):
        raise ValueError(f"{path}: is missing or damaged, so the shards beside it may be those of "
                         "another bake. Remove the folder, or choose another.") from None
    if other:
        raise ValueError(f"{job.folder}: holds the shards of a bake with another "
                         f"{', '.join(other)}. Remove it, or choose another output folder.")
    return [shard for shard in job.shards if not shard.path.exists()]


def remove_scratch(job: Job) -> None:
    """A worker that was killed leaves its scratch file behind."""
    for path in job.folder.glob(SCRATCH_FILES):
        path.unlink(missing_ok=True)


def _load(shard: Shard) -> NDArray[Any]:
    try:
        array = np.load(shard.path, mmap_mode="r")
        if array.shape[:2] == (len(shard.frames) * shard.options.samples, len(shard.cameras)):
            return array
    except (ValueError, EOFError):
        pass
    raise ValueError(f"{shard.path}: is damaged. Remove it, and bake again.")


def join(job: Job, path: Path) -> None:
    """Writes a finished job as the one array that `shudder bake -o FILE.npy` would write."""
    refuse_input(path, job.files)
    across = max(1, -(-len(job.cameras) // job.options.cameras_per_shard))
    with _writing(path) as file:
        _write_header(file, job.options, len(job.frames), len(job.cameras))
        for first in range(0, len(job.shards), across):
            parts = [_load(shard) for shard in job.shards[first:first + across]]
            step = max(1, BLOCK_BYTES // sum(part[0].nbytes for part in parts))
            for start in range(0, len(parts[0]), step):
                file.write(np.concatenate([part[start:start + step] for part in parts], 1).data)
