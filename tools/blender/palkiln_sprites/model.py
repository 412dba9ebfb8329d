"""Finds the model and its actions, and plays one action at a time."""

import re
from collections.abc import Iterator
from contextlib import ExitStack
from typing import Any

import bpy

from .job import SpriteError
from .settings import override

BONE_TRANSFORM = re.compile(r'(pose\.bones\[".*"\])\.(location|rotation_\w+|scale)')


def listed(blocks: Any) -> str:
    return ", ".join(f"'{block.name}'" for block in blocks) or "none"


def action_of(obj: Any) -> Any:
    return obj.animation_data.action if obj.animation_data else None


def find_model(scene: Any, name: str) -> Any:
    """The named object, or else the only armature, animated object or mesh, in that order."""
    objects = [obj for obj in scene.objects if obj.type not in ("CAMERA", "LIGHT")]
    if name:
        for obj in objects:
            if obj.name == name:
                return obj
        raise SpriteError(f"no model is called '{name}'; the scene has {listed(objects)}")
    candidates = (
        [obj for obj in objects if obj.type == "ARMATURE"]
        or [obj for obj in objects if action_of(obj)]
        or [obj for obj in objects if obj.type == "MESH" and not obj.parent]
    )
    if len(candidates) != 1:
        raise SpriteError(f"name the model; the candidates are {listed(candidates or objects)}")
    return candidates[0]


def keyed_paths(model: Any, action: Any) -> Iterator[str]:
    """The model's properties that the action animates."""
    for path in {curve.data_path for curve in action.fcurves}:
        try:
            model.path_resolve(path)
        except ValueError:
            continue
        yield path


def fits(model: Any, action: Any) -> bool:
    return any(keyed_paths(model, action))


def own_actions(model: Any) -> list[Any]:
    """By name, the actions that fit the model, less those that belong to something else."""
    owners = [*bpy.data.objects, *bpy.data.lights, *bpy.data.worlds]  # All three have a `color`.
    others = {action_of(owner) for owner in owners} - {action_of(model)}
    own = [action for action in bpy.data.actions if action not in others and fits(model, action)]
    return sorted(own, key=lambda action: str(action.name))


def find_actions(model: Any, names: tuple[str, ...]) -> list[Any]:
    for name in names:
        action = bpy.data.actions.get(name)
        if action is None:
            choices = listed(own_actions(model))
            raise SpriteError(f"no action is called '{name}'; '{model.name}' has {choices}")
        if not fits(model, action):
            raise SpriteError(f"the action '{name}' animates nothing in '{model.name}'")
    return [bpy.data.actions[name] for name in dict.fromkeys(names)] or own_actions(model)


def frames_of(action: Any, step: int) -> range:
    first, last = action.frame_range
    keys = [key.co.x for curve in action.fcurves for key in curve.keyframe_points]
    if keys and not action.use_frame_range:  # Blender 3.4 stretches a single key to two frames.
        first, last = min(keys), max(keys)
    return range(round(first), round(last) + 1, step)


def assign(model: Any, path: str, value: Any) -> None:
    """The inverse of `path_resolve`."""
    if custom := re.fullmatch(r'(.*)\["((?:[^"\\]|\\.)*)"\]', path):
        owner = model.path_resolve(custom[1]) if custom[1] else model
        owner[bpy.utils.unescape_identifier(custom[2])] = value
    else:
        parent, _, name = path.rpartition(".")
        setattr(model.path_resolve(parent) if parent else model, name, value)


class Player:
    """Owns the current frame and the model's pose until `undo` closes."""

    def __init__(self, undo: ExitStack, scene: Any, model: Any, actions: list[Any]) -> None:
        if model.animation_data and model.animation_data.use_tweak_mode:
            raise SpriteError(f"'{model.name}' is in the NLA editor's tweak mode; leave it first")
        self.model = model
        self.pose: dict[str, Any] = {}
        for action in {*actions, *own_actions(model)}:
            for path in keyed_paths(model, action):
                value = model.path_resolve(path)
                is_array = hasattr(value, "__len__") and not isinstance(value, str)
                self.pose[path] = tuple(value) if is_array else value
        # The pose goes back last, as setting the frame discards changes that are not yet keyed.
        undo.callback(self.restore_pose)
        undo.callback(scene.frame_set, scene.frame_current, subframe=scene.frame_subframe)
        self.undo = undo

    def restore_pose(self) -> None:
        for path, value in self.pose.items():
            assign(self.model, path, value)

    def play(self, action: Any) -> None:
        """Makes `action` the only thing that moves the model."""
        if not self.model.animation_data:
            self.model.animation_data_create()
            self.undo.callback(self.model.animation_data_clear)
        data = self.model.animation_data
        if getattr(data, "action_slot", None):  # Blender 4.4 plays one slot of an action.
            self.undo.callback(setattr, data, "action_slot", data.action_slot)
        override(
            self.undo,
            data,
            action=action,
            action_blend_type="REPLACE",
            action_influence=1.0,
            use_nla=False,
        )
        if getattr(data, "action_suitable_slots", None) and not data.action_slot:
            data.action_slot = data.action_suitable_slots[0]

        # Blender leaves whatever this action does not key where the last action put it.
        self.restore_pose()
        for path in self.pose:
            if bone := BONE_TRANSFORM.fullmatch(path):
                rest = self.model.path_resolve(bone[1]).bl_rna.properties[bone[2]]
                if rest.is_array:
                    assign(self.model, path, tuple(rest.default_array))
