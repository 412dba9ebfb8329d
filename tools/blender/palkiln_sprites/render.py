"""Carries out a job: plans the files, renders each, and puts the scene back."""

import tempfile
from array import array
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import bpy

from . import naming
from .convert import convert, convert_command
from .frame_file import marked_as_mask, remove_our_mask, with_origin, write_atomically
from .glow import check_can_glow, emission_scene, mask_path
from .job import Job, SpriteError
from .model import Player, find_actions, find_model, frames_of
from .settings import apply_render_settings, frame_size
from .turntable import Turntable


@dataclass(frozen=True)
class Pose:
    action: Any  # None for a model without actions.
    frame: int
    files: list[Path]  # One for each direction.


@dataclass(frozen=True)
class Result:
    files: list[Path]
    warnings: list[str]


def plan(scene: Any, job: Job, model: Any, actions: list[Any]) -> list[Pose]:
    moments = [
        (action, number, frame)
        for action in actions
        for number, frame in enumerate(frames_of(model, action, job.step))
    ] or [(None, 0, scene.frame_current)]
    if job.doom_name:
        naming.check_doom_limits(job.doom_name, job.directions, len(moments))

    # Everything in the file competes, so a name does not depend on what was chosen this time.
    action_names = naming.distinct_names(action.name for action in bpy.data.actions)
    object_names = naming.distinct_names(obj.name for obj in bpy.data.objects)
    name = naming.safe_name(job.name) if job.name else object_names[model.name]

    poses = []
    for overall, (action, number, frame) in enumerate(moments):
        label = action_names[action.name] if action else "still"
        directions = range(job.directions)
        if job.doom_name:
            files = [
                naming.doom_file(job.doom_name, job.directions, d, overall) for d in directions
            ]
        else:
            files = [naming.frame_file(name, label, d, number) for d in directions]
        poses.append(Pose(action, frame, [job.output / file for file in files]))
    return poses


def framing_fault(path: Path) -> str:
    """Says what is wrong with the way the camera frames this render, if anything."""
    image = bpy.data.images.load(str(path))
    try:
        width = image.size[0]
        pixels = array("f", [0]) * len(image.pixels)
        image.pixels.foreach_get(pixels)
    finally:
        bpy.data.images.remove(image)
    alpha = pixels[3::4]
    edges = alpha[:width] + alpha[-width:] + alpha[::width] + alpha[width - 1 :: width]
    if max(edges) >= 0.5:
        return "the model touches the picture's edge"
    return "" if any(alpha) else "the camera sees nothing"


def render_png(scene: Any, scratch: Path, purpose: Path) -> bytes:
    scratch.unlink(missing_ok=True)
    bpy.ops.render.render(write_still=True, scene=scene.name)
    if not scratch.exists():
        raise SpriteError(f"Blender stopped before it had rendered {purpose.name}")
    return scratch.read_bytes()


def render_sprites(scene: Any, job: Job, progress: Callable[[Path, int, int], None]) -> Result:
    """Calls `progress(file, done, total)` after each file.

    Raises SpriteError, OSError, or RuntimeError from Blender. Whatever happens, the scene is
    left as it was found.
    """
    if scene.camera is None or scene.camera.type != "CAMERA":
        raise SpriteError("the scene has no active camera")
    model = find_model(scene, job.model)
    actions = find_actions(model, job.actions)
    poses = plan(scene, job, model, actions)
    if job.glow:
        check_can_glow(scene)

    files: list[Path] = []
    faults: dict[str, list[Path]] = {}
    with ExitStack() as undo:
        scratch = Path(undo.enter_context(tempfile.TemporaryDirectory())) / "frame.png"
        player = Player(undo, scene, model, actions)
        apply_render_settings(undo, scene, job, scratch)
        first = poses[0].files[0].name
        command = job.conversion and convert_command(job.conversion, first, frame_size(scene))
        scene.frame_set(scene.frame_start)  # So that the playhead does not decide the view.
        turntable = Turntable(undo, scene, model, job)
        emission = emission_scene(undo, scene) if job.glow else None
        job.output.mkdir(parents=True, exist_ok=True)

        playing = None
        for pose in poses:
            if pose.action != playing:
                player.play(pose.action)
                playing = pose.action
            scene.frame_set(pose.frame)
            for direction, path in enumerate(pose.files):
                turntable.turn(direction)
                if emission:
                    emission.frame_set(pose.frame)
                    mask = marked_as_mask(render_png(emission, scratch, path))
                    write_atomically(mask_path(path), mask)
                else:
                    remove_our_mask(mask_path(path))
                frame = with_origin(render_png(scene, scratch, path), turntable.origin)
                write_atomically(path, frame)
                if fault := framing_fault(scratch):
                    faults.setdefault(fault, []).append(path)
                files.append(path)
                progress(path, len(files), len(poses) * job.directions)

    warnings = [
        f"{fault} in {len(paths)} of {len(files)} frames, first in {paths[0].name}"
        for fault, paths in faults.items()
    ]
    if command:
        warnings += convert(command, files)
    return Result(files, warnings)


def describe(error: Exception) -> str:
    """One line for a failure of `render_sprites`."""
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename2 or error.filename}: {error.strerror}"
    return " ".join(str(error).removeprefix("Error: ").split())
