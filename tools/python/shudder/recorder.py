"""Recording a world to a file."""
from __future__ import annotations

import ctypes
from collections.abc import Callable, Collection
from typing import Any

from ._convert import blank, unpack, utf8
from ._files import Path, refuse_input
from ._library import Owner, check, lib
from .arrays import OneCamera, one
from .defs import RecorderInfo

_WRITE = ctypes.CFUNCTYPE(ctypes.c_uint32, ctypes.c_void_p, ctypes.c_size_t, ctypes.c_void_p)


class _Tape:
    """A file behind a shd_write_fn. An exception cannot pass through C, so it waits here."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self.file: Any = None
        self.error: BaseException | None = None
        self.callback = _WRITE(self.write) if path is not None else None

    def write(self, address: int, size: int, user: None) -> bool:
        try:
            assert self.path is not None
            # Opened late, so that a refused recording leaves an older file alone.
            self.file = self.file or open(self.path, "wb")
            self.file.write(ctypes.string_at(address, size))
            self.file.flush()
        except BaseException as error:
            self.error = error
        return not self.error

    def end(self, recorder: ctypes.c_void_p | None) -> None:
        lib.shd_recorder_destroy(recorder)
        try:
            if self.file:
                self.file.close()
        except OSError as error:
            self.error = self.error or error


class Recorder(Owner):
    """From World.record. Closing it finishes the file, and raises whatever stopped it early."""

    def __init__(self, path: Path | None, create: Callable[..., None],
                 inputs: Collection[Path] = ()) -> None:
        self._inputs = inputs
        self._tape, recorder = _Tape(path), ctypes.c_void_p()
        try:
            create(self._tape.callback, None, ctypes.byref(recorder))
        except Exception as error:
            self._tape.end(None)
            raise self._tape.error or error from None
        self._own(recorder, self._tape.end)

    def _check(self, status: int) -> None:
        if self._tape.error:
            raise self._tape.error
        check(status, lambda: lib.shd_recorder_error(self._pointer))

    def add_note(self, key: str, note: bytes) -> None:
        self._check(lib.shd_recorder_add_note(self._open_pointer(), utf8(key), bytes(note),
                                              len(note)))

    def name_camera(self, camera: OneCamera, name: str) -> None:
        """What scenes and the command are to call it."""
        self._check(lib.shd_recorder_name_camera(self._open_pointer(), one(camera), utf8(name)))

    def flush(self) -> None:
        self._check(lib.shd_recorder_flush(self._open_pointer()))

    def save_last(self, path: Path) -> None:
        """Writes what `keep_last` has kept as a recording of its own. The recorder goes on."""
        refuse_input(path, self._inputs)
        clip = _Tape(path)
        status = lib.shd_recorder_save_last(self._open_pointer(), clip.callback, None)
        clip.end(None)
        if clip.error:
            raise clip.error
        self._check(status)

    def info(self) -> RecorderInfo:
        info = blank("shd_recorder_info")
        lib.shd_recorder_get_info(self._open_pointer(), ctypes.byref(info))
        return unpack("shd_recorder_info", info)

    def close(self) -> None:
        if self._destroy.alive:
            try:
                self._check(lib.shd_recorder_finish(self._pointer))
            finally:
                super().close()
            self._check(0)
