"""Turns a command line into a job."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn, TypeVar

from .job import DIRECTIONS, FRONTS, Conversion, Job

Number = TypeVar("Number", int, float)


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"error: {message}\n")


def number(kind: type[Number], low: Number, high: Number) -> Callable[[str], Number]:
    def parse(text: str) -> Number:
        try:
            if low <= kind(text) <= high:
                return kind(text)
        except ValueError:
            pass
        what = "a whole number" if kind is int else "a number"
        raise argparse.ArgumentTypeError(f"expected {what} from {low} to {high}, not '{text}'")

    return parse


def size(text: str) -> tuple[int, ...]:
    if text.count("x") != 1:
        raise argparse.ArgumentTypeError(f"expected WxH, not '{text}'")
    return tuple(map(number(int, 4, 16384), text.split("x")))  # Blender's least, palkiln's most.


def point(text: str) -> tuple[float, ...]:
    if text.count(",") != 2:
        raise argparse.ArgumentTypeError(f"expected X,Y,Z, not '{text}'")
    return tuple(map(number(float, -1e6, 1e6), text.split(",")))


def make_parser() -> Parser:
    parser = Parser(
        usage="blender -b SCENE.blend -P headless.py -- -o FOLDER [OPTIONS]",
        description="Render a model's actions from several directions, as sprite frames.",
        epilog="Join a value that starts with a hyphen to its option: --ground=-1,0,0",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("-o", "--output", metavar="FOLDER", type=Path, required=True, help="where the PNGs go")
    add("--model", metavar="OBJECT", default="", help="default: the only armature or animated one")
    add(
        "--action", action="append", default=[], help="may be repeated; default: all of the model's"
    )
    names = parser.add_mutually_exclusive_group()
    names.add_argument("--name", default="", help="starts each file name; default: the model's")
    names.add_argument("--doom", metavar="NNNN", help="name the files as this Doom sprite's lumps")
    add("--directions", type=int, choices=DIRECTIONS, help="default: 8")
    add("--step", metavar="N", type=number(int, 1, 1000), default=Job.step, help="every Nth frame")
    add("--front", choices=FRONTS, help="the way the model faces; default: y-")
    add(
        "--ground",
        metavar="X,Y,Z",
        type=point,
        help="the point that it turns about; default: the model's X and Y, and Z = 0",
    )
    add("--size", metavar="WxH", type=size, help="default: the scene's")
    add(
        "--filter-width",
        metavar="PIXELS",
        type=number(float, 0.01, 10.0),
        default=Job.filter_width,
        help="default: %(default)s, the crispest",
    )
    add("--weapon", action="store_true", help="one first-person view, from the scene's camera")
    add("--glow", action="store_true", help="fail if the engine cannot tell what glows")
    add("--list-files", action="store_true", help="print the other files that the scene reads")
    add = parser.add_argument_group("running palkiln").add_argument
    add(
        "--convert",
        metavar="FOLDER",
        type=Path,
        help="convert the frames into this folder, after a dry run that checks the options",
    )
    add("-p", "--palette", help="a file or a built-in name; default: $PALKILN_PALETTE")
    add("--convert-options", metavar="TEXT", help=f"default: {Conversion.options}")
    add("--palkiln", metavar="PROGRAM", help="default: palkiln, on the PATH")
    return parser


def parse_job(words: list[str]) -> Job:
    """Exits after --help, and with status 2 on bad usage."""
    parser = make_parser()
    args = parser.parse_args(words)
    if args.doom == "":
        parser.error("--doom needs a name of 4 characters")
    if args.weapon and (args.directions not in (None, 1) or args.front or args.ground):
        parser.error("--weapon renders one view, so it takes no --directions, --front or --ground")
    given = {"palette": args.palette, "options": args.convert_options, "program": args.palkiln}
    given = {key: value for key, value in given.items() if value is not None}
    if given and not args.convert:
        parser.error("--palette, --convert-options and --palkiln need --convert FOLDER")
    return Job(
        output=args.output,
        model=args.model,
        actions=tuple(args.action),
        name=args.name,
        doom_name=args.doom or "",
        directions=1 if args.weapon else args.directions or Job.directions,
        step=args.step,
        front=args.front or Job.front,
        ground=args.ground,
        size=args.size,
        filter_width=args.filter_width,
        weapon=args.weapon,
        glow=args.glow,
        conversion=Conversion(args.convert, **given) if args.convert else None,
    )
