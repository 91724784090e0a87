"""The calls that read a world and leave it as it is."""
from __future__ import annotations

import ctypes
import dataclasses
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import arrays, defs
from ._convert import blank, handle, integer, unpack, unpack_at, utf8
from ._library import call, lib, text
from .arrays import Cameras, Floats, OneCamera, Records, batch, one
from .defs import Playback, Shake

_SAMPLED = {"pose": arrays.POSE, "view": arrays.VIEW, "shot": arrays.SHOT, "aim": arrays.ANGLES}


def counts(seconds: float) -> int:
    """Seconds on the library's clock. C would take a NaN for 0."""
    if not np.isfinite(seconds):
        raise ValueError(f"a time must be finite, not {seconds}")
    return int(lib.shd_time_from_seconds(seconds))


def aim_sample(sample: Any, what: str, out: NDArray[Any] | None, count: int) -> NDArray[Any]:
    """Points a shd_sample_def at an array for `what`, and returns the array."""
    if what not in _SAMPLED:
        raise ValueError(f"{what!r} is not one of {', '.join(_SAMPLED)}")
    out = arrays.target(out, _SAMPLED[what], count)
    setattr(sample, what + "s", out.ctypes.data)
    setattr(sample, what + "_stride", arrays.stride(out, _SAMPLED[what]))
    return out


def playback_handle(playback: Playback | np.void) -> Any:
    if isinstance(playback, np.void) and playback.dtype == arrays.PLAYBACK:
        return type(blank("shd_playback")).from_buffer_copy(playback.tobytes())
    return handle("shd_playback", playback)


class Reader:
    """A world to read: a World, or the one inside a Scene. Calls with `out` fill and return it."""

    def __init__(self, world: Callable[[], ctypes.c_void_p]) -> None:
        self._find_world = world

    def _world(self) -> ctypes.c_void_p:
        return self._find_world()

    def _call(self, function: Any, *arguments: Any) -> None:
        call(function, self._world(), lib.shd_world_error, *arguments)

    def _get(self, name: str, function: Any, *arguments: Any) -> Any:
        """Calls a function whose last parameter is a struct for it to fill."""
        struct = blank(name)
        self._call(function, *arguments, ctypes.byref(struct))
        return unpack(name, struct)

    def _number(self, ctype: Any, function: Any, *arguments: Any) -> Any:
        number = ctype()
        self._call(function, *arguments, ctypes.byref(number))
        return number.value

    def _fill(self, function: Any, element: np.dtype[Any], cameras: Cameras,
              out: NDArray[Any] | None) -> NDArray[Any]:
        pointer, count = batch(cameras)
        out = arrays.target(out, element, count)
        self._call(function, pointer, count, out.ctypes, arrays.stride(out, element))
        return out

    def _list(self, element: np.dtype[Any], function: Any, *arguments: Any) -> Records:
        """Asks how many there are, and then for them."""
        out = np.empty(self._number(ctypes.c_size_t, function, *arguments, None, 0), element)
        self._number(ctypes.c_size_t, function, *arguments, out.ctypes, len(out))
        return out

    def _found(self, shake: Shake | str | None) -> Any:
        return handle("shd_shake", self.find_shake(shake) if isinstance(shake, str) else shake)

    def pose(self, camera: OneCamera) -> defs.Pose:
        return self._get("shd_pose", lib.shd_camera_pose, one(camera))

    def poses(self, cameras: Cameras, out: Floats | None = None) -> Floats:
        """A row of POSE_AXES for each camera, from the last step."""
        return self._fill(lib.shd_camera_pose_many, arrays.POSE, cameras, out)

    def apply(self, cameras: Cameras, out: Records | None = None) -> Records:
        """Each camera's shot with its aim and pose applied, as a VIEW."""
        return self._fill(lib.shd_apply, arrays.VIEW, cameras, out)

    def aims(self, cameras: Cameras, out: Floats | None = None) -> Floats:
        return self._fill(lib.shd_get_aims, arrays.ANGLES, cameras, out)

    def rumble(self, cameras: Cameras, out: Floats | None = None) -> Floats:
        """A row of low and high for each camera. They are 0 until its rumble is on."""
        return self._fill(lib.shd_get_rumble, arrays.RUMBLE, cameras, out)

    def sample(self, cameras: Cameras, before_end: float, window: float = 0, what: str = "pose",
               out: NDArray[Any] | None = None) -> NDArray[Any]:
        """The "pose", "view", "shot" or "aim" so many seconds before the last step's end."""
        pointer, count = batch(cameras)
        sample = blank("shd_sample_def")
        sample.time, sample.window = self.info().time - counts(before_end), counts(window)
        out = aim_sample(sample, what, out, count)
        self._call(lib.shd_sample, pointer, count, ctypes.byref(sample))
        return out

    def events(self, cameras: Cameras) -> Records:
        """Those that fired in the last step, as FIRED_EVENT. Compare `name` with name_id()."""
        return self._list(arrays.FIRED_EVENT, lib.shd_get_events, *batch(cameras))

    def cameras(self) -> Records:
        return self._list(arrays.CAMERA, lib.shd_camera_list)

    def info(self) -> defs.WorldInfo:
        return self._get("shd_world_info", lib.shd_world_get_info)

    def is_recorded(self) -> bool:
        return bool(lib.shd_recorder_of(self._world()))

    def is_playing(self, playback: Playback | np.void) -> bool:
        return bool(lib.shd_is_playing(self._world(), playback_handle(playback)))

    def is_shaking(self, camera: OneCamera) -> bool:
        return bool(lib.shd_is_shaking(self._world(), one(camera)))

    def find_shake(self, name: str) -> Shake:
        return self._get("shd_shake", lib.shd_shake_find, utf8(name))

    def shake_at(self, index: int) -> Shake:
        return self._get("shd_shake", lib.shd_shake_at, integer(index))

    def shake_info(self, shake: Shake | str) -> defs.ShakeInfo:
        return self._get("shd_shake_info", lib.shd_shake_get_info, self._found(shake))

    def layer_info(self, shake: Shake | str, layer: int) -> defs.LayerInfo:
        return self._get("shd_layer_info", lib.shd_shake_get_layer_info, self._found(shake),
                         integer(layer))

    def find_rig(self, name: str) -> defs.RigDef:
        address = self._number(ctypes.c_void_p, lib.shd_rig_find, utf8(name))
        return unpack_at("shd_rig_def", address)[0]

    def mixer(self) -> defs.MixerDef:
        return unpack_at("shd_mixer_def", lib.shd_get_mixer(self._world()))[0]

    def group(self, name: str) -> defs.GroupDef:
        return self._get("shd_group_def", lib.shd_get_group, utf8(name))

    def thresholds(self) -> defs.ThresholdsDef:
        return self._get("shd_thresholds_def", lib.shd_get_thresholds)

    def comfort(self, camera: OneCamera) -> defs.ComfortDef:
        return self._get("shd_comfort_def", lib.shd_get_comfort, one(camera))

    def scale(self, camera: OneCamera, group: str, source: str | None = None) -> float:
        return self._number(ctypes.c_float, lib.shd_get_scale, one(camera), utf8(group),
                            utf8(source))

    def read_camera(self, camera: OneCamera) -> defs.CameraReadout:
        return self._get("shd_camera_readout", lib.shd_read_camera, one(camera))

    def read_group(self, camera: OneCamera, group: int) -> defs.GroupReadout:
        return self._get("shd_group_readout", lib.shd_read_group, one(camera), integer(group))

    def read_play(self, camera: OneCamera, index: int) -> defs.PlayReadout:
        play = self._get("shd_play_readout", lib.shd_read_play, one(camera), integer(index))
        return dataclasses.replace(play, levels=play.levels[:play.layer_count],
                                   layers=play.layers[:play.layer_count])

    def read_signal(self, camera: OneCamera, signal: str) -> float:
        return self._number(ctypes.c_float, lib.shd_read_signal, one(camera), utf8(signal))

    def explain(self, camera: OneCamera, shake: Shake | str) -> tuple[defs.Reason, str]:
        """Why a shake shows nothing, and a sentence that says so."""
        reason = ctypes.c_uint32()
        sentence = self._number(ctypes.c_char_p, lib.shd_explain, one(camera), self._found(shake),
                                ctypes.byref(reason))
        return unpack("shd_reason", reason.value), text(sentence)

    def state_hash(self) -> int:
        return self._number(ctypes.c_uint64, lib.shd_state_hash)

    def snapshot(self) -> bytes:
        return self._list(np.dtype(np.uint8), lib.shd_snapshot_save).tobytes()
