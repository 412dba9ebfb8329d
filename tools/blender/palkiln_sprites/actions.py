"""What an action animates, in every Blender.

From 4.4 on an action has slots, each with the curves of one object or other block. Before that it
had one list of curves, which Blender 5 no longer offers.
"""

from collections.abc import Iterator
from typing import Any

import bpy


def action_of(block: Any) -> Any:
    return block.animation_data.action if block.animation_data else None


def has_slots(action: Any) -> bool:
    return bool(getattr(action, "slots", None))


def curves_in(action: Any, slot: Any) -> list[Any]:
    if not has_slots(action):
        return list(getattr(action, "fcurves", []))
    bags = [strip.channelbag(slot) for layer in action.layers for strip in layer.strips]
    return [curve for bag in bags if bag for curve in bag.fcurves]


def paths_in(block: Any, curves: list[Any]) -> Iterator[str]:
    """The block's properties that these curves animate."""
    for path in {curve.data_path for curve in curves}:
        try:
            block.path_resolve(path)
        except ValueError:
            continue
        yield path


def is_named_for(slot: Any, block: Any) -> bool:
    data = block.animation_data
    is_its_last = data and data.last_slot_identifier == slot.identifier
    fits = bool(slot.target_id_type == block.id_type)
    return fits and bool(is_its_last or slot.name_display == block.name)


def slot_for(model: Any, action: Any) -> Any:
    """The slot that the model uses; else one named for it; else one that fits and is nobody's."""
    if action_of(model) == action and model.animation_data.action_slot:
        return model.animation_data.action_slot
    others = [obj for obj in bpy.data.objects if obj != model]
    fitting = [
        slot
        for slot in action.slots
        if slot.target_id_type in ("OBJECT", "UNSPECIFIED")
        and any(paths_in(model, curves_in(action, slot)))
    ]
    own = [slot for slot in fitting if is_named_for(slot, model)]
    free = [
        slot
        for slot in fitting
        if not slot.users() and not any(slot.name_display == obj.name for obj in others)
    ]
    return next(iter(own + free), None)


def parts_of(model: Any) -> list[Any]:
    """The other blocks of the model that an action can animate."""
    parts = list(model.children_recursive)
    for obj in [model, *model.children_recursive]:
        materials = [slot.material for slot in obj.material_slots if slot.material]
        parts += [obj.data, getattr(obj.data, "shape_keys", None), *materials]
        parts += [material.node_tree for material in materials]
    return [part for part in dict.fromkeys(parts) if part is not None]


def cast_of(model: Any, action: Any) -> dict[Any, Any]:
    """The blocks of the model that the action moves, each with its slot if the action has any."""
    if not has_slots(action):
        return {model: None} if any(paths_in(model, curves_in(action, None))) else {}
    own = slot_for(model, action)
    if own is None:
        return {}
    cast = {model: own}
    for part in parts_of(model):
        cast |= {part: slot for slot in action.slots if slot != own and is_named_for(slot, part)}
    return cast
