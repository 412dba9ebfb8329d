"""Renders cards.blend with the engine named last, and fails if that leaves the scene changed."""

import sys
from pathlib import Path

import bpy

sys.path[:0] = [str(Path(__file__).parent), str(Path(__file__).parents[2] / "tools/blender")]
from palkiln_sprites.job import Job  # noqa: E402
from palkiln_sprites.render import render_sprites  # noqa: E402
from snapshot import snapshot  # noqa: E402


def main() -> None:
    scene = bpy.context.scene
    if sys.argv[-1] == "Eevee":
        is_next = (4, 2) <= bpy.app.version < (5,)
        scene.render.engine = "BLENDER_EEVEE_NEXT" if is_next else "BLENDER_EEVEE"
    before = snapshot()
    job = Job(output=Path("png"), model="model", name="cards", directions=1)
    result = render_sprites(scene, job, lambda *_: None)
    changed = set(before.items()) ^ set(snapshot().items())
    assert not changed and not result.warnings, (sorted(changed), result.warnings)


main()
