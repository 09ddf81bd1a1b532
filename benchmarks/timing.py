"""Measuring and reporting."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from typing import Any


def seconds(work: Callable[[], Any]) -> float:
    """How long one call takes."""
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def race(*works: Callable[[], Any], laps: int = 5) -> list[float]:
    """Each one's best time. They take turns, so that a busy spell falls on all alike."""
    times = [[seconds(work) for work in works] for _ in range(laps)]
    return [min(each) for each in zip(*times, strict=True)]


# A child inherits its parent's peak memory, so a small go-between starts the command.
_GO_BETWEEN = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def output(command: Sequence[str | os.PathLike[str]]) -> str:
    """What a command prints."""
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def peak_mib(command: Sequence[str | os.PathLike[str]]) -> float:
    """The most memory that a command holds at once."""
    peak = int(output([sys.executable, "-S", "-c", _GO_BETWEEN, *command]))
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def report(
    work: str, value: float, unit: str, least: float = 0, most: float = 0, note: str = ""
) -> None:
    """Print one row, with its target if it has one."""
    target = f"at least {least:g}" if least else f"at most {most:g}" if most else ""
    missed = " MISSED" if value < least or 0 < most < value else ""
    print(f"{work:58}{value:8.1f} {unit:4}{target + missed:20}{note}", flush=True)
