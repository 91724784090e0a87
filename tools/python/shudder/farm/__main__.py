"""python -m shudder.farm"""
from __future__ import annotations

import argparse
import dataclasses
import fractions
import importlib.util
import pathlib
import re
import sys
import time
import warnings
from typing import Any

from .._library import Error
from ..defs import ComfortDef, GroupScale, StagedEvent
from .plan import Job, Options, plan
from .run import bake, connect
from .shards import join, missing_shards, remove_scratch

PROGRAM = "shudder.farm"
YEAR = 366 * 86400  # seconds; no scene is longer


def positive(text: str) -> float:
    try:
        if (number := float(fractions.Fraction(text))) > 0:
            return number
    except (ValueError, ArithmeticError):
        pass
    raise argparse.ArgumentTypeError(f"takes a number above 0, like 24 or 30000/1001, not {text}")


def count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"takes a whole number, 1 or more, not {text}")
    return int(text)


def frame_range(text: str) -> tuple[int, int | None]:
    ends = re.fullmatch(r"(\d*):(\d*)", f"{text}:{text}" if text.isdecimal() else text)
    if not ends or ends[2] and int(ends[1] or 0) > int(ends[2]):
        raise argparse.ArgumentTypeError(f"takes FIRST:LAST, such as 0:599, not {text}")
    return int(ends[1] or 0), int(ends[2]) if ends[2] else None


def time_range(text: str) -> tuple[float, float]:
    start, colon, end = text.partition(":")
    try:
        if colon and 0 <= float(start or 0) <= float(end or YEAR):
            return float(start or 0), min(float(end or YEAR), YEAR)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"takes START:END, such as 12.5:20, not {text}")


def setting(text: str) -> tuple[str, float]:
    key, _, value = text.rpartition("=")
    try:
        if key:
            return key, float({"true": "1", "false": "0"}.get(value.lower(), value))
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"takes KEY=V, such as shake=0.5, not {text}")


def event(text: str) -> StagedEvent:
    if not (parts := re.fullmatch(r"(.+)@([^@=]+)(?:=([^@=]+))?", text)):
        raise argparse.ArgumentTypeError(f"takes NAME@T or NAME@T=V, such as land@0.5, not {text}")
    return StagedEvent(parts[1], float(parts[2]), float(parts[3] or 1))


def comfort(settings: dict[str, float]) -> ComfortDef:
    return ComfortDef(
        handheld=settings.pop("handheld", None), shake=settings.pop("shake", None),
        level_horizon=bool(settings.pop("level_horizon", 0)),
        groups=[GroupScale(key.removeprefix("groups."), scale) for key, scale in settings.items()])


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog=f"python -m {PROGRAM}", allow_abbrev=False,
        description="Bakes recordings or scenes on Dask, in shards of frames and cameras. "
                    "Run it again to bake only what is missing.")
    add = parser.add_argument
    add("inputs", nargs="+", metavar="INPUT", help="a recording, or anything else that bake takes")
    add("-o", "--output", required=True, metavar="FOLDER", type=pathlib.Path,
        help="gets a folder of .npy shards for each input")
    add("--join", action="store_true", help="also write each input as one array, FOLDER/NAME.npy")

    group = parser.add_argument_group("as in shudder bake")
    add = group.add_mutually_exclusive_group().add_argument
    add("--frames", type=frame_range, metavar="A:B", default=(0, None), help="both ends included")
    add("--seconds", type=time_range, metavar="A:B", help="the frames between two times")
    add = group.add_argument
    add("--fps", type=positive, metavar="RATE", help="frames a second (60)")
    add("--shakes", metavar="FILE", help="replaces the shakes that have these names")
    add("--camera", dest="cameras", action="append", metavar="NAME", help="may be repeated")
    add("--no-hold", dest="hold_peaks", action="store_false", help="do not hold peaks")
    add("--applied", action="store_true", help="positions, rotations and fields of view")
    add("--speed", type=positive, metavar="FACTOR", help="0.25 is slow motion (1)")
    add("--samples", type=count, metavar="N", help="rows a frame (1)")
    add("--shutter", type=float, metavar="DEGREES", help="how much of a frame they cover (180)")
    add("--comfort", type=setting, action="append", metavar="KEY=V", help="may be repeated")
    add("--set", type=setting, action="append", metavar="SIGNAL=V", help="for a shake")
    add("--event", dest="events", type=event, action="append", metavar="NAME@T", help="for a shake")
    add("--duration", type=float, metavar="SECONDS", help="for a shake")

    add = parser.add_argument_group("the split").add_argument
    add("--frames-per-shard", type=count, metavar="N", help=f"({Options.frames_per_shard})")
    add("--cameras-per-shard", type=count, metavar="N", help=f"({Options.cameras_per_shard})")

    add = parser.add_argument_group("the cluster").add_argument
    add("--scheduler", metavar="ADDRESS", help="join this scheduler instead of starting a cluster")
    add("--workers", type=count, metavar="N", help="local worker processes (one a core)")
    add("--dashboard", type=count, metavar="PORT", help="serve Dask's dashboard on loopback (off)")
    arguments = parser.parse_args()
    if arguments.scheduler is not None and (arguments.workers or arguments.dashboard):
        parser.error("--workers and --dashboard are for a local cluster, not for --scheduler")
    if arguments.scheduler == "":
        parser.error("--scheduler takes an address, such as tcp://head:8786")
    return arguments


def plan_jobs(arguments: argparse.Namespace) -> list[Job]:
    given: dict[str, Any] = dict(vars(arguments))
    given["first_frame"], given["last_frame"] = arguments.frames
    given["comfort"] = arguments.comfort and comfort(dict(arguments.comfort))
    given["signals"] = arguments.set and dict(arguments.set)
    options = Options(**{field.name: given[field.name] for field in dataclasses.fields(Options)
                         if given[field.name] is not None})
    inputs: dict[str, str] = {}
    for source in arguments.inputs:
        if inputs.setdefault(name := pathlib.Path(source).stem, source) != source:
            raise ValueError(f"{inputs[name]} and {source} would both go to "
                             f"{arguments.output / name}. Rename one, or bake it elsewhere.")
    return [plan(source, arguments.output / name, options) for name, source in inputs.items()]


class Progress:
    """A line that is rewritten on a terminal; in a log, a new one every few seconds."""

    def __init__(self) -> None:
        self.due = 0.0

    def __call__(self, done: int, total: int) -> None:
        line = f"{done} of {total} shards"
        if sys.stderr.isatty():
            bar = "#" * (30 * done // max(total, 1))
            print(f"[{bar:.<30}] {line}", end="\n" if done == total else "\r", file=sys.stderr)
        elif done == total or time.monotonic() >= self.due:
            print(line, file=sys.stderr)
            self.due = time.monotonic() + 5


def say(what: object) -> None:
    if isinstance(what, OSError) and what.filename:
        what = f"{what.filename}: {what.strerror}"
    print(f"{PROGRAM}: {what}", file=sys.stderr)


def run(arguments: argparse.Namespace) -> bool:
    with warnings.catch_warnings(record=True) as warned:
        jobs = plan_jobs(arguments)
    for warning in warned:
        say(f"warning: {warning.message}")

    failures: dict[str, Exception] = {}
    if not sum(len(missing_shards(job)) for job in jobs):
        say("every shard is there already")
    elif not importlib.util.find_spec("distributed"):
        raise ValueError("needs Dask: pip install distributed")
    else:
        with connect(arguments.scheduler, arguments.workers, arguments.dashboard) as client:
            if arguments.dashboard:
                say(f"the dashboard is at {client.dashboard_link}")
            if not client.nthreads():
                say("waiting for workers to join the scheduler")
            failures = bake(client, jobs, Progress())
    for error in {str(error): error for error in failures.values()}.values():
        say(error)
    if failures:
        say(f"{len(failures)} of the shards failed. The others are kept for the next run.")

    for job in jobs:
        remove_scratch(job)
        if arguments.join and not any(str(shard.path) in failures for shard in job.shards):
            join(job, f"{job.folder}.npy")
    return not failures


def main() -> int:
    try:
        return 0 if run(read_arguments()) else 1
    except (Error, OSError, ValueError) as error:
        say(error)
        return 1
    except KeyboardInterrupt:
        say("stopped. The shards that are done are kept for the next run.")
        return 130


if __name__ == "__main__":
    sys.exit(main())
