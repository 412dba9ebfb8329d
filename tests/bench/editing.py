"""The edit loop: builds with nothing to do, and the wait after a palette is saved."""

import shutil
import statistics
import subprocess
import time

import workloads
from timing import Bench

PROJECT = """palette = "game.pal"
[[convert]]
input = "../sprites"
output = "assets/sprites"
[[colormap]]
output = "assets/colormap.bin"
"""


def project(bench: Bench) -> None:
    workloads.folder_of(workloads.sprites, bench.work)
    palette = bytearray((workloads.ROOT / "palettes/desert.pal").read_bytes())
    build = [str(bench.palkiln), "build", str(bench.out)]
    rounds = []
    for _ in range(bench.rounds):
        bench.clear()
        (bench.out / "palkiln.toml").write_text(PROJECT)
        (bench.out / "game.pal").write_bytes(palette)
        rounds.append([bench.seconds([*build, "-q"], fresh=False) for _ in range(2)])
    full, idle = (statistics.median(column) for column in zip(*rounds))
    print(f"\nA project of 1,920 sprites.\n  {'full build':<28}{1000 * full:9.1f} ms")
    print(f"  {'nothing to do':<28}{1000 * idle:9.1f} ms{idle / full:7.2f}x")

    waits = []
    colormap = bench.out / "assets/colormap.bin"
    with subprocess.Popen([*build, "--watch"], stderr=subprocess.PIPE) as watch:
        assert watch.stderr
        for ramp in range(bench.rounds):
            next(line for line in watch.stderr if b"watching" in line)
            time.sleep(0.2)
            before = colormap.read_bytes()
            palette[3 * (20 + 16 * ramp % 230)] ^= 128
            (bench.out / "game.tmp").write_bytes(palette)
            start = time.perf_counter()
            shutil.move(bench.out / "game.tmp", bench.out / "game.pal")
            while colormap.read_bytes() == before:
                time.sleep(0.001)
            waits.append(time.perf_counter() - start)
        watch.terminate()
    print(f"  {'palette save to colormap':<28}{1000 * statistics.median(waits):9.1f} ms")


def tables(bench: Bench) -> None:
    print("\nA build with nothing to do, by its number of tables.")
    sprite = workloads.RENDERS / "walk/walk_d1_0001.png"
    first = 0.0
    for count in (50, 500, 5000):
        bench.clear()
        lines = [f'[[convert]]\ninput = "{sprite}"\noutput = "out/{i}"' for i in range(count)]
        (bench.out / "palkiln.toml").write_text("\n".join(['palette = "desert"', *lines]))
        build = [str(bench.palkiln), "build", "-q", str(bench.out)]
        times = [bench.seconds(build, fresh=False) for _ in range(1 + bench.rounds)]
        idle = statistics.median(times[1:])
        first = first or idle
        print(f"  {count:<28}{1000 * idle:9.1f} ms{idle / first:7.2f}x")
