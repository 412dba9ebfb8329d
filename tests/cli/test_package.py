"""The installed tree, and other people's builds."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from support import BUILD, DATA, DESERT, ROOT, SPRITE, read, run, write

EXR = DATA / "formats/exr_half_zip.exr"


def call(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout[-3000:] + result.stderr[-3000:]
    return result.stdout + result.stderr


@pytest.fixture
def tree():
    call("cmake", "--install", BUILD, "--prefix", "first")
    return Path("first").rename("moved").resolve()


def configure_the_game(*definitions):
    shutil.copytree(ROOT / "tests/package", "game")
    write("game/palkiln.toml", 'palette = "desert"\n[[colormap]]\noutput = "colormap.bin"')
    example = (ROOT / "docs/library.md").read_text().split("```cpp\n")[1].split("```")[0]
    include, body = example.split("\n", 1)
    png = ",".join(map(str, read(SPRITE)))
    main = f"int main() {{ const std::vector<std::uint8_t> png = {{{png}}};\n{body}}}\n"
    write("game/manual.cpp", f"{include}\n{main}")
    call("cmake", "-G", "Ninja", "-S", "game", "-B", "game/build", *definitions)


def build_and_run_the_game():
    call("cmake", "--build", "game/build", "--parallel", str(os.cpu_count()), "--target", "game")
    assert call("game/build/game", EXR, "theirs.tex") == "64 no error\n"
    run("convert", EXR, "-p desert --dither pattern -o ours.tex")
    assert read("theirs.tex") == read("ours.tex") and len(read("game/colormap.bin")) == 8192


def test_a_moved_tree_works_and_is_found(tree):
    call(
        tree / "bin/palkiln",
        "convert",
        EXR,
        "-p",
        tree / "share/palkiln/palettes/vga.pal",
        "-o",
        "a.tex",
    )
    assert (tree / "share/palkiln/blender/palkiln_sprites/headless.py").exists()
    configure_the_game(f"-DCMAKE_PREFIX_PATH={tree}")
    build_and_run_the_game()


def test_the_manuals_example_runs(tree):
    configure_the_game(f"-DCMAKE_PREFIX_PATH={tree}")
    call("cmake", "--build", "game/build", "--target", "manual")
    write("game.pal", DESERT)
    write("wall.png", read(SPRITE))
    write("assets/palkiln.toml", read("game/palkiln.toml").replace(b"desert", b"../game.pal"))
    call("game/build/manual")
    run("convert wall.png -p game.pal --dither pattern -o ours.tex")
    assert read("wall.tex") == read("ours.tex")
    assert read("colormap.bin") == read("assets/colormap.bin")


def test_the_core_needs_no_files_threads_or_working_headers(tree):
    assert sorted(os.listdir(tree / "include/palkiln")) == [
        "core.h",
        "options.h",
        "palkiln.h",
        "values.h",
    ]
    configure_the_game(f"-DCMAKE_PREFIX_PATH={tree}")
    call("cmake", "--build", "game/build", "--target", "in_memory")
    assert call("game/build/in_memory") == "0100"
    wanted = call("nm", "--undefined-only", *tree.rglob("libpalkiln-core.a"))
    assert "libdeflate_" in wanted
    assert not re.findall(
        r" (?:uv_\w+|\w*3tbb\w*|f?open(?:64)?|dlopen|\w*[io]fstream\w*)\n", wanted
    )


def test_the_manual_page_and_completions(tree):
    page = call("groff", "-man", "-ww", "-Tascii", "-P-cbou", tree / "share/man/man1/palkiln.1")
    assert "warning" not in page.split("NAME")[0] and "--keep-layout" in page

    def bash(*words):
        script = 'source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1));'
        script += '_palkiln "$1" "${@: -1}" "${@: -2:1}"'
        return call(
            "bash",
            "-c",
            script + '; echo "${COMPREPLY[@]}"',
            tree / "share/bash-completion/completions/palkiln",
            *words,
        ).split()

    def zsh(*words):
        script = 'compadd() { echo "${@:2}"; }; f() { source "$1"; }; words=("${@:2}");'
        script += 'CURRENT=$#words; f "$1"'
        return call(
            "zsh", "-c", script, "zsh", tree / "share/zsh/vendor-completions/_palkiln", *words
        ).split()

    def fish(*words):
        script = "source $argv[1]; complete -C $argv[2]"
        return call(
            "fish",
            "-N",
            "-c",
            script,
            tree / "share/fish/vendor_completions.d/palkiln.fish",
            " ".join(words),
        ).split()

    for shell in (bash, zsh, fish):
        assert "colormap" in shell("palkiln", "col")
        assert "remap" in shell("palkiln", "palette", "re")
        assert "--lut-size" in shell("palkiln", "palette", "lut", "--lu")
        assert "oklab-tuned" in shell("palkiln", "convert", "a.png", "--metric", "ok")


def test_the_debian_package_names_what_it_needs():
    call("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", os.getcwd())
    depends = call("dpkg-deb", "--field", *Path().glob("*.deb"), "Depends")
    assert all(
        name in depends
        for name in ("libopenimageio", "liblcms2", "libtbb", "libdeflate", "libcpp-httplib")
    )
    assert len(list(Path().glob("*.tar.gz"))) == 1


def test_fetch_content():
    """It fetches the working files, committed to a repository of their own."""
    for name in ("cmake", "lib", "tools", "palettes"):
        shutil.copytree(ROOT / name, f"origin/{name}")
    shutil.copy(ROOT / "CMakeLists.txt", "origin")
    call(
        "sh",
        "-ec",
        "git init -qb main; git add .; git -c user.name=test -c user.email=test commit -qm all",
        cwd="origin",
    )
    origin = Path("origin").resolve().as_uri()
    configure_the_game(f"-DPALKILN_GIT={origin}")
    # Linking would compile the whole library a second time, so only scripts/test-on asks for that.
    if os.environ.get("PALKILN_LINK_FETCHED"):
        build_and_run_the_game()
    else:
        call(
            "cmake", "--build", "game/build", "--target", "CMakeFiles/in_memory.dir/in_memory.cpp.o"
        )
