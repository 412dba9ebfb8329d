"""pillow_peer.py PALETTE.png IN OUT [crisp]: a batch as people script it, on every core."""

import sys
from multiprocessing import Pool
from pathlib import Path

from PIL import Image, ImageFilter

Image.MAX_IMAGE_PIXELS = None
PALETTE = Image.open(sys.argv[1])
PALETTE.load()
IS_CRISP = sys.argv[4:] == ["crisp"]
HOLES = [255] * 128 + [0] * 128


def convert(path: Path) -> None:
    source = Image.open(path)
    if IS_CRISP:
        source = source.resize((source.width // 4, source.height // 4), Image.Resampling.LANCZOS)
        source = source.filter(ImageFilter.UnsharpMask(1, 80, 0))
    indices = source.convert("RGB").quantize(palette=PALETTE, dither=0)
    holes = source.getchannel("A").point(HOLES)
    if IS_CRISP:
        indices.paste(0, mask=holes)
        holes = holes.filter(ImageFilter.MinFilter(3))
    indices.paste(255, mask=holes)
    Path(sys.argv[3], path.stem).write_bytes(indices.tobytes())


if __name__ == "__main__":
    with Pool() as pool:
        pool.map(convert, sorted(Path(sys.argv[2]).iterdir()))
