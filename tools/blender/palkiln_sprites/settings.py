"""Temporary changes to a scene, and the render settings that suit a palette."""

from contextlib import ExitStack
from typing import Any

import bpy

from .job import Job


def override(undo: ExitStack, owner: Any, **values: Any) -> None:
    """Sets properties until `undo` closes.

    All are read first, and put back in the order given, because one may reset a later one: a
    file format limits the colour mode, and a view transform the look.
    """
    for name in reversed(values):
        undo.callback(setattr, owner, name, getattr(owner, name))
    for name, value in values.items():
        setattr(owner, name, value)


def override_present(undo: ExitStack, owner: Any, **values: Any) -> None:
    """Like `override`, but passes over the properties that this Blender does not have."""
    override(undo, owner, **{name: values[name] for name in values if hasattr(owner, name)})


def apply_render_settings(undo: ExitStack, scene: Any, job: Job) -> None:
    """Makes a still render write a sprite frame."""
    render = scene.render
    override(
        undo,
        render,
        filepath="",
        use_file_extension=True,
        film_transparent=True,
        dither_intensity=0.0,  # Save noise changes 6% of palette colours.
        filter_size=job.filter_width,  # 0.01 gives 23% more local contrast than Blender's 1.5.
        use_motion_blur=False,
        use_border=False,
        use_multiview=False,
        use_sequencer=False,
        use_stamp=False,
    )
    if job.size:
        width, height = job.size
        override(undo, render, resolution_x=width, resolution_y=height, resolution_percentage=100)
    override_present(
        undo,
        render.image_settings,
        media_type="IMAGE",  # From Blender 5 on, this limits the file formats.
        file_format="PNG",
        color_mode="RGBA",
        color_depth="8",
        compression=0,  # The add-on reads the file back at once.
        color_management="FOLLOW_SCENE",
    )

    # Filmic leaves 23% less chroma after quantizing. A change of display resets the view, so
    # the view is noted before it and put back after it.
    view = scene.view_settings
    override(undo, view, view_transform=view.view_transform, look=view.look)
    override(undo, scene.display_settings, display_device="sRGB")
    view.view_transform = "Standard"
    view.look = "None"

    override_present(undo, scene.eevee, use_motion_blur=False)  # Its own switch, before 4.2.
    if render.engine == "CYCLES":
        # An animated seed raises flicker on still parts from 2% to 57%.
        override(undo, scene.cycles, filter_width=job.filter_width, use_animated_seed=False)
        # What moves changes the light tree's choices everywhere.
        override_present(undo, scene.cycles, use_light_tree=False)
        if not cycles_can_denoise():
            override(undo, scene.cycles, use_denoising=False)


def frame_size(scene: Any) -> tuple[int, int]:
    render, percent = scene.render, scene.render.resolution_percentage
    return render.resolution_x * percent // 100, render.resolution_y * percent // 100


def compositor_of(scene: Any) -> Any:
    """The node tree through which a render passes, or None."""
    if not scene.render.use_compositing:
        return None
    if bpy.app.version >= (5,):
        return scene.compositing_node_group
    return scene.node_tree if scene.use_nodes else None


def cycles_can_denoise() -> bool:
    """Debian builds Cycles without a denoiser, and a render that asks for one fails."""
    import _cycles

    return bool(_cycles.with_openimagedenoise)


def temporary_copy(undo: ExitStack, block: Any) -> Any:
    """Copies an object or a world until `undo` closes."""
    copy = block.copy()
    undo.callback(bpy.data.batch_remove, [copy])
    return copy
