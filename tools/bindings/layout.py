"""Laying out generated code."""
from __future__ import annotations

from collections.abc import Iterable

WIDTH = 100


def listed(start: str, items: Iterable[str], end: str) -> str:
    """The items between commas, on as many lines as they need."""
    indent = " " * (len(start) - len(start.lstrip()) + 4)
    items = list(items)
    if len(whole := start + ", ".join(items) + end) <= WIDTH:
        return whole
    lines = [start.rstrip(), indent]
    for word in [item + "," for item in items[:-1]] + [items[-1] + end]:
        if len(lines[-1] + word) > WIDTH:
            lines.append(indent)
        lines[-1] += word + " "
    return "\n".join(line.rstrip() for line in lines)
