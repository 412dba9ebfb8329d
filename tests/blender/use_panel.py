"""Installs addon.zip from the working folder, presses its button, and writes report.json."""

import json
from pathlib import Path
from typing import Any

import bpy

STATISTICS = ("users", "is_evaluated", "tag", "session_uid")


def properties(owner: Any) -> dict[str, str]:
    values = {}
    for prop in owner.bl_rna.properties:
        if prop.type != "COLLECTION" and prop.identifier not in STATISTICS:
            value = getattr(owner, prop.identifier)
            values[prop.identifier] = repr(value[:] if getattr(prop, "is_array", False) else value)
    return values


def snapshot() -> dict[str, str]:
    """Every property of everything that the add-on has reason to touch."""
    bpy.context.view_layer.update()
    scene, rig = bpy.context.scene, bpy.data.objects["robot"]
    owners = [scene, scene.render, scene.render.image_settings, scene.cycles, scene.eevee]
    owners += [scene.view_settings, scene.display_settings, *scene.timeline_markers]
    owners += [
        *bpy.data.objects,
        *bpy.data.worlds,
        *bpy.data.scenes,
        rig.animation_data,
        *rig.pose.bones,
    ]
    return {
        f"{owner!r}.{name}": value for owner in owners for name, value in properties(owner).items()
    }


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
    scene.palkiln.use_glow = True
    for action in bpy.data.actions:
        action.palkiln_render = action.name in ("nod", "wave")
    bpy.data.objects["robot"].pose.bones["hand"].location.y = 0.25  # Posed, but not keyed.

    scene.palkiln.output = str(Path("good").absolute())
    report["good"] = press()
    scene.palkiln.use_glow = False
    scene.palkiln.output = str(Path("blocked").absolute())
    Path("blocked/robot_nod_d2_0001.png").mkdir(parents=True)
    report["blocked"] = press()
    scene.camera = None
    report["no_camera"] = press()

    bpy.ops.preferences.addon_disable(module=module)
    report["keeps_panel"] = hasattr(bpy.types, "PALKILN_PT_sprites")
    Path("report.json").write_text(json.dumps(report))


main()
