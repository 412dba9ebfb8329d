"""Installs addon.zip from the working folder, presses its button, and writes report.json."""

import json
import sys
from pathlib import Path
from typing import Any

import bpy

sys.path.insert(0, str(Path(__file__).parent))
from snapshot import snapshot  # noqa: E402


def press() -> dict[str, Any]:
    before = snapshot()
    try:
        (outcome,) = bpy.ops.palkiln.render_sprites()
    except RuntimeError as error:
        outcome = str(error).strip()
    changed = set(before.items()) ^ set(snapshot().items())
    return {"outcome": outcome, "changed": sorted(changed)}


def main() -> None:
    package, module = str(Path("addon.zip").absolute()), "palkiln_sprites"
    if bpy.app.version >= (4, 2):
        bpy.ops.extensions.package_install_files(filepath=package, repo="user_default")
        module = f"bl_ext.user_default.{module}"
    else:
        bpy.ops.preferences.addon_install(filepath=package)
    bpy.ops.preferences.addon_enable(module=module)
    report: dict[str, Any] = {"has_panel": hasattr(bpy.types, "PALKILN_PT_sprites")}

    scene = bpy.context.scene
    scene.palkiln.directions = "4"
    scene.palkiln.step = 2
    for action in bpy.data.actions:
        action.palkiln_render = action.name in ("nod", "wave")
    bpy.data.objects["robot"].pose.bones["hand"].location.y = 0.25  # Posed, but not keyed.

    scene.palkiln.output = str(Path("good").absolute())
    report["good"] = press()
    scene.palkiln.output, scene.palkiln.use_weapon = str(Path("weapon").absolute()), True
    scene.palkiln.use_doom_names, scene.cycles.samples = True, 1
    scene.palkiln.step = 100
    report["weapon"] = press()
    scene.palkiln.use_weapon = scene.palkiln.use_doom_names = False
    scene.palkiln.output = str(Path("blocked").absolute())
    Path("blocked/robot_nod_d2_0001.png").mkdir(parents=True)
    report["blocked"] = press()
    scene.camera = None
    report["no_camera"] = press()

    bpy.ops.preferences.addon_disable(module=module)
    report["keeps_panel"] = hasattr(bpy.types, "PALKILN_PT_sprites")
    Path("report.json").write_text(json.dumps(report))


main()
