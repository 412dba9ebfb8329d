"""Saves cards.blend, library.blend and pistol.blend in the working folder.

cards.blend has a row of square cards that face the camera, one for each kind of material. Each
fills the middle 4x4 of its own 8x8 pixels, and a unit is 8 pixels. pistol.blend has two glowing
cards before a camera that sees 90 degrees across a picture of 320x240.
"""

import math
from pathlib import Path
from typing import Any

import bpy

RED, GREEN, BLUE = (0.8, 0.05, 0.05, 1), (0.05, 0.5, 0.05, 1), (0.05, 0.05, 0.8, 1)
COLUMNS = 13


def paint(name: str, color: Any = RED, **inputs: Any) -> Any:
    """An input is a value, or a function that is given the nodes and returns a socket."""
    material = bpy.data.materials.new(name)
    if bpy.app.version < (5,):
        material.use_nodes = True
    tree = material.node_tree
    sockets = tree.nodes["Principled BSDF"].inputs
    sockets["Emission Strength"].default_value = float("Emission" in inputs)
    for key, value in {"Base Color": color, **inputs}.items():
        socket = sockets.get(f"{key} Color") or sockets[key]
        if callable(value):
            tree.links.new(value(tree.nodes), socket)
        else:
            socket.default_value = value
    return material


def blended(material: Any) -> Any:
    if bpy.app.version >= (4, 2):
        material.surface_render_method = "BLENDED"
    else:
        material.blend_method = "BLEND"
    return material


def halves(left: tuple[int, ...], right: tuple[int, ...], output: str = "Color") -> Any:
    """An image texture of two pixels, in sRGB bytes."""
    image = bpy.data.images.new("halves", 2, 1, alpha=True)
    image.pixels = [byte / 255 for byte in (*left, *right)]
    image.pack()

    def texture(nodes: Any) -> Any:
        node = nodes.new("ShaderNodeTexImage")
        node.image, node.interpolation = image, "Closest"
        return node.outputs[output]

    return texture


def checker(nodes: Any) -> Any:
    node = nodes.new("ShaderNodeTexChecker")
    node.inputs["Color1"].default_value, node.inputs["Color2"].default_value = GREEN, BLUE
    node.inputs["Scale"].default_value = 2
    nodes.id_data.links.new(nodes.new("ShaderNodeTexCoord").outputs["UV"], node.inputs["Vector"])
    return node.outputs["Color"]


def card(place: tuple[float, float, float], *materials: Any, size: float = 0.5) -> Any:
    """Its left face takes the first material, and its right face the last."""
    bpy.ops.mesh.primitive_grid_add(
        x_subdivisions=2, y_subdivisions=1, size=size, location=place, rotation=(math.pi / 2, 0, 0)
    )
    made = bpy.context.object
    for material in materials:
        made.data.materials.append(material)
    for face in made.data.polygons:
        face.material_index = len(materials) - 1 if materials and face.center.x > 0 else 0
    return made


def start(width: int, height: int) -> Any:
    """Returns the lens of a camera at the world's origin, which looks along Y."""
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    bpy.ops.object.camera_add(rotation=(math.pi / 2, 0, 0))
    scene.camera = bpy.context.object
    scene.render.resolution_x, scene.render.resolution_y = width, height
    scene.render.engine = "CYCLES"
    return scene.camera.data


def save(name: str) -> None:
    bpy.ops.wm.save_as_mainfile(filepath=str(Path(name).absolute()))


def build_library() -> None:
    start(8, 8)
    linked = card((0, 0, 0), blended(paint("linked", BLUE, Alpha=0.99)))
    bpy.data.collections.new("prop").objects.link(linked)
    bpy.data.collections["prop"].use_fake_user = True
    save("library.blend")


def build_cards() -> None:
    lens = start(8 * COLUMNS, 8)
    lens.type, lens.ortho_scale, lens.shift_x = "ORTHO", COLUMNS, 0.5 - 0.5 / COLUMNS
    bpy.context.scene.cycles.samples = bpy.context.scene.eevee.taa_render_samples = 64
    bpy.ops.object.light_add(type="SUN", rotation=(math.radians(40), 0, 0))
    plain, orange, teal = paint("plain"), (200, 100, 30, 255), (20, 140, 160, 255)
    cutout = paint("cutout", GREEN, Alpha=halves(orange, (0, 0, 0, 0), "Alpha"))
    if bpy.app.version < (4, 2):
        cutout.blend_method = "CLIP"

    card((0, 5, 0), plain).name = "model"
    card((1, 5, 0), paint("image", halves(orange, teal)))
    card((2, 5, 0), paint("procedural", checker))
    card((3, 5, 0), plain, paint("grün 2", GREEN))
    card((4, 5, 0), cutout)
    card((5, 5, 0), cutout)
    card((5, 6, 0), plain)
    card((6, 5, 0), blended(paint("flash", Emission=(1, 0.8, 0.2, 1), Alpha=0.75)))
    bpy.ops.object.empty_add(location=(7, 5, 0))
    with bpy.data.libraries.load(str(Path("library.blend").absolute()), link=True) as (_, wanted):
        wanted.collections = ["prop"]
    bpy.context.object.instance_type = "COLLECTION"
    bpy.context.object.instance_collection = wanted.collections[0]
    card((8, 5, 0), paint("metal", halves(orange, teal), Metallic=1))
    card((9, 5, 0), paint("lamp", Emission=halves(orange, (0, 0, 0, 255))))
    card((10, 5, 0))
    card((11, 5, 0), blended(paint("veil", halves(teal, teal), Alpha=0.5)))
    # Half metal, with a hole on the right through which its own mirror image shows.
    mail = paint(
        "mail",
        halves(orange, (255, 255, 255, 255)),
        Metallic=0.5,
        Alpha=halves(orange, (0, 0, 0, 0), "Alpha"),
    )
    card((12, 5, 0), blended(mail))
    card((12, 6, 0), mail).scale.x = -1
    save("cards.blend")


def build_pistol() -> None:
    start(320, 240).angle = math.pi / 2
    bpy.context.scene.cycles.samples = 1
    black = (0, 0, 0, 1)
    card((0.25, 1, -0.6), paint("grip", black, Emission=(0, 0, 1, 1)), size=0.6).name = "pistol"
    card((-0.5, 2, 0), paint("sight", black, Emission=(0, 0, 1, 1)), size=0.15)
    save("pistol.blend")


build_library()
build_cards()
build_pistol()
