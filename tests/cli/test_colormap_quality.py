"""The colormap against the classic one, on the project's own palettes and Freedoom's.

The art is the example's corridor, which is the same on every system. The figures are those of
docs/shading.md. Each limit is a share of the classic colormap's figure.
"""

import numpy as np
import pytest
from skimage.color import deltaE_ciede2000, rgb2lab

from support import FREEDOOM, ROOT, STILLS, converted, lumps_of, raw_palette, table_of, write

CLASSIC = "--metric euclidean --solver nearest --hue-shift 0"
LIGHT = np.linspace(1, 0, 32, endpoint=False)[:, None, None]
CORRIDOR = STILLS / "corridor_640x480.png"


@pytest.fixture
def palettes():
    doom = write("doom.pal", dict(lumps_of(FREEDOOM))["PLAYPAL"][:768])
    return [doom, ROOT / "palettes/desert.pal", ROOT / "palettes/vga.pal"]


def faults_of(palette, options):
    """The error, speckle, lost edges and bands of the lit corridor."""
    words = "--transparent none -p", palette
    indices, colors = converted(CORRIDOR, *words).indices, raw_palette(palette) / 255
    wanted, shown = rgb2lab(colors * LIGHT), rgb2lab(colors[table_of(*words, options)])
    tint = (shown - wanted)[..., 1] + 1j * (shown - wanted)[..., 2]
    pixels = np.bincount(indices.ravel(), minlength=256)
    pairs = np.stack([indices[:, :-1].ravel(), indices[:, 1:].ravel()])
    (left, right), counts = np.unique(pairs, axis=1, return_counts=True)
    step, shown_step = (lab[:, left, 0] - lab[:, right, 0] for lab in (wanted, shown))
    is_lost = (abs(step) >= 1.5) & (np.sign(step) != np.sign(shown_step))
    return np.array(
        [
            deltaE_ciede2000(wanted, shown).sum(0) @ pixels,
            (abs(tint[:, left] - tint[:, right]) > 8).sum(0) @ counts,
            is_lost.sum(0) @ counts,
            (abs(np.diff(tint, axis=0)) > 8).sum(0) @ pixels,
        ]
    )


def shares(palette, options):
    return faults_of(palette, options) / faults_of(palette, CLASSIC)


each_palette = pytest.mark.parametrize("number", range(3), ids=["doom", "desert", "vga"])


@each_palette
def test_lit_art_has_less_speckle_fewer_lost_edges_and_fewer_bands(palettes, number):
    """The error is from the plain fade, so the deliberate hue shift adds to it."""
    assert (shares(palettes[number], "") <= [1.25, 0.8, 0.92, 0.87]).all()


@each_palette
def test_without_a_hue_shift_the_error_is_lower_too(palettes, number):
    error, speckle, _, bands = shares(palettes[number], "--hue-shift 0")
    assert error <= 1 and speckle <= 0.72 and bands <= 0.82


def test_solving_for_the_art_leaves_it_less_speckle_and_fewer_lost_edges(palettes):
    write("art.png", CORRIDOR.read_bytes())
    plain, suited = (sum(shares(one, words) for one in palettes) for words in ("", "--art art.png"))
    assert (suited[1:3] < plain[1:3]).all()


@each_palette
def test_shadows_are_warmer_than_the_plain_fade(palettes, number):
    def warmth(options):
        table = table_of("--transparent none -p", palettes[number], options)
        return rgb2lab(raw_palette(palettes[number])[table[12:28]] / 255)[..., 1:].mean()

    assert warmth("") > warmth("--hue-shift 0") + 0.3
