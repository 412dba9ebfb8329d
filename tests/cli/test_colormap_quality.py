"""The colormap against the classic one, on the project's own palettes and on Freedoom's floors.

The figures are those of docs/shading.md. Each limit is a share of the classic colormap's figure.
"""

import numpy as np
import pytest
from skimage.color import deltaE_ciede2000, rgb2lab

from support import FREEDOOM, ROOT, converted, lumps_of, raw_palette, save, table_of, write

CLASSIC = "--metric euclidean --solver nearest --hue-shift 0"
LIGHT = np.linspace(1, 0, 32, endpoint=False)[:, None, None]
LUMPS = lumps_of(FREEDOOM)


@pytest.fixture
def palettes():
    """Also writes floors.png, by which a colormap is judged, and art/, which has other floors."""
    doom = write("doom.pal", dict(LUMPS)["PLAYPAL"][:768])
    first = [name for name, _ in LUMPS].index("F_START")
    flats = [np.frombuffer(data, np.uint8) for _, data in LUMPS[first:] if len(data) == 4096]
    for name, some in ("floors.png", flats[::6]), ("art/other.png", flats[3::6]):
        save(name, raw_palette(doom)[np.concatenate(some).reshape(-1, 64)])
    return [doom, ROOT / "palettes/desert.pal", ROOT / "palettes/vga.pal"]


def faults_of(palette, options):
    """The error, speckle, lost edges and bands of the lit floors."""
    words = "--transparent none -p", palette
    floors, colors = converted("floors.png", *words).indices, raw_palette(palette) / 255
    wanted, shown = rgb2lab(colors * LIGHT), rgb2lab(colors[table_of(*words, options)])
    tint = (shown - wanted)[..., 1] + 1j * (shown - wanted)[..., 2]
    pixels = np.bincount(floors.ravel(), minlength=256)
    pairs = np.stack([floors[:, :-1].ravel(), floors[:, 1:].ravel()])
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
def test_lit_floors_have_less_speckle_fewer_lost_edges_and_fewer_bands(palettes, number):
    """The error is from the plain fade, so the deliberate hue shift adds to it."""
    assert (shares(palettes[number], "") <= [1.25, 0.8, 0.92, 0.87]).all()


@each_palette
def test_without_a_hue_shift_the_error_is_lower_too(palettes, number):
    error, speckle, _, bands = shares(palettes[number], "--hue-shift 0")
    assert error <= 1 and speckle <= 0.72 and bands <= 0.82


def test_solving_for_some_floors_suits_the_others(palettes):
    plain, suited = (sum(shares(one, words) for one in palettes) for words in ("", "--art art"))
    assert (suited[:3] < plain[:3]).all()


@each_palette
def test_shadows_are_warmer_than_the_plain_fade(palettes, number):
    def warmth(options):
        table = table_of("--transparent none -p", palettes[number], options)
        return rgb2lab(raw_palette(palettes[number])[table[12:28]] / 255)[..., 1:].mean()

    assert warmth("") > warmth("--hue-shift 0") + 0.3
