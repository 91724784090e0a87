"""The public headers as data, for the generators of the bindings."""
from __future__ import annotations

import dataclasses
import os
import pathlib
import re
from typing import Any

from pycparser import CParser, c_ast  # type: ignore

ROOT = pathlib.Path(__file__).resolve().parents[2]
STANDARD_TYPES = ["int32_t", "uint32_t", "int64_t", "uint64_t", "size_t"]


@dataclasses.dataclass(frozen=True)
class Variable:
    """A field, a parameter or a result."""

    name: str
    type: str
    pointers: int = 0
    const: bool = False  # of what is finally pointed at
    length: int = 0  # of an array

    @property
    def is_text(self) -> bool:
        return self.type == "char" and self.pointers == 1 and self.const


@dataclasses.dataclass(frozen=True)
class Function:
    name: str
    result: Variable
    parameters: list[Variable]
    header: str


@dataclasses.dataclass
class Api:
    constants: dict[str, int] = dataclasses.field(default_factory=dict)  # macros and flags
    aliases: dict[str, str] = dataclasses.field(default_factory=dict)  # typedefs of integers
    enums: dict[str, dict[str, int]] = dataclasses.field(default_factory=dict)
    structs: dict[str, list[Variable]] = dataclasses.field(default_factory=dict)
    opaque: list[str] = dataclasses.field(default_factory=list)
    callbacks: dict[str, Function] = dataclasses.field(default_factory=dict)
    functions: dict[str, Function] = dataclasses.field(default_factory=dict)

    def is_sized(self, name: str) -> bool:
        """Whether it is a struct that starts with `size`, and so has an init call."""
        return name in self.structs and self.structs[name][0].name == "size"

    def choices(self, enum: str) -> dict[str, int]:
        """An enum's members without the words that they share, in lower case."""
        members = self.enums[enum]
        shared = os.path.commonprefix(list(members)).rindex("_") + 1
        return {name[shared:].lower(): value for name, value in members.items()}

    def counts(self, struct: str) -> dict[str, str]:
        """For each field that points at a list, the field that counts it: `keys`, `key_count`."""
        fields = self.structs[struct]
        return {field.name: count.name for count in fields for field in fields
                if field.pointers and count.name.endswith("_count")
                and field.name.startswith(count.name.removesuffix("_count"))}


def camel(name: str) -> str:
    """shd_play_def becomes PlayDef."""
    return "".join(word.title() for word in name.lower().removeprefix("shd_").split("_"))


def _variable(name: str, node: Any, constants: dict[str, int]) -> Variable:
    length, pointers = 0, 0
    if isinstance(node, c_ast.ArrayDecl):
        length = constants[node.dim.name] if isinstance(node.dim, c_ast.ID) else int(node.dim.value)
        node = node.type
    while isinstance(node, c_ast.PtrDecl):
        pointers, node = pointers + 1, node.type
    return Variable(name, node.type.names[0], pointers, "const" in node.quals, length)


def _function(name: str, node: Any, api: Api) -> Function:
    parameters = [_variable(each.name, each.type, api.constants)
                  for each in node.args.params if each.name]
    return Function(name, _variable("", node.type, api.constants), parameters, node.coord.file)


def _read_typedef(node: Any, api: Api) -> None:
    meaning = node.type.type
    if isinstance(meaning, c_ast.FuncDecl):
        api.callbacks[node.name] = _function(node.name, meaning, api)
    elif not isinstance(meaning, c_ast.Struct):
        api.aliases[node.name] = meaning.names[0]
    elif meaning.decls is None:
        api.opaque.append(node.name)
    else:
        api.structs[node.name] = [_variable(field.name, field.type, api.constants)
                                  for field in meaning.decls]


def _declarations(header: pathlib.Path, seen: set[str], api: Api) -> str:
    """The header after those that it includes, with no comments or directives left."""
    if header.name in seen:
        return ""
    seen.add(header.name)
    text = re.sub(r"/\*.*?\*/", " ", header.read_text(encoding="utf-8"), flags=re.DOTALL)
    before = [_declarations(header.with_name(name), seen, api)
              for name in re.findall(r'#include "(.*)"', text)]
    for name, value in re.findall(r"^#define (SHD_\w+) +\(?(-?\d+)\)? *$", text, re.MULTILINE):
        api.constants[name] = int(value)
    text = re.sub(r"#ifdef __cplusplus.*?#endif", "", text, flags=re.DOTALL)
    text = re.sub(r"^#.*|SHD_API", "", text, flags=re.MULTILINE)
    return "".join(before) + f'\n# 1 "{header.name}"\n' + text


def read_api(folder: pathlib.Path = ROOT / "include/shudder") -> Api:
    api, seen = Api(), {""}
    text = "".join(f"typedef int {name};" for name in STANDARD_TYPES)
    text += "".join(_declarations(header, seen, api) for header in sorted(folder.glob("*.h")))
    nodes = CParser().parse(text).ext[len(STANDARD_TYPES):]
    for before, node in zip([None, *nodes], nodes):
        if isinstance(node, c_ast.Typedef):
            _read_typedef(node, api)
        elif isinstance(node.type, c_ast.FuncDecl):
            api.functions[node.name] = _function(node.name, node.type, api)
        else:
            # An enum that follows the typedef of an integer gives that type's values.
            members = {each.name: int(each.value.value) for each in node.type.values.enumerators}
            if before and before.name in api.aliases:
                api.enums[before.name] = members
            else:
                api.constants.update(members)
    return api
