#!/usr/bin/python3
"""Measures how the shudder command's processor time and peak memory grow with a scene.

Each job is bench/workloads/match.json with one thing at its usual size, and then at ten times
that. Prints a table in Markdown. Needs GNU time (Debian's package `time`).
"""
import argparse
import json
import os
import subprocess
import tempfile
from pathlib import Path
from typing import Any, Callable

ROOT = Path(__file__).resolve().parent.parent
Scene = dict[str, Any]


def copies(scene: Scene, n: int) -> None:
    scene["cameras"][0]["count"] = n


def named_cameras(scene: Scene, n: int) -> None:
    camera = scene["cameras"][0]
    del camera["count"]
    scene["cameras"] = [{**camera, "name": f"c{i}", "position": [i, 0, 0]} for i in range(n)]


def joining_cameras(scene: Scene, n: int) -> None:
    named_cameras(scene, n)
    for i, camera in enumerate(scene["cameras"]):
        camera["present"] = False
        scene["cues"].append({"at": 2 * i / n, "do": "add_camera", "camera": camera["name"]})


def cues(scene: Scene, n: int) -> None:
    scene["cues"] += [{"at": 2 * (i * 7919 % n) / n, "do": "value", "camera": f"player.{i % 16}",
                       "name": "steer", "value": i % 10 / 10} for i in range(n)]


def curve_keys(scene: Scene, n: int) -> None:
    keys = [[[k / 1024, (k * axis % 13) / 13] for k in range(n)] for axis in (1, 2, 3)]
    scene["shakes"][0]["layers"].append(
        {"kind": "curve", "loop": True, "move": {"keys": keys}, "tilt": {"keys": keys}})


def track_keys(scene: Scene, n: int) -> None:
    scene["cameras"][0]["track"] = [
        {"time": 2 * k / n, "position": [k, 0, 0], "rotation": [0, k % 90, 0]} for k in range(n)]


def shakes(scene: Scene, n: int) -> None:
    rifle = next(shake for shake in scene["shakes"] if shake["name"] == "match_rifle")
    for i in range(n):
        scene["shakes"].append({**rifle, "name": f"s{i}"})
        scene["cues"].append(
            {"at": 2 * i / n, "do": "play", "shake": f"s{i}", "camera": f"player.{i}"})
    copies(scene, n)


def duration(scene: Scene, n: int) -> None:
    scene["duration"] = n
    scene["cues"].append({"at": n, "do": "stop"})  # check plays up to the last cue


JOBS: dict[str, tuple[Callable[[Scene, int], None], int]] = {
    "copies": (copies, 10000),
    "named cameras": (named_cameras, 10000),
    "cameras that join": (joining_cameras, 10000),
    "cues": (cues, 20000),
    "keys on 6 axes": (curve_keys, 6500),
    "track keys": (track_keys, 20000),
    "shakes": (shakes, 400),
    "seconds": (duration, 360),
}
COMMANDS = {
    "check": ["check", "scene.json"],
    "bake": ["bake", "scene.json", "--threads", "1", "--fps", "24", "-o", "out.npy"],
    "record": ["record", "scene.json", "-o", "out.shudder"],
}


def measure(command: list[str], folder: Path) -> tuple[float, float]:
    """Seconds of processor time, and the peak of resident memory in MB."""
    # A child of this script would report the script's own peak, so a small program stands between.
    child = subprocess.Popen(["time", "-f", "%M", "-o", "peak", *command], cwd=folder,
                             stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise SystemExit(f"{' '.join(command)} failed")
    return usage.ru_utime + usage.ru_stime, int((folder / "peak").read_text()) * 1024 / 1e6


def measure_job(job: str, shudder: Path, runs: int, folder: Path) -> str:
    grow, usual = JOBS[job]
    results: dict[str, list[tuple[float, float]]] = {name: [] for name in COMMANDS}
    for size in (usual, 10 * usual):
        scene = json.loads((ROOT / "bench/workloads/match.json").read_text())
        scene["duration"] = 2
        copies(scene, 16)
        grow(scene, size)
        (folder / "scene.json").write_text(json.dumps(scene))
        for name, words in COMMANDS.items():
            results[name].append(min(measure([str(shudder), *words], folder) for _ in range(runs)))
    cells = [f"{small[0]:.3f} s ×{large[0] / small[0]:.1f} | "
             f"{small[1]:.0f} MB ×{large[1] / small[1]:.1f}" for small, large in results.values()]
    return f"| {usual:,} {job} | {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jobs", nargs="*", metavar="JOB", help=f"of: {', '.join(JOBS)} (all)")
    parser.add_argument("--shudder", type=Path, default=ROOT / "build/tools/shudder/shudder")
    parser.add_argument("--runs", type=int, default=3, help="of which the quickest counts (3)")
    options = parser.parse_args()
    for job in set(options.jobs) - set(JOBS):
        parser.error(f"no job is named {job!r}")
    print("| usual size |", " | ".join(f"`{name}` | memory" for name in COMMANDS), "|")
    print("| --- " * (1 + 2 * len(COMMANDS)) + "|")
    with tempfile.TemporaryDirectory() as folder:
        for job in options.jobs or JOBS:
            print(measure_job(job, options.shudder.resolve(), options.runs, Path(folder)),
                  flush=True)


if __name__ == "__main__":
    main()
