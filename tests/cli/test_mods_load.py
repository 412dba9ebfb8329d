"""If `wad` succeeds, the game starts and draws the mod."""

import json
import random
import struct
import zipfile

import numpy as np
import pytest

from doom_support import check_it_plays
from support import (
    DATA,
    FREEDOOM,
    error_of,
    files_in,
    lumps_of,
    read,
    read_patch,
    rgba,
    run,
    save,
    write,
)

CASES = DATA / "cases"
FREEDOOM1 = FREEDOOM.with_name("freedoom1.wad")
GAME = lumps_of(FREEDOOM)


def built(folder, *words, iwad=FREEDOOM):
    run("wad", folder, "-o a.wad --iwad", iwad, *words)
    return dict(lumps_of("a.wad"))


def paint(path, width, height, seed=0):
    return save(path, np.random.default_rng(seed).integers(30, 200, (height, width, 3)))


def textures_in(lumps, which="TEXTURE1"):
    """Each texture's width, height and patches."""
    data, names, found = lumps[which], lumps.get("PNAMES", dict(GAME)["PNAMES"]), {}
    for at in struct.unpack_from(f"<{struct.unpack_from('<i', data)[0]}i", data, 4):
        name, width, height, count = struct.unpack_from("<8s4xhh4xh", data, at)
        placed = struct.iter_unpack("<3h4x", data[at + 22 : at + 22 + 10 * count])
        patches = [
            (names[4 + 8 * n : 12 + 8 * n].rstrip(b"\0").decode(), x, y) for x, y, n in placed
        ]
        found[name.rstrip(b"\0").decode()] = (width, height, patches)
    return found


def test_an_animation_is_made_whole_from_the_game():
    assert list(built(CASES / "lone_flat"))[1:4] == ["NUKAGE1", "NUKAGE2", "NUKAGE3"]
    check_it_plays("a.wad")
    assert "NUKAGE2" in error_of("wad -p desert -o b.wad", CASES / "lone_flat")


def test_half_of_a_mirrored_pair_gets_the_other_half():
    other = read_patch(built(CASES / "half_pair")["BSPIA8"])[0]
    assert (other == read_patch(dict(GAME)["BSPIA2A8"])[0][:, ::-1]).all()
    check_it_plays("a.wad")


def test_a_png_among_the_lumps_becomes_the_patch_that_the_game_draws():
    assert read_patch(built(CASES / "png_lump")["STBAR"])[0].shape == (32, 320)
    check_it_plays("a.wad")


def test_a_weapon_and_a_face_keep_the_games_offsets():
    origins = {name: read_patch(data)[1] for name, data in built(CASES / "offsets").items() if data}
    assert origins == {name: read_patch(dict(GAME)[name])[1] for name in ("PISGA0", "STFST01")}


def test_the_mods_own_palette_is_used_both_ways():
    lumps = built(CASES / "own_palette")
    flat = next(name for name, data in lumps.items() if len(data) == 4096)
    assert set(lumps[flat]) == {30} and len(lumps["PLAYPAL"]) == 14 * 768
    run("convert a.wad -p a.wad --format png -o back")
    assert bytes(rgba(f"back/flats/{flat}.png")[0, 0, :3]) == read(CASES / "game.pal")[90:93]


def test_a_low_wall_is_repeated_to_the_rows_that_doom_draws():
    *_, (width, height, patches) = textures_in(built(CASES / "low_wall")).values()
    assert (width, height, [y for _, _, y in patches]) == (64, 128, [0])


def test_a_map_is_in_the_engines_order():
    for name, data in GAME[:11]:
        write(f"mod/lumps/{name}.lmp", data)
    built("mod")
    assert lumps_of("a.wad") == GAME[:11]
    check_it_plays("a.wad")


def test_a_texture_of_the_second_list_is_not_defined_again():
    paint("mod/patches/FIREMAG3.png", 128, 128)
    lumps = built("mod", iwad=FREEDOOM1)
    assert "TEXTURE1" not in lumps or "FIREMAG3" not in textures_in(lumps)
    check_it_plays("a.wad", FREEDOOM1)


def test_a_wide_wall_is_split_into_patches_that_doom_can_reach():
    paint("mod/patches/WIDE.png", 1024, 128)
    lumps = built("mod")
    pieces = [lumps[name] for name, _, _ in textures_in(lumps)["WIDE"][2]]
    assert max(map(len, pieces)) < 65536
    assert np.hstack([read_patch(piece)[0] for piece in pieces]).shape == (128, 1024)
    check_it_plays("a.wad")


def test_textures_in_deutex_text():
    paint("mod/patches/HALF.png", 64, 128)
    write(
        "mod/textures/texture1.txt", "; Two halves\r\nBOTH 128 128\r\n* HALF 0 0\r\n* half 64 0\r\n"
    )
    assert textures_in(built("mod"))["BOTH"] == (128, 128, [("HALF", 0, 0), ("HALF", 64, 0)])
    check_it_plays("a.wad")
    write("mod/textures/texture1.txt", "BOTH 128 128\n* NOWHERE 0 0\n")
    assert "NOWHERE" in error_of("wad mod -o b.wad --iwad", FREEDOOM)


def test_both_facings_of_a_trimmed_sprite_stand_still():
    picture = np.zeros((40, 40, 4))
    picture[10:, 16:36] = 255
    save("mod/sprites/BSPIA2A8.png", picture)
    indices, (left, _) = read_patch(built("mod", "--trim")["BSPIA2A8"])
    assert 2 * left == indices.shape[1] and np.flatnonzero(indices[0] >= 0)[0] == left - 4


def test_files_at_the_top_are_taken_or_named():
    write("mod/DECORATE.txt", "actor A {}")
    write("mod/notes.txt", "")
    assert "notes.txt" in run("wad mod -o a.wad --iwad", FREEDOOM).stderr
    assert lumps_of("a.wad") == [("DECORATE", b"actor A {}")]


def test_a_pk3_is_a_reproducible_zip_that_reads_back():
    paint("mod/sprites/BAR1A0.png", 20, 30)
    paint("mod/flats/MINE.png", 64, 64)
    write("mod/DECORATE.txt", "actor A {}")
    lumps = built("mod")
    for name in ("a.pk3", "b.pk3"):
        run("wad mod --iwad", FREEDOOM, "-o", name)
    archive = zipfile.ZipFile("a.pk3")
    assert (
        archive.namelist()
        == "DECORATE.txt flats/ flats/MINE.lmp sprites/ sprites/BAR1A0.lmp".split()
    )
    assert archive.read("flats/MINE.lmp") == lumps["MINE"] and read("a.pk3") == read("b.pk3")
    assert {member.date_time for member in archive.infolist()} == {(1980, 1, 1, 0, 0, 0)}
    run("convert a.pk3 -o back -p", FREEDOOM)
    assert files_in("back") == ["flats/MINE.tex", "sprites/BAR1A0.tex"]


def test_remap_carries_a_sprites_holes_to_png():
    picture = np.zeros((4, 4, 4))
    picture[1:] = 255
    save("mod/sprites/BAR1A0.png", picture)
    built("mod")
    run("palette remap a.wad --format png -o out -p desert --from", FREEDOOM)
    assert (rgba("out/sprites/BAR1A0.png")[..., 3] == picture[..., 3]).all()


def test_heretic_and_hexen():
    paint("mod/graphics/TITLE.png", 320, 200)
    paint("mod/flats/FLAT65.png", 64, 65)
    paint("mod/flats/FLAT128.png", 64, 128)
    paint("mod/patches/SKY1.png", 256, 200)
    run("wad mod -p desert --engine heretic --tall-patches -o a.wad")
    lumps = dict(lumps_of("a.wad"))
    assert [len(lumps[name]) for name in ("TITLE", "FLAT65", "FLAT128")] == [64000, 4160, 8192]
    first_column = struct.unpack_from("<I", lumps["SKY1"], 8)[0]
    assert lumps["SKY1"][first_column : first_column + 2] == bytes([0, 200])

    paint("late/sprites/IMPX[0.png", 8, 8)
    assert "26" in error_of("wad late -p desert --engine heretic -o b.wad")
    run("palette convert desert --engine hexen --format playpal -o PLAYPAL.lmp")
    assert len(read("PLAYPAL.lmp")) == 28 * 768


def names_between(first, last, lumps):
    names = [name for name, _ in lumps]
    return [name for name, data in lumps[names.index(first) : names.index(last)] if data]


@pytest.mark.parametrize("seed", range(8))
def test_a_random_mod_is_refused_file_by_file_until_it_plays(seed):
    dice = random.Random(seed)
    iwad = dice.choice([FREEDOOM, FREEDOOM1])
    game = lumps_of(iwad)
    flats = names_between("F_START", "F_END", game)
    choices = {
        "sprites": [
            name[: dice.choice([6, 8])] for name in names_between("S_START", "S_END", game)
        ],
        "patches": names_between("P_START", "P_END", game) + [*textures_in(dict(game))] + flats,
        "flats": flats + ["NUKAGE2", "LAVA4", "BLOOD1", "NEWFLAT"] * 20,
        "graphics": [name for name, _ in game if name.startswith(("ST", "M_", "WI"))],
    }
    for folder, names in choices.items():
        for name in dice.sample(names, 8):
            size = dice.choice([8, 24, 64, 128, 256, 600]), dice.choice([7, 30, 64, 72, 128])
            size = (64, 64) if folder == "flats" else size
            paint(f"mod/{folder}/{name.replace(chr(92), '^')}.png", *size, seed)

    skipped = []
    while errors := [
        line
        for line in run("wad mod -o a.wad --iwad", iwad, *skipped, status=None).stderr.splitlines()
        if line.startswith("error: ")
    ]:
        blamed = [
            f"--skip {name.replace('[', '[[]')}"
            for name in files_in("mod")
            if name in "".join(errors)
        ]
        assert blamed and len(skipped) < 28, errors
        skipped += blamed
    check_it_plays("a.wad", iwad)


def test_a_pk3_has_walls_in_a_wad_and_audio_by_its_content():
    paint("mod/patches/NEWWALL.png", 64, 128)
    write("mod/lumps/BOOM.wav", b"RIFF....WAVEfmt ")
    write("mod/lumps/THEME.ogg", b"OggS....")
    write("mod/lumps/TUNE.mid", b"MThd....")
    write("mod/MAPINFO.txt", 'map MAP01 { music = "THEME" }')
    run("wad mod -o a.pk3 --iwad", FREEDOOM)
    archive = zipfile.ZipFile("a.pk3")
    assert {"sounds/BOOM.wav", "music/THEME.ogg", "music/TUNE.mid"} < set(archive.namelist())
    inner = write("inner.wad", archive.read("lumps.wad"))
    assert "NEWWALL" in textures_in(dict(lumps_of(inner)))
    check_it_plays(inner)
    run("convert a.pk3 -o back -p", FREEDOOM)
    assert files_in("back") == ["patches/NEWWALL.tex"]


def test_pictures_and_tables_fit_the_palette_that_the_game_shows():
    paint("mod/flats/MINE.png", 64, 64)
    assert built("mod", "-p desert") == built("mod")
    run("palette convert desert -o mod/lumps/PLAYPAL.lmp")
    run("colormap -p mod/lumps/PLAYPAL.lmp --engine doom -o right.lmp")
    assert built("mod")["COLORMAP"] == read("right.lmp")
    run("colormap -p vga --engine doom -o mod/lumps/COLORMAP.lmp")
    assert "another palette" in error_of("wad mod -o a.wad --iwad", FREEDOOM)


def test_booms_colormaps_lie_between_their_markers():
    run("colormap --fade 204020 -o mod/colormaps/MURK.lmp -p", FREEDOOM)
    lumps = built("mod")
    assert list(lumps) == ["C_START", "MURK", "C_END"] and len(lumps["MURK"]) == 34 * 256
    check_it_plays("a.wad")


def test_rules_place_the_pictures_of_a_wad_and_an_atlas():
    paint("mod/graphics/M_DOOM.png", 20, 20)
    paint("mod/sprites/BAR1A0.png", 20, 20)
    for x in -10, -12:
        rule = f'match = "M_DOOM*"\norigin = [{x}, -8]\n'
        tables = f'[[wad]]\ninput = "mod"\noutput = "a.wad"\n[[wad.rule]]\n{rule}'
        tables += f'[[atlas]]\ninput = "mod"\noutput = "a.json"\n[[atlas.rule]]\n{rule}'
        write("palkiln.toml", 'palette = "desert"\n' + tables)
        assert "warning" not in run("build").stderr
        lumps, frames = dict(lumps_of("a.wad")), json.loads(read("a.json"))["frames"]
        assert [read_patch(lumps[name])[1] for name in ("M_DOOM", "BAR1A0")] == [(x, -8), (10, 20)]
        assert frames["graphics/M_DOOM"]["anchor"]["x"] == x / 20
        assert "anchor" not in frames["sprites/BAR1A0"]
    write("palkiln.toml", 'palette = "desert"\n' + tables + "padding = 3")
    assert "a rule cannot set this" in error_of("build")


def test_inspect_lists_a_games_textures():
    assert "STARTAN3" in run("inspect", FREEDOOM).stdout
