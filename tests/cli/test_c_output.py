import re
import subprocess

import numpy as np
import pytest

from support import DESERT, ROOT, SPRITE, converted, needs_posix, read, rgba, run, table_of, write

STRICT = "-Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wshadow -Werror".split()
AS_C = ["cc", "-std=c99", "-x", "c"]
AS_CPP = ["c++", "-std=c++11", "-Wold-style-cast", "-x", "c++"]


def compile_program(compiler, source):
    subprocess.run(
        [*compiler, *STRICT, "-I", ROOT / "lib/runtime", "-I.", source, "-o", "program"], check=True
    )


@pytest.mark.parametrize("compiler", [AS_C, AS_CPP], ids=["C", "C++"])
def test_the_example_draws_through_the_runtime_header(compiler):
    compile_program(compiler, ROOT / "docs/example/draw.c")
    run("colormap -p desert -o table.bin")
    run("convert", SPRITE, "-p desert --origin 64,116 --trim --column-major --mips all -o a.tex")

    def draw(palette, texture):
        return subprocess.run(
            ["./program", ROOT / "palettes" / palette, "table.bin", texture], capture_output=True
        )

    result = draw("desert.pal", "a.tex")
    indices = converted(SPRITE, "-p desert").indices
    lit = np.hstack(
        [np.where(indices == 255, 0, row[indices]) for row in table_of("-p desert")[::8]]
    )
    assert result.stderr == b""
    assert (rgba(write("a.ppm", result.stdout))[..., :3] == DESERT[lit]).all()
    assert b"stale" in draw("vga.pal", "a.tex").stderr
    assert b"cut short" in draw("desert.pal", write("cut.tex", read("a.tex")[:-1])).stderr


@pytest.mark.parametrize("compiler", [AS_C, AS_CPP], ids=["C", "C++"])
@needs_posix
def test_c_arrays_compile_whatever_the_file_is_called(compiler):
    odd = write('in/3 "d"*\n.png', read(SPRITE))
    run("convert", odd, "-p desert --format c -o out")
    next(odd.parent.with_name("out").iterdir()).rename("sprite.h")
    run("palette convert desert -o int.h")
    run("colormap -p desert -o shades.c")
    compile_program(
        compiler,
        write(
            "main.c",
            """#include <stdio.h>
        #include "sprite.h"
        #include "int.h"
        #include "shades.c"
        int main(void) {
          fwrite(asset_3_d_indices, ASSET_3_D_WIDTH, ASSET_3_D_HEIGHT, stdout);
          fwrite(int_rgb, 3, INT_COLORS, stdout);
          return fwrite(shades_table, 256, SHADES_ROWS, stdout) == 0;
        }""",
        ),
    )
    parts = (converted(SPRITE, "-p desert").indices, DESERT, table_of("-p desert"))
    assert subprocess.check_output("./program") == b"".join(part.tobytes() for part in parts)


@needs_posix
def test_files_of_one_name_or_another_alphabet_compile_together():
    names = ["walls/stone", "floors/stone", "walls/mo-ss", "walls/mo_ss", "стена", "пол", "door"]
    for name in names:
        write(f"in/{name}.png", read(SPRITE))
    run("convert in -p desert --format c -o out")
    arrays = [re.search(r"char (\w+)", read(f"out/{name}.h").decode())[1] for name in names]
    assert arrays[:2] + arrays[-1:] == [
        f"{n}_indices" for n in ("walls_stone", "floors_stone", "door")
    ]
    includes = "".join(f'#include "out/{name}.h"\n' for name in names)
    total = " + ".join(f"{array}[0]" for array in arrays)
    compile_program(AS_C, write("main.c", includes + f"int main(void) {{ return {total}; }}\n"))
