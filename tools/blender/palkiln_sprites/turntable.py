"""Carries the camera, the lights and the sky around the model.

Turning the model instead would upset its constraints and its simulation caches.
"""

import math
from contextlib import ExitStack
from typing import Any

import bpy
from bpy_extras.object_utils import world_to_camera_view
from mathutils import Matrix, Vector

from .job import FRONTS, Job, SpriteError
from .settings import frame_size, override, temporary_copy

SKIES_WITH_A_VECTOR = ("PREETHAM", "HOSEK_WILKIE")  # The others are turned by their sun.


def is_part_of(obj: Any, model: Any) -> bool:
    return obj is not None and (obj == model or is_part_of(obj.parent, model))


def stand_in(undo: ExitStack, scene: Any, obj: Any) -> Any:
    """A copy that no parent, constraint or action moves."""
    copy = temporary_copy(undo, obj)
    copy.animation_data_clear()
    copy.constraints.clear()
    copy.parent = None
    # Sharing the original's collections keeps a hidden light hidden.
    for collection in obj.users_collection:
        is_linked = collection.library or collection.override_library
        (scene.collection if is_linked else collection).objects.link(copy)
    return copy


class Sky:
    """A copy of the scene's world whose textures can be turned about the vertical."""

    def __init__(self, undo: ExitStack, scene: Any) -> None:
        self.angles: list[Any] = []
        self.suns: list[tuple[Any, float]] = []
        # From Blender 5 on a world always uses its nodes.
        if not (scene.world and (bpy.app.version >= (5,) or scene.world.use_nodes)):
            return
        override(undo, scene, world=temporary_copy(undo, scene.world))
        tree = scene.world.node_tree
        direction = tree.nodes.new("ShaderNodeTexCoord").outputs["Generated"]
        for node in list(tree.nodes):
            if node.type == "TEX_SKY" and node.sky_type not in SKIES_WITH_A_VECTOR:
                self.suns.append((node, node.sun_rotation))
            elif node.type.startswith("TEX_") and "Vector" in node.inputs:
                if not node.inputs["Vector"].is_linked:
                    tree.links.new(direction, node.inputs["Vector"])
        for source, target in [(link.from_socket, link.to_socket) for link in tree.links]:
            is_coordinate = source.node.type in ("TEX_COORD", "NEW_GEOMETRY")
            if is_coordinate and source.name not in ("Camera", "Window"):
                rotate = tree.nodes.new("ShaderNodeVectorRotate")
                rotate.rotation_type = "Z_AXIS"
                tree.links.new(source, rotate.inputs["Vector"])
                tree.links.new(rotate.outputs["Vector"], target)
                self.angles.append(rotate.inputs["Angle"])

    def turn(self, angle: float) -> None:
        for socket in self.angles:
            socket.default_value = -angle
        for node, start in self.suns:
            node.sun_rotation = (start - angle) % math.tau


class Turntable:
    """Owns the scene's camera, lights and world until `undo` closes."""

    def __init__(self, undo: ExitStack, scene: Any, model: Any, job: Job) -> None:
        camera = scene.camera
        self.directions = job.directions
        self.ground = Vector(job.ground or (*model.matrix_world.translation.xy, 0))
        self.origin = project(scene, self.ground)
        self.distance = world_to_camera_view(scene, camera, self.ground).z

        # The camera's right gives its heading even when it looks straight down.
        right = camera.matrix_world.col[0]
        front = FRONTS[job.front]
        self.start = 0.0 if front is None else math.radians(front) - math.atan2(right.y, right.x)

        lights = [o for o in scene.objects if o.type == "LIGHT" and not is_part_of(o.parent, model)]
        self.riders = [(stand_in(undo, scene, o), o.matrix_world.copy()) for o in [camera, *lights]]
        for light in lights:
            override(undo, light, hide_render=True)
        for marker in scene.timeline_markers:  # A marker would switch to its own camera.
            override(undo, marker, camera=None)
        override(undo, scene, camera=self.riders[0][0])
        self.sky = Sky(undo, scene)

    def turn(self, direction: int) -> None:
        """As in Doom, each step moves the camera anticlockwise, seen from above."""
        angle = self.start + math.tau * direction / self.directions
        pivot = Matrix.Translation(self.ground)
        orbit = pivot @ Matrix.Rotation(angle, 4, "Z") @ pivot.inverted()
        for rider, matrix in self.riders:
            rider.matrix_world = orbit @ matrix
        self.sky.turn(angle)


def project(scene: Any, point: Any) -> tuple[int, int]:
    """The pixel corner nearest to `point`, right and down from the picture's top left."""
    lens = scene.camera.data
    view = world_to_camera_view(scene, scene.camera, point)
    if lens.type == "PERSP" and view.z <= 0:
        raise SpriteError("the ground point is behind the camera")
    width, height = frame_size(scene)
    x, y = round(view.x * width), round((1 - view.y) * height)
    if max(abs(x), abs(y)) > 32767:  # TEX and Doom's pictures keep 16 bits.
        raise SpriteError(f"the ground point is at {x},{y}, too far outside the picture")
    return x, y
