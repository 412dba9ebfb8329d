"""Lists a scene's materials, with what their nodes tell about their colour."""

import struct
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import bpy

Color = tuple[float, ...]  # Linear R, G, B.

METAL_SHADERS = ("BSDF_GLOSSY", "BSDF_ANISOTROPIC", "BSDF_METALLIC")
PLAIN_SHADERS = (*METAL_SHADERS, "BSDF_DIFFUSE", "BSDF_TOON", "BSDF_TRANSLUCENT", "EMISSION")


@dataclass(frozen=True)
class Material:
    name: str
    color: Color | None  # None if it may vary.
    is_metal: bool  # Anywhere. Blender reports a metal's colour as that of its reflections.
    is_cel_shaded: bool  # Eevee reports all that follows Shader to RGB as emitted light.


def materials_in(scene: Any) -> list[Any]:
    """All that the objects lead to, also through instances, particles and geometry nodes."""
    uses: dict[Any, list[Any]] = {}
    for block, users in bpy.data.user_map().items():
        for user in users:
            uses.setdefault(user, []).append(block)
    waiting = [obj for obj in scene.objects if not obj.hide_render or is_animated(obj)]
    waiting += [layer.material_override for layer in scene.view_layers]
    reached = set()
    while waiting:
        block = waiting.pop()
        if block and block not in reached and not isinstance(block, bpy.types.Scene):
            reached.add(block)
            waiting += uses.get(block, [])
    found = [block for block in reached if isinstance(block, bpy.types.Material)]
    return sorted(found, key=lambda material: str(material.name_full))


def is_animated(block: Any) -> bool:
    data = block.animation_data
    return bool(data and (data.action or data.drivers or data.nla_tracks))


def tree_of(material: Any) -> Any:
    """From Blender 5 on a material always uses its nodes."""
    return material.node_tree if bpy.app.version >= (5,) or material.use_nodes else None


def nodes_in(tree: Any) -> Iterator[Any]:
    """Also those inside groups."""
    for node in tree.nodes if tree else ():
        yield node
        yield from nodes_in(getattr(node, "node_tree", None))


def source_of(socket: Any) -> Any:
    """The node that feeds an input, past any reroutes, or None."""
    links = [link for link in socket.links if not link.is_muted]
    node = links[0].from_node if links else None
    return source_of(node.inputs[0]) if node and node.type == "REROUTE" else node


def constant(socket: Any) -> Any:
    """The number or the colour at an input, or None if it may vary."""
    if node := source_of(socket):
        if node.type not in ("RGB", "VALUE") or node.mute or node.outputs[0].type != socket.type:
            return None
        socket = node.outputs[0]
    return tuple(socket.default_value)[:3] if socket.type == "RGBA" else socket.default_value


def principled_color(node: Any) -> Color | None:
    """The base colour, or that of the emitted light if that is the stronger."""
    base, strength = constant(node.inputs["Base Color"]), node.inputs["Emission Strength"]
    emitted = constant(node.inputs.get("Emission Color") or node.inputs["Emission"])
    if constant(strength) == 0 or emitted == (0, 0, 0):
        return base  # type: ignore[no-any-return]
    if None in (base, emitted, constant(strength)):
        return None
    return tuple(emitted if max(emitted) * constant(strength) >= max(base) else base)


def shader_colors(socket: Any) -> set[Color | None]:
    """The colours of the shaders that feed an input. None stands for any that is not certain."""
    node = source_of(socket)
    if node is None or (node.type == "BSDF_TRANSPARENT" and not node.mute):
        return set()
    if node.mute:
        return {None}
    if node.type in ("MIX_SHADER", "ADD_SHADER"):
        return shader_colors(node.inputs[-2]) | shader_colors(node.inputs[-1])
    if node.type == "BSDF_PRINCIPLED":
        return {principled_color(node)}
    return {constant(node.inputs[0]) if node.type in PLAIN_SHADERS else None}


def one_color(material: Any, engine: str, played: set[Any]) -> Color | None:
    tree = tree_of(material)
    if (tree or material) in played or is_animated(tree or material):
        return None
    if tree is None:
        return tuple(material.diffuse_color)[:3]
    output = tree.get_output_node("CYCLES" if engine == "CYCLES" else "EEVEE")
    colors = shader_colors(output.inputs["Surface"]) if output else set()
    return colors.pop() if len(colors) == 1 else None


def is_metal(material: Any) -> bool:
    if tree_of(material) is None:
        return bool(material.metallic > 0)
    return any(
        node.type in METAL_SHADERS
        or (node.type == "BSDF_PRINCIPLED" and constant(node.inputs["Metallic"]) != 0)
        for node in nodes_in(tree_of(material))
    )


def is_see_through(material: Any) -> bool:
    return any(
        node.type == "BSDF_TRANSPARENT"
        or (node.type == "BSDF_PRINCIPLED" and constant(node.inputs["Alpha"]) != 1)
        for node in nodes_in(tree_of(material))
    )


def is_additive(material: Any) -> bool:
    """Whether it adds light to what lies behind it, and hides none of that."""
    return any(
        (source := source_of(socket)) and source.type == "BSDF_TRANSPARENT"
        for node in nodes_in(tree_of(material))
        if node.type == "ADD_SHADER"
        for socket in node.inputs
    )


def describe_materials(materials: list[Any], engine: str, played: set[Any]) -> list[Material]:
    """One for each name, as a render cannot tell a linked material from its local namesake.

    `played` holds the blocks that the model's actions animate.
    """
    described = []
    for name in sorted({material.name for material in materials}):
        namesakes = [material for material in materials if material.name == name]
        colors = {one_color(material, engine, played) for material in namesakes}
        kinds = {node.type for material in namesakes for node in nodes_in(tree_of(material))}
        color = colors.pop() if len(colors) == 1 else None
        described.append(
            Material(name, color, any(map(is_metal, namesakes)), "SHADERTORGB" in kinds)
        )
    return described


def cryptomatte_id(name: str) -> int:
    """The bits of the float by which Cryptomatte knows a name: its MurmurHash3, made finite."""

    def times(a: int, b: int) -> int:
        return a * b & 0xFFFFFFFF

    def rotated(word: int, bits: int) -> int:
        return (word << bits | word >> (32 - bits)) & 0xFFFFFFFF

    data, state = name.encode(), 0
    for at in range(0, len(data), 4):
        (word,) = struct.unpack("<I", data[at : at + 4].ljust(4, b"\0"))
        state ^= times(rotated(times(word, 0xCC9E2D51), 15), 0x1B873593)
        if at + 4 <= len(data):
            state = (rotated(state, 13) * 5 + 0xE6546B64) & 0xFFFFFFFF
    state ^= len(data)
    state = times(state ^ state >> 16, 0x85EBCA6B)
    state = times(state ^ state >> 13, 0xC2B2AE35)
    state ^= state >> 16
    return state ^ 1 << 23 if state >> 23 & 255 in (0, 255) else state
