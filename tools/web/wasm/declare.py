#!/usr/bin/python3
"""Writes what the npm package takes from the public headers into a folder.

That is the types, the layouts of structs in 32-bit WebAssembly, the commands that need no thought,
each module's list of exports, and a C file that holds the layouts to the compiler's.
"""
from __future__ import annotations

import argparse
import pathlib
import sys

sys.path.insert(0, str(pathlib.Path(__file__).resolve().parents[2] / "bindings"))

import for_commands  # noqa: E402
import for_structs  # noqa: E402
from api import Api, Function, read_api  # noqa: E402

NOTICE = "/* Written by tools/web/wasm/declare.py from include/shudder. */\n"


def is_for_games(function: Function) -> bool:
    """A game has no files to open or write, and plays no recordings."""
    files = function.name in ("shd_shake_file_open", "shd_shakes_from_file", "shd_rig_to_json")
    return not (files or function.header == "scene.h" or function.name.startswith("shd_player"))


def generated(api: Api) -> dict[str, str]:
    exports = {"game": filter(is_for_games, api.functions.values()),
               "scene": api.functions.values()}
    return {
        "api.ts": NOTICE + for_structs.typescript(api),
        "commands.ts": NOTICE + for_commands.typescript(api),
        "layouts.c": NOTICE + for_structs.assertions(api),
        **{f"{module}.exports": "".join(f"-Wl,--export={each.name}\n" for each in functions)
           for module, functions in exports.items()},
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=pathlib.Path)
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in generated(read_api()).items():
        path = folder / name
        if not path.exists() or path.read_text(encoding="utf-8") != text:
            path.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
