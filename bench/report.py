"""Runs the benchmarks once, interleaved, and writes what tools/report describes."""

import argparse
import json
import os
import platform
import re
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

CROWD = 16384
NARROW = ("sse4", "scalar")  # These are timed only on the arena, unless they are the default.

CALL_SIZES = (4096, 131072)
CALLS = {
    "call_play": "play",
    "call_play_full": "play at the cap of 64",
    "call_play_at": "grenade",
    "call_play_at_shuffled": "grenade, shuffled",
    "call_rejoin": "rejoin",
    "call_watch": "redirect a spectator",
    "call_volume": "replace a volume",
    "call_settings": "rig, scale, comfort, event and stop",
}

# A use and its workload, and then what it is compared with.
PAIRS = (
    ("starting `weapon_rifle`", "rifle_capped/16384", "uncapped", "rifle_uncapped/16384"),
    ("1,024 scale sources", "scales_each/1024", "one", "scales_shared/1024"),
    ("512 volumes", "pacing_volumes/16384", "none", "pacing/16384"),
    ("512 volumes, shuffled", "pacing_shuffled/16384", "none", "pacing/16384"),
    ("removing 10,000 watched cameras", "remove_watched/20000",
     "unwatched", "remove_unwatched/20000"),
    ("a curve layer", "layer_curve/16384", "noise", "layer_noise/16384"),
    ("a jitter walk", "layer_walk/16384", "jitter", "layer_jitter/16384"),
    ("4,096 different shakes", "own_shakes/4096", "one", "layer_noise/16384"),
    ("save and restore, 4 cameras", "snapshot/4", "a step", "match/4"),
    ("save and restore, 64 cameras", "snapshot/64", "a step", "match/64"),
    ("idle cameras", "idle/16384", "the match", "match/16384"),
    ("disabled cameras", "disabled/16384", "the match", "match/16384"),
)

# The cameras and the steps over which instructions are counted.
COUNTED = ((4, 600), (1024, 60))


def named(workload: str, backend: str) -> str:
    """Google Benchmark's name for a workload that is given as NAME/CAMERAS."""
    return workload.replace("/", f"/{backend}/")


class Results:
    """Every batch of each benchmark, by names such as arena/avx2/16384."""

    def __init__(self, output: Path) -> None:
        document = json.loads(output.read_text())
        self.context: dict[str, str] = document["context"]
        self.backend = self.context["backend"]
        self.batches: dict[str, list[dict[str, float]]] = {}
        for run in document["benchmarks"]:
            if run["run_type"] == "iteration":
                name = re.sub(r"/(iterations:|manual_time).*", "", run["name"])
                self.batches.setdefault(name, []).append(run)

    def times(self, name: str) -> list[float]:
        return [batch["ns_each"] for batch in self.batches[name]]

    def ns(self, name: str) -> float:
        return statistics.median(self.times(name))

    def sizes(self, workload: str) -> list[int]:
        prefix = f"{workload}/{self.backend}/"
        return sorted(int(name[len(prefix):]) for name in self.batches if name.startswith(prefix))

    def bytes_each(self, workload: str, cameras: int) -> str:
        batches = self.batches[f"{workload}/{self.backend}/{cameras}"]
        return f"{max(batch['bytes'] for batch in batches) / cameras:,.0f}"

    def noise(self) -> float:
        """The middle half of a typical benchmark's batches, as a share of their median."""
        quartiles = [statistics.quantiles(self.times(name)) for name in self.batches]
        return statistics.median((high - low) / middle for low, middle, high in quartiles)

    def cell(self, name: str, yardstick: str | None = None) -> str:
        """A time, and how many times as fast as the yardstick that is."""
        if name not in self.batches:
            return ""
        time = figure(self.ns(name))
        return f"{time} ({times(self.ns(yardstick) / self.ns(name))})" if yardstick else time


def figure(ns: float) -> str:
    return f"{ns:,.0f}" if ns >= 10 else f"{ns:.1f}"


def times(ratio: float) -> str:
    return f"{ratio:.2f}×" if ratio < 2 else f"{ratio:.1f}×"


def benchmarks_for(backends: list[str], wide: list[str], everything: bool) -> list[str]:
    """Patterns for the benchmarks of the report."""
    usual = f"(4|64|1024|{CROWD})"
    on_wide = f"({'|'.join(wide)})"
    patterns = [
        f"(arena/[a-z0-9]+|arena_baseline|race/{on_wide})/{usual}",
        f"((arena_shuffled|arena_threads|match)/{on_wide}|match_baseline)/{CROWD}",
    ]
    if everything:
        patterns.append(f"(arena/{on_wide}|arena_baseline)/262144")
        patterns.append(f"(match/{on_wide}|match_baseline)/1048576")
        patterns += [f"{call}/{backends[0]}/[0-9]+" for call in CALLS]
        patterns += [named(workload, backends[0]) for pair in PAIRS for workload in pair[1::2]]
    return patterns


def measure(build: Path, patterns: list[str], repetitions: int, output: Path) -> Results:
    subprocess.run(
        [
            build / "bench/shudder-bench",
            f"--benchmark_filter=^({'|'.join(patterns)})/",
            f"--benchmark_repetitions={repetitions}",
            "--benchmark_enable_random_interleaving=true",
            "--benchmark_min_time=0.02",
            "--benchmark_display_aggregates_only=true",
            f"--benchmark_out={output}",
        ],
        stdout=sys.stderr,
        check=True,
    )
    return Results(output)


def processor() -> str:
    if sys.platform == "darwin":
        return subprocess.check_output(["sysctl", "-n", "machdep.cpu.brand_string"], text=True)
    listing = subprocess.check_output(["lscpu"], text=True, env={**os.environ, "LC_ALL": "C"})
    return ", ".join(re.findall(r"^\s*Model name:\s*(.+)", listing, re.MULTILINE))


def print_table(title: str, heads: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print(f"\n## {title}\n")
    for row in (heads, ["---"] * len(heads), *rows):
        print(f"| {' | '.join(row)} |", flush=True)


def quoted(backends: list[str]) -> list[str]:
    return [f"`{backend}`" for backend in backends]


def rows_beside_baseline(
    results: Results, game: str, sizes: list[int], backends: list[str]
) -> list[list[str]]:
    rows = []
    for cameras in sizes:
        baseline = f"{game}_baseline/{cameras}"
        cells = [results.cell(f"{game}/{backend}/{cameras}", baseline) for backend in backends]
        memory = results.bytes_each(game, cameras)
        rows.append([f"{cameras:,}", results.cell(baseline), *cells, memory])
    return rows


def print_arena(results: Results, backends: list[str]) -> None:
    rows = rows_beside_baseline(results, "arena", results.sizes("arena"), backends)
    for label, workload, yardstick in (
        ("shuffled", "arena_shuffled", "arena_baseline"),
        ("two threads against one", "arena_threads", "arena/{}"),
    ):
        if results.sizes(workload):
            cells = [
                results.cell(f"{workload}/{each}/{CROWD}", f"{yardstick.format(each)}/{CROWD}")
                for each in backends
            ]
            rows.append([f"{CROWD:,}, {label}", "", *cells, results.bytes_each(workload, CROWD)])
    print_table("The arena", ["cameras", "baseline", *quoted(backends), "bytes a camera"], rows)


def print_race(results: Results, backends: list[str]) -> None:
    rows = [
        [f"{cameras:,}"]
        + [results.cell(f"race/{backend}/{cameras}") for backend in backends]
        + [results.bytes_each("race", cameras)]
        for cameras in results.sizes("race")
    ]
    print_table("The race", ["cameras", *quoted(backends), "bytes a camera"], rows)


def print_match(results: Results, backends: list[str]) -> None:
    sizes = [cameras for cameras in results.sizes("match") if cameras >= CROWD]
    heads = ["cameras", "baseline", *quoted(backends), "bytes a camera"]
    print_table("The best case", heads, rows_beside_baseline(results, "match", sizes, backends))


def print_calls(results: Results) -> None:
    rows = [
        [label, *(results.cell(f"{call}/{results.backend}/{size}") for size in CALL_SIZES)]
        for call, label in CALLS.items()
    ]
    print_table("Single calls", ["ns a call", *(f"{size:,} cameras" for size in CALL_SIZES)], rows)


def print_pairs(results: Results) -> None:
    rows = []
    for label, workload, other_label, other in PAIRS:
        ns = results.ns(named(workload, results.backend))
        ratio = ns / results.ns(named(other, results.backend))
        rows.append([label, figure(ns), f"{times(ratio)} {other_label}"])
    print_table("Other uses", ["use", "ns a camera", "cost"], rows)


def count_instructions(build: Path, game: str, cameras: int, steps: int) -> tuple[str, float]:
    """The backend that callgrind can run, and its instructions for each camera and step."""
    with tempfile.TemporaryDirectory() as folder:
        counts = Path(folder, "callgrind.out")
        command = ["valgrind", "--quiet", "--tool=callgrind", "--toggle-collect=timed_runs*"]
        command += [f"--callgrind-out-file={counts}", str(build / "bench/shudder-steps")]
        printed = subprocess.check_output([*command, game, str(cameras), str(steps)])
        total = re.search(r"^totals: ([1-9]\d*)", counts.read_text(), re.MULTILINE)
    if not total:
        sys.exit(f"callgrind counted nothing in timed_runs for {game}")
    return json.loads(printed)["backend"], int(total[1]) / cameras / steps


def print_instructions(build: Path) -> None:
    with ThreadPoolExecutor() as pool:
        counts = {
            game: [pool.submit(count_instructions, build, game, *size) for size in COUNTED]
            for game in ("arena", "race")
        }
    rows = [
        [f"{game}, `{row[0].result()[0]}`", *(f"{count.result()[1]:,.0f}" for count in row)]
        for game, row in counts.items()
    ]
    heads = ["instructions a camera and step", *(f"{size:,} cameras" for size, _ in COUNTED)]
    print_table("Instructions", heads, rows)


def print_machine(results: Results, backends: list[str], same_bits: bool, batches: int) -> None:
    context = results.context
    print(f"# Shudder {context['shudder']}\n")
    print(f"- Processor: {processor().strip()} ({platform.machine()}, {context['num_cpus']} CPUs)")
    print(f"- Compiler: {context['compiler']}")
    print(f"- Default backend: `{results.backend}`")
    verdict = "match" if same_bits else "DIFFER from"
    print(f"- Hashes: {verdict} the goldens, on {', '.join(backends)}")
    print(f"- Times: ns a camera and step, as medians of {batches} batches interleaved at random")
    print(f"- Noise: the middle half of a workload's batches typically spans {results.noise():.0%}")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(usage="see tools/report --help", allow_abbrev=False)
    parser.add_argument("build", type=Path)
    extent = parser.add_mutually_exclusive_group()
    extent.add_argument("--all", action="store_true")
    extent.add_argument("--instructions", action="store_true")
    parser.add_argument("--repetitions", type=int, default=15)
    parser.add_argument("--json", type=Path)
    arguments = parser.parse_args()
    if arguments.repetitions < 3:
        parser.error("--repetitions must be 3 or more")
    if arguments.json and not arguments.json.parent.is_dir():
        parser.error(f"cannot write {arguments.json}: there is no folder {arguments.json.parent}")
    return arguments


def main() -> int:
    arguments = parse_arguments()
    build = arguments.build
    if arguments.instructions:
        print_instructions(build)
        return 0

    goldens = subprocess.run(
        [build / "tests/platforms/shudder-goldens"], stdout=subprocess.PIPE, text=True
    )
    backends = list(dict.fromkeys(re.findall(r"^(\w+), flush", goldens.stdout, re.MULTILINE)))
    if not backends:
        sys.exit("the golden scenes did not run")
    wide = [backend for backend in backends if backend not in NARROW] or backends[:1]
    with tempfile.TemporaryDirectory() as folder:
        output = arguments.json or Path(folder, "results.json")
        patterns = benchmarks_for(backends, wide, arguments.all)
        results = measure(build, patterns, arguments.repetitions, output)

    print_machine(results, backends, goldens.returncode == 0, arguments.repetitions)
    print_arena(results, backends)
    print_race(results, wide)
    print_match(results, wide)
    if arguments.all:
        print_calls(results)
        print_pairs(results)
        print_instructions(build)
    if goldens.returncode:
        print(f"\n## Hashes\n\n```\n{goldens.stdout}```")
    return goldens.returncode


if __name__ == "__main__":
    sys.exit(main())
