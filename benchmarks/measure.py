"""Times a command, and records a ratio."""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import psutil

OUT = Path(os.environ.get("BENCH_OUT") or Path(__file__).parent / "out")


class Run(NamedTuple):
    seconds: float
    gigabytes: float
    """The most that it and its children held at once."""
    output: str


def run(*arguments, succeeds=(0,)):
    with tempfile.TemporaryFile("w+") as output:
        began, peak = time.monotonic(), 0
        process = psutil.Popen([sys.executable, "-m", *map(str, arguments)], stdout=output)
        while process.poll() is None:
            with contextlib.suppress(psutil.Error):
                peak = max(
                    peak, sum(p.memory_info().rss for p in [process, *process.children(True)])
                )
                process.wait(0.25)
        seconds = time.monotonic() - began
        if process.returncode not in succeeds:
            raise subprocess.CalledProcessError(process.returncode, arguments)
        output.seek(0)
        return Run(seconds, peak / 1e9, output.read())


def ours(home, *arguments, succeeds=(0,)):
    return run("nightclerk", *arguments, "--home", OUT / home, succeeds=succeeds)


def record(name, ours, baseline, target, **more):
    """A ratio is the baseline's seconds over ours, so that higher is always better."""
    row = {
        "name": name,
        "ratio": baseline / ours,
        "target": target,
        "ours": ours,
        "baseline": baseline,
    } | more
    row = {
        key: round(value, 2) if isinstance(value, float) else value for key, value in row.items()
    }
    with (OUT / "ratios.jsonl").open("a") as file:
        file.write(json.dumps(row) + "\n")
    print("ok   " if row["ratio"] >= target else "SHORT", json.dumps(row), flush=True)
