import csv

import pytest

from atlas_support import make_sprites
from support import SANITIZED, SHARED, needs_shared, run_json

pytestmark = [needs_shared, pytest.mark.skipif(SANITIZED, reason="too slow under sanitizers")]


def fill(name, options):
    with open(SHARED / f"atlas-sets/{name}.csv") as table:
        sizes = [(int(row["w"]), int(row["h"])) for row in csv.DictReader(table)]
    make_sprites(sizes)
    (page,) = run_json("atlas in -p desert -o a.json", options)["pages"]
    return 100 * sum(w * h for w, h in sizes) / (page["width"] * page["height"])


@pytest.mark.parametrize(
    "name, stb, best_peer",
    [("icons46", 96.6, 98.0), ("freedoom1_troo", 91.8, 96.1), ("freedoom2_sprites", 97.2, 99.04)],
)
def test_fill_beats_the_published_figures_of_other_packers(name, stb, best_peer):
    assert fill(name, "--padding 0") > stb
    assert fill(name, "--padding 0 --effort best") > best_peer


def test_the_shelf_packers_check_value():
    assert int(10 * fill("icons46", "--packer shelf --size 512x512")) == 765
