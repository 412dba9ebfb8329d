"""Times whole processes against each other."""

import os
import shutil
import statistics
import subprocess
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]


@dataclass
class Bench:
    """Where things are. Commands write to `out`, which is empty before each."""

    build: Path
    rounds: int

    @property
    def palkiln(self) -> Path:
        return self.build / "bin/palkiln"

    @property
    def work(self) -> Path:
        return self.build / "bench"

    @property
    def out(self) -> Path:
        return self.work / "out"

    def clear(self) -> None:
        shutil.rmtree(self.out, ignore_errors=True)
        self.out.mkdir(parents=True)
        os.sync()

    def seconds(self, command: Command, fresh: bool = True) -> float:
        if fresh:
            self.clear()
        start = time.perf_counter()
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return time.perf_counter() - start

    def megabytes(self, command: Command) -> float:
        """The peak resident size."""
        self.clear()
        report = self.work / "peak"
        subprocess.run(["time", "-f", "%M", "-o", report, *command], check=True)
        return int(report.read_text()) * 1024 / 1e6

    def race(self, title: str, commands: Mapping[str, Command], rounds: int = 0) -> None:
        """Prints each command's median over rounds taken in turn, and its ratio to the first."""
        times = [
            [self.seconds(command) for command in commands.values()]
            for _ in range(rounds or self.rounds)
        ]
        medians = [statistics.median(column) for column in zip(*times)]
        print(f"\n{title}")
        for name, median in zip(commands, medians):
            print(f"  {name:<28}{1000 * median:9.1f} ms{median / medians[0]:7.2f}x", flush=True)
