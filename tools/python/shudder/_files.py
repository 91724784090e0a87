"""Paths, and files that appear whole or not at all."""
from __future__ import annotations

import contextlib
import os
import pathlib
import uuid
from collections.abc import Iterable, Iterator
from typing import Union

Path = Union[str, "os.PathLike[str]"]
SCRATCH_FILES = ".*.part"


def c_path(path: Path) -> bytes:
    if b"\0" in (encoded := os.fsencode(path)):
        raise ValueError(f"{path!r}: a path cannot hold the character 0")
    return encoded


def refuse_input(path: Path, inputs: Iterable[Path]) -> None:
    """Raises if writing to the path would replace a file that was read, under whatever name."""
    if os.path.isfile(path) and any(os.path.exists(each) and os.path.samefile(each, path)
                                    for each in inputs):
        raise ValueError(f"cannot write {os.fspath(path)}: it is an input")


@contextlib.contextmanager
def whole_file(path: Path) -> Iterator[pathlib.Path]:
    """A scratch file to write, which then takes the path's place.

    Its name is unique, since Dask may run one task twice at once.
    """
    path = pathlib.Path(path)
    scratch = path.with_name(SCRATCH_FILES.replace("*", f"{path.name}.{uuid.uuid4().hex}"))
    try:
        yield scratch
        with open(scratch, "r+b") as file:
            os.fsync(file.fileno())
        os.replace(scratch, path)
    except OSError as error:
        if error.filename not in (None, str(scratch)):
            raise
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        scratch.unlink(missing_ok=True)
