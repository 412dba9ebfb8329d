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
    against: Path | None = None  # Another palkiln, to run whatever ours runs in a race.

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

    def rivals(self, command: Command) -> list[Command]:
        """The command, and the same for the other palkiln if the command is one of ours."""
        if self.against and command[0] == self.palkiln:
            return [command, [self.against, *command[1:]]]
        return [command]

    def race(self, title: str, commands: Mapping[str, Command], rounds: int = 0) -> None:
        """Prints each command's median over rounds taken in turn, and its ratio to the first.

        The other palkiln runs next to ours, and the two take turns to go first. Ours is compared
        with it round by round, which cancels slow changes in the machine's speed.
        """
        times: dict[str, tuple[list[float], list[float]]] = {name: ([], []) for name in commands}
        for number in range(rounds or self.rounds):
            for name, command in commands.items():
                turns = list(zip(self.rivals(command), times[name]))
                for rival, column in reversed(turns) if number % 2 else turns:
                    column.append(self.seconds(rival))

        first = statistics.median(next(iter(times.values()))[0])

        def row(name: str, column: list[float]) -> str:
            median = statistics.median(column)
            return f"  {name:<28}{1000 * median:9.1f} ms{median / first:7.2f}x"

        print(f"\n{title}")
        for name, (ours, theirs) in times.items():
            print(row(name, ours), flush=True)
            if changes := [a / b - 1 for a, b in zip(ours, theirs)]:
                spread = f"{min(changes):+.1%} to {max(changes):+.1%}"
                verdict = f"our time is {statistics.median(changes):+.1%} ({spread})"
                print(f"{row('  the other palkiln', theirs)}   {verdict}", flush=True)
