"""A render's materials keep to their ramps, and its small things survive."""

import numpy as np
import pytest
from PIL import Image
from scipy.ndimage import label

from passes_support import Scene, soldier
from support import DESERT, ROOT, error_of, files_in, lightness, lumps_of, read, read_patch
from support import converted, read_tex, rgba, run, run_json, save, with_chunk, write

BLUE, BLOOD, SLATE = set(range(208, 224)), set(range(128, 144)), set(range(224, 236))
FIRE, HOLE = set(range(152, 160)), 255
COAT, PLATE = np.s_[8:21, 3:10], np.s_[8:16, 11:20]
DRAWN = "--tones 4 --outline ramp --lines"
FENNEC = ROOT / "docs/example/renders/fennec"


def sprite(scene, *options, palette="desert"):
    done = run("convert", scene.save("a.png"), "-p", palette, "-o a.tex", *options)
    assert "warning" not in done.stderr
    return read_tex("a.tex").indices


def used(indices):
    return set(indices.flat) - {HOLE}


def pieces(indices):
    return label(indices != HOLE, np.ones((3, 3)))[1]


@pytest.mark.parametrize("metric", ["euclidean", "oklab", "oklab-tuned"])
@pytest.mark.parametrize("dither", ["none", "bayer", "diffusion"])
def test_light_moves_a_material_along_one_ramp(metric, dither):
    coat = sprite(soldier(), f"--metric {metric} --dither {dither}")[COAT]
    assert used(coat) <= BLUE and len(used(coat)) > 3
    rows = lightness(DESERT[coat]).mean(1)
    assert (rows[4:] > rows[:-4]).all()


def test_any_matches_by_color_as_a_picture_without_passes_is_matched():
    free = sprite(soldier(), "--metric euclidean --material *=any")
    run("convert", save("b.png", soldier().frame()), "-p desert --metric euclidean -o b.tex")
    assert (free == read_tex("b.tex").indices).all() and not used(free[COAT]) <= BLUE


@pytest.mark.parametrize(
    "tie, entries",
    [
        ("cloth=blood", BLOOD),
        ("cl*=blood[2-5]", {130, 131, 132, 133}),
        ("cloth=blood,blue-key", BLUE),
    ],
)
def test_a_tie_names_a_ramp_a_part_or_several(tie, entries):
    indices = sprite(soldier(), "--material", tie)
    assert used(indices[COAT]) <= entries and used(indices[PLATE]) <= SLATE


@pytest.mark.parametrize("name", ["blood", "blood.001"])
def test_a_material_with_a_ramps_name_is_tied_to_it(name):
    scene = Scene()
    assert used(sprite(scene.draw(name, [40, 200, 60], scene.box(2, 2, 9, 9)))) <= BLOOD


@pytest.mark.parametrize("options", ["", DRAWN])
def test_recoloring_a_tied_ramp_changes_no_index(options):
    results = []
    for colors in DESERT[128:144], np.linspace((250, 250, 200), (90, 120, 60), 16):
        write("game.pal", np.vstack([DESERT[:128], colors, DESERT[144:]]).astype(np.uint8))
        ties = "--material cloth=128-143 --material steel=224-235 --material lamp=152-159"
        results.append(sprite(soldier(), ties, options, palette="game.pal"))
    assert (results[0] == results[1]).all()


def test_a_texture_picks_its_ramps_by_its_unlit_colors():
    scene = Scene()
    paint = np.where(scene.x[..., None] < 12.5, [61, 95, 192], [170, 40, 40])
    indices = sprite(scene.draw("flag", paint, scene.box(0, 0, 24, 24), 0.4 + scene.y / 30))
    assert used(indices[:, :12]) <= BLUE and used(indices[:, 13:]) <= BLOOD
    assert used(indices[:, 12]) <= BLUE | BLOOD  # And no purple between them.


@pytest.mark.parametrize("tones", [1, 2, 3, 4])
def test_tones_limit_a_materials_entries_and_keep_a_highlight(tones):
    indices = sprite(soldier(), f"--tones {tones}")
    assert min(tones, 2) <= len(used(indices) & BLUE) <= tones
    assert (indices[10, 14] < indices[14, 14]) == (tones >= 3)


def test_a_line_lies_on_the_farther_side_of_a_step():
    plain, lined = sprite(soldier()), sprite(soldier(), "--lines")
    changed = plain != lined
    assert changed[8:16, 10].all() and changed[16, 11:15].all() and changed.sum() == 8 + 2 * 4
    assert used(lined[changed]) <= BLUE and (lined[changed] > plain[changed]).all()


def test_an_outline_takes_each_ramp_and_grows_the_canvas():
    scene = Scene(8, 8)
    scene.draw("cloth", [61, 95, 192], scene.box(0, 0, 4, 8))
    scene.draw("steel", [152, 164, 184], scene.box(4, 2, 7, 6))
    indices = sprite(scene, "--outline ramp --origin 4,8")
    assert indices.shape == (10, 9) and read_tex("a.tex").origin == (5, 9)
    assert used(indices[1:9, 0]) <= BLUE and used(indices[3:7, 8]) <= SLATE
    assert lightness(DESERT[[indices[4, 0], indices[4, 8]]]).max() < 0.26


def test_an_outline_of_ramps_needs_no_passes():
    picture = np.zeros((3, 3, 4))
    picture[1, 1] = (*DESERT[130], 255)
    run("convert", save("a.png", picture), "-p desert --outline ramp -o a.tex")
    assert read_tex("a.tex").indices[0, 1] in range(138, 144)


@pytest.mark.parametrize("degrees", range(0, 180, 13))
@pytest.mark.parametrize("options", ["", "--scale 0.6 --despeckle"])
def test_a_thin_part_is_one_line_in_every_direction(degrees, options):
    scene, turn = Scene(), np.radians(degrees)
    x, y = scene.x - 12.2, scene.y - 11.9
    across, along = x * np.sin(turn) - y * np.cos(turn), x * np.cos(turn) + y * np.sin(turn)
    scene.draw("wood", [106, 74, 52], (abs(across) < 0.2) & (abs(along) < 10))
    indices = sprite(scene, options)
    length = 20 * max(abs(np.sin(turn)), abs(np.cos(turn))) * len(indices) / 24
    assert pieces(indices) == 1 and 0.8 * length < (indices != HOLE).sum() < 1.6 * length


@pytest.mark.parametrize("options", ["", "--scale 0.4", "--despeckle", DRAWN, "--material *=any"])
def test_a_glowing_spot_keeps_one_fullbright(options):
    indices = sprite(soldier(), "--fullbright fire", options)
    assert np.isin(indices, list(FIRE)).sum() == 1


@pytest.mark.parametrize("options", ["--scale 0.25", "--despeckle"])
def test_a_painted_spot_keeps_one_too(options):
    picture, mask = np.full((16, 16, 3), 70), np.zeros((16, 16))
    picture[5, 6], mask[5, 6] = DESERT[153], 255
    save("a_glow.png", mask)
    run("convert", save("a.png", picture), "-p desert --fullbright fire -o a.tex", options)
    assert np.isin(read_tex("a.tex").indices, list(FIRE)).sum() == 1


def test_a_painted_mask_adds_to_what_the_passes_say():
    mask = np.zeros((24, 24))
    mask[10:12, 14:16] = 255
    save("a_glow.png", mask)
    run("convert", soldier().save("a.png"), "-p desert --fullbright fire,slate[0] -o a.tex")
    assert np.isin(read_tex("a.tex").indices, [*FIRE, 224]).sum() == 5


def test_only_keeps_a_model_of_pure_emission_out_of_the_fullbrights():
    scene = Scene()
    scene.draw("flat", [255, 216, 32], scene.box(2, 2, 9, 9), glows=True)
    assert used(sprite(scene, "--fullbright fire")) <= FIRE
    assert not used(sprite(scene, "--fullbright fire --only 0-151,160-254")) & FIRE


def test_mips_and_swaps_keep_to_the_ramps():
    sprite(soldier(), "--mips all --swap blue-key:blood --trim")
    levels = read_tex("a.tex").levels
    assert len(levels) == 5 and all(used(level) <= BLOOD | SLATE | FIRE for level in levels)


def test_a_frame_alone_has_the_bytes_that_it_has_in_its_batch():
    run("convert", FENNEC, "-p desert -o all", DRAWN)
    for name in files_in("all")[::3]:
        run("convert", FENNEC / name.replace(".tex", ".png"), "-p desert -o one.tex", DRAWN)
        assert read("one.tex") == read(f"all/{name}")


def test_a_retouched_frame_overrules_its_passes():
    frame = soldier().frame()
    frame[10:14, 4:8] = (*DESERT[130], 255)
    with_chunk(save("a.png", frame), b"pkPS", soldier().chunk())
    assert "a.png: it was changed after" in run("convert a.png -p desert -o a.tex").stderr
    assert (read_tex("a.tex").indices[10:14, 4:8] == 130).all()


def test_damaged_passes_are_refused():
    with_chunk(save("a.png", soldier().frame()), b"pkPS", soldier().chunk()[:-20])
    assert "a.png" in error_of("convert a.png -p desert -o a.tex")


def test_atlas_wad_and_a_project_give_what_convert_gives():
    options = f"--material cloth=blood {DRAWN}"
    expected = sprite(soldier(), options)
    soldier().save("mod/sprites/TROOA0.png")
    run("atlas mod -p desert -o sheet.json --format png", options)
    assert used(np.array(Image.open("sheet.png"))) == used(expected)
    run("wad mod -p desert --origin 12,24 -o a.wad", options)
    assert used(read_patch(dict(lumps_of("a.wad"))["TROOA0"])[0]) - {-1} == used(expected)
    table = 'input = "a.png"\noutput = "out"\ntones = 4\noutline = "ramp"\nlines = true'
    write("palkiln.toml", f'palette = "desert"\n[materials]\ncloth = "blood"\n[[convert]]\n{table}')
    assert "warning" not in run("build").stderr and read("out/a.tex") == read("a.tex")


def test_the_preview_draws_by_material():
    soldier().save("sprites/a.png")
    run("preview -p desert --sprites sprites --material cloth=dusk -o dusk.png")
    run("preview -p desert --sprites sprites -o blue.png")
    dusk, blue = (np.array(Image.open(f"{name}.png")) for name in ("dusk", "blue"))
    assert (dusk != blue).any() and np.isin(blue[dusk != blue], list(BLUE)).mean() > 0.9


def test_a_cell_of_a_frame_has_its_part_of_the_passes():
    whole = sprite(soldier(), "--material cloth=blood")
    run("convert a.png -p desert --grid 12x12 --material cloth=blood -o cells")
    assert (read_tex("cells/a_0003.tex").indices == whole[12:, :12]).all()


def test_ties_follow_a_renamed_ramp():
    def palette(first, second):
        ramps = [(first, "ff8080"), (second, "8080ff")]
        write(
            "game.toml",
            "".join(
                f'[[ramp]]\nname = "{name}"\nlength = 8\nstops = ["{color}", "101010"]\n'
                for name, color in ramps
            ),
        )

    scene = Scene()
    scene.draw("cloth", [61, 95, 192], scene.box(0, 0, 12, 24))
    scene.draw("navy", [170, 40, 40], scene.box(12, 0, 24, 24)).save("a.png")
    table = '[[convert]]\ninput = "a.png"\noutput = "out"'
    write("palkiln.toml", f'palette = "game.toml"\n[materials]\ncloth = "red"\n{table}')
    palette("red", "navy")
    run("build")
    before = read("out/a.tex")
    palette("rose", "sea")
    run("build --renumber")
    assert b'cloth = "rose"' in read("palkiln.toml") and read("out/a.tex") == before


def test_a_name_that_fits_nothing_gets_the_real_names():
    said = run("convert", soldier().save("a.png"), "-p desert -o a.tex --material coat=blood")
    assert '"coat" fits no material; there are cloth, lamp, steel' in said.stderr


def test_inspect_lists_each_material_with_its_ramp():
    said = run("inspect", soldier().save("a.png"), "-p desert --material steel=gold").stdout
    assert "cloth (3d5fc0) in blue-key" in said and "steel (98a4b8) in gold" in said


def test_compare_holds_color_against_material_for_each_metric():
    variants = run_json("compare", soldier().save("a.png"), "-p desert -o a_sheet.png")["variants"]
    shares = {v["name"]: v["materials"][0]["one_ramp_percent"] for v in variants}
    assert [shares[name] for name in ("euclidean", "oklab", "oklab-tuned")] == [100] * 3
    coat = sprite(soldier(), "--metric euclidean --material *=any")
    is_cloth = (soldier().planes[0].reshape(24, 4, 24, 4) == 1).all((1, 3))
    most = np.bincount(coat[is_cloth] // 16).max()
    assert shares["euclidean by color"] == pytest.approx(100 * most / is_cloth.sum(), abs=0.1)
    assert len(shares) == 7 and rgba("a_sheet.png").shape[1] > 2000


def test_the_outline_of_a_material_that_is_tied_to_fullbrights_does_not_glow():
    words = FENNEC / "fennec_walk_d0_0001.png", "-p desert --fullbright fire --material cloth=fire"
    plain, outlined = (converted(*words, more).indices for more in ("", "--outline ramp"))
    glowing = [np.isin(indices, range(152, 160)).sum() for indices in (plain, outlined)]
    assert glowing[0] == glowing[1] > 100
