"""The sidebar panel, its settings (saved with the scene) and its operator."""

from pathlib import Path
from typing import Any

import bpy
from bpy import props

from .job import DIRECTIONS, FRONTS, Conversion, Job, SpriteError
from .model import find_model, own_actions
from .render import describe, render_sprites


def choice(name: str, values: Any, default: Any) -> Any:
    items = [(str(value), str(value).title(), "") for value in values]
    return props.EnumProperty(name=name, items=items, default=str(default))


def path_property(name: str, subtype: str, default: str) -> Any:
    # From Blender 4.5 on, a path that starts with // is marked as wrong without this.
    options = {"PATH_SUPPORTS_BLEND_RELATIVE"} if bpy.app.version >= (4, 5) else set()
    return props.StringProperty(name=name, subtype=subtype, default=default, options=options)


class PalkilnSettings(bpy.types.PropertyGroup):  # type: ignore[misc]
    # Blender reads properties from the annotations. Type checkers accept them only in this form.
    __annotations__ = {
        "output": path_property("Frames", "DIR_PATH", "//renders/"),
        "model": props.PointerProperty(name="Model", type=bpy.types.Object),
        "sprite_name": props.StringProperty(name="Name", description="Empty for the model's"),
        "use_doom_names": props.BoolProperty(name="Doom names", description="As TROOA1.png"),
        "use_weapon": props.BoolProperty(
            name="Weapon", description="One first-person view, from the scene's camera"
        ),
        "directions": choice("Directions", DIRECTIONS, Job.directions),
        "step": props.IntProperty(name="Frame step", default=Job.step, min=1),
        "front": choice("Front", FRONTS, Job.front),
        "use_ground": props.BoolProperty(
            name="Set the ground point", description="Otherwise it is the model's X and Y, at Z = 0"
        ),
        "ground": props.FloatVectorProperty(name="Ground point", subtype="TRANSLATION"),
        "filter_width": props.FloatProperty(
            name="Filter width", default=Job.filter_width, min=0.01, max=10
        ),
        "use_convert": props.BoolProperty(name="Run palkiln"),
        "convert_output": path_property("Sprites", "DIR_PATH", "//sprites/"),
        "palette": path_property("Palette", "FILE_PATH", "desert"),
        "convert_options": props.StringProperty(name="Options", default=Conversion.options),
        "program": path_property("Program", "FILE_PATH", Conversion.program),
    }


def resolved(path: str) -> str:
    """Expands Blender's `//`, which stands for the folder of the .blend file."""
    if path.startswith("//") and not bpy.data.filepath:
        raise SpriteError(f"save the .blend file first, as '{path}' is relative to it")
    return str(bpy.path.abspath(path))


def folder(path: str, contents: str) -> Path:
    if not path:
        raise SpriteError(f"choose a folder for the {contents}")
    return Path(resolved(path))


def model_of(scene: Any) -> Any:
    chosen = scene.palkiln.model
    return find_model(scene, chosen.name if chosen else "")


def job_of(scene: Any) -> Job:
    settings = scene.palkiln
    model = model_of(scene)
    actions = own_actions(model)
    ticked = tuple(action.name for action in actions if action.palkiln_render)
    if actions and not ticked:
        raise SpriteError("tick at least one action")
    conversion = None
    if settings.use_convert:
        conversion = Conversion(
            output=folder(settings.convert_output, "sprites"),
            palette=resolved(settings.palette),
            options=settings.convert_options,
            program=resolved(settings.program),
        )
    return Job(
        output=folder(settings.output, "frames"),
        model=model.name,
        actions=ticked,
        name=settings.sprite_name,
        doom_name=(settings.sprite_name or model.name[:4]) if settings.use_doom_names else "",
        weapon=settings.use_weapon,
        directions=1 if settings.use_weapon else int(settings.directions),
        step=settings.step,
        front=settings.front,
        ground=tuple(settings.ground) if settings.use_ground else None,
        filter_width=settings.filter_width,
        conversion=conversion,
    )


class RenderSprites(bpy.types.Operator):  # type: ignore[misc]
    """Render every frame of the ticked actions from each direction"""

    bl_idname = "palkiln.render_sprites"
    bl_label = "Render sprites"

    def execute(self, context: Any) -> set[str]:
        manager = context.window_manager

        def show_progress(path: Path, done: int, total: int) -> None:
            manager.progress_update(done / total)

        manager.progress_begin(0, 1)
        try:
            job = job_of(context.scene)
            result = render_sprites(context.scene, job, show_progress)
        except (SpriteError, OSError, RuntimeError) as error:
            self.report({"ERROR"}, describe(error))
            return {"CANCELLED"}
        finally:
            manager.progress_end()
        self.report({"INFO"}, f"Rendered {len(result.files)} frames into {job.output}")
        for warning in result.warnings:
            self.report({"WARNING"}, warning)
        return {"FINISHED"}


class SpritesPanel(bpy.types.Panel):  # type: ignore[misc]
    bl_idname = "PALKILN_PT_sprites"
    bl_label = "Sprites"
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "palkiln"

    def draw(self, context: Any) -> None:
        layout, settings = self.layout, context.scene.palkiln
        layout.prop(settings, "model")
        box = layout.box()
        try:
            actions = own_actions(model_of(context.scene))
            for action in actions:
                box.prop(action, "palkiln_render", text=action.name, translate=False)
            if not actions:
                box.label(text="No actions: one still frame")
        except SpriteError:
            box.label(text="Choose the model", icon="ERROR")

        names = ["use_weapon", "step", "filter_width"]
        if not settings.use_weapon:
            names += ["directions", "front", "use_ground"]
            names += ["ground"] if settings.use_ground else []
        names += ["output", "sprite_name", "use_doom_names", "use_convert"]
        if settings.use_convert:
            names += ["convert_output", "palette", "convert_options", "program"]
        for name in names:
            layout.prop(settings, name)
        layout.operator(RenderSprites.bl_idname, icon="RENDER_ANIMATION")


CLASSES = (PalkilnSettings, RenderSprites, SpritesPanel)


def register() -> None:
    for cls in CLASSES:
        bpy.utils.register_class(cls)
    bpy.types.Scene.palkiln = props.PointerProperty(type=PalkilnSettings)
    bpy.types.Action.palkiln_render = props.BoolProperty(name="Render as sprites", default=True)


def unregister() -> None:
    del bpy.types.Action.palkiln_render
    del bpy.types.Scene.palkiln
    for cls in reversed(CLASSES):
        bpy.utils.unregister_class(cls)
