"""Writes C# structs, P/Invoke declarations, and a safe method for each call on a world."""
from __future__ import annotations

import dataclasses
from collections.abc import Iterator

from api import Api, Function, Variable, camel
from layout import listed

SCALARS = {"int32_t": "int", "uint32_t": "uint", "int64_t": "long", "uint64_t": "ulong",
           "size_t": "UIntPtr", "float": "float", "double": "double", "char": "byte",
           "void": "void", "shd_bool": "Bool", "shd_time": "long"}
# UnityEngine has a Camera, a Pose and a Space of its own.
RENAMED = {"shd_camera": "CameraHandle", "shd_pose": "ShakePose", "shd_space": "WorldSpace",
           "SHD_SPACE_2D": "TwoD", "SHD_TRACK_SPACE_2D": "TwoD"}
LIBRARIES = {"files.h": "Files", "scene.h": "Files"}
# World.cs has these, which do more than pass their arguments on.
BY_HAND = {"shd_world_destroy", "shd_world_error", "shd_sample", "shd_shakes_from_file",
           "shd_recorder_create", "shd_explain"}
# Definitions that may not be NULL, and so are no optional argument.
REQUIRED = {"shd_shake_def", "shd_mixer_def", "shd_group_def", "shd_rig_def", "shd_volume_def",
            "shd_timeline_def", "shd_place_def", "shd_clock_def", "shd_profile_def"}


def lower_camel(name: str) -> str:
    name = name[0] + camel(name)[1:]
    return "@" + name if name in {"event", "fixed", "params", "base", "lock"} else name


def type_name(api: Api, variable: Variable) -> str:
    if variable.type in api.opaque or variable.type in api.callbacks:
        return "IntPtr" + "*" * max(variable.pointers - 1, 0)
    name = SCALARS.get(variable.type) or RENAMED.get(variable.type) or camel(variable.type)
    return name + "*" * variable.pointers


def in_namespace(lines: list[str]) -> str:
    head = ["using System;", "using System.Runtime.InteropServices;", "", "namespace Shudder", "{"]
    return "\n".join([*head, *lines, "}", ""])


def field_lines(api: Api, field: Variable) -> Iterator[str]:
    kind, name = type_name(api, field), camel(field.name)
    if not field.length:
        yield f"        public {kind} {name};"
    elif field.type in SCALARS and not field.pointers:
        yield f"        public fixed {kind} {name}[{field.length}];"
    else:  # A fixed buffer holds only numbers.
        yield listed(f"        public {kind} ", (f"{name}{i}" for i in range(field.length)), ";")


def vector_setter(api: Api, field: Variable) -> list[str]:
    """Fills a fixed buffer from code that is not `unsafe`, and reads it."""
    kind, name, axes = type_name(api, field), camel(field.name), "xyzw"[:field.length]
    pin = f"fixed ({kind}* at = {name})"
    lines = [f"        public {kind} Get{name}(int i)",
             f"        {{ {pin} return at[Native.Index(i, {field.length})]; }}"]
    if field.length <= 4:
        stores = " ".join(f"at[{i}] = {axis};" for i, axis in enumerate(axes))
        lines += [f"        public void Set{name}({', '.join(f'{kind} {a}' for a in axes)})",
                  f"        {{ {pin} {{ {stores} }} }}"]
    return lines


def struct_lines(api: Api, struct: str) -> Iterator[str]:
    name, fields = type_name(api, Variable("", struct)), api.structs[struct]
    yield from ["", "    [StructLayout(LayoutKind.Sequential)]",
                f"    public unsafe struct {name}", "    {"]
    for field in fields:
        yield from field_lines(api, field)
    for field in fields:
        if field.length and field.type in ("float", "double"):
            yield from vector_setter(api, field)
    if api.is_sized(struct):
        more = api.functions[struct + "_init"].parameters[2:]
        declared = ", ".join(f"{type_name(api, each)} {each.name}" for each in more)
        passed = "".join(f", {each.name}" for each in more)
        yield from [f"        public static {name} Create({declared})", "        {",
                    f"            {name} made;",
                    f"            Native.{struct}_init(&made, (UIntPtr)sizeof({name}){passed});",
                    "            return made;", "        }"]
    yield "    }"


def signature(api: Api, function: Function, start: str, name: str) -> str:
    """A 32-bit integer and a struct that holds one are not returned alike everywhere."""
    def plain(variable: Variable) -> str:
        return type_name(api, variable).replace("Bool", "uint") + "*" * bool(variable.length)

    parameters = (f"{plain(each)} {lower_camel(each.name)}" for each in function.parameters)
    return listed(f"{start} {plain(function.result)} {name}(", parameters, ");")


def types(api: Api) -> str:
    out = ["    public static class Constants", "    {"]
    for name, value in api.constants.items():
        is_flag = name.startswith(("SHD_SHOT_", "SHD_CHARACTER_", "SHD_RESTORE_"))
        out.append(f"        public const {'uint' if is_flag else 'int'} {camel(name)} = {value};")
    out.append("    }")
    for name, members in api.enums.items():
        rows = (f"{RENAMED.get(member) or camel(choice)} = {value}"
                for member, (choice, value) in zip(members, api.choices(name).items()))
        start = f"enum {type_name(api, Variable('', name))} : {SCALARS[api.aliases[name]]}"
        out += ["", listed(f"    public {start} {{ ", rows, " }")]
    for name in api.structs:
        out += struct_lines(api, name)
    for name, callback in api.callbacks.items():
        out += ["", "    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]",
                signature(api, callback, "    public unsafe delegate", camel(name))]
    return in_namespace(out)


def native(api: Api) -> str:
    out = ["    public static unsafe partial class Native", "    {"]
    for name, function in api.functions.items():
        library = LIBRARIES.get(function.header, "Core")
        out += [f"        [DllImport({library}, CallingConvention = CallingConvention.Cdecl)]",
                signature(api, function, "        public static extern", name)]
    return in_namespace([*out, "    }"])


@dataclasses.dataclass
class Method:
    """A method of World, gathered one C parameter at a time."""

    parameters: list[str] = dataclasses.field(default_factory=list)
    before: list[str] = dataclasses.field(default_factory=list)
    pins: list[str] = dataclasses.field(default_factory=list)
    arguments: list[str] = dataclasses.field(default_factory=lambda: ["Handle"])
    result: tuple[str, str] | None = None  # its type, and the expression for it

    def span(self, kind: str, name: str, const: bool, default: bool = False) -> None:
        span = f"{'ReadOnlySpan' if const else 'Span'}<{kind}>"
        self.parameters.append(f"{span} {name}" + f" = default({span})" * default)
        self.pins.append(f"fixed ({kind}* {name}At = &MemoryMarshal.GetReference({name}))")
        self.arguments.append(f"{name}.IsEmpty ? null : {name}At")

    def value(self, kind: str, name: str, argument: str) -> None:
        self.parameters.append(f"{kind} {name}")
        self.arguments.append(argument)

    def output(self, api: Api, each: Variable) -> None:
        kind = type_name(api, each)[:-1]
        name = lower_camel(each.name)
        needs_init = each.pointers == 1 and api.is_sized(each.type)
        self.before.append(f"{kind} {name}Out{f' = {kind}.Create()' * needs_init};")
        if self.result:
            raise ValueError(f"{each.name} is a second output: write that method by hand")
        self.arguments.append(f"&{name}Out")
        self.result = returned(kind, f"{name}Out")


def returned(kind: str, value: str) -> tuple[str, str]:
    return {"UIntPtr": ("int", f"checked((int){value})"), "Bool": ("bool", f"{value} != 0"),
            "byte*": ("string", f"Native.Text({value})")}.get(kind, (kind, value))


def take_array(api: Api, method: Method, each: Variable, after: str, single: bool) -> None:
    """A pointer that is followed by its length or its stride."""
    name, kind = lower_camel(each.name), type_name(api, each)[:-1].replace("void", "byte")
    after = "stride" if after.endswith("_stride") else after
    is_batch = after == "stride" or each.name == "cameras"
    if single and is_batch and each.const:
        name = name if name == "focus" else name.removesuffix("s")
        method.value(kind, name, f"&{name}")
    elif single and is_batch:
        method.output(api, each)
    else:
        method.span(kind, name, each.const, default=each.name == "defs" and after == "stride")
    if single and is_batch:
        method.arguments.append("UIntPtr.Zero" if after == "stride" else "(UIntPtr)1")
    elif after == "stride":
        rule = "InputStride" if each.const else "OutputStride"
        method.arguments.append(f"{rule}({name}.Length, cameras.Length, sizeof({kind}))")
    else:
        method.arguments.append(f"(UIntPtr){name}.Length")


def take(api: Api, method: Method, each: Variable) -> None:
    """A parameter that stands alone."""
    name, kind = lower_camel(each.name), type_name(api, each)
    if each.is_text:
        method.value("string", name, f"Utf8({name}, {sum('Utf8' in a for a in method.arguments)})")
    elif each.length:
        method.span(kind, name, each.const)
        method.before.append(f"WholeVector({name}.Length, {each.length});")
    elif each.name == "playbacks":
        method.span(kind[:-1], name, const=False, default=True)
        method.before.append(f"Wanted({name}.Length, cameras.Length);")
    elif each.pointers == 1 and each.const and each.type in REQUIRED:
        method.value(kind[:-1], name, f"&{name}")
    elif each.pointers == 1 and each.const:
        method.value(f"{kind[:-1]}?", f"{name} = null", f"{name}.HasValue ? &{name}Value : null")
        method.before.append(f"{kind[:-1]} {name}Value = {name}.GetValueOrDefault();")
    elif each.pointers:
        method.output(api, each)
    elif kind == "Bool":
        method.value("bool", name, f"{name} ? 1u : 0u")
    elif kind == "UIntPtr":
        method.value("int", name, f"(UIntPtr)checked((uint){name})")
    else:
        method.value(kind, name, name)


def method_lines(api: Api, function: Function, single: bool) -> Iterator[str]:
    method, rest = Method(), function.parameters[1:]
    while rest:
        each, *rest = rest
        if each.pointers and rest and rest[0].type == "size_t" and not rest[0].pointers:
            take_array(api, method, each, rest.pop(0).name, single)
            if rest and rest[0].name == "stride":  # A list has both a count and a stride.
                method.arguments.append(f"(UIntPtr)sizeof({type_name(api, each)[:-1]})")
                rest.pop(0)
        else:
            take(api, method, each)

    start, end = f"Check(Native.{function.name}(", "));"
    if function.result.type != "shd_status":
        start, end = f"var result = Native.{function.name}(", ");"
        method.result = returned(type_name(api, function.result), "result")
    name = camel(function.name.replace("shd_world_", "shd_"))
    yield listed(f"        public {method.result[0] if method.result else 'void'} {name}(",
                 method.parameters, ")")
    yield "        {"
    yield from ("            " + line for line in method.before + method.pins)
    yield listed("            " + "    " * bool(method.pins) + start, method.arguments, end)
    if method.result:
        yield f"            return {method.result[1]};"
    yield "        }"


def has_single(function: Function) -> bool:
    """Whether a batch call gets an overload for one camera; not if C has its own."""
    names = [each.name for each in function.parameters]
    return ("cameras" in names and "count" in names and function.parameters[1].const
            and not function.name.endswith(("_many", "_each")))


def world(api: Api) -> str:
    out = []
    for name, function in api.functions.items():
        first = function.parameters[:1]
        if first and first[0].type == "shd_world" and name not in BY_HAND:
            for single in [False, True][:1 + has_single(function)]:
                out += ["", *method_lines(api, function, single)]
    start = ["    public sealed unsafe partial class World", "    {"]
    return in_namespace([*start, *out[1:], "    }"])
