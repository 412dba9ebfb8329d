"""Files by other people."""

import csv
import hashlib

import numpy as np
import png
import pytest

from support import SHARED, converted, needs_shared, run_json, save

pytestmark = needs_shared


def test_every_palette_has_the_colors_in_the_manifest():
    with open(SHARED / "palettes/MANIFEST.tsv") as manifest:
        rows = list(csv.DictReader(manifest, delimiter="\t"))
    assert rows
    for row in rows:
        colors = run_json("palette show", SHARED / "palettes" / row["file"])["colors"]
        digest = hashlib.sha256(bytes.fromhex("".join(colors))).hexdigest()
        assert row["rgb_sha256"] in (digest, "-"), row["file"]


def decoded_by_pypng(path):
    reader = png.Reader(filename=str(path))
    reader.preamble()
    reader.sbit = None  # Significant bits do not change what a sample means.
    width, height, rows, info = reader.asRGBA()
    samples = np.array([list(row) for row in rows]).reshape(height, width, 4)
    return np.round(samples * 255 / (2 ** info["bitdepth"] - 1))


@pytest.mark.parametrize("path", sorted(SHARED.glob("pngsuite/*.png")), ids=lambda path: path.name)
def test_pngsuite_agrees_with_an_independent_decoder(path):
    """Under a ramp of one channel, Euclidean matching gives that channel's exact value."""
    expected = decoded_by_pypng(path)
    for channel in range(3):
        ramp = save("ramp.png", np.outer(np.arange(256), np.eye(3)[channel])[None])
        tex = converted(
            path, "-p", ramp, "--metric euclidean --alpha-threshold 0 --input-colorspace srgb"
        )
        assert (tex.indices == expected[..., channel]).all()
    for threshold in (1, 128, 255):
        tex = converted(path, f"-p desert --transparent 9 --alpha-threshold {threshold}")
        assert ((tex.indices == 9) == (expected[..., 3] < threshold)).all()
