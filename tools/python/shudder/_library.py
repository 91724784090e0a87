"""Loads the C library, and turns its statuses into exceptions."""
from __future__ import annotations

import ctypes
import itertools
import pathlib
import sys
import weakref
from collections.abc import Callable
from typing import Any, TypeVar, cast

from . import _native
from .defs import Status

STATUSES = {value: cast(Status, name) for name, value in _native.CHOICES["shd_status"].items()}
_Owner = TypeVar("_Owner", bound="Owner")


class Error(Exception):
    """A refused call, which has changed nothing. `status` is C's, such as "stale"."""

    def __init__(self, message: str, status: Status) -> None:
        super().__init__(message, status)  # Both, so that it can cross between processes.
        self.status = status

    def __str__(self) -> str:
        return str(self.args[0])


def _load() -> ctypes.CDLL:
    name = "libshudder-python" + (".dll" if sys.platform == "win32" else ".so")
    library = ctypes.CDLL(str(pathlib.Path(__file__).with_name(name)))
    for name, (result, *parameters) in _native.FUNCTIONS.items():
        function = getattr(library, name)
        function.restype, function.argtypes = result, parameters
    return library


lib = _load()


def text(utf8: bytes) -> str:
    """A message may have been cut in the middle of a character."""
    return utf8.decode(errors="replace")


def check(status: int, why: Callable[[], bytes] = bytes) -> None:
    if status:
        raise Error(text(why() or lib.shd_status_text(status)), STATUSES[status])


def call(function: Any, subject: ctypes.c_void_p, why: Any, *arguments: Any) -> None:
    """A call on a world or a scene, which keeps its own message for `why` to fetch."""
    try:
        status = function(subject, *arguments)
    except ctypes.ArgumentError as error:
        raise TypeError(f"{function.__name__}: {error}") from None
    check(status, lambda: why(subject))


def names(name_at: Callable[..., bytes | None], *arguments: Any) -> list[str]:
    """What a call gives for the indices 0, 1, ..., up to its NULL."""
    found = (name_at(*arguments, index) for index in itertools.count())
    return [text(name) for name in iter(found.__next__, None) if name is not None]


class Owner:
    """Owns a C object until it is closed, leaves a `with` block or is collected."""

    def _own(self, pointer: ctypes.c_void_p, destroy: Callable[[ctypes.c_void_p], None]) -> None:
        self._pointer = pointer
        self._destroy = weakref.finalize(self, destroy, pointer)

    def _open_pointer(self) -> ctypes.c_void_p:
        if not self._destroy.alive:
            raise ValueError(f"this {type(self).__name__} is closed")
        return self._pointer

    def close(self) -> None:
        self._destroy()

    def __enter__(self: _Owner) -> _Owner:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __reduce__(self) -> Any:
        raise TypeError(f"a {type(self).__name__} cannot be copied or pickled")
