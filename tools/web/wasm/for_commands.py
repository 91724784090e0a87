"""A method for each call that only takes values in: on cameras if it is a batch, else on the world.

A call that this cannot translate is left to the package's own source, and a test finds any that
neither has.
"""
from __future__ import annotations

import re

from api import Api, Function, Variable
from for_structs import AS_JSON, COMMENT, HEADERS, annotation, documentation, lower_camel

BY_HAND = {"shd_step", "shd_step_time", "shd_set_rig", "shd_camera_remove",
           "shd_camera_remove_many", "shd_play", "shd_play_many", "shd_sample", "shd_set_shots",
           "shd_set_characters", "shd_set_strength", "shd_stop", "shd_volume_set",
           "shd_volume_remove", "shd_camera_add_many", "shd_rig_find", "shd_set_grounds",
           "shd_send_event", "shd_send_directed_event", "shd_set_move_limits"}
NAMES = {"shd_world_reserve": "reserve", "shd_rig_add": "addRig", "shd_timeline_add": "addTimeline",
         "shd_rig_from_library": "addLibraryRig", "shd_set_values": "setValue",
         "shd_set_heads": "setHead", "shd_mark_heads": "markHead", "shd_clock_add": "addClock",
         "shd_profile_add": "addProfile", "shd_set_head_heights": "setHeadHeight"}
DEFAULTS = {"fade": "api.AUTO", "blend": "0", "delay": "0", "head": "0", "playing": "true",
            "strength": "1", "copies": "1", "shake": "null", "defs": "null", "def": "null"}


def translate(api: Api, parameter: Variable, strided: bool) -> tuple[str, str] | None:
    """A parameter's type in TypeScript, and the arguments that it becomes."""
    name, kind = parameter.name, parameter.type
    if parameter.is_text:
        return "string | null", f"heap.text({name})"
    if parameter.length:
        if kind != "double" or not parameter.const:
            return None
        return "ArrayLike<number>", f'heap.doubles({name}, {parameter.length}, "{name}")'
    if kind == "shd_shake" and not parameter.pointers:
        return "string | null", f"link.shakeId({name})"
    if parameter.pointers and not parameter.const or kind in ("void", *AS_JSON, *api.callbacks):
        return None
    if kind == "shd_shake" and strided:
        return ("string | readonly string[]",
                f"link.shakeIds({name}, this.length), typeof {name} === 'string' ? 0 : 8")
    if kind in ("float", "shd_angles") and strided:
        width = 1 if kind == "float" else 2
        return ("number | " * (width == 1) + "ArrayLike<number>",
                f'heap.floats({name}, {width}, this.length, "{name}"), heap.stride')
    named = "api." * (kind in api.structs or kind in api.enums)
    named += annotation(api, Variable("", kind))
    if kind in api.structs and strided:
        return (f"{named} | readonly {named}[] | null",
                f'packEach(heap, "{kind}", {name}, this.length), heap.stride')
    if kind in api.structs:
        call = "pack" if parameter.pointers else "packHandle"
        return f"{named} | null", f'{call}(heap, "{kind}", {name})'
    if parameter.pointers:
        return None
    if kind in api.enums:
        return named, f'choice("{kind}", {name}, "{name}")'
    if kind == "shd_bool":
        return named, f"{name} ? 1 : 0"
    return named, name if kind in ("float", "double") else f'unsigned({name}, "{name}")'


def is_batch(function: Function) -> bool:
    return [each.name for each in function.parameters[1:3]] == ["cameras", "count"]


def method(api: Api, function: Function) -> list[str]:
    rest = function.parameters[3 if is_batch(function) else 1:]
    declared, arguments = [], ["link.begin()"]
    if is_batch(function):
        arguments += ["heap.words(this.handles)", "this.length"]
    for parameter, following in zip(rest, [*rest[1:], None]):
        if parameter.name.endswith("stride"):
            continue
        if parameter.name == "playbacks":
            arguments.append("0")
            continue
        strided = following is not None and following.name.endswith("stride")
        translated = translate(api, parameter, strided)
        if not translated or parameter.type == "shd_shake" and parameter.pointers and not strided:
            return []
        declared.append((parameter.name, translated[0]))
        arguments.append(translated[1])

    # Only the last parameters can be left out, and never the first of a call that sets something.
    required = len(declared)
    fewest = 0 if function.name in ("shd_stop_shake", "shd_aim") else 1
    while required > fewest and declared[required - 1][0] in DEFAULTS:
        required -= 1
    signature = ", ".join(f"{name}: {kind}" + (f" = {DEFAULTS[name]}" if at >= required else "")
                          for at, (name, kind) in enumerate(declared))
    comment = re.search(rf"{COMMENT}\nSHD_API \w+ {function.name}\(", HEADERS, re.DOTALL)
    return [*documentation(comment),
            f"  {NAMES.get(function.name, lower_camel(function.name))}({signature}): void {{",
            "    const link = this.link;",
            "    const heap = link.heap;",
            f"    link.check(heap.c.{function.name}({', '.join(arguments)}));",
            "  }"]


def typescript(api: Api) -> str:
    commands = [function for name, function in api.functions.items()
                if name not in BY_HAND and function.result.type == "shd_status"
                and function.parameters[0].type == "shd_world"
                and not name.startswith("shd_get_") and "_get_" not in name]
    out = ['import * as api from "./api.js";',
           'import { unsigned } from "../package/heap.js";',
           'import type { Link } from "../package/link.js";',
           'import { choice, pack, packEach, packHandle } from "../package/structs.js";',
           "export abstract class WorldCommands {",
           "  protected abstract readonly link: Link;"]
    out += [line for each in commands if not is_batch(each) for line in method(api, each)]
    out += ["}", "export abstract class CameraCommands {",
            "  protected abstract readonly link: Link;",
            "  abstract readonly handles: Uint32Array;",
            "  abstract readonly length: number;"]
    out += [line for each in commands if is_batch(each) for line in method(api, each)]
    return "\n".join([*out, "}", ""])
