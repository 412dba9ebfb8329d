"""pillow_peer.py PALETTE.png IN OUT: a batch as people script it with Pillow, on every core."""

import sys
from multiprocessing import Pool
from pathlib import Path

from PIL import Image

Image.MAX_IMAGE_PIXELS = None
PALETTE = Image.open(sys.argv[1])
PALETTE.load()
HOLES = [255] * 128 + [0] * 128


def convert(path: Path) -> None:
    source = Image.open(path)
    indices = source.convert("RGB").quantize(palette=PALETTE, dither=0)
    indices.paste(255, mask=source.getchannel("A").point(HOLES))
    Path(sys.argv[3], path.stem).write_bytes(indices.tobytes())


if __name__ == "__main__":
    with Pool() as pool:
        pool.map(convert, sorted(Path(sys.argv[2]).iterdir()))
