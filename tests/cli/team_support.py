"""Two people who share a project through real git, and do random things to it.

Every ramp has a number that palkiln never sees as one: a comment in the palette. Every source is
painted in one ramp, so after any build we know where each of its pixels must be.

Run it as a program to play many histories:  team_support.py FIRST_SEED COUNT
"""

import colorsys
import os
import random
import re
import shlex
import shutil
import struct
import subprocess
import sys
import tempfile
import zlib
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from support import PALKILN, read_tex, save_indexed, write

PROJECT = """palette = "game.toml"

[[convert]]
input = "art"
output = "out"

[[compose]]
input = "recipes"
output = "out"
"""
GIT_ENVIRONMENT = {
    **os.environ,
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_SYSTEM": os.devnull,
    **{f"GIT_{who}_NAME": "test" for who in ("AUTHOR", "COMMITTER")},
    **{f"GIT_{who}_EMAIL": "test@example.org" for who in ("AUTHOR", "COMMITTER")},
}
RAMP = (
    r'# Ramp (\d+)\n\[\[ramp\]\]\nname = "(\w+)"\n\nlength = (\d+)\n\nstops = \["(\w+)", "(\w+)"\]'
)
KEY = '[[ramp]]\nname = "hole"\nat = 255\ncolors = ["ff00ff"]\nkey = true\n'


@dataclass
class Ramp:
    number: int
    name: str
    length: int
    stops: tuple


def spell_palette(ramps):
    """The blank lines let git merge two people's changes to one ramp."""
    tables = [
        f'# Ramp {r.number}\n[[ramp]]\nname = "{r.name}"\n\nlength = {r.length}\n\n'
        f'stops = ["{r.stops[0]}", "{r.stops[1]}"]\n'
        for r in ramps
    ]
    return "\n".join(["version = 1\n", *tables, KEY])


class Clone:
    def __init__(self, folder):
        self.folder = Path(folder).resolve()

    def git(self, *words, must=True):
        done = subprocess.run(
            ["git", *words], cwd=self.folder, env=GIT_ENVIRONMENT, capture_output=True, text=True
        )
        assert done.returncode == 0 or not must, done.stdout + done.stderr
        return done

    def palkiln(self, *words):
        return subprocess.run(
            [PALKILN, *words], cwd=self.folder, env=GIT_ENVIRONMENT, capture_output=True, text=True
        )

    def commit(self):
        self.git("add", "-A")
        self.git("commit", "--allow-empty", "-m", "work")

    def ramps(self):
        found = re.findall(RAMP, (self.folder / "game.toml").read_text())
        return [Ramp(int(n), name, int(length), stops) for n, name, length, *stops in found]

    def has_sound_palette(self):
        ramps = self.ramps()
        return (
            spell_palette(ramps) == (self.folder / "game.toml").read_text()
            and len({r.number for r in ramps}) == len({r.name for r in ramps}) == len(ramps) > 2
            and sum(r.length for r in ramps) < 255
        )

    def entries(self):
        """By each ramp's number."""
        entries, first = {}, 0
        for ramp in self.ramps():
            entries[ramp.number] = range(first, first + ramp.length)
            first += ramp.length
        return entries

    def sources(self, folder):
        return sorted((self.folder / folder).glob("[!.]*"))

    def entries_named(self, text):
        """What a recipe's `ramp` means now."""
        if len(parts := re.split("[,+]", text)) > 1:
            return [entry for part in parts for entry in self.entries_named(part)]
        name, part = re.fullmatch(r"([a-z]\w*)?\[?([\d-]*)\]?", text).groups()
        named = [self.entries()[ramp.number] for ramp in self.ramps() if ramp.name == name]
        whole = range(256) if name is None else named[0] if named else []
        ends = [int(end) for end in part.split("-")] if part else [0, 255]
        return whole[ends[0] : ends[-1] + 1]


class Team:
    def __init__(self, seed, folder):
        self.random, self.folder = random.Random(seed), Path(folder)
        self.counts, self.serial = Counter(), 0
        self.painted_in = {}  # The number of the ramp, by the bytes of a picture.
        self.number_named = {}  # No name is given to two ramps.
        self.built = set()  # The pictures whose build has been committed.
        self.log = []

        first = Clone(self.folder / "first")
        write(first.folder / "palkiln.toml", PROJECT)
        write(first.folder / ".gitignore", "out/\n.palkiln/\n")
        write(first.folder / "game.toml", spell_palette([self.new_ramp() for _ in range(7)]))
        write(first.folder / "recipes/plain.toml", 'size = 1\n[[layer]]\ncolor = "ffffff"\n')
        write(first.folder / "art/.keep", "")
        first.git("init", "-b", "main")
        self.draw(first)
        self.write_recipe(first)
        self.build(first)
        first.commit()
        first.git("clone", ".", str(self.folder.resolve() / "second"))
        self.clones = [first, Clone(self.folder / "second")]

    def new_name(self, start):
        self.serial += 1
        return f"{start}{self.serial}"

    def name_ramp(self, ramp):
        ramp.name = self.new_name("r")
        self.number_named[ramp.name] = ramp.number
        return ramp

    def new_stops(self):
        hue, uniform = self.random.random(), self.random.uniform
        shades = [(uniform(0.2, 0.6), uniform(200, 255)), (0.9, uniform(20, 60))]
        return [bytes(map(round, colorsys.hsv_to_rgb(hue, *shade))).hex() for shade in shades]

    def new_ramp(self):
        ramp = Ramp(self.serial + 1, "", self.random.randint(6, 20), self.new_stops())
        return self.name_ramp(ramp)

    # What people do.

    def edit_palette(self, clone):
        ramps = clone.ramps()
        kinds = ["move", "move", "resize", "resize", "recolor", "rename", "both", "add", "remove"]
        for kind in self.random.sample(kinds, self.random.randint(1, 2)):
            ramp = self.random.choice(ramps)
            self.log.append(f"  {kind} {ramp.name}")
            if kind == "move":
                ramps.remove(ramp)
                ramps.insert(self.random.randint(0, len(ramps)), ramp)
            if kind == "resize":
                ramp.length = self.random.randint(6, 24)
            if kind in ("recolor", "both"):
                ramp.stops = self.new_stops()
            if kind in ("rename", "both"):
                self.name_ramp(ramp)
            if kind == "add" and len(ramps) < 9:
                ramps.insert(self.random.randint(0, len(ramps)), self.new_ramp())
            if kind == "remove" and len(ramps) > 5:
                ramps.remove(ramp)
        write(clone.folder / "game.toml", spell_palette(ramps))

    def draw(self, clone, path=None):
        number, entries = self.random.choice(list(clone.entries().items()))
        indices = self.random.choices(entries, k=24)
        kind = self.random.choice([".lmp", ".lmp", ".png", ".tex"])
        path = path or clone.folder / "art" / (self.new_name("a") + kind)
        if path.suffix == ".lmp":
            write(path, struct.pack("<II", len(indices), 1) + bytes(indices))
        else:
            scratch = self.folder.resolve() / "now.pal"
            clone.palkiln("palette", "convert", "game.toml", "-o", scratch).check_returncode()
            colors = scratch.read_bytes()
            crc = zlib.crc32(b"".join(colors[3 * i : 3 * i + 3] for i in sorted(set(indices))))
            header = struct.pack("<4sBBBBHH4xH2xI", b"PKTX", 1, 2, 255, 1, len(indices), 1, 1, crc)
            if path.suffix == ".tex":
                write(path, header + bytes(indices))
            else:
                save_indexed(path, [indices], list(colors))
        self.painted_in[path.read_bytes()] = number
        self.log.append(f"  draw {path.name} in {number}: {entries}")

    def write_recipe(self, clone, path=None):
        ramp = self.random.choice(clone.ramps())
        entries = clone.entries()[ramp.number]
        text = self.random.choice([ramp.name, f"{ramp.name}[1-4]", f"{entries[0]}-{entries[-1]}"])
        path = path or clone.folder / "recipes" / (self.new_name("w") + ".toml")
        layer = f'[[layer]]\nnoise = "fractal"\nscale = 4\n\nramp = "{text}"  # {ramp.number}\n'
        write(path, f"size = 8\nseed = {self.new_name('')}\n\n{layer}")
        self.log.append(f"  write {path.name}: {text}")

    def change_source(self, clone):
        folder = self.random.choice(["art", "art", "recipes"])
        paths = [path for path in clone.sources(folder) if path.name != "plain.toml"]
        kind = self.random.choice(["new", "new", "new", "again", "copy", "rename", "delete"])
        make = self.draw if folder == "art" else self.write_recipe
        if kind == "new" or not paths:
            return make(clone)
        path = self.random.choice(paths)
        other = path.with_stem(self.new_name(path.name[0]))
        self.log.append(f"  {kind} {path.name} {other.name}")
        if kind == "again" and folder == "recipes" and self.random.random() < 0.5:
            scale = self.random.choice([1, 2, 8])
            write(path, re.sub(r"scale = \d+", f"scale = {scale}", path.read_text()))
        elif kind == "again":
            make(clone, path)
        if kind in ("copy", "rename"):
            shutil.copy(path, other)
        if kind in ("rename", "delete"):
            path.unlink()

    def work(self, clone):
        """One edit of the palette at most, since nothing could know of a state that is never
        built or committed."""
        steps = [self.change_source] * self.random.randint(0, 2)
        if self.random.random() < 0.45 or not steps:
            steps.insert(self.random.randint(0, len(steps)), self.edit_palette)
        for step in steps:
            step(clone)
            if self.random.random() < 0.5:
                self.build(clone)

    def resolve(self, clone, done, other):
        """After a merge, a revert or a cherry-pick. `other` is the commit that was brought in."""
        for name in clone.git("diff", "--name-only", "--diff-filter=U").stdout.split():
            side = self.random.choice(["--ours", "--theirs"])
            if name != "palkiln.lock" and clone.git("checkout", side, name, must=False).returncode:
                (clone.folder / name).unlink(missing_ok=True)
        if not clone.has_sound_palette():
            clone.git("checkout", "HEAD", "--", "game.toml")
        for path in clone.sources("recipes"):
            if "<<<<" in path.read_text():  # Both sides renamed it.
                path.unlink()
        lock = clone.folder / "palkiln.lock"
        sides = [
            clone.git("show", f"{commit}:palkiln.lock", must=False).stdout
            for commit in ("HEAD", other)
        ]
        way = self.random.choice(["as git left it"] * 2 + ["union", "ours", "theirs", "deleted"])
        if way == "deleted":
            lock.unlink(missing_ok=True)
        elif way != "as git left it":
            write(lock, {"union": sides[0] + sides[1], "ours": sides[0], "theirs": sides[1]}[way])
        self.log.append(f"  status {done.returncode}, lock: {way}")

    def any_commit(self, clone, *words):
        return self.random.choice(clone.git("rev-list", *words).stdout.split() or [None])

    def merge(self, clone):
        other = next(one for one in self.clones if one is not clone)
        clone.git("fetch", str(other.folder), "+refs/heads/*:refs/remotes/other/*")
        branches = clone.git("for-each-ref", "--format=%(refname)", "--no-merged", "HEAD").stdout
        if branches:
            branch = self.random.choice(branches.split())
            self.resolve(clone, clone.git("merge", "--no-commit", branch, must=False), branch)

    def revert(self, clone):
        commit = self.any_commit(clone, "--min-parents=1", "--max-parents=1", "-5", "HEAD")
        if commit:
            self.resolve(clone, clone.git("revert", "-n", commit, must=False), commit + "^")

    def cherry_pick(self, clone):
        commit = self.any_commit(clone, "--no-merges", "--all", "^HEAD")
        if commit:
            self.resolve(clone, clone.git("cherry-pick", "-n", commit, must=False), commit)

    def restore(self, clone):
        """A source from any commit of any branch."""
        commit = self.any_commit(clone, "--all")
        names = clone.git("ls-tree", "-r", "--name-only", commit, "art", "recipes").stdout.split()
        name = self.random.choice(names)
        self.log.append(f"  {name} from {commit}")
        clone.git("checkout", commit, "--", name)

    def switch(self, clone):
        branches = clone.git("branch", "--format=%(refname:short)").stdout.split()
        if len(branches) < 3:
            clone.git("switch", "-c", self.new_name("b"))
        else:
            clone.git("switch", self.random.choice(branches))

    def lose_cache(self, clone):
        for name in (".palkiln", "out"):
            shutil.rmtree(clone.folder / name, ignore_errors=True)

    def play(self, turns):
        deeds = [self.work] * 7 + [self.merge] * 4 + [self.switch] * 2
        deeds += [self.revert, self.cherry_pick, self.restore, self.lose_cache]
        for _ in range(turns):
            clone, deed = self.random.choice(self.clones), self.random.choice(deeds)
            self.log.append(f"{clone.folder.name}: {deed.__name__}")
            deed(clone)
            if self.random.random() < 0.85:
                self.build(clone)
                self.built |= {path.read_bytes() for path in clone.sources("art")}
            clone.commit()

    # What must hold.

    def ramp_of(self, path):
        if path.suffix != ".toml":
            return self.painted_in[path.read_bytes()]
        return next(map(int, re.findall(r"# (\d+)", path.read_text())), None)

    def is_right(self, clone, path):
        """Of a source whose ramp has been removed, nothing is asked."""
        entries = clone.entries().get(self.ramp_of(path))
        pixels = read_tex(clone.folder / "out" / f"{path.stem}.tex").indices
        return entries is None or set(pixels.flat) <= set(entries)

    def build(self, clone):
        """Builds, and follows the advice of each stop as someone who knows the truth would."""
        words, stops = ["build"], set()
        for _ in range(60):
            lock = clone.folder / "palkiln.lock"
            before = lock.exists() and lock.read_bytes()
            done = clone.palkiln(*words)
            self.log.append(f"  $ palkiln {shlex.join(words)}\n{done.stderr}")
            if done.returncode == 0:
                break
            assert done.returncode == 1, self.story()
            if " is now " not in done.stderr:  # As `--renumber` says of what it rewrites.
                assert before == (lock.exists() and lock.read_bytes()), self.story()
            error = next(line for line in done.stderr.splitlines() if line.startswith("error: "))
            kind, words = self.follow_advice(clone, error, words)
            stops.add(kind)
        assert done.returncode == 0, self.story()
        self.counts.update(["builds", *stops] + ["stopped"] * bool(stops))
        for path in clone.sources("art") + clone.sources("recipes"):
            assert self.is_right(clone, path), f"{path.name} is in the wrong ramp\n{self.story()}"
        if self.random.random() < 0.2:
            self.check_copy(clone)

    def follow_advice(self, clone, error, words):
        """Returns the kind of stop, and the next command."""
        path = clone.folder / re.search(r"(art|recipes)/\w+\.\w+", error)[0]
        commands = [shlex.split(text) for text in re.findall(r"`palkiln ([^`]+)`", error)]
        if "two readings" in error:
            return "a ramp renamed and recoloured", self.answer_map(clone, commands[0])
        if path.suffix != ".toml":
            is_needless = path.read_bytes() in self.built
            kind = "NEEDLESS: a picture that had been built" if is_needless else "a new picture"
            return kind, self.date_picture(clone, path, commands, words)

        truth = set(clone.entries().get(self.ramp_of(path), []))
        if not truth:
            self.write_recipe(clone, path)
            return "a recipe's ramp removed", [*words, "--made-for", f"recipes/{path.name}=now"]
        text = re.search(r'ramp = "(.*)"', path.read_text())[1]
        is_right = lambda text: set() < set(clone.entries_named(text)) <= truth  # noqa: E731
        if "cannot tell" not in error:
            now = re.search(r"are now ([^ ]+),", error)
            if now and is_right(now[1]):
                return "a recipe to renumber", commands[0]
            assert is_right(text), self.story()
            return "a recipe with an old text in a new sense", commands[-1]
        ways = re.findall(r"`palkiln ([^`]+)`(?:, as its entries are now ([^;]+))?", error)
        right = [way for way, now in ways if is_right(now or text) and (now or "=now" in way)]
        unclear = [way for way, now in ways if not now and not way.endswith("=now")]
        assert right or unclear, self.story()
        return "a new recipe", shlex.split((right + unclear)[0])

    def answer_map(self, clone, command):
        place = len(command) - 1
        edit, old, new = re.fullmatch(r"(\w+=|)(\w+):(\w+)", command[place]).groups()
        number = self.number_named[old]
        names = [name for name, its in self.number_named.items() if its == number and name != old]
        for name in sorted(names, key=lambda name: name != new):
            command[place] = f"{edit}{old}:{name}"
            if (
                "no range is named"
                not in clone.palkiln(*command[:1], "--check", *self.answers(command)).stderr
            ):
                return command
        command[place] = f"{edit}{old}:none"
        return command

    @staticmethod
    def answers(command):
        return [word for word in command[1:] if word != "--renumber"]

    def date_picture(self, clone, path, commands, words):
        """Tries the states on a copy, as one would look at the picture in each."""
        tries = [[*words, "--made-for", f"art/{path.name}={command[-1]}"] for command in commands]
        unclear = []
        for command in tries:
            trial = self.copy_of(clone)
            (trial.folder / "out" / f"{path.stem}.tex").unlink(missing_ok=True)
            trial.palkiln(*command)
            if not (trial.folder / "out" / f"{path.stem}.tex").exists():
                unclear.append(command)  # It leads to a further question.
            elif self.is_right(trial, path):
                return command
        assert unclear, f"no advice makes {path.name} right\n{self.story()}"
        return unclear[0]

    def copy_of(self, clone, *left_out):
        shutil.rmtree(self.folder / "copy", ignore_errors=True)
        ignore = shutil.ignore_patterns("hooks", *left_out)
        return Clone(shutil.copytree(clone.folder, self.folder / "copy", ignore=ignore))

    def check_copy(self, clone):
        """The files that one commits give the same outputs, with no cache and no history."""
        copy = self.copy_of(clone, ".git", ".palkiln", "out")
        done = copy.palkiln("build")
        assert done.returncode == 0, done.stderr + self.story()
        for path in [copy.folder / "palkiln.lock", *copy.sources("out")]:
            own = clone.folder / path.relative_to(copy.folder)
            assert path.read_bytes() == own.read_bytes(), f"{path.name} differs\n{self.story()}"

    def story(self):
        return "\n".join(self.log)


def measure_lock(folder, lumps=2000, edits=500):
    """One person edits the palette, and draws a few lumps after each edit."""
    team = Team(1, folder)
    clone = team.clones[0]
    shutil.rmtree(clone.folder / ".git")
    for path in clone.sources("art") + clone.sources("recipes"):
        path.unlink()
    write(clone.folder / "palkiln.toml", PROJECT.split("[[compose]]")[0])
    for edit in range(edits):
        ramps = clone.ramps()
        ramps.insert(team.random.randrange(len(ramps)), ramp := ramps.pop(edit % len(ramps)))
        ramp.length, ramp.stops = team.random.randint(6, 24), team.new_stops()
        write(clone.folder / "game.toml", spell_palette(ramps))
        for number in range(edit * lumps // edits, (edit + 1) * lumps // edits):
            team.draw(clone, clone.folder / f"art/lump{number:04}.lmp")
        clone.palkiln("build", "--made-for", "now").check_returncode()
    lock = (clone.folder / "palkiln.lock").read_bytes()
    print(f"After {edits} edits with {lumps} lumps the lock has {len(lock)} bytes,", end=" ")
    print(f"or {len(zlib.compress(lock))} when compressed")


def main(first, count):
    counts, failed = Counter(), []
    for seed in range(first, first + count):
        with tempfile.TemporaryDirectory() as folder:
            team = Team(seed, folder)
            try:
                team.play(40)
            except AssertionError as error:
                failed.append(seed)
                print(f"Seed {seed}: {error}", file=sys.stderr)
            counts += team.counts
    print(f"{count} histories, {counts['builds']} builds; wrong: {failed or 'none'}")
    for kind, number in counts.most_common()[1:]:
        print(f"{100 * number / counts['builds']:5.1f}% {kind}")
    with tempfile.TemporaryDirectory() as folder:
        measure_lock(folder)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]), int(sys.argv[2])))
