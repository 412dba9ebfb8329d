"""Renders what a model emits, as the mask by which palkiln gives pixels a fullbright."""

from contextlib import ExitStack
from pathlib import Path
from typing import Any

import bpy

from .job import SpriteError

SAMPLES = 8  # Emission has no noise; these only smooth its edges.


def mask_path(frame: Path) -> Path:
    return frame.with_name(f"{frame.stem}_glow.png")


def check_can_glow(scene: Any) -> None:
    if scene.render.engine == "BLENDER_WORKBENCH":
        raise SpriteError("Workbench renders no emission; for glow, use Eevee or Cycles")


def empty_compositor(undo: ExitStack, scene: Any) -> tuple[Any, Any]:
    """Gives the scene a tree that has only an output. Returns the tree, and that socket."""
    if bpy.app.version < (5,):
        scene.use_nodes = True
        scene.node_tree.nodes.clear()
        return scene.node_tree, scene.node_tree.nodes.new("CompositorNodeComposite").inputs[0]
    tree = scene.compositing_node_group = bpy.data.node_groups.new("glow", "CompositorNodeTree")
    undo.callback(bpy.data.node_groups.remove, tree)
    tree.interface.new_socket("Image", in_out="OUTPUT", socket_type="NodeSocketColor")
    return tree, tree.nodes.new("NodeGroupOutput").inputs[0]


def emission_scene(undo: ExitStack, scene: Any) -> Any:
    """A scene of the same objects, whose picture is its emission pass, until `undo` closes."""
    copy = scene.copy()
    undo.callback(bpy.data.scenes.remove, copy)
    copy.render.use_compositing = True
    if hasattr(copy.render, "compositor_device"):
        copy.render.compositor_device = "CPU"
    if copy.render.engine == "CYCLES":
        copy.cycles.samples = min(copy.cycles.samples, SAMPLES)
        copy.cycles.use_denoising = False

    layer = next((layer for layer in copy.view_layers if layer.use), copy.view_layers[0])
    layer.use_pass_emit = True
    tree, output = empty_compositor(undo, copy)
    passes = tree.nodes.new("CompositorNodeRLayers")
    passes.scene, passes.layer = copy, layer.name
    tree.links.new(passes.outputs.get("Emission") or passes.outputs["Emit"], output)
    return copy
