"""Finds the model and its actions, and plays one action at a time."""

import re
from contextlib import ExitStack
from typing import Any

import bpy

from .actions import action_of, cast_of, curves_in, has_slots, paths_in
from .job import SpriteError
from .settings import override

BONE_TRANSFORM = re.compile(r'(pose\.bones\[".*"\])\.(location|rotation_\w+|scale)')


def listed(blocks: Any) -> str:
    return ", ".join(f"'{block.name}'" for block in blocks) or "none"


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
        raise SpriteError(
            "name the model, which is the object that the camera circles; all the others are "
            "still rendered. Give --model or `model`; the candidates are "
            f"{listed(candidates or objects)}"
        )
    return candidates[0]


def own_actions(model: Any) -> list[Any]:
    """By name, the actions that fit the model, less those that belong to something else."""
    owners = [*bpy.data.objects, *bpy.data.lights, *bpy.data.worlds]  # All three have a `color`.
    others = {action_of(owner) for owner in owners} - {action_of(model)}
    own = [
        action
        for action in bpy.data.actions
        if (has_slots(action) or action not in others) and cast_of(model, action)
    ]
    return sorted(own, key=lambda action: str(action.name))


def find_actions(model: Any, names: tuple[str, ...]) -> list[Any]:
    for name in names:
        action = bpy.data.actions.get(name)
        if action is None:
            choices = listed(own_actions(model))
            raise SpriteError(f"no action is called '{name}'; '{model.name}' has {choices}")
        if not cast_of(model, action):
            raise SpriteError(f"the action '{name}' animates nothing in '{model.name}'")
    return [bpy.data.actions[name] for name in dict.fromkeys(names)] or own_actions(model)


def frames_of(model: Any, action: Any, step: int) -> range:
    first, last = action.frame_range
    curves = [c for slot in cast_of(model, action).values() for c in curves_in(action, slot)]
    keys = [key.co.x for curve in curves for key in curve.keyframe_points]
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
        self.casts = {action: cast_of(model, action) for action in {*actions, *own_actions(model)}}
        self.pose: dict[tuple[Any, str], Any] = {}
        for action, cast in self.casts.items():
            for block, slot in cast.items():
                for path in paths_in(block, curves_in(action, slot)):
                    value = block.path_resolve(path)
                    is_array = hasattr(value, "__len__") and not isinstance(value, str)
                    self.pose[block, path] = tuple(value) if is_array else value
        # The pose goes back last, as setting the frame discards changes that are not yet keyed.
        undo.callback(self.restore_pose)
        undo.callback(scene.frame_set, scene.frame_current, subframe=scene.frame_subframe)
        self.undo = undo

    def restore_pose(self) -> None:
        for (block, path), value in self.pose.items():
            assign(block, path, value)

    def give(self, block: Any, action: Any, slot: Any) -> None:
        if not block.animation_data:
            block.animation_data_create()
            self.undo.callback(block.animation_data_clear)
        data = block.animation_data
        if hasattr(
            data, "action_slot"
        ):  # Setting the action chooses a slot, so these go back last.
            self.undo.callback(setattr, data, "last_slot_identifier", data.last_slot_identifier)
            if data.action:
                self.undo.callback(setattr, data, "action_slot", data.action_slot)
        override(
            self.undo,
            data,
            action=action,
            action_blend_type="REPLACE",
            action_influence=1.0,
            use_nla=False,
        )
        if slot:
            data.action_slot = slot

    def play(self, action: Any) -> None:
        """Makes `action` the only thing that moves the model."""
        cast = self.casts[action]
        for block in {block for block, _ in self.pose}:
            self.give(block, action if block in cast else None, cast.get(block))

        # Blender leaves whatever this action does not key where the last action put it.
        self.restore_pose()
        for block, path in self.pose:
            if bone := BONE_TRANSFORM.fullmatch(path):
                rest = block.path_resolve(bone[1]).bl_rna.properties[bone[2]]
                if rest.is_array:
                    assign(block, path, tuple(rest.default_array))
