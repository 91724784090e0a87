"""Carries the dataclasses of defs.py to C and back, by the tables in _native.py."""
from __future__ import annotations

import ctypes
import operator
from typing import Any

from . import _native, defs
from ._library import lib, text

_CLASSES = {name: getattr(defs, name[4:].title().replace("_", "")) for name in _native.FIELDS}
_INTEGERS = {ctypes.c_int32: range(-2**31, 2**31), ctypes.c_uint32: range(2**32),
             ctypes.c_int64: range(-2**63, 2**63), ctypes.c_uint64: range(2**64)}


def utf8(name: str | None) -> bytes | None:
    if name is None:
        return None
    if not isinstance(name, str):
        raise TypeError(f"expected text, not {name!r}")
    if "\0" in name:
        raise ValueError(f"{name!r}: text cannot hold the character 0")
    return name.encode()


def integer(value: int, ctype: Any = ctypes.c_uint32) -> int:
    """ctypes would wrap a number that does not fit, and say nothing."""
    fits = _INTEGERS[ctype]
    if operator.index(value) not in fits:
        raise ValueError(f"{value} is outside {fits.start} to {fits.stop - 1}")
    return operator.index(value)


def choice(enum: str, name: str) -> int:
    choices = _native.CHOICES[enum]
    if name not in choices:
        raise ValueError(f"{name!r} is not one of {', '.join(choices)}")
    return choices[name]


def blank(name: str, *arguments: int) -> Any:
    """A C struct with its defaults."""
    struct = getattr(_native, name)()
    if name + "_init" in _native.FUNCTIONS:
        getattr(lib, name + "_init")(ctypes.byref(struct), ctypes.sizeof(struct), *arguments)
    return struct


def _element_type(name: str) -> Any:
    return ctypes.c_char_p if name == "char" else getattr(_native, name)


class Packed:
    """A dataclass, or None, as the pointer that a C call takes. It keeps the memory alive."""

    def __init__(self, name: str, value: object) -> None:
        self._kept: list[Any] = []
        self._as_parameter_ = ctypes.c_void_p(None if value is None else self._list(name, [value]))

    @classmethod
    def each(cls, name: str, values: list[Any]) -> Packed:
        """An array of them, packed tightly."""
        packed = cls(name, None)
        packed._as_parameter_ = ctypes.c_void_p(packed._list(name, values))
        return packed

    def _list(self, name: str, items: Any) -> int:
        if isinstance(items, str):
            raise TypeError(f"expected a list, not {items!r}")
        ctype = _element_type(name)
        array = (ctype * len(items))(*(self._value(name, ctype, item) for item in items))
        self._kept.append(array)
        return ctypes.addressof(array)

    def _value(self, name: str, ctype: Any, value: Any, start: Any = None) -> Any:
        if name in _native.FIELDS:
            return self._struct(name, value, start)
        if name in _native.CHOICES:
            return choice(name, value)
        if name == "char":
            self._kept.append(utf8(value))
            return self._kept[-1]
        return integer(value, ctype) if ctype in _INTEGERS else value

    def _struct(self, name: str, value: Any, struct: Any) -> Any:
        """`struct` is None, or the member of another that already has its defaults."""
        if not isinstance(value, _CLASSES[name]):
            raise TypeError(f"expected a {_CLASSES[name].__name__}, not {value!r}")
        if struct is None:
            kind = [choice("shd_kind", value.kind or "noise")] if name == "shd_layer_def" else []
            struct = blank(name, *kind)
        for field, ctype in struct._fields_:
            if field in _native.FIELDS[name] and (given := getattr(value, field)) is not None:
                try:
                    self._field(name, struct, field, ctype, given)
                except (TypeError, ValueError) as error:
                    raise type(error)(f"{field}: {error}") from None
        return struct

    def _field(self, owner: str, struct: Any, field: str, ctype: Any, given: Any) -> None:
        name, count = _native.FIELDS[owner][field]
        if issubclass(ctype, ctypes.Array):
            # A lens channel has one axis where the others have three.
            if len(given) != ctype._length_ and (owner, len(given)) != ("shd_channel", 1):
                raise ValueError(f"expected {ctype._length_} values, not {len(given)}")
            for axis, item in enumerate(given):
                getattr(struct, field)[axis] = self._list(name, item) if count else item
                if count:
                    getattr(struct, count)[axis] = len(item)
        elif ctype is ctypes.c_void_p:
            setattr(struct, field, self._list(name, given if count else [given]))
            if count:
                setattr(struct, count, len(given))
        else:
            setattr(struct, field, self._value(name, ctype, given, getattr(struct, field)))


def handle(name: str, value: object) -> Any:
    """A handle as the struct that C takes by value; None is the null one."""
    return blank(name) if value is None else Packed(name, None)._struct(name, value, None)


def unpack_at(name: str, address: int | None, count: int = 1) -> list[Any]:
    items = (_element_type(name) * count).from_address(address) if address else ()
    return [unpack(name, item) for item in items]


def _unpack_field(struct: Any, field: str, ctype: Any, name: str, count: str | None) -> Any:
    value = getattr(struct, field)
    if isinstance(value, ctypes.Array) and count:
        return [unpack_at(name, *axis) for axis in zip(value, getattr(struct, count))]
    if isinstance(value, ctypes.Array):
        return [unpack(name, item) for item in value]
    if count:
        return unpack_at(name, value, getattr(struct, count))
    if ctype is ctypes.c_void_p:
        return unpack_at(name, value)[0] if value else None
    return unpack(name, value)


def unpack(name: str, value: Any) -> Any:
    """A Python copy of a C value of the type `name`."""
    if name in _native.CHOICES:
        return {number: each for each, number in _native.CHOICES[name].items()}[value]
    if name in _native.FIELDS:
        fields = _native.FIELDS[name]
        return _CLASSES[name](**{"definition" if field == "def" else field:
                                 _unpack_field(value, field, ctype, *fields[field])
                                 for field, ctype in value._fields_ if field in fields})
    return text(value) if isinstance(value, bytes) else bool(value) if name == "shd_bool" else value
