"""Builds the example's fennec, a desert wanderer, and saves fennec.blend in the working folder.

He has a team's cloth, a poncho woven in four colours, a brass lantern on a pole that is thinner
than a pixel, and eyes that glow. From docs/example, these commands render his frames again:

    blender -b -P models/fennec.py
    blender -b fennec.blend -P ../../tools/blender/palkiln_sprites/headless.py -- -o renders/fennec
"""

import math
from pathlib import Path
from typing import Any

import bpy
from mathutils import Euler, Matrix, Vector

Triple = tuple[float, float, float]
Profile = list[tuple[float, float]]  # Radius and height, from the bottom up.

SIDES = 24
LANTERN_HOOK = (-0.86, -0.42, 1.98)
JOINTS = {
    "body": (0, 0, 0.6),
    "leg.L": (0.17, 0, 0.62),
    "leg.R": (-0.17, 0, 0.62),
    "arm.L": (0.3, 0, 1.1),
    "tail": (0, 0.2, 0.55),
    "lantern": LANTERN_HOOK,
}
# How far each bone swings in the walk, in degrees about its own X and Z.
SWINGS = {"leg.L": (32, 0), "leg.R": (-32, 0), "arm.L": (-24, 0), "tail": (0, 14)}
SWINGS |= {"lantern": (10, 8)}


def linear(srgb: str) -> tuple[float, ...]:
    channels = [byte / 255 for byte in bytes.fromhex(srgb)]
    return (*(c / 12.92 if c < 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels), 1)


def paint(name: str, srgb: str, roughness: float = 0.9, metallic: float = 0) -> Any:
    material = bpy.data.materials.new(name)
    material.use_nodes = True
    inputs = material.node_tree.nodes["Principled BSDF"].inputs
    inputs["Base Color"].default_value = linear(srgb)
    inputs["Roughness"].default_value = roughness
    inputs["Metallic"].default_value = metallic
    if not metallic:
        (inputs.get("Specular") or inputs["Specular IOR Level"]).default_value = 0.1
    return material


def glowing(name: str, srgb: str) -> Any:
    material = paint(name, "000000")
    inputs = material.node_tree.nodes["Principled BSDF"].inputs
    (inputs.get("Emission Color") or inputs["Emission"]).default_value = linear(srgb)
    inputs["Emission Strength"].default_value = 1
    return material


def woven(name: str, stripes: list[tuple[float, str]]) -> Any:
    """Each stripe starts at a share of the part's height."""
    material = paint(name, "ffffff")
    nodes, links = material.node_tree.nodes, material.node_tree.links
    place, axes = nodes.new("ShaderNodeTexCoord"), nodes.new("ShaderNodeSeparateXYZ")
    bands = nodes.new("ShaderNodeValToRGB")
    ramp = bands.color_ramp
    ramp.interpolation = "CONSTANT"
    ramp.elements.remove(ramp.elements[1])
    ramp.elements[0].color = linear(stripes[0][1])
    for start, srgb in stripes[1:]:
        ramp.elements.new(start).color = linear(srgb)
    links.new(place.outputs["Generated"], axes.inputs[0])
    links.new(axes.outputs["Z"], bands.inputs[0])
    links.new(bands.outputs[0], nodes["Principled BSDF"].inputs["Base Color"])
    return material


def make_rig() -> Any:
    bpy.ops.object.armature_add(enter_editmode=True)
    rig = bpy.context.object
    rig.name = "fennec"
    for name, joint in JOINTS.items():
        bone = rig.data.edit_bones.new(name)
        bone.head, bone.tail = joint, Vector(joint) + Vector((0, 0, 0.2))
    bpy.ops.object.mode_set(mode="OBJECT")
    return rig


def turned(bone: str, material: Any, profile: Profile, place: Any) -> None:
    """Adds a part as a lathe would make it, about the Z axis of the matrix `place`."""
    angles = [math.tau * side / SIDES for side in range(SIDES)]
    points = [
        place @ Vector((r * math.cos(a), r * math.sin(a), z)) for r, z in profile for a in angles
    ]
    corners = [(n, n - n % SIDES + (n + 1) % SIDES) for n in range(len(points) - SIDES)]
    mesh = bpy.data.meshes.new(material.name)
    mesh.from_pydata(points, [], [(a, b, b + SIDES, a + SIDES) for a, b in corners])
    mesh.materials.append(material)
    for face in mesh.polygons:
        face.use_smooth = True
    part = bpy.data.objects.new(f"{bone} {material.name}", mesh)
    bpy.context.scene.collection.objects.link(part)
    part.parent = bpy.data.objects["fennec"]
    part.vertex_groups.new(name=bone).add(range(len(points)), 1, "REPLACE")
    part.modifiers.new("Armature", "ARMATURE").object = part.parent


def at(place: Triple, scale: Triple = (1, 1, 1), degrees: Triple = (0, 0, 0)) -> Any:
    return Matrix.LocRotScale(place, Euler([math.radians(d) for d in degrees]), scale)


def ball(bone: str, material: Any, place: Triple, radii: Triple) -> None:
    circle = [(math.sin(math.pi * n / 12), -math.cos(math.pi * n / 12)) for n in range(13)]
    turned(bone, material, circle, at(place, radii))


def rod(bone: str, material: Any, start: Triple, end: Triple, radii: tuple[float, float]) -> None:
    along = Vector(end) - Vector(start)
    profile = [(0, 0), (radii[0], 0), (radii[1], along.length), (0, along.length)]
    turned(bone, material, profile, Matrix.LocRotScale(start, along.to_track_quat("Z", "Y"), None))


def build_fennec() -> None:
    cloth, wood = paint("cloth", "3d5fc0"), paint("wood", "6a4a34")
    fur, cream = paint("fur", "dc9a4c"), paint("cream", "f0e2c0")
    mask, brass = paint("mask", "30242c"), paint("brass", "e8b840", roughness=0.35, metallic=0.8)
    eyes = glowing("eyes", "ffd820")
    stripes = [
        (0, "b83028"),
        (0.17, "ecdcb4"),
        (0.32, "2c9c90"),
        (0.55, "ecdcb4"),
        (0.68, "784880"),
    ]
    poncho = woven("poncho", stripes)

    robe = [(0, 0.42), (0.38, 0.4), (0.37, 0.46), (0.29, 0.8), (0.2, 1.2)]
    turned("body", cloth, robe, at((0, 0, 0), (1, 0.85, 1)))
    drape = [(0.3, 0.8), (0.46, 0.76), (0.45, 0.84), (0.39, 1.02), (0.29, 1.17), (0.1, 1.26)]
    turned("body", poncho, drape, at((0, 0, 0), (1, 0.82, 1)))
    ball("body", brass, (0, -0.29, 1.12), (0.075, 0.05, 0.075))

    # The hood, and the face that looks out of it.
    ball("body", cloth, (0, 0.04, 1.52), (0.41, 0.36, 0.36))
    peak = [(0.25, 0), (0.17, 0.16), (0.08, 0.32), (0, 0.46)]
    turned("body", cloth, peak, at((0, 0.22, 1.54), degrees=(-112, 0, 0)))
    ball("body", fur, (0, -0.13, 1.5), (0.32, 0.27, 0.255))
    snout = [(0.15, 0), (0.12, 0.1), (0.07, 0.22), (0, 0.27)]
    turned("body", cream, snout, at((0, -0.3, 1.41), (1.1, 0.75, 1), (94, 0, 0)))
    ball("body", mask, (0, -0.56, 1.41), (0.05, 0.045, 0.04))
    ear = [(0.09, 0), (0.17, 0.14), (0.185, 0.28), (0.13, 0.48), (0, 0.72)]
    for side, x in (("L", 1), ("R", -1)):
        ball("body", cream, (0.17 * x, -0.25, 1.39), (0.15, 0.11, 0.095))
        ball("body", mask, (0.15 * x, -0.335, 1.555), (0.085, 0.055, 0.085))
        ball("body", eyes, (0.15 * x, -0.38, 1.555), (0.028, 0.022, 0.036))
        root = at((0.2 * x, 0, 1.72), degrees=(0, 24 * x, 14 * x))
        turned("body", fur, ear, root @ at((0, 0, 0), (1, 0.55, 1)))
        turned("body", cream, ear, root @ at((0, -0.06, 0.1), (0.6, 0.36, 0.68)))

        rod(f"leg.{side}", fur, (0.17 * x, 0, 0.2), (0.17 * x, 0, 0.6), (0.065, 0.1))
        rod(f"leg.{side}", wood, (0.17 * x, 0, 0.04), (0.17 * x, 0, 0.24), (0.085, 0.11))
        ball(f"leg.{side}", wood, (0.17 * x, -0.07, 0.07), (0.11, 0.18, 0.08))

    brush = [(0.05, 0), (0.13, 0.14), (0.195, 0.32), (0.2, 0.46), (0.17, 0.56)]
    tail = at((0, 0.22, 0.46), degrees=(-66, 0, -18))
    turned("tail", fur, brush, tail)
    turned("tail", cream, [(0.17, 0.56), (0.11, 0.68), (0, 0.84)], tail)

    rod("arm.L", cloth, (0.5, -0.03, 0.68), (0.3, 0, 0.95), (0.1, 0.075))
    ball("arm.L", fur, (0.53, -0.04, 0.62), (0.08, 0.08, 0.085))
    rod("body", cloth, (-0.48, -0.22, 0.8), (-0.26, -0.04, 0.95), (0.1, 0.075))
    ball("body", fur, (-0.54, -0.27, 0.78), (0.085, 0.085, 0.085))
    rod("body", wood, (-0.5, -0.26, 0.2), (-0.64, -0.33, 2.12), (0.015, 0.015))
    rod("body", wood, (-0.64, -0.33, 2.12), LANTERN_HOOK, (0.015, 0.015))
    hook = at(LANTERN_HOOK)
    turned("lantern", brass, [(0.012, -0.14), (0.012, 0)], hook)
    lamp = [(0, -0.46), (0.09, -0.46), (0.06, -0.41), (0.125, -0.34), (0.125, -0.27), (0.06, -0.2)]
    turned("lantern", brass, [*lamp, (0.09, -0.18), (0, -0.11)], hook)


def animate(rig: Any) -> None:
    for frame, phase in enumerate((0, 1, 0, -1), 1):
        for name, (forward, sideways) in SWINGS.items():
            bone = rig.pose.bones[name]
            bone.rotation_mode = "XYZ"
            bone.rotation_euler = (math.radians(forward * phase), 0, math.radians(sideways * phase))
            bone.keyframe_insert("rotation_euler", frame=frame)
    rig.animation_data.action.name = "walk"


def stage(scene: Any) -> None:
    tilt = Euler((math.radians(78), 0, 0))
    place = Vector((0, 0, 1.16)) + tilt.to_matrix() @ Vector((0, 0, 10))
    bpy.ops.object.camera_add(location=place, rotation=tilt)
    scene.camera = bpy.context.object
    scene.camera.data.type, scene.camera.data.ortho_scale = "ORTHO", 2.7
    bpy.ops.object.light_add(type="SUN", rotation=(math.radians(58), 0, math.radians(-32)))
    bpy.context.object.data.energy, bpy.context.object.data.color = 2.6, (1, 0.95, 0.86)
    scene.world = bpy.data.worlds.new("sky")
    scene.world.use_nodes = True
    scene.world.node_tree.nodes["Background"].inputs["Color"].default_value = (0.3, 0.32, 0.4, 1)
    scene.render.engine, scene.cycles.samples = "CYCLES", 256
    scene.render.resolution_x = scene.render.resolution_y = 64
    scene.frame_start, scene.frame_end = 1, 4


def main() -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    rig = make_rig()
    build_fennec()
    animate(rig)
    stage(bpy.context.scene)
    bpy.ops.wm.save_as_mainfile(filepath=str(Path("fennec.blend").absolute()))


main()
