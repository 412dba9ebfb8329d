"""Swapped ramps and tinted palettes."""

from pathlib import Path

import numpy as np

from support import DESERT, SPRITE, converted, error_of, read, run, save, write

# Four greys from dark to light, two reds from light to dark, and seven blues.
COLORS = (
    "101010 404040 808080 c0c0c0 ff0000 600000 000020 000040 000060 000080 0000a0 0000c0 0000e0"
)


def swap(*words):
    return list(run("swap -o -", *words, text=False).stdout)


def test_ramps_pair_off_by_lightness_whatever_their_lengths_and_directions():
    palette = write("a.hex", COLORS.replace(" ", "\n"))
    assert swap("-p", palette, "--map 0-3:4-5") == [5, 5, 4, 4, *range(4, 256)]
    assert swap("-p", palette, "--map 0-3:6-12")[:5] == [6, 8, 10, 12, 4]
    assert swap("-p", palette, "--map 0-3:4-5 4-5:0-3")[:7] == [5, 5, 4, 4, 3, 0, 6]
    assert "past the palette's end" in error_of("swap -o a --map 0:13 -p", palette, status=2)


def test_convert_swaps_every_level_as_the_table_would():
    table = np.array(swap("-p desert --map 1-127:176-191"))
    plain, swapped = (
        converted(SPRITE, "-p desert --mips 3", words) for words in ("", "--swap 1-127:176-191")
    )
    assert (plain.indices != swapped.indices).any()
    assert all((table[a] == b).all() for a, b in zip(plain.levels, swapped.levels))
    converted(SPRITE, "-p desert --mips 3")
    again = converted(write("plain.tex", read("result.tex")), "-p desert --swap 1-127:176-191")
    assert (again.levels[2] == swapped.levels[2]).all()


def test_a_project_makes_a_swap_table():
    run(
        "build",
        write("a.toml", 'palette = "desert"\n[[swap]]\nmap = ["1-15:16-31"]\noutput = "a.bin"'),
    )
    assert list(read("a.bin")) == swap("-p desert --map 1-15:16-31")


def test_tints_follow_the_palette_in_even_steps_and_spare_the_key():
    words = "palette convert desert --tint ff0000 --tint 0000ff --tint-steps 2 --tint-strength 0.8"
    run(words, "-o a.pal")
    palettes = np.frombuffer(read("a.pal"), np.uint8).reshape(5, 256, 3)
    assert (palettes[0] == DESERT).all() and (palettes[:, 255] == DESERT[255]).all()
    assert palettes[:, 0].tolist() == [
        [0, 0, 0],
        [102, 0, 0],
        [204, 0, 0],
        [0, 0, 102],
        [0, 0, 204],
    ]
    assert abs(palettes[2, :255] - (0.2 * DESERT[:255] + [204, 0, 0])).max() <= 0.5
    run(words, "-o a.vga")
    assert read("a.vga") == (palettes >> 2).tobytes()
    assert "raw, raw6 or c" in error_of(words, "-o a.gpl", status=2)


def test_a_swap_shows_in_the_mips_of_an_atlas():
    save("wall.png", [[DESERT[37]] * 16] * 16)
    run("atlas wall.png -p desert --swap 32-47:96-111 --mips 3 --format tex -o a.json")
    (page,) = Path().glob("*.tex")
    used = set(read(page)[24:]) - {255}
    assert used and used <= set(range(96, 112))
