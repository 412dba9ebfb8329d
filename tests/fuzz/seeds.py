"""Fills a folder with one fuzzer's seeds: the tests' odd files, and files that palkiln writes."""

import argparse
import io
import json
import shutil
import struct
import subprocess
import sys
import tempfile
import zipfile
import zlib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DATA = ROOT / "tests/data"

# Files in the repository, as globs from its root.
STORED = {
    "atlas": "tests/data/stored-*/*.json",
    "lock": "docs/example/palkiln.lock tests/data/stored-*/palkiln.lock",
    "palette": "tests/data/cases/*.pal tests/data/cases/*.aco tests/data/cases/lospec.json "
    "palettes/desert.toml",
    "picture": "tests/data/cases/*.* tests/data/odd/*.png tests/data/odd/*.bmp "
    "tests/data/odd/*.pcx tests/data/odd/*.gif tests/data/odd/*.tga tests/data/passes.png",
    "png": "tests/data/cases/*.png tests/data/odd/*.png tests/data/passes.png",
    "project": "docs/example/palkiln.toml tests/data/stored-*/palkiln.toml",
    "recipe": "docs/example/*/*.toml lib/**/materials/*.toml",
    "runtime": "tests/data/stored-*/*.tex",
    "zip": "tests/data/cases/*.pk3 tests/data/cases/*.ora",
}

# Commands that write seeds into `out`. They run beside sprite.png and a folder `mod`.
WRITTEN = {
    "atlas": ["atlas sprite.png mod/sprites -o out/atlas.json"],
    "palette": [
        *(
            f"palette convert --format {name} -o out/palette.{name}"
            for name in "raw act jasc riff gpl hex paintnet".split()
        ),
        "colormap --shades 2 --solver nearest -o out/colormap.bin",
        "wad mod -o out/mod.wad",
    ],
    "picture": [
        f"convert sprite.png --scale 0.25 --format {name} -o out/picture.{name}"
        for name in "tex png pcx qpic doom-patch".split()
    ],
    "runtime": ["convert sprite.png --scale 16x16 --mips all -o out/mips.tex"],
    "wad": ["wad mod -o out/mod.wad"],
    "zip": ["wad mod -o out/mod.pk3"],
}

# A list of one texture, or of one patch's name, with nothing in it.
BLANK_LUMP = struct.pack("<ii", 1, 8) + b"0" * 22


def chunk_of(png: Path, kind: bytes) -> bytes:
    data = png.read_bytes()
    start = data.index(kind) + 4
    return data[start : start + int.from_bytes(data[start - 8 : start - 4], "big")]


def pieces(name: str) -> dict[str, bytes]:
    """Seeds for parsers of what is only a part of a file."""
    if name == "metadata":
        profile = chunk_of(DATA / "odd/iccp_swapped_rg.png", b"iCCP")
        return {
            "exif": chunk_of(DATA / "odd/orient6.png", b"eXIf"),
            "profile": zlib.decompress(profile[profile.index(0) + 2 :]),
        }
    if name == "studio":
        edits = [
            {"do": "recolor", "ramp": "sand", "lightness": 0.5, "chroma": 0.1, "hue": 9},
            {"do": "stops", "ramp": "sand", "value": 3},
            {"do": "recolor", "ramp": "sand", "stop": 1, "hex": "102030", "gesture": "a"},
            {"do": "length", "ramp": "sand", "value": 9},
            {"do": "name", "ramp": "sand", "value": "dust"},
            {"do": "lower", "ramp": "dust"},
            {"do": "add", "stops": ["ffffff", "000040"]},
            {"do": "set", "name": "shade-into", "value": "grey:dust"},
        ]
        camera = dict.fromkeys("x y degrees forward right seconds shade".split(), 0)
        view = {**camera, "subject": "corridor", "distance": 4, "clip": ""}
        return {
            "edits": "\n".join(map(json.dumps, edits)).encode(),
            "view": json.dumps(view).encode(),
        }
    if name == "textures":
        return {
            "lump": struct.pack("<ii8s4xhh4xh5h", 1, 8, b"WALL", 64, 128, 1, 3, -2, 1, 0, 0),
            "text": b"WALL 64 128\n* A 0 0\n* C 32 -8\n",
        }
    if name == "palette":
        entry = '<ColorSetEntry><RGB r="1" g="0" b="0.5" space="a"/></ColorSetEntry>'
        krita = io.BytesIO()
        with zipfile.ZipFile(krita, "w") as archive:
            archive.writestr("colorset.xml", f"<ColorSet>{entry}</ColorSet>")
        return {
            "krita": krita.getvalue(),
            "scribus": b'<SCRIBUSCOLORS><COLOR R="1" G="2" B="3"/></SCRIBUSCOLORS>',
            "pixelorama": b'{"colors": [{"color": "(1, 0, 0, 1)", "index": 0}]}',
        }
    return {}


def write_seeds(palkiln: Path, name: str, folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for pattern in STORED.get(name, "").split():
        files = [path for path in ROOT.glob(pattern) if path.is_file()]
        if not files:
            sys.exit(f"error: no seeds match {pattern}")
        for path in files:
            shutil.copy(path, folder / f"{path.parent.name}-{path.name}")
    for piece, data in pieces(name).items():
        (folder / piece).write_bytes(data)

    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        for part in ("out", "mod/sprites", "mod/lumps"):
            (work / part).mkdir(parents=True)
        shutil.copy(DATA / "formats/png_rgba8.png", work / "sprite.png")
        shutil.copy(DATA / "odd/idx.png", work / "mod/sprites/TROOA0.png")
        for lump in ("PNAMES", "TEXTURE1"):
            (work / "mod/lumps" / lump).write_bytes(BLANK_LUMP)
        for command in WRITTEN.get(name, []):
            words = [str(palkiln.absolute()), *command.split(), "-q", "-p", "vga"]
            done = subprocess.run(words, cwd=work, stderr=subprocess.PIPE, text=True, timeout=600)
            if done.returncode != 0:
                sys.exit(f"error: palkiln {command} failed:\n{done.stderr}")
        shutil.copytree(work / "out", folder, dirs_exist_ok=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--replay", type=Path, metavar="FUZZER", help="then run it on each seed")
    parser.add_argument("palkiln", type=Path)
    parser.add_argument("name", help="as in NAME_fuzzer.cpp")
    parser.add_argument("folder", type=Path, help="is emptied first")
    arguments = parser.parse_args()
    write_seeds(arguments.palkiln, arguments.name, arguments.folder)
    seeds = sorted(arguments.folder.iterdir())
    if not seeds:
        sys.exit(f"error: the {arguments.name} fuzzer has no seeds; add some to {__file__}")
    if arguments.replay:
        # Given files rather than a folder, libFuzzer runs each once and searches no further.
        sys.exit(subprocess.run([arguments.replay, "-timeout=60", *seeds]).returncode)


if __name__ == "__main__":
    main()
