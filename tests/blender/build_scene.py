"""Saves robot.blend and sky.blend in the working folder.

The robot stands away from the world's origin and faces -Y. Its nose is red, its left hand green
and its foot blue; these glow, so light does not change them. Its white body is round, and so
looks the same from every side if the light follows the camera. In sky.blend the only light is a
world that is bright on one side.
"""

import math
from pathlib import Path
from typing import Any

import bpy
from mathutils import Euler, Vector

GROUND = Vector((3, 2, 0))


def add_ball(rig: Any, bone: str, at: tuple[float, ...], radius: float, glow: Any) -> None:
    bpy.ops.mesh.primitive_uv_sphere_add(radius=radius, location=at)
    bpy.ops.object.transform_apply()
    bpy.ops.object.shade_smooth()
    ball = bpy.context.object
    ball.parent = rig
    ball.vertex_groups.new(name=bone).add(range(len(ball.data.vertices)), 1, "REPLACE")
    ball.modifiers.new("Armature", "ARMATURE").object = rig
    material = bpy.data.materials.new(bone)
    if bpy.app.version < (5,):
        material.use_nodes = True
    nodes = material.node_tree.nodes
    shader = nodes.new("ShaderNodeEmission" if glow else "ShaderNodeBsdfDiffuse")
    shader.inputs["Color"].default_value = (*(glow or (1, 1, 1)), 1)
    material.node_tree.links.new(shader.outputs[0], nodes["Material Output"].inputs["Surface"])
    ball.data.materials.append(material)
    ball.visible_diffuse = ball.visible_shadow = not glow


def add_action(rig: Any, name: str, bone: str, heights: dict[int, float]) -> Any:
    action = bpy.data.actions.new(name)
    action.use_fake_user = True
    if bpy.app.version < (4, 4):
        curves = action.fcurves
    else:  # The robot's slot is not the first.
        strip = action.layers.new("layer").strips.new(type="KEYFRAME")
        other = strip.channelbag(action.slots.new("OBJECT", "Camera"), ensure=True)
        other.fcurves.new("location", index=0).keyframe_points.insert(40, 9)
        curves = strip.channelbag(action.slots.new("OBJECT", rig.name), ensure=True).fcurves
    curve = curves.new(f'pose.bones["{bone}"].location', index=1)  # Y is along the bone.
    for frame, height in heights.items():
        curve.keyframe_points.insert(frame, height)
    return action


def add_robot() -> None:
    bpy.ops.object.armature_add(location=GROUND, enter_editmode=True)
    rig = bpy.context.object
    rig.name = "robot"
    for name in ("hand", "nose"):
        rig.data.edit_bones.new(name).tail = (0, 0, 1)
    bpy.ops.object.mode_set(mode="OBJECT")
    add_ball(rig, "Bone", (0, 0, 0.9), 0.45, None)
    add_ball(rig, "Bone", (0, 0, 0), 0.17, (0, 0, 1))
    add_ball(rig, "nose", (0, -0.7, 1.2), 0.15, (1, 0, 0))
    add_ball(rig, "hand", (0.9, 0, 0.8), 0.15, (0, 1, 0))
    rig.animation_data_create().action = add_action(rig, "wave", "hand", {1: 0, 3: 1.1})
    if bpy.app.version >= (4, 4):
        rig.animation_data.action_slot = rig.animation_data.action.slots[1]
    add_action(rig, "nod", "nose", {10: 0, 11: -0.4})
    for name in ("../a b", "a-b", "A|B"):
        add_action(rig, name, "nose", {1: 0})
    add_action(rig, "long", "nose", {1: 0, 29: 0.5})
    add_action(rig, "wag", "tail", {1: 0})


def add_camera_and_sun(scene: Any) -> Any:
    turn = Euler((math.radians(70), 0, math.radians(30)))  # Not in front of the robot.
    offset = turn.to_matrix() @ Vector((0.25, 1, 10))
    bpy.ops.object.camera_add(location=GROUND + offset, rotation=turn)
    scene.camera = bpy.context.object
    scene.camera.data.type = "ORTHO"
    scene.camera.data.ortho_scale = 3
    scene.timeline_markers.new("cut", frame=2).camera = scene.camera

    # From the camera's left, and held there by its own action.
    bpy.ops.object.light_add(type="SUN", rotation=(math.radians(70), 0, math.radians(-30)))
    sun = bpy.context.object
    sun.data.energy = 2.5
    sun.keyframe_insert("rotation_euler", frame=1)
    return sun


def add_sky(scene: Any) -> None:
    scene.world = bpy.data.worlds.new("sky")
    if bpy.app.version < (5,):
        scene.world.use_nodes = True
    scene.world.cycles.sampling_method = "NONE"  # Its map takes far longer than the render.
    tree = scene.world.node_tree
    gradient = tree.nodes.new("ShaderNodeTexGradient")  # Black at -X, white at +X.
    tree.links.new(gradient.outputs["Color"], tree.nodes["Background"].inputs["Color"])


def main() -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    add_robot()
    sun = add_camera_and_sun(scene)
    scene.render.engine = "CYCLES"
    scene.cycles.samples = 4
    scene.render.resolution_x, scene.render.resolution_y = 96, 96
    scene.render.resolution_percentage = 50
    # Settings that would spoil a sprite.
    scene.cycles.use_animated_seed = True
    scene.view_settings.view_transform = "Filmic"
    scene.view_settings.look = "High Contrast"
    if bpy.app.version >= (5,):
        scene.render.image_settings.media_type = "MULTI_LAYER_IMAGE"
    scene.render.image_settings.file_format = "OPEN_EXR_MULTILAYER"
    scene.render.image_settings.color_depth = "32"
    scene.frame_set(3)
    bpy.ops.wm.save_as_mainfile(filepath=str(Path("robot.blend").absolute()))

    sun.hide_render = True
    add_sky(scene)
    scene.cycles.samples = 32
    bpy.ops.wm.save_as_mainfile(filepath=str(Path("sky.blend").absolute()))


main()
