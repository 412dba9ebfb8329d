"""Times palkiln beside its peers, and prints each time with its ratio to ours."""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

from PIL import Image

import workloads
from editing import project, tables
from fitting import fit
from packing import FREEDOOM, atlas
from one_file import web
from rendering import blender
from studio import studio
from timing import Bench, Command


def convert(bench: Bench, source: Path, *options: str) -> Command:
    return [
        bench.palkiln,
        "convert",
        source,
        "-p",
        FREEDOOM,
        "--transparent",
        "255",
        "-q",
        "-o",
        bench.out,
        *options,
    ]


def palette_picture(bench: Bench) -> Path:
    """Freedoom's palette as the peers take it: 16x16, indexed, with the last entry clear."""
    table = bench.work / "colormap.png"
    subprocess.run([bench.palkiln, "colormap", "-q", "-p", FREEDOOM, "-o", table], check=True)
    picture = Image.frombytes("P", (16, 16), bytes(range(256)))
    picture.putpalette(Image.open(table).getpalette())
    picture.save(bench.work / "palette.png", transparency=255)
    return bench.work / "palette.png"


def ffmpeg(bench: Bench, folder: Path, dither: str, program: str = "ffmpeg") -> Command:
    return [
        program,
        "-v",
        "error",
        "-i",
        folder / "%04d.png",
        "-i",
        palette_picture(bench),
        "-lavfi",
        f"paletteuse=dither={dither}",
        "-f",
        "image2",
        "-c:v",
        "rawvideo",
        bench.out / "%04d.raw",
    ]


def batch_commands(bench: Bench, folder: Path) -> dict[str, Command]:
    pillow = Path(__file__).with_name("pillow_peer.py")
    commands: dict[str, Command] = {
        "palkiln": convert(bench, folder),
        "palkiln -j 1": convert(bench, folder, "-j", "1"),
        "floor": [bench.build / "bin/palkiln-floor", folder, bench.out],
        "Pillow": [sys.executable, pillow, palette_picture(bench), folder, bench.out],
        "ffmpeg": ffmpeg(bench, folder, "none"),
    }
    if newer := os.environ.get("NEWER_FFMPEG"):
        commands["newer ffmpeg"] = ffmpeg(bench, folder, "none", newer)
    return commands


def batches(bench: Bench) -> None:
    for pictures in (workloads.sprites, workloads.frames):
        folder = workloads.folder_of(pictures, bench.work)
        bench.race(str(pictures.__doc__), batch_commands(bench, folder))


def hard_cases(bench: Bench) -> None:
    for pictures in (workloads.noise, workloads.one_8k):
        folder = workloads.folder_of(pictures, bench.work)
        commands = batch_commands(bench, folder)
        bench.race(str(pictures.__doc__), commands)

    renders = bench.work / "exr"
    renders.mkdir(exist_ok=True)
    for path in sorted(workloads.folder_of(workloads.frames, bench.work).iterdir())[:8]:
        if not (exr := renders / f"{path.stem}.exr").exists():
            subprocess.run(
                ["oiiotool", path, "--tocolorspace", "linear", "-d", "half", "-o", exr], check=True
            )
    reading: Command = ["oiiotool", "--info", "--hash", *sorted(renders.iterdir())]
    bench.race(
        "8 half-float EXR frames of 1080p.",
        {"palkiln": convert(bench, renders), "oiiotool, reading": reading},
    )


def dithers(bench: Bench) -> None:
    for pictures in (workloads.sprites, workloads.frames):
        folder = workloads.folder_of(pictures, bench.work)
        bench.race(
            f"Dithered: {pictures.__doc__}",
            {
                "palkiln": convert(bench, folder),
                "palkiln pattern": convert(bench, folder, "--dither", "pattern"),
                "palkiln diffusion": convert(bench, folder, "--dither", "diffusion"),
                "ffmpeg floyd_steinberg": ffmpeg(bench, folder, "floyd_steinberg"),
            },
        )


def crisp(bench: Bench) -> None:
    folder = workloads.folder_of(workloads.figures, bench.work)
    recipe = "--scale 0.25 --sharpen 0.8 --outline 0".split()
    pillow = Path(__file__).with_name("pillow_peer.py")
    bench.race(
        f"Scaled, sharpened and outlined: {workloads.figures.__doc__}",
        {
            "palkiln": convert(bench, folder, *recipe),
            "Pillow": [sys.executable, pillow, palette_picture(bench), folder, bench.out, "crisp"],
        },
    )


def compose(bench: Bench) -> None:
    recipe = Path(__file__).with_name("eight_layers.toml")
    bench.race(
        "100 variants of 128x128, with eight layers.",
        {"palkiln": [bench.palkiln, "compose", recipe, "-p", "desert", "-q", "-o", bench.out]},
    )


def shatter(bench: Bench) -> None:
    example = Path(__file__).resolve().parents[2] / "docs/example"
    recipes = shutil.copytree(example / "recipes", bench.work / "recipes", dirs_exist_ok=True)
    wall = recipes / "sandstone.toml"
    wall.write_text(wall.read_text().replace("variants = 4", "variants = 20"))
    rest: Command = ["-p", "desert", "-q", "-o", bench.out]
    bench.race(
        "The cat's death in 20 frames, beside 20 variants of the sandstone.",
        {
            "palkiln": [bench.palkiln, "compose", example / "effects/death.toml", *rest],
            "sandstone": [bench.palkiln, "compose", wall, *rest],
        },
    )


def colormaps(bench: Bench) -> None:
    plain: Command = [bench.palkiln, "colormap", "-p", "desert", "-q", "-o", bench.out / "a.bin"]
    options = ("", "--phases 2", "--solver nearest")
    bench.race(
        "The colormap of desert.",
        {words or "palkiln": [*plain, *words.split()] for words in options},
        rounds=11,
    )


def compare(bench: Bench) -> None:
    plain: Command = [bench.palkiln, "compare", workloads.RENDERS / "walk", "-p", "desert", "-q"]
    outputs = {"the page": "a.html", "the sheet": "a.png"}
    bench.race(
        "Comparing 48 sprites.",
        {name: [*plain, "-o", bench.out / file] for name, file in outputs.items()},
    )


def one_sprite(bench: Bench) -> None:
    sprite = workloads.RENDERS / "walk/walk_d1_0001.png"
    bench.race(
        "One sprite.",
        {
            "palkiln": convert(bench, sprite),
            "pngquant": [
                "pngquant",
                "--nofs",
                "--map",
                palette_picture(bench),
                "-o",
                bench.out / "sprite.png",
                sprite,
            ],
        },
        rounds=41,
    )


def memory(bench: Bench) -> None:
    print("\nPeak memory of a first run, and of a second, which reads the first one's records.")
    os.environ["XDG_CACHE_HOME"] = str(bench.work / "cache")
    for pictures, counts in (workloads.sprites, (2000, 20000)), (workloads.frames, (24, 240)):
        folder = workloads.folder_of(pictures, bench.work)
        for files in counts:
            shutil.rmtree(bench.work / "cache", ignore_errors=True)
            command = convert(bench, workloads.repeated(folder, files))
            first, second = (bench.megabytes(command) for _ in range(2))
            print(f"  {files:>6} {folder.name:<21}{first:9.1f} MB{second:9.1f} MB")


def growth(bench: Bench) -> None:
    print("\nGrowth.")
    sprites = workloads.folder_of(workloads.sprites, bench.work)
    cases = {f"{count} sprites": workloads.repeated(sprites, count) for count in (2000, 20000)}
    for pictures in (workloads.square_4096, workloads.square_8192, workloads.square_16384):
        cases[pictures.__name__] = workloads.folder_of(pictures, bench.work)
    for name, folder in cases.items():
        command = convert(bench, folder)
        seconds = min(bench.seconds(command) for _ in range(2))
        print(f"  {name:<28}{1000 * seconds:9.1f} ms{bench.megabytes(command):9.1f} MB")


def walk(bench: Bench) -> None:
    print("\n10,000 frames of the raycaster at 320x240.", flush=True)
    subprocess.run([bench.build / "bin/palkiln-walk", workloads.RENDERS / "walk"], check=True)


def kernels(bench: Bench) -> None:
    subprocess.run([bench.build / "bin/palkiln-kernels"], check=True)


def main() -> None:
    parts = {
        part.__name__: part
        for part in (
            batches,
            hard_cases,
            dithers,
            crisp,
            compose,
            shatter,
            colormaps,
            compare,
            one_sprite,
            memory,
            growth,
            project,
            tables,
            studio,
            web,
            blender,
            fit,
            atlas,
            walk,
            kernels,
        )
    }
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; all by default")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument(
        "--against",
        type=Path,
        metavar="PROGRAM",
        help="another palkiln, to time in turn with ours in each part from batches to one_sprite",
    )
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(parts):
        parser.error(f"there is no part {unknown.pop()}")
    against = arguments.against and arguments.against.absolute()
    if against and not shutil.which(against):
        parser.error(f"--against: {against} is not a program")
    bench = Bench(arguments.build, arguments.rounds, against)
    bench.clear()
    for name in arguments.parts or parts:
        parts[name](bench)


if __name__ == "__main__":
    main()
