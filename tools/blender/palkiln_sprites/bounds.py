"""Finds the part of the picture that holds the scene's objects.

Most of a sprite is empty, and Cycles spends over half its time there unless it is given a border.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .materials import is_animated, nodes_in
from .settings import compositor_of, frame_size

UNSEEN_TYPES = ("ARMATURE", "CAMERA", "EMPTY", "LATTICE", "LIGHT", "LIGHT_PROBE", "SPEAKER")
IDLE_NODES = ("R_LAYERS", "COMPOSITE", "GROUP_OUTPUT", "VIEWER", "REROUTE")
MARGIN = 4  # In samples. The render's subdivision may differ from the viewport's.


@dataclass(frozen=True)
class Border:
    """In the render's pixels, from its bottom left corner, as Blender counts."""

    left: int
    bottom: int
    right: int
    top: int


def draws_beyond_objects(scene: Any) -> bool:
    world = scene.world and scene.world.node_tree
    return bool(
        scene.render.use_freestyle
        or scene.camera.data.dof.use_dof
        or scene.background_set
        or sum(layer.use for layer in scene.view_layers) > 1
        or any(node.type not in IDLE_NODES for node in nodes_in(compositor_of(scene)))
        or any("VOLUME" in node.type for node in nodes_in(world))
    )


def renders_as_in_viewport(obj: Any, layer: Any) -> bool:
    return bool(
        obj.type == "MESH"
        and obj.visible_get(view_layer=layer)
        and not obj.particle_systems
        and all(m.type != "NODES" and m.show_viewport == m.show_render for m in obj.modifiers)
    )


def corners_of_objects(layer: Any) -> Any:
    """Rows of X, Y, Z, 1 in the world, or None if the viewport cannot tell what will render."""
    corners = []
    for obj in layer.objects:
        if obj.instance_type != "NONE":
            return None
        if obj.type in UNSEEN_TYPES or (obj.hide_render and not is_animated(obj)):
            continue
        if not renders_as_in_viewport(obj, layer):
            return None
        posed = obj.evaluated_get(layer.depsgraph)
        box = np.array([(*corner, 1) for corner in posed.bound_box])
        corners.append(box @ np.array(posed.matrix_world).T)
    return np.concatenate(corners) if corners else None


def border_around_objects(scene: Any, layer: Any) -> Border | None:
    """None if anything may be drawn anywhere."""
    layer.update()
    if not layer.depsgraph or draws_beyond_objects(scene):
        return None
    corners = corners_of_objects(layer)
    if corners is None:
        return None
    camera, size = scene.camera.evaluated_get(layer.depsgraph), frame_size(scene)
    aspect = {"scale_x": scene.render.pixel_aspect_x, "scale_y": scene.render.pixel_aspect_y}
    lens = camera.calc_matrix_camera(layer.depsgraph, x=size[0], y=size[1], **aspect)
    seen = corners @ np.array(lens @ camera.matrix_world.normalized().inverted_safe()).T
    if not (seen[:, 3] > 0).all():  # Something lies behind the camera.
        return None
    places = (seen[:, :2] / seen[:, 3:] + 1) / 2 * size
    low = np.clip(np.floor(places.min(axis=0)) - MARGIN, 0, size).astype(int)
    high = np.clip(np.ceil(places.max(axis=0)) + MARGIN, 0, size).astype(int)
    return Border(*low.tolist(), *high.tolist()) if (high - low > MARGIN).all() else None


def margins_of(border: Border, size: tuple[int, int]) -> tuple[tuple[int, int], ...]:
    """The rows above and below a border, and the columns to its left and right."""
    return (size[1] - border.top, border.bottom), (border.left, size[0] - border.right)


def holds_everything(border: Border, size: tuple[int, int], alpha: Any) -> bool:
    """Whether a render inside the border is clear on each side at which it was cut."""
    (above, below), (left, right) = margins_of(border, size)
    sides = (above, alpha[0]), (below, alpha[-1]), (left, alpha[:, 0]), (right, alpha[:, -1])
    is_whole = alpha.shape == (border.top - border.bottom, border.right - border.left)
    return is_whole and not any(margin and side.any() for margin, side in sides)
