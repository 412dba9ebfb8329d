"""The script for `blender -b scene.blend -P headless.py -- --help`. It needs no installing."""

import sys
import traceback
from pathlib import Path

import bpy


def show_progress(path: Path, done: int, total: int) -> None:
    print(f"[{done}/{total}] {path}", file=sys.stderr)


def main() -> int:
    # Blender runs this file on its own, outside its package.
    sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
    from palkiln_sprites.arguments import parse_job
    from palkiln_sprites.job import SpriteError
    from palkiln_sprites.render import describe, render_sprites

    words = sys.argv[sys.argv.index("--") + 1 :] if "--" in sys.argv else []
    job = parse_job(words)
    if "--list-files" in words:
        for path in bpy.utils.blend_paths(absolute=True):
            print(f"reads: {path}", file=sys.stderr)
    try:
        result = render_sprites(bpy.context.scene, job, show_progress)
    except Exception as error:  # Blender exits with 0 after one that is not caught.
        if not isinstance(error, (SpriteError, OSError, RuntimeError)):
            traceback.print_exc()
        print(f"error: {describe(error)}", file=sys.stderr)
        return 1
    for warning in result.warnings:
        print(f"warning: {warning}", file=sys.stderr)
    converted = f", and converted them into {job.conversion.output}" if job.conversion else ""
    print(f"wrote {len(result.files)} frames to {job.output}{converted}", file=sys.stderr)
    return 0


if __name__ == "__main__":
    sys.exit(main())
