"""Gives Cycles a pass for the base colour of textured metals.

Before Blender 4, Cycles reports every Principled BSDF's reflections as white, so none of its own
passes holds a metal's colour. Two AOVs do: the base colour times the alpha, and the alpha. Cycles
adds each up over the see-through surfaces on a ray, so their quotient leaves out a cut-out's holes.
"""

from contextlib import ExitStack
from typing import Any

import bpy

from .materials import is_metal, nodes_in, tree_of
from .settings import override

COLOR_PASS, WEIGHT_PASS = "palkiln_color", "palkiln_weight"


def metal_shader(material: Any) -> Any:
    """The material's Principled BSDF, if it is a metal and has no other shader."""
    nodes = nodes_in(tree_of(material))
    shaders = [n for n in nodes if n.type.startswith("BSDF_") and n.type != "BSDF_TRANSPARENT"]
    if [node.type for node in shaders] == ["BSDF_PRINCIPLED"] and is_metal(material):
        return shaders[0]
    return None


def add_pass(undo: ExitStack, scene: Any, layer: Any, name: str, kind: str) -> None:
    def remove() -> None:
        if hasattr(layer.aovs, "remove"):
            layer.aovs.remove(layer.aovs[-1])
            return
        layer.active_aov_index = len(layer.aovs) - 1
        with bpy.context.temp_override(scene=scene, view_layer=layer):
            bpy.ops.scene.view_layer_remove_aov()

    override(undo, layer, active_aov_index=layer.active_aov_index)
    aov = layer.aovs.add()
    undo.callback(remove)
    aov.name, aov.type = name, kind


def tap(undo: ExitStack, shader: Any) -> None:
    """Leads what feeds a Principled BSDF to the two passes as well."""
    tree = shader.id_data

    def add(kind: str) -> Any:
        node = tree.nodes.new(kind)
        undo.callback(tree.nodes.remove, node)
        return node

    def feed_like(socket: Any, original: Any) -> None:
        if links := [link for link in original.links if not link.is_muted]:
            tree.links.new(links[0].from_socket, socket)
        else:
            value = original.default_value
            socket.default_value = value[:3] if original.type == "RGBA" else value

    undo.callback(setattr, tree.nodes, "active", tree.nodes.active)
    product = add("ShaderNodeVectorMath")
    product.operation = "SCALE"
    feed_like(product.inputs[0], shader.inputs["Base Color"])
    feed_like(product.inputs["Scale"], shader.inputs["Alpha"])
    color, weight = add("ShaderNodeOutputAOV"), add("ShaderNodeOutputAOV")
    for node, name in (color, COLOR_PASS), (weight, WEIGHT_PASS):
        setattr(node, "aov_name" if hasattr(node, "aov_name") else "name", name)
    tree.links.new(product.outputs[0], color.inputs["Color"])
    feed_like(weight.inputs["Value"], shader.inputs["Alpha"])


def add_base_color_pass(undo: ExitStack, scene: Any, layer: Any, materials: list[Any]) -> None:
    """Until `undo` closes. `materials` are those whose colour may vary."""
    shaders = {shader for material in materials if (shader := metal_shader(material))}
    if shaders:
        add_pass(undo, scene, layer, COLOR_PASS, "COLOR")
        add_pass(undo, scene, layer, WEIGHT_PASS, "VALUE")
    for shader in shaders:
        tap(undo, shader)
