"""Timing commands side by side, and printing the table."""

import os
import statistics
import subprocess
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

Step = Callable[[], float]


@dataclass
class Bench:
    """The working folder is a fresh one for each part."""

    program: Path
    rounds: int

    def judge(self, *arguments: str, cache: str = "cache", exit_code: int = 0) -> float:
        os.environ["JUDGE_CACHE_DIR"] = cache
        return timed([str(self.program), *arguments], exit_code)

    def peak_mib(self, *arguments: str) -> tuple[float, float]:
        """The time, and the peak memory of the judge or of the largest thing that it ran."""
        os.environ["JUDGE_CACHE_DIR"] = "cache"
        seconds = timed(["/usr/bin/time", "-f%M", "-opeak", str(self.program), *arguments])
        return seconds, int(Path("peak").read_text()) / 1024

    def side_by_side(self, *steps: Step, rounds: int = 0) -> list[list[float]]:
        """Runs the steps in turn, round after round, so that drift in the machine's speed touches all alike."""
        table = [[step() for step in steps] for _ in range(rounds or self.rounds)]
        return [list(column) for column in zip(*table)]


def timed(command: Sequence[str], exit_code: int = 0) -> float:
    with open("stdout", "wb") as output:
        start = time.perf_counter()
        ended = subprocess.run(command, stdout=output, check=False).returncode
        seconds = time.perf_counter() - start
    if ended != exit_code:
        raise SystemExit(f"{' '.join(command)} ended with {ended}:\n{Path('stdout').read_text()[:2000]}")
    return seconds


def write(name: str, text: str) -> None:
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)


def require(holds: bool, what: str) -> None:
    if not holds:
        raise SystemExit(f"the benchmark is void: {what}")


def spread(values: Sequence[float], unit: str, scale: float = 1) -> str:
    """The median, then the least and the most."""
    low, middle, high = (value * scale for value in (min(values), statistics.median(values), max(values)))
    decimals = 0 if middle >= 100 else 1 if middle >= 10 else 2
    return f"{middle:.{decimals}f}{unit}" + (f" ({low:.{decimals}f} to {high:.{decimals}f})" if len(values) > 1 else "")


def ratio(above: Sequence[float], below: Sequence[float]) -> str:
    return spread([a / b for a, b in zip(above, below)], "x")


def row(measure: str, figure: str, against: str = "") -> None:
    print(f"| {measure} | {figure} | {against} |", flush=True)
