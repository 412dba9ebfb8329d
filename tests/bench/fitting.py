"""How near the palettes of `palette fit` come to the art, beside pngquant's."""

import subprocess
from pathlib import Path

import numpy as np
from PIL import Image
from skimage.color import deltaE_ciede2000, rgb2lab

import workloads
from timing import Bench


def mean_error(source: Path, result: Path) -> float:
    first, second = (np.array(Image.open(path).convert("RGBA")) for path in (source, result))
    errors = deltaE_ciede2000(rgb2lab(first[..., :3]), rgb2lab(second[..., :3]))
    return float(errors[first[..., 3] > 0].mean())


def fit(bench: Bench) -> None:
    """Both get one picture with alpha of 0 or 255, so pngquant spends no entries on soft edges."""
    print("\nMean CIEDE2000 with a fitted palette of 256: palkiln, pngquant.")
    bench.clear()
    source, palette, ours, theirs = (bench.out / n for n in ("a.png", "a.pal", "b.png", "c.png"))
    for pattern in ("stills/cat_512.png", "stills/corridor_640x480.png", "walk/*.png"):
        paths = sorted(workloads.RENDERS.glob(pattern))
        pixels = np.vstack([np.array(Image.open(path).convert("RGBA")) for path in paths])
        pixels[..., 3] = 255 * (pixels[..., 3] >= 128)
        Image.fromarray(pixels).save(source)
        subprocess.run(
            [bench.palkiln, "palette", "fit", source, "--shades", "1", "-q", "-o", palette],
            check=True,
        )
        subprocess.run(
            [bench.palkiln, "convert", source, "-p", palette, "-q", "-o", ours], check=True
        )
        subprocess.run(["pngquant", "--nofs", "--force", "-o", theirs, source], check=True)
        print(f"  {pattern:<28}{mean_error(source, ours):9.3f}{mean_error(source, theirs):9.3f}")
