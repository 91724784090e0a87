#!/usr/bin/env python3
"""Prints the manual page of the shudder command, made from the command's own help."""
from __future__ import annotations

import re
import subprocess
import sys
from collections.abc import Iterator


def roff(text: str) -> str:
    text = text.replace("\\", r"\e").replace("-", r"\-")
    text = re.sub(r"`([^`]*)`", r"\\fB\1\\fR", text)
    return re.sub(r"^(?=[.'])", r"\\&", text, flags=re.MULTILINE)


def paragraphs(*command: str) -> list[str]:
    said = subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout
    return said.strip().split("\n\n")


def prose(paragraph: str) -> str:
    """Indented lines are a table or an example, and keep their layout."""
    if re.search(r"^ ", paragraph, flags=re.MULTILINE):
        return f".PP\n.nf\n{roff(paragraph)}\n.fi"
    return f".PP\n{roff(paragraph)}"


def options(paragraph: str) -> Iterator[str]:
    for row in re.split(r"\n(?= +-)", paragraph)[1:]:
        # One space comes before a flag's value, and more after a flag that takes none.
        parts = re.fullmatch(r" +((?:-\w, )?--\S+(?: \S+)?) +(.*)", row, flags=re.DOTALL)
        if not parts:
            sys.exit(f"manual.py: cannot read this line of the help: {row}")
        yield f".TP\n\\fB{roff(parts[1])}\\fR\n{roff(' '.join(parts[2].split()))}"


def subcommand(program: str, name: str) -> Iterator[str]:
    first, *rest = paragraphs(program, name, "--help")
    usage, summary = first.split("\n", 1)
    yield f'.SS "{roff(usage.split(" ", 1)[1])}"\n{roff(summary)}'
    for paragraph in rest:
        yield from options(paragraph) if paragraph.startswith("Options:") else [prose(paragraph)]


def page(program: str) -> Iterator[str]:
    first, commands, *rest = paragraphs(program, "--help")
    usage, summary = first.split("\n", 1)
    yield f'.TH SHUDDER 1 "" "{paragraphs(program, "--version")[0]}" "User Commands"'
    yield f".SH NAME\nshudder \\- {roff(summary[0].lower() + summary[1:].rstrip('.'))}"
    yield f".SH SYNOPSIS\n{roff(usage.split(' ', 1)[1])}"
    yield ".SH DESCRIPTION"
    yield from map(prose, rest)
    yield ".SH COMMANDS"
    for name in re.findall(r"^  (\w+)", commands, flags=re.MULTILINE):
        yield from subcommand(program, name)


if __name__ == "__main__":
    print(*page(sys.argv[1]), sep="\n")
