import struct
import zipfile

import numpy as np
import pytest
from PIL import Image

from support import DESERT, FREEDOOM, error_of, lumps_of, read, rgba, run, run_json, save, write
from support import converted, table_of

COLORS = ["0a141e", "ff8000", "0a141e"]
TRIPLES = bytes.fromhex("".join(COLORS))
TEXTS = {
    "jasc": "JASC-PAL\n0100\n3\n10 20 30\n255 128 0\n10 20 30\n",
    "gpl": "GIMP Palette\nName: 3 tönes\nColumns: 4\n#\n 10  20  30 12 o'clock\n255 128   0 #1\n"
    "10 20 30\n",
    "hex": "0a141e\n#ff8000\n0a141e\n",
    "paintnet": "; white is FFFFFFFF\nFF0A141E\n80FF8000\nFF0A141E\n",
}
SAVED = {
    "as is": str.encode,
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16BE": lambda text: text.encode("utf-16-be"),
    "Latin-1": lambda text: text.encode("latin-1"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "tabs": lambda text: text.replace(" ", "\t"),
    "commas": lambda text: text.replace(" ", ","),
    "blank lines": lambda text: "\n" + text.replace("\n", " \n\n").rstrip(),
    "upper case": str.upper,
    "lower case": str.lower,
    "title": lambda text: "Palette of 12 March\n" + text,
    "768 bytes": lambda text: text.encode().ljust(768),
}


def shown(source, *options):
    return run_json("palette show", source, *options)


def shown_bytes(content, *options):
    return shown(write("palette.dat", content), *options)


@pytest.mark.parametrize("kind", TEXTS)
@pytest.mark.parametrize("how", SAVED)
def test_text_reads_however_it_was_saved(kind, how):
    report = shown_bytes(SAVED[how](TEXTS[kind]))
    assert (report["colors"], report["format"], report["transparent"]) == (COLORS, kind, None)


@pytest.mark.parametrize(
    "text, line",
    [
        ("JASC-PAL\n0100\n2\n1 2 3\n1 2\n", 5),
        ("JASC-PAL\r\n0100\r\n3\r\n1 2 3\r\n", 3),
        ("GIMP Palette\n\n1 2 256 x\n", 3),
        ("GIMP Palette\nl0 2 3\n1 2 3\n", 2),
        ("ff00f\n001122\n", 1),
        ("001122\n#00ff0g\n", 2),
        ("001122\nred\n001122\n", 2),
    ],
)
def test_an_error_gives_the_line(text, line):
    assert f"bad.txt: line {line}:" in error_of("palette show", write("bad.txt", text))


def aseprite(chunk_type, body, transparent=0):
    header = struct.pack("<IHHHHH14xB", 0, 0xA5E0, 1, 1, 1, 8, transparent).ljust(128, b"\0")
    return header + struct.pack("<IHH4xIIH", 0, 0xF1FA, 1, 0, len(body) + 6, chunk_type) + body


def swatch(model, *values):
    body = b"\0\1\0\0" + model + struct.pack(f">{len(values)}f", *values) + b"\0\2"
    return struct.pack(">HI", 1, len(body)) + body


@pytest.mark.parametrize(
    "content, transparent",
    [
        (TRIPLES.ljust(768, b"\0") + b"\0\3\0\2", 2),
        (TRIPLES.ljust(768, b"\0") + b"\0\3\0\0", None),
        (
            b"RIFF\0\0\0\0PAL LIST\1\0\0\0x\0data\0\0\0\0\0\3\3\0"
            b"\n\x14\x1e\0\xff\x80\0\4\n\x14\x1e\0",
            None,
        ),
        (b"\x11\0\0\0\x23\xb1\0\0" + TRIPLES, None),
        (
            b"ASEF\0\1\0\0\0\0\0\4\xc0\2\0\0\0\0"
            + b"".join(
                swatch(b"RGB ", *(v / 255 for v in bytes.fromhex(color))) for color in COLORS
            ),
            None,
        ),
        (aseprite(4, b"\1\0\0\3" + TRIPLES), None),
        (aseprite(4, b"\1\0\0\3" + TRIPLES, transparent=1), 1),
        (
            aseprite(
                0x2019,
                struct.pack("<III8x", 3, 0, 2) + b"\1\0\n\x14\x1e\0\2\0ab"
                b"\0\0\xff\x80\0\xff\0\0\n\x14\x1e\xff",
            ),
            0,
        ),
    ],
    ids=range(8),
)
def test_binary_formats_from_bytes_written_by_hand(content, transparent):
    report = shown_bytes(content)
    assert (report["colors"], report["transparent"]) == (COLORS, transparent)
    assert "cut.dat" in error_of("palette show", write("cut.dat", content[:-1]))


def test_lab_swatches_are_converted():
    report = shown_bytes(b"ASEF\0\1\0\0\0\0\0\1" + swatch(b"LAB ", 0.5429, 80.81, 69.89))
    assert report["colors"] == ["ff0000"] and report["warnings"] == []


def test_six_bits_are_assumed_aloud_and_can_be_overruled():
    dark = bytes([63, 32, 1] * 256)
    assert (
        shown_bytes(dark)["colors"][0] == "ff8204" and "6-bit" in shown_bytes(dark)["warnings"][0]
    )
    assert shown_bytes(dark, "--palette-bits 6")["warnings"] == []
    assert shown_bytes(dark, "--palette-bits 8")["colors"][0] == "3f2001"
    assert shown_bytes(dark + b"\x20\0" + bytes(8192 + 65536))["format"] == "build"


@pytest.mark.parametrize(
    "start", [b"BM", b"\xff\xd8\xff", b"\xff\xfe", b"\0\0\2", b"\n\5\1\x08", b"IWAD"]
)
def test_a_raw_palette_may_begin_like_anything(start):
    content = start + DESERT.tobytes()[len(start) :]
    assert "".join(shown_bytes(content)["colors"]) == content.hex()


def test_a_playpal_holds_several():
    playpal = dict(lumps_of(FREEDOOM))["PLAYPAL"]
    assert "".join(shown(FREEDOOM, "--palette-number 13")["colors"]) == playpal[-768:].hex()
    assert "14 palettes" in error_of("palette show", FREEDOOM, "--palette-number 14")


@pytest.mark.parametrize("name", ["a.png", "a.gif", "a.bmp", "a.pcx"])
def test_an_indexed_picture_gives_its_whole_table(name):
    picture = Image.new("P", (2, 2), 7)
    picture.putpalette(DESERT.tobytes())
    picture.save(name, optimize=False)
    assert "".join(shown(name)["colors"]) == DESERT.tobytes().hex()


@pytest.mark.parametrize("size, line", [(1, 0), (8, 0), (7.5, 0), (6, 1), (12, 2)])
def test_a_grid_of_swatches_is_read_by_position(size, line):
    colors = np.frombuffer(dict(lumps_of(FREEDOOM))["PLAYPAL"][:768], np.uint8).reshape(16, 16, 3)
    places = np.arange(int(16 * size) + line)
    cells = np.minimum(places // size, 15).astype(int)
    grid = colors[cells][:, cells]
    grid[places % size < line] = grid[:, places % size < line] = 77
    assert "".join(shown(save("a.png", grid))["colors"]) == colors.tobytes().hex()


def test_any_other_picture_gives_its_distinct_colors():
    picture = DESERT[np.random.default_rng(1).choice([9, 200, 40], (12, 12))]
    assert len(shown(save("a.png", picture))["colors"]) == 3


def test_too_many_colors_point_to_fit():
    message = error_of("palette show", write("a.hex", "".join(f"{i:06x}\n" for i in range(300))))
    assert "300" in message and "palette fit" in message


@pytest.mark.parametrize("name", "raw raw6 act jasc riff gpl hex paintnet png".split())
def test_every_written_format_reads_back(name):
    run("palette convert vga -o out.dat --format", name)
    assert shown("out.dat")["colors"] == shown("vga")["colors"]


def test_written_bytes():
    def written(name):
        return run(
            "palette convert", write("a.hex", TEXTS["hex"]), "-o - --format", name, text=False
        ).stdout

    assert written("jasc").decode() == TEXTS["jasc"].replace("\n", "\r\n")
    assert written("act") == TRIPLES.ljust(768, b"\0") + b"\0\3\xff\xff"
    assert written("riff")[:28] == b"RIFF\x1c\0\0\0PAL data\x10\0\0\0\0\3\3\0\n\x14\x1e\0"
    assert written("raw6")[:6] == bytes([2, 5, 7, 63, 32, 0])
    assert bytes(Image.open(write("a.png", written("png"))).getpalette()[:9]) == TRIPLES


def test_what_a_format_loses_is_said():
    assert "--transparent 3" in run("palette convert desert --transparent 3 -o a.gpl").stderr
    assert "warning" not in run("palette convert desert --transparent 3 -o a.act").stderr
    assert "6 bits" in run("palette convert desert --format raw6 -o a.pal").stderr
    assert len(read("a.pal")) == 768


def test_the_sheet_shows_every_color_and_a_pipe_gets_no_escapes():
    run("palette show desert -o sheet.png")
    assert set(map(bytes, DESERT)) <= set(
        map(bytes, np.unique(rgba("sheet.png")[..., :3].reshape(-1, 3), axis=0))
    )
    text = run("palette show desert").stdout
    assert "\x1b" not in text and text.endswith("ff00ff\n")


@pytest.mark.parametrize(
    "text, line",
    [
        ("index,r,g,b\n0,0,0,0\n1,31,23,11\n", 3),
        ("0 0 0  31 23 11\n", 1),
        ("n/a,20,30\n1,2,3\n", 1),
        (",20,30\n1,2,3\n", 1),
        ("#000\n#fff\n#1f170b\n", 1),
        ("black 000000\n1f170b\n", 1),
    ],
)
def test_a_list_that_could_be_misread_is_refused(text, line):
    assert f"a.txt: line {line}:" in error_of("palette show", write("a.txt", text))


@pytest.mark.parametrize("filler", [0, 255])
def test_filler_is_no_color(filler):
    padded = np.full((256, 3), filler, np.uint8)
    padded[:16] = DESERT[33:49]
    picture = save("a.png", np.full((1, 1, 3), filler))
    assert converted(picture, "-p", write("a.act", padded)).indices.max() < 16
    assert table_of("-p a.act")[:, :16].max() < 16


def test_a_last_black_that_completes_the_palette_is_kept():
    padded = np.zeros((256, 3), np.uint8)
    padded[:15] = DESERT[33:48]
    assert converted(save("a.png", padded[None, -1:]), "-p", write("a.pal", padded)).indices == 15


def zipped(path, **members):
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in members.items():
            archive.writestr(name.replace("_", "."), text)
    return path


def test_the_palettes_of_todays_paint_programs():
    def entry(column, color):
        return f'<ColorSetEntry>{color}<Position row="0" column="{column}"/></ColorSetEntry>'

    krita = entry(1, '<RGB r="0,5" g="0" b="1" space="sRGB-elle-V2-g10.icc"/>')
    krita += entry(0, '<sRGB r="1" g="0.2" b="0"/>')
    krita += '<Group name="x">' + entry(0, '<Gray g="0.4" space="Gray-srgbtrc.icc"/>') + "</Group>"
    hsb = '[{"swatches": [null, {"hue": 0.5, "saturation": 1, "brightness": 0.8}]}]'
    pixelorama = '{"colors": [{"color": "(1, 0, 0, 1)", "index": 8}, '
    pixelorama += '{"color": "(0, 0.2, 0, 1)", "index": 2}]}'
    for path, colors in [
        (zipped("a.kpl", colorset_xml=f"<ColorSet>{krita}</ColorSet>"), "ff3300 bc00ff 666666"),
        (zipped("a.swatches", Swatches_json=hsb), "00cccc"),
        (write("a.json", pixelorama), "003300 ff0000"),
        (write("a.xml", '<SCRIBUSCOLORS><COLOR RGB="#102030"/></SCRIBUSCOLORS>'), "102030"),
        (
            write("a.soc", '<o:color-table><draw:color draw:color="#405060"/></o:color-table>'),
            "405060",
        ),
    ]:
        assert shown(path)["colors"] == colors.split()


@pytest.mark.parametrize(
    "start, advice",
    [(b"PACK", "gfx/palette.lmp"), (b"KenSilverman", "PALETTE.DAT"), (b'{"colors": [,', "JSON")],
)
@pytest.mark.parametrize("size", [1000, 17 << 20])
def test_a_file_that_is_not_read_is_named_for_what_it_is(start, advice, size):
    said = error_of("palette show", write("a.dat", start.ljust(size)))
    assert advice in said or (advice == "JSON" and "limit" in said)


def test_a_quake_wad_gives_its_palette():
    entry = struct.pack("<iiicBxx16s", 12, 768, 768, b"@", 0, b"PALETTE")
    write("gfx.wad", b"WAD2" + struct.pack("<ii", 1, 780) + DESERT.tobytes() + entry)
    run("palette convert gfx.wad -o a.pal")
    assert read("a.pal") == DESERT.tobytes()


def test_bare_colors_that_spell_a_row_by_chance_are_not_text():
    colors = b"1 2 3\n" + DESERT.tobytes()[6:]
    run("palette convert", write("a.pal", colors), "-o b.pal")
    assert read("b.pal") == colors


def test_swatches_that_will_read_back_as_fewer_get_a_warning():
    said = run(
        "palette convert", write("a.hex", "000000\n" * 4), "--format rgb-png -o a.png"
    ).stderr
    assert "will be read as 1 colour" in said
