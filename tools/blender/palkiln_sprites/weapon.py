"""The view of a first-person weapon: the scene's own camera, whose picture is the game's screen."""

from contextlib import ExitStack
from typing import Any

from bpy_extras.object_utils import world_to_camera_view
from mathutils import Vector

from .job import Job
from .settings import frame_size, override

DOOM_SCREEN = (320, 200)
DOOM_PIXEL_HEIGHT = 1.2  # The screen was shown at 4:3.
# Where R_DrawPSprite puts the origin of a weapon at rest, on the whole screen: A_WeaponReady's
# sx and sy. With the status bar, the weapon moves up with the middle of the view.
DOOM_REST = (1, 32)


def shape_of(scene: Any) -> float:
    """The picture's width over its height, as the camera shows it."""
    render = scene.render
    width, height = render.resolution_x * render.pixel_aspect_x, render.resolution_y
    return float(width / (height * render.pixel_aspect_y))


def fit_doom_screen(undo: ExitStack, scene: Any, job: Job) -> list[str]:
    """Gives the scene Doom's pixels until `undo` closes, and returns any warning.

    Call it while the scene still has its own size.
    """
    shown = shape_of(scene)
    width, height = job.size or DOOM_SCREEN
    override(undo, scene.render, resolution_x=width, resolution_y=height, resolution_percentage=100)
    override(undo, scene.render, pixel_aspect_x=1, pixel_aspect_y=DOOM_PIXEL_HEIGHT)
    if abs(shown / shape_of(scene) - 1) < 0.01:
        return []
    return [
        "the camera's picture has another shape than Doom's screen; to see what the game will "
        f"show, set the scene's size to {width}x{round(height * DOOM_PIXEL_HEIGHT)}"
    ]


class FirstPerson:
    """Stands in for a turntable, and leaves the camera and the lights to the scene."""

    def __init__(self, scene: Any, model: Any, job: Job) -> None:
        self.origin = (0, 0)
        if job.doom_name:  # The middle of a picture of any size is the middle of the view.
            (width, height), (x, y) = frame_size(scene), DOOM_REST
            self.origin = (x + (width - DOOM_SCREEN[0]) // 2, y + (height - DOOM_SCREEN[1]) // 2)

        parts = [part for part in [model, *model.children_recursive] if part.type == "MESH"]
        corners = [part.matrix_world @ Vector(c) for part in parts for c in part.bound_box]
        depths = [world_to_camera_view(scene, scene.camera, corner).z for corner in corners]
        ahead = [depth for depth in depths if depth > 0] or [1.0]
        self.distance = sum(ahead) / len(ahead)

    def turn(self, direction: int) -> None:
        """A weapon has one direction."""
