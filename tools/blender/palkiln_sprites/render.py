"""Carries out a job: plans the files, renders each, and puts the scene back."""

import importlib.util
import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import bpy

from . import naming
from .convert import convert, convert_command
from .frame_file import encode_frame, remove_our_mask, write_atomically
from .job import Job, SpriteError
from .materials import is_animated
from .model import Player, find_actions, find_model, frames_of
from .settings import apply_render_settings, frame_size
from .turntable import Turntable
from .weapon import FirstPerson, fit_doom_screen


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
    ]
    if not moments and job.weapon and is_animated(scene.camera):
        frames = range(scene.frame_start, scene.frame_end + 1, job.step)
        moments = [(None, number, frame) for number, frame in enumerate(frames)]
    moments = moments or [(None, 0, scene.frame_current)]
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


def framing_fault(pixels: Any, job: Job) -> str:
    """Says what is wrong with the way the camera frames this render, if anything."""
    alpha = pixels[..., 3]
    if not job.weapon and max(alpha[[0, -1]].max(), alpha[:, [0, -1]].max()) >= 128:
        return "the model touches the picture's edge"
    return "" if alpha.any() else "the camera sees nothing"


def render_sprites(scene: Any, job: Job, progress: Callable[[Path, int, int], None]) -> Result:
    """Calls `progress(file, done, total)` after each file.

    Raises SpriteError, OSError, or RuntimeError from Blender. Whatever happens, the scene is
    left as it was found.
    """
    if importlib.util.find_spec("numpy") is None:  # Only a distribution's Blender can lack it.
        raise SpriteError("Blender's Python has no numpy; on Debian, install python3-numpy")
    from .passes import PassRenderer, PlainRenderer, has_passes

    if scene.camera is None or scene.camera.type != "CAMERA":
        raise SpriteError("the scene has no active camera")
    if scene.camera.data.type == "PANO":
        raise SpriteError("the camera is panoramic; make it orthographic or perspective")
    model = find_model(scene, job.model)
    actions = find_actions(model, job.actions)
    poses = plan(scene, job, model, actions)
    if job.glow and not has_passes(scene):
        raise SpriteError("this engine renders no emission; for glow, use Eevee or Cycles")

    files: list[Path] = []
    faults: dict[str, list[Path]] = {}
    old_masks = 0
    with ExitStack() as undo:
        scratch = Path(undo.enter_context(tempfile.TemporaryDirectory()))
        player = Player(undo, scene, model, actions)
        warnings = fit_doom_screen(undo, scene, job) if job.weapon and job.doom_name else []
        apply_render_settings(undo, scene, job)
        size = frame_size(scene)
        first = poses[0].files[0].name
        command = job.conversion and convert_command(job.conversion, first, size)
        scene.frame_set(scene.frame_start)  # So that the playhead does not decide the view.
        view: FirstPerson | Turntable
        view = FirstPerson(scene, model, job) if job.weapon else Turntable(undo, scene, model, job)
        played = {block for cast in player.casts.values() for block in cast}
        renderer: PassRenderer | PlainRenderer = (
            PassRenderer(undo, scene, job, scratch, view.distance, played)
            if has_passes(scene)
            else PlainRenderer(scene, scratch)
        )
        job.output.mkdir(parents=True, exist_ok=True)

        playing = None
        for pose in poses:
            if pose.action != playing:
                player.play(pose.action)
                playing = pose.action
            scene.frame_set(pose.frame)
            for direction, path in enumerate(pose.files):
                view.turn(direction)
                pixels, passes = renderer.render()
                frame = encode_frame(size, pixels.tobytes(), view.origin, passes)
                old_masks += remove_our_mask(path)
                write_atomically(path, frame)
                if fault := framing_fault(pixels, job):
                    faults.setdefault(fault, []).append(path)
                files.append(path)
                progress(path, len(files), len(poses) * job.directions)

    if old_masks:
        masks = "glow mask" if old_masks == 1 else "glow masks"
        warnings.append(f"removed {old_masks} {masks} of an earlier render; frames hold their glow")
    warnings += renderer.warnings + [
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
