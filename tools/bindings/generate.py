#!/usr/bin/python3
"""Rewrites the generated parts of the C# and Python bindings from the public headers."""
from __future__ import annotations

import argparse
import sys

import for_csharp
import for_python
from api import ROOT, read_api

NOTICE = "Written by tools/bindings/generate.py from include/shudder, which is the reference."


def generated() -> dict[str, str]:
    api = read_api()
    return {
        "tools/csharp/Types.g.cs": f"// {NOTICE}\n{for_csharp.types(api)}",
        "tools/csharp/Native.g.cs": f"// {NOTICE}\n{for_csharp.native(api)}",
        "tools/csharp/World.g.cs": f"// {NOTICE}\n{for_csharp.world(api)}",
        "tools/python/shudder/_native.py": f"# {NOTICE}\n{for_python.native(api)}",
        "tools/python/shudder/defs.py": f"# {NOTICE}\n{for_python.defs(api)}",
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="only say whether they are current")
    check = parser.parse_args().check
    stale = {name: text for name, text in generated().items()
             if not (ROOT / name).exists() or (ROOT / name).read_text(encoding="utf-8") != text}
    if check and stale:
        sys.exit(f"The headers have changed. Run tools/bindings/generate.py for {', '.join(stale)}")
    for name, text in stale.items():
        (ROOT / name).write_bytes(text.encode())


if __name__ == "__main__":
    main()
