#!/usr/bin/env python3
"""Writes the core as a folder of sources that any build system can compile with no flags.

What Meson says with flags, the bundle says with pragmas; docs/engines.md is the guide.
"""
from __future__ import annotations

import argparse
import pathlib
import re
import sys
from collections.abc import Iterator

HERE = pathlib.Path(__file__).resolve().parent
ROOT = HERE.parents[1]
KERNELS = {"kernels/all.c": "shd_kernels.h", "kernels/one_vector.c": "shd_one_vector.h"}
NOT_CORE = {"files.h", "scene.h"}

# For each backend that x86 chooses at run time: its target, and the instruction sets that it adds
# to those of the backend before.
X86_BACKENDS = {
    "sse4": ("sse4.1", ["SSE3", "SSSE3", "SSE4_1"]),
    "avx2": ("avx2", ["SSE4_2", "AVX", "AVX2"]),
    "avx512": ("avx512f,avx512dq", ["AVX512F", "AVX512DQ"]),
}
OTHER_BACKENDS = ["neon", "wasm", "scalar"]
DEFAULT_BACKENDS = ["avx2", "neon"]  # These are compiled again for one vector.

# Clang 18 to 21 need `evex512` before they use 512 bits, and the others do not know the word.
EVEX512 = "#if __clang_major__ >= 18 && __clang_major__ < 22 && !defined(__apple_build_version__)"

# Clang's pragma, unlike gcc's, defines no __AVX2__ or the like, so SIMDe has to be told. So does
# <immintrin.h> in MSVC mode, where it declares only the sets that are defined. The C library's
# declarations come first, to keep their own targets.
X86_KERNELS = """\
{natives}
#include "shd_base_common.h"
#ifdef __clang__
#ifdef _MSC_VER
{declared}
#endif
#include <immintrin.h>
#include <stdlib.h>
{push}
#else
#pragma GCC target("{target}")
#endif
#include "{kernels}"
#ifdef __clang__
#pragma clang attribute pop
#endif
"""
PUSH = '#pragma clang attribute push(__attribute__((target("{}"))), apply_to = function)'


def flat(path: str) -> str:
    """Some build systems put all objects in one folder, so no two files share a name."""
    return "shd_" + path.replace("/", "_")


def relocated(source: pathlib.Path) -> str:
    """The file's text, with includes that need no search path."""
    def include(found: re.Match[str]) -> str:
        folder, name = found[1].split("/", 1)
        return f'#include "{"../" + name if folder == "shudder" else flat(found[1])}"'

    return re.sub(r'#include "([^"]+)"', include, source.read_text(encoding="utf-8"))


def unit(text: str) -> str:
    return f'#include "shd_prelude.h"\n\n{text}'


def x86_kernels(name: str, kernels: str) -> str:
    target, sets = X86_BACKENDS[name]
    names = list(X86_BACKENDS)
    implied = [each for lower in names[:names.index(name) + 1] for each in X86_BACKENDS[lower][1]]
    push = PUSH.format(target)
    if name == "avx512":
        push = f"{EVEX512}\n{PUSH.format(target + ',evex512')}\n#else\n{push}\n#endif"
    return X86_KERNELS.format(
        natives="\n".join(f"#define SIMDE_X86_{each}_NATIVE" for each in sets),
        declared="\n".join(f"#define __{each}__ 1" for each in implied), push=push, target=target,
        kernels=kernels)


def backend(name: str, kernels: str) -> str:
    body = x86_kernels(name, kernels) if name in X86_BACKENDS else f'#include "{kernels}"\n'
    return unit(f"#ifdef SHDI_HAVE_{name.upper()}\n#define SHDI_BACKEND_{name.upper()}\n{body}"
                "#else\ntypedef int shdi_not_for_this_processor;\n#endif\n")


def files() -> Iterator[tuple[str, str]]:
    yield "LICENSE", (ROOT / "LICENSE").read_text(encoding="utf-8")
    for header in sorted(ROOT.glob("include/shudder/*.h")):
        if header.name not in NOT_CORE:
            yield header.name, header.read_text(encoding="utf-8")
    yield "src/shd_prelude.h", (HERE / "prelude.h").read_text(encoding="utf-8")
    for source in sorted(ROOT.glob("src/**/*.[ch]")):
        path = source.relative_to(ROOT / "src").as_posix()
        if path in KERNELS:
            yield "src/" + KERNELS[path], relocated(source)
        elif not path.startswith(("json/", "scene/", "takes/")):
            text = relocated(source)
            yield "src/" + flat(path), unit(text) if source.suffix == ".c" else text
    for name in [*X86_BACKENDS, *OTHER_BACKENDS]:
        yield f"src/shd_backend_{name}.c", backend(name, "shd_kernels.h")
    for name in DEFAULT_BACKENDS:
        yield f"src/shd_backend_{name}_one_vector.c", backend(name, "shd_one_vector.h")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=pathlib.Path, help="a new folder; call it shudder")
    folder = parser.parse_args().folder
    contents = dict(files())
    try:
        if folder.exists() and any(folder.iterdir()):
            sys.exit(f"{folder}: is not empty. Remove it first, so that no old source stays.")
        (folder / "src").mkdir(parents=True)
        for name, text in contents.items():
            (folder / name).write_bytes(text.encode())
    except OSError as error:
        sys.exit(f"{error.filename or folder}: {error.strerror}")


if __name__ == "__main__":
    main()
