"""Atlas fill and time, beside stb_rect_pack at its best width."""

import json
import random
import subprocess
import time

from PIL import Image

from timing import Bench

FREEDOOM = "/usr/share/games/doom/freedoom2.wad"


def freedoom_sizes(bench: Bench) -> dict[str, list[tuple[int, int]]]:
    command = [
        str(bench.palkiln),
        "convert",
        FREEDOOM,
        "-p",
        FREEDOOM,
        "--json",
        "-q",
        "-o",
        str(bench.out),
    ]
    files = json.loads(subprocess.check_output(command))["files"]
    return {
        kind: [(file["width"], file["height"]) for file in files if f"/{kind}" in file["output"]]
        for kind in ("sprites/TROO", "sprites", "patches")
    }


def atlas(bench: Bench) -> None:
    print("\nAtlas fill, with no padding and pages up to 8192x8192.")
    sets = freedoom_sizes(bench)
    generator = random.Random(1)
    sets["random"] = [(generator.randint(4, 64), generator.randint(4, 64)) for _ in range(15000)]
    for name, sizes in sets.items():
        bench.clear()
        for number, size in enumerate(sizes):
            Image.new("RGBA", size, (number % 256, number // 256, 0, 255)).save(
                bench.out / f"{number}x.png", compress_level=1
            )
        area = sum(width * height for width, height in sizes)
        lines = "".join(f"{width} {height}\n" for width, height in sizes)
        stb = int(
            subprocess.check_output([bench.build / "bin/palkiln-stb-pack"], input=lines, text=True)
        )
        print(f"  {len(sizes)} {name}: stb_rect_pack {100 * area / stb:.2f}%", end="")
        for effort in ("fast", "normal", "best"):
            start = time.perf_counter()
            report = subprocess.check_output(
                [
                    bench.palkiln,
                    "atlas",
                    bench.out,
                    "--rgba",
                    "--format",
                    "ktx2",
                    "--padding",
                    "0",
                    "--max-size",
                    "8192x8192",
                    "--effort",
                    effort,
                    "--json",
                    "-q",
                    "-o",
                    bench.out / "a.json",
                ]
            )
            pages = sum(page["width"] * page["height"] for page in json.loads(report)["pages"])
            print(
                f"; {effort} {100 * area / pages:.2f}% in {time.perf_counter() - start:.1f} s",
                end="",
            )
        print(flush=True)
