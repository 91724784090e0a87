"""The headers' constants, choices, structs and functions as TypeScript."""
from __future__ import annotations

import json
import re
from typing import Any

from api import ROOT, Api, Variable, camel

SIZES = {"char": 1, "float": 4, "int32_t": 4, "uint32_t": 4, "size_t": 4,
         "double": 8, "int64_t": 8, "uint64_t": 8}
KINDS = {"shd_bool": "bool", "shd_time": "time", "float": "f32", "double": "f64", "int32_t": "i32",
         "uint32_t": "u32", "size_t": "u32", "uint64_t": "u64"}
# Shakes cross as JSON, so that one reader judges both files and objects.
AS_JSON = {"shd_shake_def", "shd_layer_def", "shd_driver_def", "shd_channel", "shd_variation"}
NOT_FOR_USERS = {"size", "reserved", "padding", "workers"}
HEADERS = "\n".join(path.read_text(encoding="utf-8")
                    for path in sorted(ROOT.glob("include/shudder/*.h")))
COMMENT = r"/\*((?:(?!\*/).)*)\*/"


def lower_camel(name: str) -> str:
    return camel(name)[0].lower() + camel(name)[1:]


def documentation(comment: re.Match[str] | None, indent: str = "  ") -> list[str]:
    if not comment:
        return []
    words = re.sub(r"\n *\*", " ", comment[1]).split()
    return [f"{indent}/** {' '.join(words).replace('NULL', 'null')} */"]


def field_comment(struct: str, field: str) -> re.Match[str] | None:
    """The comment after the field on its line, or else the one that stands alone above it."""
    body = HEADERS.split(f"typedef struct {struct} {{")[1].split("}")[0]
    declared = rf"[^\n;/]*\b{field}\b[^\n;/]*;"
    return (re.search(rf"\n{declared} *{COMMENT}", body, re.DOTALL)
            or re.search(rf"\n *{COMMENT}\n{declared}", body, re.DOTALL))


def measure(api: Api, variable: Variable) -> tuple[int, int]:
    """The size and the alignment of one element."""
    if variable.pointers or variable.type in api.callbacks:
        return 4, 4
    if variable.type in api.structs:
        return lay_out(api, variable.type)[1:]
    size = SIZES[api.aliases.get(variable.type, variable.type)]
    return size, size


def lay_out(api: Api, struct: str) -> tuple[dict[str, int], int, int]:
    """The offsets of a struct's fields, its size and its alignment."""
    offsets, end, widest = {}, 0, 1
    for field in api.structs[struct]:
        size, alignment = measure(api, field)
        offsets[field.name] = end + -end % alignment
        end = offsets[field.name] + size * max(field.length, 1)
        widest = max(widest, alignment)
    return offsets, end + -end % widest, widest


def assertions(api: Api) -> str:
    out = ["#include <shudder/scene.h>", "#include <shudder/shudder.h>"]
    for struct in api.structs:
        offsets, size, _ = lay_out(api, struct)
        out.append(f'_Static_assert(sizeof({struct}) == {size}, "{struct}");')
        out += [f'_Static_assert(offsetof({struct}, {name}) == {at}, "{struct}.{name}");'
                for name, at in offsets.items()]
    return "\n".join([*out, ""])


def public_fields(api: Api, struct: str) -> list[Variable]:
    """A list brings its own count, and giving X sets has_X."""
    counts = api.counts(struct).values()
    return [field for field in api.structs[struct]
            if field.name not in NOT_FOR_USERS and field.name not in counts
            and not field.name.startswith("has_") and field.type not in ("void", *AS_JSON)
            and field.type not in api.callbacks]


def kind(api: Api, name: str) -> str:
    if name == "char":
        return "text"
    if name in api.enums or name in api.structs:
        return name
    return KINDS.get(name) or KINDS[api.aliases[name]]


def field_layout(api: Api, struct: str, field: Variable) -> dict[str, Any]:
    offsets = lay_out(api, struct)[0]
    count = api.counts(struct).get(field.name, "")
    layout = {"at": offsets[field.name], "type": kind(api, field.type), "length": field.length,
              "countAt": offsets.get(count), "hasAt": offsets.get("has_" + field.name),
              "pointer": bool(field.pointers) and not field.is_text and not count}
    return {key: value for key, value in layout.items() if value or key == "at"}


def annotation(api: Api, variable: Variable, is_list: bool = False) -> str:
    simple = {"text": "string", "bool": "boolean", "u64": "number | bigint"}
    named = variable.type in api.enums or variable.type in api.structs
    name = camel(variable.type) if named else simple.get(kind(api, variable.type), "number")
    name = {"Camera": "CameraHandle", "Playback": "PlaybackHandle"}.get(name, name)
    if variable.type == "uint64_t" and variable.name not in ("seed", "id", "name"):
        name = "number"
    if is_list or variable.length:
        return f"readonly {name}[]"
    return name


def interface(api: Api, struct: str) -> list[str]:
    """What the library fills has every field. In what users fill, a missing one is the default."""
    filled = struct.endswith(("_info", "_readout"))
    optional = not filled and (api.is_sized(struct) or struct == "shd_ceiling")
    out = [f"export interface {annotation(api, Variable('', struct))} {{"]
    for field in public_fields(api, struct):
        mark = "?" * (optional or field.type == "shd_blend")
        out += documentation(field_comment(struct, field.name))
        is_list = field.name in api.counts(struct)
        out.append(f"  {lower_camel(field.name)}{mark}: {annotation(api, field, is_list)};")
    return [*out, "}"]


def raw(api: Api, variable: Variable) -> str:
    """A struct of one number is passed as that number, and any other by its address."""
    if variable.pointers or variable.length:
        return "number"
    name = api.aliases.get(variable.type, variable.type)
    wide = name in ("int64_t", "uint64_t", "shd_shake")
    return "bigint" if wide else "void" if name == "void" else "number"


def typescript(api: Api) -> str:
    structs = [name for name in api.structs if name not in AS_JSON]
    out = [f"export const {name.removeprefix('SHD_')} = {value};"
           for name, value in api.constants.items()]
    for name in api.enums:
        choices = " | ".join(map(json.dumps, api.choices(name)))
        out.append(f"export type {camel(name)} = {choices};")
    for name in structs:
        out += interface(api, name)

    out.append("export interface Structs {")
    out += [f"  {name}: {annotation(api, Variable('', name))};" for name in structs]
    out += ["}", "export interface Exports {"]
    for name, function in api.functions.items():
        parameters = ", ".join(f"{each.name}: {raw(api, each)}" for each in function.parameters)
        out.append(f"  {name}({parameters}): {raw(api, function.result)};")
    out.append("}")

    tables = {
        "CHOICES": {name: api.choices(name) for name in api.enums},
        "LAYOUTS": {name: {"size": lay_out(api, name)[1],
                           "fields": {lower_camel(field.name): field_layout(api, name, field)
                                      for field in public_fields(api, name)}}
                    for name in structs},
    }
    out += [f"export const {name} = {json.dumps(table, indent=1)};"
            for name, table in tables.items()]
    definition_at = lay_out(api, "shd_shake_info")[0]["def"]
    name_at = lay_out(api, "shd_shake_def")[0]["name"]
    out += [f"export const SHAKE_INFO_DEF_AT = {definition_at};",
            f"export const SHAKE_DEF_NAME_AT = {name_at};"]
    return "\n".join([*out, ""])
