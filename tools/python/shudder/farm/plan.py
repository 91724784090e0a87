"""Splitting an input into shards, by frames and by cameras."""
from __future__ import annotations

import dataclasses
import hashlib
import os
import pathlib
from collections.abc import Mapping, Sequence
from typing import Any

from .. import motion_version
from .._files import Path
from ..defs import ComfortDef, StagedEvent
from ..scene import Scene


@dataclasses.dataclass(frozen=True, kw_only=True)
class Options:
    """What to bake, as the options of `shudder bake` say it, and the size of a shard."""

    fps: float = 60
    speed: float = 1
    shutter: float = 180
    samples: int = 1
    hold_peaks: bool = True
    applied: bool = False
    comfort: ComfortDef | None = None
    signals: Mapping[str, float] | None = None
    events: Sequence[StagedEvent] | None = None
    duration: float | None = None
    first_frame: int = 0
    last_frame: int | None = None
    seconds: tuple[float, float] | None = None  # in place of the first and last frames
    shakes: str | None = None  # a file whose shakes stand in for those with the same names
    cameras: Sequence[str] | None = None
    frames_per_shard: int = 3600
    cameras_per_shard: int = 1024

    def open(self, source: str, cameras: Sequence[str] | None) -> Scene:
        return Scene(source, cameras=cameras, comfort=self.comfort, signals=self.signals,
                     events=self.events, duration=self.duration, shakes=self.shakes)

    def rate(self) -> dict[str, Any]:
        """The arguments for Scene.bake."""
        return {name: getattr(self, name)
                for name in ["fps", "speed", "shutter", "samples", "hold_peaks", "applied"]}


@dataclasses.dataclass(frozen=True)
class Shard:
    """All that a worker needs to write one file."""

    path: pathlib.Path
    source: str
    options: Options
    frames: range
    cameras: Sequence[str]
    stamp: tuple[int, ...]


@dataclasses.dataclass(frozen=True)
class Job:
    """One input. Its shards are in order of frames, and then of cameras."""

    folder: pathlib.Path
    options: Options
    frames: range
    cameras: Sequence[str]
    shards: Sequence[Shard]
    manifest: dict[str, Any]  # kept in the folder, so that shards of two bakes never mix
    files: Sequence[str] = ()  # those that were read


def stamp(scene: Scene) -> tuple[int, ...]:
    """A cheap way for a worker to tell that it has another release, or other files."""
    return motion_version(), *map(os.path.getsize, filter(os.path.isfile, scene.files))


def _digest(scene: Scene, source: str) -> str:
    """Of the files' contents, so that moving or touching them loses no shard."""
    digest = hashlib.sha256(b"" if os.path.isfile(source) else source.encode())
    for name in filter(os.path.isfile, scene.files):
        with open(name, "rb") as file:
            while block := file.read(1 << 20):
                digest.update(block)
    return digest.hexdigest()


def _pieces(whole: range, size: int) -> list[range]:
    if size < 1:
        raise ValueError(f"a shard needs at least 1 frame and 1 camera, not {size}")
    return [whole[start:start + size] for start in range(0, len(whole), size)]


def plan(source: Path, folder: Path, options: Options = Options()) -> Job:
    """Reads the input and checks the options. It writes nothing."""
    source = os.path.abspath(source) if os.path.exists(source) else os.fspath(source)
    folder = pathlib.Path(folder).absolute()
    if options.shakes is not None:
        options = dataclasses.replace(options, shakes=os.path.abspath(options.shakes))
    with options.open(source, options.cameras) as scene:
        scene.bake([], **options.rate())
        between = options.seconds and scene.frames_between(*options.seconds, options.fps,
                                                           options.speed)
        count = scene.count_frames(options.fps, options.speed)
        names, stamped, digest = scene.camera_names, stamp(scene), _digest(scene, source)
    end = count if options.last_frame is None else min(count, options.last_frame + 1)
    frames = range(options.first_frame, end) if between is None else between
    if not frames or frames.start < 0:
        raise ValueError(f"{source}: has the frames 0 to {count - 1}, and none of those asked for")

    # A shard names its own cameras, so the whole list need not travel with each.
    each = dataclasses.replace(options, cameras=None)
    shards = [
        Shard(folder / f"frames-{some[0]:07}-{some[-1]:07}.cameras-{few[0]:07}-{few[-1]:07}.npy",
              source, each, some, names[few.start:few.stop], stamped)
        for some in _pieces(frames, options.frames_per_shard)
        for few in _pieces(range(len(names)), options.cameras_per_shard)]
    manifest = {"version": 1, "motion_version": motion_version(), "input_sha256": digest,
                **dataclasses.asdict(options), "first_frame": frames[0], "last_frame": frames[-1],
                "cameras": names}
    del manifest["seconds"], manifest["shakes"]  # The frames and the digest cover them.
    return Job(folder, options, frames, names, shards, manifest, scene.files)
