"""Shakes crowds of cameras, with the same bits on every machine."""
from ._convert import utf8 as _utf8
from ._library import Error as Error  # noqa: F401
from ._library import lib as _lib
from ._library import names as _names
from .arrays import *  # noqa: F401, F403
from .defs import *  # noqa: F401, F403
from .reader import Reader as Reader  # noqa: F401
from .recorder import Recorder as Recorder  # noqa: F401
from .scene import Scene as Scene  # noqa: F401
from .world import *  # noqa: F401, F403

__version__: str = _lib.shd_version().decode()


def motion_version() -> int:
    """Releases with one motion version give the same bits for the same commands."""
    return int(_lib.shd_motion_version())


def backends() -> list[str]:
    """Those that run on this processor, the default first."""
    return _names(_lib.shd_backend_name)


def library_shakes() -> list[str]:
    return _names(_lib.shd_library_shake_name)


def library_rigs() -> list[str]:
    return _names(_lib.shd_library_rig_name)


def signals() -> list[str]:
    """What a driver can listen to, besides "value.NAME"."""
    return _names(_lib.shd_signal_name)


def name_id(name: str) -> int:
    """The hash by which a world knows a name, as in FIRED_EVENT."""
    return int(_lib.shd_name_id(_utf8(name)))
