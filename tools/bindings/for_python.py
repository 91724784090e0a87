"""Writes ctypes declarations, and a dataclass for each struct that Python users fill or read."""
from __future__ import annotations

from api import Api, Variable, camel
from layout import listed

SCALARS = {"int32_t": "c_int32", "uint32_t": "c_uint32", "int64_t": "c_int64", "char": "c_char",
           "uint64_t": "c_uint64", "size_t": "c_size_t", "float": "c_float", "double": "c_double"}
# The package fills these itself, or passes them as NumPy arrays.
NO_DATACLASS = {"shd_sample_def", "shd_message", "shd_shot", "shd_character", "shd_view",
                "shd_fired_event", "shd_angles", "shd_ground", "shd_compose_def", "shd_rumble"}
NO_FIELD = {"size", "reserved", "padding", "workers"}


def ctype(api: Api, variable: Variable) -> str:
    """Every pointer but text is a c_void_p, so that it takes an array's address."""
    name = api.aliases.get(variable.type, variable.type)
    if variable.is_text:
        name = "c.c_char_p"
    elif variable.pointers or name in api.callbacks:
        name = "c.c_void_p"
    elif name in SCALARS:
        name = "c." + SCALARS[name]
    elif name == "void":
        name = "None"
    return f"{name} * {variable.length}" if variable.length else name


def has_dataclass(api: Api, name: str) -> bool:
    return name in api.structs and name not in NO_DATACLASS


def public_fields(api: Api, struct: str) -> list[Variable]:
    counts = api.counts(struct).values()
    return [field for field in api.structs[struct]
            if field.name not in NO_FIELD and field.name not in counts
            and field.type != "void" and field.type not in api.callbacks]


def shape(api: Api, struct: str, field: Variable) -> str:
    count = api.counts(struct).get(field.name)
    return f'("{field.type}", "{count}")' if count else f'("{field.type}", None)'


def native(api: Api) -> str:
    out = ['"""The C declarations, for ctypes."""', "import ctypes as c", "from typing import Any"]
    for name, fields in api.structs.items():
        pairs = (f'("{field.name}", {ctype(api, field)})' for field in fields)
        out += ["\n", f"class {name}(c.Structure):", listed("    _fields_ = [", pairs, "]")]

    out += ["\n", "# For each field of a dataclass: its C type, and the field that counts it.",
            "FIELDS: dict[str, dict[str, tuple[str, str | None]]] = {"]
    for name in filter(lambda name: has_dataclass(api, name), api.structs):
        rows = (f'"{field.name}": {shape(api, name, field)}' for field in public_fields(api, name))
        out.append(listed(f'    "{name}": {{', rows, "},"))

    out += ["}", "", "CHOICES: dict[str, dict[str, int]] = {"]
    for name in api.enums:
        rows = (f'"{choice}": {value}' for choice, value in api.choices(name).items())
        out.append(listed(f'    "{name}": {{', rows, "},"))

    out += ["}", "", "# The result, then the parameters.", "FUNCTIONS: dict[str, list[Any]] = {"]
    for name, function in api.functions.items():
        types = ["c.c_void_p" if each.length else ctype(api, each)
                 for each in [function.result, *function.parameters]]
        out.append(listed(f'    "{name}": [', types, "],"))
    return "\n".join([*out, "}", ""])


def annotation(api: Api, struct: str, field: Variable) -> str:
    simple = {"char": "str", "shd_bool": "bool", "float": "float", "double": "float"}
    named = field.type in api.enums or field.type in api.structs
    name = camel(field.type) if named else simple.get(field.type, "int")
    for is_list in [field.name in api.counts(struct), field.length]:
        name = f"Sequence[{name}]" if is_list else name
    return name


def dataclass(api: Api, name: str) -> list[str]:
    """What the library fills has every field. In what users fill, None is the default."""
    filled = name.endswith(("_info", "_readout"))
    optional = not filled and (api.is_sized(name) or name in
                               {"shd_channel", "shd_variation", "shd_ceiling"})
    form = "kw_only=True" if optional else "frozen=True"
    out = ["\n", f"@dataclass({form})", f"class {camel(name)}:"]
    for field in public_fields(api, name):
        default = " | None = None" if optional else ' = "smooth"' * (field.type == "shd_blend")
        label = "definition" if field.name == "def" else field.name
        out.append(f"    {label}: {annotation(api, name, field)}{default}")
    return out


def defs(api: Api) -> str:
    out = ['"""Constants, choices and structs. A field left at None has its default from C."""',
           "from collections.abc import Sequence", "from dataclasses import dataclass",
           "from typing import Literal", ""]
    out += [f"{name.removeprefix('SHD_')} = {value}" for name, value in api.constants.items()]
    out.append("")
    for name in api.enums:
        out.append(listed(f"{camel(name)} = Literal[", map('"{}"'.format, api.choices(name)), "]"))
    for name in api.structs:
        out += dataclass(api, name) if has_dataclass(api, name) else []
    return "\n".join([*out, ""])
