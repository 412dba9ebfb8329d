"""A Blender add-on that renders a model's actions as sprite frames for palkiln."""

from . import panel

# For Blender before 4.2, and as a legacy add-on. An extension goes by blender_manifest.toml.
bl_info = {
    "name": "palkiln sprites",
    "description": "Render actions from several directions, as frames for a 256-colour game",
    "author": "The palkiln authors",
    "version": (3, 0, 0),
    "blender": (3, 4, 0),
    "location": "3D Viewport > Sidebar > palkiln",
    "category": "Render",
}


def register() -> None:
    panel.register()


def unregister() -> None:
    panel.unregister()
