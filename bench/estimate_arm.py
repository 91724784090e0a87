"""Traces steps of an ARM64 build and times them on llvm-mca, as tools/estimate-arm describes."""

import argparse
import re
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

CORES = {"neoverse-n1": "Neoverse N1", "neoverse-v2": "Neoverse V2"}
TIMED = "timed_runs"  # The compiler may add a suffix.


class Instruction(NamedTuple):
    address: int
    function: str
    text: str


def disassemble(program: Path) -> dict[int, Instruction]:
    listing = subprocess.check_output(
        ["llvm-objdump-19", "--disassemble", "--no-show-raw-insn", program], text=True
    )
    code, function = {}, ""
    for line in listing.splitlines():
        if label := re.fullmatch(r"[0-9a-f]+ <(.+)>:", line):
            function = label[1]
        elif found := re.match(r"\s+([0-9a-f]+):\s+([^/]+)", line):
            address = int(found[1], 16)
            code[address] = Instruction(address, function, " ".join(found[2].split()))
    return code


def trace(program: Path, arguments: list[str], code: dict[int, Instruction]) -> list[Instruction]:
    """Each instruction that ran between entering the timed function and returning from it."""
    command = ["qemu-aarch64", "-cpu", "neoverse-n1", "-d", "in_asm,exec,nochain"]
    command += ["-D", "/dev/stdout", str(program), *arguments]
    # qemu lists a block of instructions as it first meets it, and names it each time it runs.
    blocks: dict[int, list[Instruction]] = {}
    listed: list[Instruction] = []
    stream: list[Instruction] = []
    mark, inside = f"] {TIMED}".encode(), False
    with subprocess.Popen(command, stdout=subprocess.PIPE) as qemu:
        for line in qemu.stdout or ():
            if line.startswith(b"Trace"):
                if listed:
                    blocks[listed[0].address] = listed
                    listed = []
                if inside or mark in line:
                    stream += blocks[int(line.split(b"/")[1], 16)]
                    last = stream[-1]
                    inside = not (last.function.startswith(TIMED) and last.text == "ret")
            elif line.startswith(b"0x") and (address := int(line.split(b":")[0], 16)) in code:
                listed.append(code[address])
    if qemu.returncode:
        sys.exit(qemu.returncode)
    if not stream:
        sys.exit(f"the trace never entered {TIMED}")
    return stream


def cycles(stream: list[Instruction], core: str) -> int:
    # The stream is already in order, so a branch needs no target, and a call is only a branch.
    source = "\n".join(re.sub(r"0x[0-9a-f]+ <.*", ".", each.text) for each in stream)
    source = re.sub(r"^bl(r?) ", r"b\1 ", source, flags=re.MULTILINE)
    source = re.sub(r"^adrp (\w+), .*", r"adr \1, .", source, flags=re.MULTILINE)
    command = ["llvm-mca-19", "-mtriple=aarch64", f"-mcpu={core}", "-iterations=1"]
    command += ["-all-views=false", "-summary-view"]
    result = subprocess.run(command, input=source + "\n", capture_output=True, text=True)
    total = re.search(r"Total Cycles:\s+(\d+)", result.stdout)
    if not total or "error" in result.stderr:
        sys.exit(result.stderr)
    return int(total[1])


def print_row(name: str, stream: list[Instruction], camera_steps: int) -> None:
    vector = sum(1 for each in stream if re.search(r"\bv\d+\.\d|\bq\d", each.text))
    with ThreadPoolExecutor() as pool:
        totals = [len(stream), *pool.map(lambda core: cycles(stream, core), CORES)]
    cells = " | ".join(f"{total / camera_steps:,.0f}" for total in totals)
    print(f"| {name} | {vector / len(stream):.0%} | {cells} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(usage="see tools/estimate-arm --help")
    parser.add_argument("program", type=Path)
    parser.add_argument("--workload", default="arena")
    parser.add_argument("--cameras", type=int, default=256)
    parser.add_argument("--steps", type=int, default=2)
    parser.add_argument("--functions", action="store_true")
    parser.add_argument("--listing", type=Path)
    arguments = parser.parse_args()
    workload, cameras, steps = arguments.workload, arguments.cameras, arguments.steps

    code = disassemble(arguments.program)
    stream = trace(arguments.program, [workload, str(cameras), str(steps), "neon"], code)
    if arguments.listing:
        lines = (
            f"{count:7} {each.address:x} {each.function:32} {each.text}\n"
            for each, count in sorted(Counter(stream).items())
        )
        arguments.listing.write_text("".join(lines))

    heads = ["a camera and step", "vector", "instructions"]
    heads += [f"{name} cycles" for name in CORES.values()]
    print(f"| {' | '.join(heads)} |\n|{' --- |' * len(heads)}")
    print_row(f"{workload}, {cameras:,} cameras", stream, cameras * steps)
    if arguments.functions:
        for function, count in Counter(each.function for each in stream).most_common():
            if count >= len(stream) / 100:
                own = [each for each in stream if each.function == function]
                print_row(f"`{function}`", own, cameras * steps)


if __name__ == "__main__":
    main()
