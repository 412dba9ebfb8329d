"""One frame, as Blender saves it in each of its encodings."""

import numpy as np
import pytest
from PIL import Image

from support import DATA, DESERT, converted, rgba, save

FORMATS = DATA / "formats"
LOSSLESS = """png_rgba16.png tga_raw_rgba.tga tga_rle_rgba.tga tiff_rgba8.tif exr_float_zip.exr
              exr_float_piz.exr exr_float_zbuf.exr exr_multilayer_float.exr""".split()


def indices_of(name):
    return converted(FORMATS / name, "-p desert").indices


@pytest.mark.parametrize("name", LOSSLESS)
def test_a_lossless_encoding_gives_the_same_texture(name):
    assert (indices_of(name) == indices_of("png_rgba8.png")).all()


@pytest.mark.parametrize("name", sorted(path.name for path in FORMATS.iterdir()))
def test_every_encoding_shows_the_same_picture(name):
    like = "bw" if "_bw" in name else "rgb" if "_rgb" in name and "rgba" not in name else "rgba"
    if name == "exr_half_bw.exr":  # Blender saves it in colour all the same.
        like = "rgba"
    if name == "png_bw16.png":  # Blender makes its grey in another way.
        samples = np.array(Image.open(FORMATS / name))
        expected = converted(save("grey.png", np.round(samples / 257)), "-p desert").indices
        assert (indices_of(name) == expected).all()
        return
    solid = rgba(FORMATS / "png_rgba8.png")[..., 3] == 255
    ours, reference = indices_of(name), indices_of(f"png_{like}8.png")
    assert ((ours == 255) == (reference == 255)).mean() > 0.999
    is_lossy = name.startswith("jpeg") or "q90" in name
    difference = np.abs(DESERT[ours].astype(int) - DESERT[reference])[solid].mean()
    assert difference < (16 if is_lossy else 1.5)
