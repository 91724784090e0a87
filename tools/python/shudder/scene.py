"""Scenes, recordings and staged shakes, sampled at any time or frame."""
from __future__ import annotations

import ctypes
import functools
import os
import warnings
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import arrays, defs
from ._convert import Packed, blank, choice, integer, unpack
from ._files import Path, c_path, refuse_input, whole_file
from ._library import Error, Owner, call, check, lib, names
from ._library import text as text_of
from .reader import Reader, aim_sample, counts
from .recorder import Recorder
from .world import check_backend


def _seek(fast: bool) -> int:
    return choice("shd_seek", "fast" if fast else "accurate")


class Scene(Owner):
    """A scene file, a recording, a shake file, or the name of a built-in shake or rig.

    With `text`, that JSON is read instead, and `source` only names it. `cameras` shows only those,
    and `shakes` is a file whose shakes stand in for those with the same names. `duration` and the
    arguments after it steer a staged shake. One thread uses a scene at a time.
    """

    def __init__(self, source: Path, *, text: str | None = None,
                 cameras: Sequence[str] | None = None, comfort: defs.ComfortDef | None = None,
                 copies: int | None = None, backend: str | None = None,
                 snapshot_bytes: int | None = None, shakes: Path | None = None,
                 rumble: bool = False,
                 duration: float | None = None, signals: Mapping[str, float] | None = None,
                 events: Sequence[defs.StagedEvent] | None = None,
                 track: Path | defs.TrackDef | None = None,
                 strength: float | None = None, seed: int | None = None,
                 burst_count: int | None = None, burst_interval: float | None = None) -> None:
        check_backend(backend)
        if track is not None and not isinstance(track, defs.TrackDef):
            track = defs.TrackDef(file=os.fspath(track))
        wanted = Packed("shd_scene_def", defs.SceneDef(
            world=defs.WorldDef(backend=backend), cameras=cameras, comfort=comfort, copies=copies,
            snapshot_bytes=snapshot_bytes, duration=duration, events=events, strength=strength,
            seed=seed, burst_count=burst_count, burst_interval=burst_interval, track=track,
            shakes=None if shakes is None else os.fspath(shakes), rumble=rumble,
            signals=[defs.StagedSignal(*pair) for pair in (signals or {}).items()]))
        scene, error = ctypes.c_void_p(), blank("shd_message")
        rest = c_path(source), wanted, ctypes.byref(scene), ctypes.byref(error)
        check(lib.shd_scene_open(*rest) if text is None else
              lib.shd_scene_parse(text.encode(), len(text.encode()), *rest), lambda: error.text)
        self._own(scene, lib.shd_scene_destroy)

        #: The cameras that it shows, in the order of every array that it gives.
        self.camera_names = names(lib.shd_scene_camera_name, scene)
        #: The files that were read, `source` first.
        self.files = names(lib.shd_scene_file, scene)
        self._inputs = [os.path.abspath(name) for name in self.files]
        self._warned = 0
        self._warn()

    def _warn(self) -> None:
        while warning := lib.shd_scene_warning(self._pointer, self._warned):
            self._warned += 1
            warnings.warn(text_of(warning), stacklevel=3)

    def _call(self, function: Any, *arguments: Any) -> None:
        call(function, self._open_pointer(), lib.shd_scene_error, *arguments)
        self._warn()

    def _world(self) -> ctypes.c_void_p:
        if not (world := lib.shd_scene_world(self._open_pointer())):
            raise Error("the scene has no world until a seek succeeds", "stale")
        return ctypes.c_void_p(world)

    @property
    def world(self) -> Reader:
        """The world, wherever the scene stands."""
        return Reader(self._world)

    @property
    def duration(self) -> float:
        return self.info().duration / defs.SECOND

    def info(self) -> defs.SceneInfo:
        info = blank("shd_scene_info")
        self._call(lib.shd_scene_get_info, ctypes.byref(info))
        return unpack("shd_scene_info", info)

    def cameras(self) -> arrays.Records:
        """Their handles in `world`; all 0 for one that is not in it at this time."""
        self._world()
        size = len(self.camera_names) * arrays.CAMERA.itemsize
        handles = ctypes.string_at(lib.shd_scene_cameras(self._pointer), size) if size else b""
        return np.frombuffer(handles, arrays.CAMERA)

    def notes(self) -> dict[str, bytes]:
        """What a game stored in its recording."""
        key, data, size = ctypes.c_char_p(), ctypes.c_void_p(), ctypes.c_size_t()
        notes: list[tuple[str, bytes]] = []
        while not lib.shd_scene_note(self._open_pointer(), len(notes), ctypes.byref(key),
                                     ctypes.byref(data), ctypes.byref(size)):
            notes.append((text_of(key.value or b""), ctypes.string_at(data, size.value)))
        return dict(notes)

    def seek(self, seconds: float, fast: bool = False) -> None:
        self._call(lib.shd_scene_seek, counts(seconds), _seek(fast), None)

    def sample(self, seconds: float, window: float = 0, what: str = "pose", fast: bool = False,
               out: NDArray[Any] | None = None) -> NDArray[Any]:
        """Every camera's "pose", "view", "shot" or "aim" at that time."""
        sample = blank("shd_sample_def")
        sample.time, sample.window = counts(seconds), counts(window)
        out = aim_sample(sample, what, out, len(self.camera_names))
        self._call(lib.shd_scene_sample, _seek(fast), ctypes.byref(sample))
        return out

    def rumble(self, seconds: float, out: arrays.Floats | None = None) -> arrays.Floats:
        """Every camera's low and high at that time, in a scene that was opened with `rumble`."""
        self.seek(seconds)
        out = arrays.target(out, arrays.RUMBLE, len(self.camera_names))
        self._call(lib.shd_scene_get_rumble, out.ctypes, arrays.stride(out, arrays.RUMBLE))
        return out

    def count_frames(self, fps: float = 60, speed: float = 1) -> int:
        count = ctypes.c_uint64()
        rate = Packed("shd_frames_def", defs.FramesDef(fps=fps, speed=speed, hold_peaks=False))
        self._call(lib.shd_scene_count_frames, rate, ctypes.byref(count))
        return count.value

    def frames_between(self, start: float, end: float, fps: float = 60, speed: float = 1) -> range:
        """The frames from `start` to `end` seconds into the scene, both included, for `bake`."""
        first, count = ctypes.c_uint64(), ctypes.c_uint64()
        rate = Packed("shd_frames_def", defs.FramesDef(fps=fps, speed=speed, hold_peaks=False))
        self._call(lib.shd_scene_find_frames, rate, counts(start), counts(end),
                   ctypes.byref(first), ctypes.byref(count))
        return range(first.value, first.value + count.value)

    def bake(self, frames: Sequence[int] | None = None, *, fps: float = 60, speed: float = 1,
             shutter: float = 180, samples: int = 1, hold_peaks: bool = True,
             applied: bool = False, out: NDArray[Any] | None = None) -> NDArray[Any]:
        """What `shudder bake` gives, to the bit, for these frames or all.

        There is a row for each sample of each frame, and in it for each camera a pose or, if
        `applied`, a VIEW.
        """
        rate = Packed("shd_frames_def", defs.FramesDef(
            fps=fps, speed=speed, shutter=shutter, samples=samples, hold_peaks=hold_peaks))
        self._call(lib.shd_scene_count_frames, rate, ctypes.byref(ctypes.c_uint64()))
        frames = range(self.count_frames(fps, speed)) if frames is None else frames
        what, element = ("view", arrays.VIEW) if applied else ("pose", arrays.POSE)
        out = arrays.target(out, element, len(frames) * samples, len(self.camera_names))
        sample, accurate = blank("shd_sample_def"), _seek(False)
        for index, row in enumerate(out):
            frame = integer(frames[index // samples], ctypes.c_uint64)
            aim_sample(sample, what, row, len(row))
            self._call(lib.shd_scene_time_frame, rate, frame, index % samples, ctypes.byref(sample))
            self._call(lib.shd_scene_sample, accurate, ctypes.byref(sample))
        return out

    def verify(self) -> None:
        """Raises what only playing finds: a cue that is refused, or damage in a recording."""
        self._call(lib.shd_scene_verify)

    def record(self, path: Path, how: defs.RecorderDef | None = None) -> None:
        """Plays the whole scene into a recording, which appears whole or not at all."""
        refuse_input(path, self._inputs)
        packed = Packed("shd_recorder_def", how)
        create = functools.partial(self._call, lib.shd_scene_record, packed)
        with whole_file(path) as scratch, Recorder(scratch, create):
            self._call(lib.shd_scene_seek, self.info().duration, _seek(False), None)
