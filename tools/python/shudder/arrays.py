"""Batches as NumPy arrays, which C reads and writes where they lie."""
from __future__ import annotations

import ctypes
from collections.abc import Sequence
from typing import Any, Union

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._convert import choice
from ._library import check, lib
from .defs import CHARACTER_GROUNDED, Camera, Space

__all__ = ["ANGLE_AXES", "CAMERA", "CHARACTER", "FIRED_EVENT", "PLAYBACK", "POSE_AXES", "SHOT",
           "VIEW", "Cameras", "OneCamera", "characters", "compose", "rotation_from_angles",
           "shots"]

CAMERA: np.dtype[Any] = np.dtype(_native.shd_camera)
PLAYBACK: np.dtype[Any] = np.dtype(_native.shd_playback)
SHOT: np.dtype[Any] = np.dtype(_native.shd_shot)
CHARACTER: np.dtype[Any] = np.dtype(_native.shd_character)
VIEW: np.dtype[Any] = np.dtype(_native.shd_view)
FIRED_EVENT: np.dtype[Any] = np.dtype(_native.shd_fired_event)

# Poses and angles are rows of float32, with these columns.
POSE_AXES = tuple(field[0] for field in _native.shd_pose._fields_)
ANGLE_AXES = tuple(field[0] for field in _native.shd_angles._fields_)
POSE: np.dtype[Any] = np.dtype((np.float32, (len(POSE_AXES),)))
ANGLES: np.dtype[Any] = np.dtype((np.float32, (len(ANGLE_AXES),)))
RUMBLE: np.dtype[Any] = np.dtype((np.float32, (2,)))  # low, then high
GROUND: np.dtype[Any] = np.dtype((np.float32, (6,)))  # up, then velocity
NUMBER: np.dtype[Any] = np.dtype(np.float32)

Floats = NDArray[np.float32]
Records = NDArray[np.void]
OneCamera = Union[Camera, np.void]
Cameras = Union[OneCamera, Records, Sequence[OneCamera]]


def rotation_from_angles(space: Space, pitch: float, yaw: float, roll: float) -> Floats:
    """The quaternion x, y, z, w of a camera turned from level, in degrees signed as in a pose."""
    rotation = np.empty(4, np.float32)
    check(lib.shd_rotation_from_angles(choice("shd_space", space), pitch, yaw, roll,
                                       rotation.ctypes))
    return rotation


def shots(count: int, space: Space = "unreal") -> Records:
    """Shots as cameras start out: at the origin, level, with a 60 degree view."""
    made = np.zeros(count, SHOT)
    made["rotation"], made["fov"] = rotation_from_angles(space, 0, 0, 0), 60
    return made


def characters(count: int) -> Records:
    """Characters that stand on the ground."""
    made = np.zeros(count, CHARACTER)
    made["flags"] = CHARACTER_GROUNDED
    return made


def compose(space: Space, shot: Records | np.void, pose: ArrayLike, *,
            level_horizon: bool = False, aim: Sequence[float] = (0, 0),
            up: Sequence[float] = (0, 0, 0)) -> np.void:
    """The VIEW of any one SHOT with a row of POSE_AXES applied. It needs no world."""
    how = _native.shd_compose_def(ctypes.sizeof(_native.shd_compose_def), bool(level_horizon),
                                  _native.shd_angles(*aim), tuple(vector(up, np.float32)))
    view = np.empty(1, VIEW)
    check(lib.shd_compose(choice("shd_space", space), source(shot, SHOT, 1)[0],
                          source(pose, POSE, 1)[0], ctypes.byref(how), view.ctypes))
    composed: np.void = view[0]
    return composed


def vectors(values: ArrayLike) -> Floats:
    """One vector, or rows of them."""
    array = np.asarray(values, np.float32)
    if array.shape[-1:] != (3,):
        raise ValueError(f"expected 3 numbers or rows of 3, not the shape {array.shape}")
    return array


def vector(values: Sequence[float], dtype: type) -> NDArray[Any]:
    array: NDArray[Any] = np.array(values, dtype)
    if array.shape != (3,):
        raise ValueError(f"expected 3 numbers, not the shape {array.shape}")
    return array


def _camera_array(cameras: Cameras) -> Records:
    if isinstance(cameras, Camera):
        return np.array([(cameras.slot, cameras.generation)], CAMERA)
    if isinstance(cameras, (list, tuple)):
        return np.concatenate([np.empty(0, CAMERA), *map(_camera_array, cameras)])
    if not isinstance(cameras, (np.ndarray, np.void)) or cameras.dtype != CAMERA:
        raise TypeError(f"expected a camera or an array of them, not {cameras!r}")
    return np.ascontiguousarray(cameras).reshape(-1)


def batch(cameras: Cameras) -> tuple[Any, int]:
    """The pointer and count that C takes. The pointer keeps its array alive."""
    array = _camera_array(cameras)
    return array.ctypes, len(array)


def one(camera: OneCamera | None) -> ctypes.Structure:
    if camera is None:
        return _native.shd_camera()
    array = _camera_array(camera)
    if len(array) != 1:
        raise TypeError(f"expected one camera, not {len(array)}")
    return _native.shd_camera.from_buffer_copy(array.tobytes())


def _lies_well(array: NDArray[Any], element: np.dtype[Any]) -> bool:
    """Whether C can walk it: whole elements, aligned, a fixed step apart."""
    packed = not element.shape or array.strides[-1] == array.itemsize
    return packed and array.flags.aligned and array.strides[0] >= 0


def source(values: ArrayLike, element: np.dtype[Any], count: int) -> tuple[Any, int]:
    """The pointer and stride of one value for all cameras, or of one for each."""
    if element.names and getattr(values, "dtype", None) != element:
        raise TypeError(f"expected an array with the fields {', '.join(element.names)}")
    array = np.asarray(values, element.base)
    if array.shape == element.shape:
        array = array[np.newaxis]
    if array.shape not in [(count, *element.shape), (1, *element.shape)]:
        raise ValueError(f"expected the shape {(count, *element.shape)} or {element.shape}, "
                         f"not {array.shape}")
    if not _lies_well(array, element):
        array = array.copy()
    return array.ctypes, array.strides[0] if len(array) > 1 else 0


def target(out: NDArray[Any] | None, element: np.dtype[Any], *counts: int) -> NDArray[Any]:
    """`out` once it is known that C can fill it, or a new array. The last count is of cameras."""
    if out is None:
        return np.empty(counts, element)
    shape = (*counts, *element.shape)
    if not isinstance(out, np.ndarray) or out.dtype != element.base or out.shape != shape:
        raise ValueError(f"out: expected an array of {element.base} with the shape {shape}")
    if out.size:
        row = out[(0,) * (len(counts) - 1)]
        apart = len(row) == 1 or row.strides[0] >= element.itemsize
        if not (out.flags.writeable and out.flags.aligned and _lies_well(row, element) and apart):
            raise ValueError("out: must be writable, with each camera's numbers side by side "
                             "and the cameras in rising order")
    return out


def stride(row: NDArray[Any], element: np.dtype[Any]) -> int:
    return row.strides[0] if len(row) > 1 else element.itemsize
