#!/usr/bin/python3
"""Holds the shared libraries and the headers' constants to those of the last release."""
from __future__ import annotations

import argparse
import json
import pathlib
import subprocess
import sys
import tempfile
from collections.abc import Container
from xml.etree import ElementTree

ROOT = pathlib.Path(__file__).resolve().parents[2]
RELEASED = ROOT / "tests/packaging/abi"
sys.path.insert(0, str(ROOT / "tools/bindings"))

from api import read_api  # noqa: E402

# Limits and versions may rise. Every other constant is compiled into callers as a meaning.
MAY_RISE = ("SHD_MAX_", "SHD_VERSION_", "SHD_MOTION_VERSION", "SHD_RECORDING_VERSION",
            "SHD_SNAPSHOT_VERSION")


def drop_private_types(corpus: ElementTree.Element, public: Container[str]) -> None:
    """abidw's own option goes by the names of headers, which src/ shares with include/."""
    for struct in list(corpus.iter("class-decl")):
        if struct.attrib["name"] not in public:
            struct[:] = []
            struct.attrib.pop("size-in-bits", None)
            struct.set("is-declaration-only", "yes")
    types = {each.attrib["id"]: each for each in corpus.iter() if "id" in each.attrib}
    reached, waiting = {""}, list(corpus.iter("function-decl"))
    while waiting:
        for each in waiting.pop().iter():
            for used in {each.get("type-id", ""), each.get("naming-typedef-id", "")} - reached:
                reached.add(used)
                waiting += [types[used]] if used in types else []
    for unit in corpus.findall("abi-instr"):
        unit[:] = [each for each in unit if each.get("id", "") in reached]
        if not len(unit):
            corpus.remove(unit)


def describe(library: pathlib.Path, headers: pathlib.Path) -> str:
    """Its exported calls and the public types that they reach, without paths or line numbers."""
    corpus = ElementTree.fromstring(subprocess.run(
        ["abidw", "--exported-interfaces-only", "--drop-undefined-syms", "--no-architecture",
         "--no-corpus-path", "--no-comp-dir-path", "--no-show-locs", "--no-elf-needed",
         "--short-locs", "--type-id-style", "hash", library],
        check=True, stdout=subprocess.PIPE).stdout)
    if corpus.find(".//function-decl") is None:
        sys.exit(f"{library}: has no debugging information, so its types cannot be checked")
    drop_private_types(corpus, read_api(headers).structs)
    ElementTree.indent(corpus)
    return ElementTree.tostring(corpus, encoding="unicode") + "\n"


def growing_structs(corpus: ElementTree.Element) -> list[ElementTree.Element]:
    return [struct for struct in corpus.iter("class-decl")
            if struct.find("data-member[1]/var-decl[@name='size']") is not None]


def is_padding(member: ElementTree.Element) -> bool:
    return member.find("var-decl[@name='padding']") is not None


def without_growth(new: str, released: str) -> str:
    """Cuts each struct that starts with `size` back to its released length.

    A suppression could allow the growth too, but would hide other changes in a struct that grew.
    A member in what was tail padding stays, and is reported, since `size` would not show it;
    but one that is named `padding` is never read.
    """
    earlier = growing_structs(ElementTree.fromstring(released))
    bits = {struct.attrib["name"]: int(struct.attrib["size-in-bits"]) for struct in earlier}
    padded = {struct.attrib["name"] for struct in earlier if any(map(is_padding, struct))}
    corpus = ElementTree.fromstring(new)
    for struct in growing_structs(corpus):
        end = bits.get(struct.attrib["name"])
        was_padded = struct.attrib["name"] in padded
        added = [member for member in struct.findall("data-member")
                 if end and (int(member.attrib["layout-offset-in-bits"]) >= end
                             or is_padding(member) and not was_padded)]
        for member in added:
            struct.remove(member)
            struct.set("size-in-bits", str(end))
    return ElementTree.tostring(corpus, encoding="unicode")


def library_breaks(new: str, released: pathlib.Path) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        trimmed = pathlib.Path(folder, "new.abi")
        trimmed.write_text(without_growth(new, released.read_text()))
        done = subprocess.run(["abidiff", "--no-added-syms", released, trimmed], text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    return [f"{released.stem}:\n{done.stdout}"] if done.returncode else []


def constants(headers: pathlib.Path) -> dict[str, int]:
    """abidiff cannot see macros, nor the members of an enum with no name."""
    api = read_api(headers)
    return api.constants | {name: value for members in api.enums.values()
                            for name, value in members.items()}


def constant_breaks(now: dict[str, int], released: dict[str, int]) -> list[str]:
    return [f"{name} was {value}, and is {now.get(name, 'gone')}"
            for name, value in released.items()
            if name not in now or now[name] != value and not name.startswith(MAY_RISE)
            or name.startswith("SHD_MAX_") and now[name] < value]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("libraries", nargs="+", type=pathlib.Path, help="built with -g")
    parser.add_argument("--headers", type=pathlib.Path, default=ROOT / "include/shudder")
    parser.add_argument("--released", type=pathlib.Path, default=RELEASED)
    parser.add_argument("--refresh", action="store_true", help="make these the released ones")
    arguments = parser.parse_args()
    described = {arguments.released / (library.name.split(".")[0] + ".abi"):
                 describe(library, arguments.headers) for library in arguments.libraries}
    constants_file, now = arguments.released / "constants.json", constants(arguments.headers)
    if arguments.refresh:
        arguments.released.mkdir(exist_ok=True)
        for path, text in [*described.items(), (constants_file, json.dumps(now, indent=0) + "\n")]:
            path.write_text(text)
    breaks = constant_breaks(now, json.loads(constants_file.read_text()))
    breaks += [each for path, text in described.items() for each in library_breaks(text, path)]
    if breaks:
        sys.exit("\n".join([*breaks, "This breaks programs built against the last release."]))
    print("Programs built against the last release still fit.")


if __name__ == "__main__":
    main()
