"""Worlds, and the calls that change them. The C headers are the reference for each."""
from __future__ import annotations

import ctypes
import functools
import os
import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _native, arrays, defs
from ._convert import Packed, blank, choice, handle, integer, unpack_at, utf8
from ._files import Path, c_path, refuse_input
from ._library import Error, Owner, check, lib, names, text
from .arrays import Cameras, OneCamera, Records, batch, one
from .defs import AUTO, Playback, Shake
from .reader import Reader, playback_handle
from .recorder import Recorder

__all__ = ["World", "read_shakes", "shake_to_json"]


# Every file of shakes that has been read. A recording never takes the place of one.
_shake_files: set[str] = set()


def check_backend(backend: str | None) -> None:
    if backend not in [None, *(here := names(lib.shd_backend_name))]:
        raise Error(f"backend: {backend!r} is not one of {', '.join(here)}", "unsupported")


def read_shakes(path: Path) -> list[defs.ShakeDef]:
    """The shakes in a JSON file, to change or to give to World.add_shake."""
    file, error = ctypes.c_void_p(), blank("shd_message")
    check(lib.shd_shake_file_open(c_path(path), ctypes.byref(file), ctypes.byref(error)),
          lambda: error.text)
    _shake_files.add(os.path.abspath(path))
    shakes: list[defs.ShakeDef] = []
    while address := lib.shd_shake_file_shake(file, len(shakes)):
        shakes += unpack_at("shd_shake_def", address)
    lib.shd_shake_file_destroy(file)
    return shakes


def shake_to_json(shake: defs.ShakeDef) -> str:
    """The text of a shake file that reads back to the same motion."""
    packed, size, error = Packed("shd_shake_def", shake), ctypes.c_size_t(), blank("shd_message")

    def write(buffer: Any) -> Any:
        check(lib.shd_shake_to_json(packed, buffer, size.value, ctypes.byref(size),
                                    ctypes.byref(error)), lambda: error.text)
        return buffer

    write(None)
    return text(write(ctypes.create_string_buffer(size.value)).value)


class World(Reader, Owner):
    """Cameras and their shakes. One thread uses a world at a time.

    `cameras` is one camera, a list or an array of them. Data for each camera is one value for all,
    or an array with one for each. Naming a built-in shake or rig to play it adds it to the world.
    """

    def __init__(self, space: defs.Space = "unreal", seed: int = 0, *, hold_peaks: bool = True,
                 backend: str | None = None, fov_axis: defs.FovAxis | None = None,
                 aspect: float | None = None) -> None:
        check_backend(backend)
        if fov_axis == "horizontal" and not aspect:
            raise Error("aspect: is needed with a horizontal field of view", "invalid")
        wanted = defs.WorldDef(space=space, seed=seed, hold_peaks=hold_peaks, backend=backend,
                               fov_axis=fov_axis, aspect=aspect)
        world = ctypes.c_void_p()
        check(lib.shd_world_create(Packed("shd_world_def", wanted), ctypes.byref(world)))
        self._own(world, lib.shd_world_destroy)
        self._recorder: Recorder | None = None

    def _world(self) -> ctypes.c_void_p:
        return self._open_pointer()

    def _each(self, function: Any, cameras: Cameras, values: ArrayLike, element: np.dtype[Any],
              *between: Any) -> None:
        pointer, count = batch(cameras)
        self._call(function, pointer, count, *between, *arrays.source(values, element, count))

    def _added(self, shake: Shake | str | None) -> Any:
        if isinstance(shake, str):
            shake = self.add_library_shake(shake)
        return handle("shd_shake", shake)

    def _warn(self) -> None:
        if warning := lib.shd_world_warning(self._world()):
            warnings.warn(text(warning), stacklevel=3)

    def close(self) -> None:
        try:
            if self._recorder:
                self._recorder.close()
        finally:
            super().close()

    # Time

    def step(self, seconds: float) -> None:
        self._call(lib.shd_step, seconds)

    def step_time(self, time: int) -> None:
        """A step in counts of 1 / SECOND."""
        self._call(lib.shd_step_time, integer(time, ctypes.c_int64))

    def set_time_scale(self, scale: float) -> None:
        self._call(lib.shd_set_time_scale, scale)

    def add_clock(self, clock: defs.ClockDef | str) -> None:
        """Adds a clock, or changes the one with that name."""
        clock = defs.ClockDef(name=clock) if isinstance(clock, str) else clock
        self._call(lib.shd_clock_add, Packed("shd_clock_def", clock))

    def set_clock_scale(self, clock: str | None, scale: float) -> None:
        self._call(lib.shd_set_clock_scale, utf8(clock), scale)

    def set_clock(self, cameras: Cameras, clock: str | None) -> None:
        self._call(lib.shd_set_clock, *batch(cameras), utf8(clock))

    def restore(self, snapshot: bytes, keep_viewer: bool = False, comfort: bool = False,
                ease: bool = False) -> None:
        """Cameras keep their comfort, unless `comfort` asks for the snapshot's.

        With `ease`, for a rollback, what was mispredicted fades away.
        """
        buffer = np.frombuffer(snapshot, np.uint8)
        self._call(lib.shd_snapshot_restore, buffer.ctypes, len(buffer),
                   (defs.RESTORE_KEEP_VIEWER if keep_viewer else 0)
                   | (defs.RESTORE_COMFORT if comfort else 0) | (defs.RESTORE_EASE if ease else 0))

    def record(self, path: Path | None, how: defs.RecorderDef | None = None) -> Recorder:
        """Writes the world to a file from now on, until the recorder or the world is closed.

        With `keep_last`, the path may be None.
        """
        if path is not None:
            refuse_input(path, _shake_files)
        self._recorder = Recorder(path, functools.partial(
            self._call, lib.shd_recorder_create, Packed("shd_recorder_def", how)), _shake_files)
        return self._recorder

    # Definitions

    def add_shake(self, shake: defs.ShakeDef) -> Shake:
        added = self._get("shd_shake", lib.shd_shake_add, Packed("shd_shake_def", shake))
        self._warn()
        return added

    def add_shakes(self, shakes: Sequence[defs.ShakeDef]) -> None:
        """Adds all of them, or none."""
        self._call(lib.shd_shake_add_many, Packed.each("shd_shake_def", list(shakes)), len(shakes),
                   ctypes.sizeof(blank("shd_shake_def")))
        self._warn()

    def add_library_shake(self, name: str) -> Shake:
        return self._get("shd_shake", lib.shd_shake_from_library, utf8(name))

    def load_shakes(self, path: Path) -> None:
        error = blank("shd_message")
        check(lib.shd_shakes_from_file(self._world(), c_path(path), ctypes.byref(error)),
              lambda: error.text)
        _shake_files.add(os.path.abspath(path))
        for warning in text(error.text).splitlines():
            warnings.warn(f"{os.fspath(path)}: {warning}", stacklevel=2)

    def add_rig(self, rig: defs.RigDef) -> None:
        self._call(lib.shd_rig_add, Packed("shd_rig_def", rig))

    def add_timeline(self, timeline: defs.TimelineDef) -> None:
        self._call(lib.shd_timeline_add, Packed("shd_timeline_def", timeline))

    def set_mixer(self, mixer: defs.MixerDef) -> None:
        self._call(lib.shd_set_mixer, Packed("shd_mixer_def", mixer))

    def set_group(self, group: defs.GroupDef) -> None:
        self._call(lib.shd_set_group, Packed("shd_group_def", group))

    def set_thresholds(self, thresholds: defs.ThresholdsDef) -> None:
        self._call(lib.shd_set_thresholds, Packed("shd_thresholds_def", thresholds))

    def add_profile(self, profile: defs.ProfileDef) -> None:
        """Each of its groups gives all the numbers, so start from `group(name)`."""
        self._call(lib.shd_profile_add, Packed("shd_profile_def", profile))

    # Cameras

    def reserve(self, cameras: int, shake: Shake | str | None = None, copies: int = 1) -> None:
        self._call(lib.shd_world_reserve, integer(cameras), self._added(shake), integer(copies))

    def add_camera(self, camera: defs.CameraDef | None = None) -> defs.Camera:
        return self._get("shd_camera", lib.shd_camera_add, Packed("shd_camera_def", camera))

    def add_cameras(self, count: int, seeds: ArrayLike | None = None, tags: int = 1) -> Records:
        """Without `seeds`, a camera's seed is the number of cameras added before it."""
        if count > defs.MAX_CAMERAS:
            raise Error(f"count: passes the limit of {defs.MAX_CAMERAS} cameras", "limit")
        cameras = np.empty(count, arrays.CAMERA)
        element: np.dtype[Any] = np.dtype(_native.shd_camera_def)
        wanted = np.frombuffer(blank("shd_camera_def"), element).repeat(count)
        wanted["tags"] = integer(tags)
        if seeds is not None:
            wanted["seed"], wanted["has_seed"] = seeds, True
            if np.any(wanted["seed"] != seeds):
                raise ValueError("seeds: expected whole numbers from 0 to 2 ** 32 - 1")
        self._call(lib.shd_camera_add_many, cameras.ctypes, count, wanted.ctypes, element.itemsize)
        return cameras

    def remove_camera(self, camera: OneCamera) -> None:
        self._call(lib.shd_camera_remove, one(camera))

    def remove_cameras(self, cameras: Cameras) -> None:
        self._call(lib.shd_camera_remove_many, *batch(cameras))

    def set_enabled(self, cameras: Cameras, enabled: bool) -> None:
        self._call(lib.shd_set_enabled, *batch(cameras), bool(enabled))

    def set_tags(self, cameras: Cameras, tags: int) -> None:
        self._call(lib.shd_set_tags, *batch(cameras), integer(tags))

    def set_shots(self, cameras: Cameras, shots: Records | np.void) -> None:
        self._each(lib.shd_set_shots, cameras, shots, arrays.SHOT)

    def set_characters(self, cameras: Cameras, characters: Records | np.void) -> None:
        self._each(lib.shd_set_characters, cameras, characters, arrays.CHARACTER)

    def set_grounds(self, cameras: Cameras, up: ArrayLike = (0, 0, 0),
                    velocity: ArrayLike = (0, 0, 0)) -> None:
        """What the characters stand on. By default it is the world's own still ground."""
        halves = np.broadcast_arrays(arrays.vectors(up), arrays.vectors(velocity))
        self._each(lib.shd_set_grounds, cameras, np.concatenate(halves, -1), arrays.GROUND)

    def shift_origin(self, origin: Sequence[float]) -> None:
        self._call(lib.shd_shift_origin, arrays.vector(origin, np.float64).ctypes)

    def set_values(self, cameras: Cameras, name: str, values: ArrayLike) -> None:
        self._each(lib.shd_set_values, cameras, values, arrays.NUMBER, utf8(name))

    def set_focus(self, cameras: Cameras, focus: ArrayLike) -> None:
        self._each(lib.shd_set_focus, cameras, focus, arrays.NUMBER)

    def add_trauma(self, cameras: Cameras, trauma: ArrayLike) -> None:
        self._each(lib.shd_add_trauma, cameras, trauma, arrays.NUMBER)

    # Plays and events

    def play(self, camera: OneCamera, shake: Shake | str,
             how: defs.PlayDef | None = None) -> Playback:
        return self._get("shd_playback", lib.shd_play, one(camera), self._added(shake),
                         Packed("shd_play_def", how))

    def play_many(self, cameras: Cameras, shake: Shake | str,
                  how: defs.PlayDef | None = None) -> Records:
        pointer, count = batch(cameras)
        playbacks = np.empty(count, arrays.PLAYBACK)
        self._call(lib.shd_play_many, pointer, count, self._added(shake),
                   Packed("shd_play_def", how), playbacks.ctypes)
        return playbacks

    def play_each(self, cameras: Cameras, shakes: Sequence[Shake | str],
                  how: defs.PlayDef | Sequence[defs.PlayDef] | None = None) -> Records:
        """A shake for each camera, and one `how` for all of them or one for each."""
        pointer, count = batch(cameras)
        each = list(how) if isinstance(how, Sequence) else None
        if isinstance(shakes, str) or len(shakes) != count or len(each or shakes) != count:
            raise ValueError(f"expected a list with an entry for each of {count} cameras")
        ids = np.array([self._added(shake).id for shake in shakes], np.uint64)
        packed = Packed.each("shd_play_def", each) if each else Packed("shd_play_def", how)
        playbacks = np.empty(count, arrays.PLAYBACK)
        self._call(lib.shd_play_each, pointer, count, ids.ctypes, ids.itemsize, packed,
                   ctypes.sizeof(_native.shd_play_def) if each else 0, playbacks.ctypes)
        return playbacks

    def play_at(self, shake: Shake | str, place: defs.PlaceDef,
                how: defs.PlayDef | None = None) -> int:
        """Returns how many cameras it reached."""
        return self._number(ctypes.c_size_t, lib.shd_play_at, self._added(shake),
                            Packed("shd_place_def", place), Packed("shd_play_def", how))

    def set_strength(self, playback: Playback | np.void, strength: float) -> None:
        self._call(lib.shd_set_strength, playback_handle(playback), strength)

    def stop(self, playback: Playback | np.void, fade: float = AUTO) -> None:
        self._call(lib.shd_stop, playback_handle(playback), fade)

    def set_shake_strength(self, cameras: Cameras, shake: Shake | str | None,
                           strength: float) -> None:
        self._call(lib.shd_set_shake_strength, *batch(cameras), self._found(shake), strength)

    def stop_shake(self, cameras: Cameras, shake: Shake | str | None = None,
                   fade: float = AUTO) -> None:
        self._call(lib.shd_stop_shake, *batch(cameras), self._found(shake), fade)

    def send_event(self, cameras: Cameras, event: str, strength: float = 1,
                   delay: float = 0, direction: Sequence[float] | None = None) -> None:
        sent = *batch(cameras), utf8(event), strength, delay
        if direction is None:
            self._call(lib.shd_send_event, *sent)
        else:
            self._call(lib.shd_send_directed_event, *sent,
                       arrays.vector(direction, np.float32).ctypes)

    def set_event_shake(self, cameras: Cameras, event: str, shake: Shake | str,
                        strength: float = 1) -> None:
        self._call(lib.shd_set_event_shake, *batch(cameras), utf8(event), self._added(shake),
                   strength)

    # Sources

    def set_body(self, cameras: Cameras, shakes: Sequence[Shake | str]) -> None:
        body = (_native.shd_shake * len(shakes))(*map(self._added, shakes))
        self._call(lib.shd_set_body, *batch(cameras), body, len(body))

    def set_rig(self, cameras: Cameras, rig: str | None, blend: float = 0) -> None:
        if rig is not None:
            self._call(lib.shd_rig_from_library, utf8(rig))
        self._call(lib.shd_set_rig, *batch(cameras), utf8(rig), blend)

    def set_handheld(self, cameras: Cameras, shake: Shake | str | None, blend: float = 0) -> None:
        self._call(lib.shd_set_handheld, *batch(cameras), self._added(shake), blend)

    def add_volume(self, volume: defs.VolumeDef) -> defs.Volume:
        return self._get("shd_volume", lib.shd_volume_add, Packed("shd_volume_def", volume))

    def set_volume(self, volume: defs.Volume, to: defs.VolumeDef) -> None:
        self._call(lib.shd_volume_set, handle("shd_volume", volume), Packed("shd_volume_def", to))

    def remove_volume(self, volume: defs.Volume) -> None:
        self._call(lib.shd_volume_remove, handle("shd_volume", volume))

    def set_interest(self, cameras: Cameras, interest: defs.InterestDef | None) -> None:
        self._call(lib.shd_set_interest, *batch(cameras), Packed("shd_interest_def", interest))

    def set_timeline(self, cameras: Cameras, timeline: str | None, head: float = 0,
                     playing: bool = True) -> None:
        self._call(lib.shd_set_timeline, *batch(cameras), utf8(timeline), head, bool(playing))

    def watch(self, cameras: Cameras, target: OneCamera | None, blend: float = 0) -> None:
        self._call(lib.shd_watch, *batch(cameras), one(target), blend)

    # The mixer

    def push_scale(self, cameras: Cameras, group: str | None, source: str, scale: float) -> None:
        self._call(lib.shd_push_scale, *batch(cameras), utf8(group), utf8(source), scale)

    def pop_scale(self, cameras: Cameras, group: str | None, source: str) -> None:
        self._call(lib.shd_pop_scale, *batch(cameras), utf8(group), utf8(source))

    def set_profile(self, cameras: Cameras, profile: str | None, blend: float = 0) -> None:
        self._call(lib.shd_set_profile, *batch(cameras), utf8(profile), blend)

    def set_comfort(self, cameras: Cameras, comfort: defs.ComfortDef | None) -> None:
        self._call(lib.shd_set_comfort, *batch(cameras), Packed("shd_comfort_def", comfort))

    def set_move_limits(self, cameras: Cameras,
                        limits: defs.MoveLimitDef | Sequence[defs.MoveLimitDef] | None) -> None:
        """One for all of the cameras, or one for each. None lifts them."""
        pointer, count = batch(cameras)
        if not isinstance(limits, Sequence):
            packed, stride = Packed("shd_move_limit_def", limits), 0
        elif len(limits) == count:
            packed = Packed.each("shd_move_limit_def", list(limits))
            stride = ctypes.sizeof(_native.shd_move_limit_def)
        else:
            raise ValueError(f"expected a list with an entry for each of {count} cameras")
        self._call(lib.shd_set_move_limits, pointer, count, packed, stride)

    def set_rumble_strength(self, cameras: Cameras, strength: float = 1) -> None:
        self._call(lib.shd_set_rumble_strength, *batch(cameras), strength)

    # Aim

    def aim(self, cameras: Cameras, action: defs.AimDef | None) -> None:
        self._call(lib.shd_aim, *batch(cameras), Packed("shd_aim_def", action), 0)

    def set_heads(self, cameras: Cameras, heads: ArrayLike) -> None:
        self._each(lib.shd_set_heads, cameras, heads, arrays.ANGLES)

    def set_head_heights(self, cameras: Cameras, heights: ArrayLike) -> None:
        self._each(lib.shd_set_head_heights, cameras, heights, arrays.NUMBER)

    def mark_heads(self, cameras: Cameras, mark: defs.Mark) -> None:
        self._call(lib.shd_mark_heads, *batch(cameras), choice("shd_mark", mark))
