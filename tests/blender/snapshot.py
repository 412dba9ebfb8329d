"""Records the open scene, to show that the add-on puts it back."""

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
    scene, data = bpy.context.scene, bpy.data
    owners = [scene.render, scene.render.image_settings, scene.cycles, scene.eevee]
    owners += [scene.view_settings, scene.display_settings, *scene.timeline_markers]
    owners += [*data.objects, *data.worlds, *data.scenes, *data.materials]
    for layer in scene.view_layers:
        owners += [layer, *layer.aovs]
    for rig in (obj for obj in data.objects if obj.pose):
        owners += [rig.animation_data, *rig.pose.bones]
    for tree in (material.node_tree for material in data.materials if material.node_tree):
        owners += tree.nodes
    return {
        f"{owner!r}.{name}": value for owner in owners for name, value in properties(owner).items()
    }
