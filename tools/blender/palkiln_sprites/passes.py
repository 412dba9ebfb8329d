"""Renders one frame: finer than its pixels and with passes, where the engine has them.

Blender saves the passes as a multilayer OpenEXR file. That needs no compositor nodes, so the
scene's own stay as they are.
"""

import math
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from .base_color import add_base_color_pass
from .bounds import Border, border_around_objects, holds_everything, margins_of
from .exr import read_channels
from .job import SHARPEST, Job, SpriteError
from .materials import describe_materials, is_additive, is_see_through, materials_in, nodes_in
from .samples import encode_passes, frame_pixels, gather
from .settings import compositor_of, frame_size, override, override_present

MOST_SAMPLES = 1024 * 1024  # In one frame, unless it has more pixels than that.
MOST_MATERIALS = 255

# The scene's count of render samples is shared among a pixel's samples, down to these. Eevee's
# soft shadows, and see-through materials in both engines, need several in each place.
LEAST_PATHS = 2
LEAST_LAYERS = 8
# At its default threshold, Cycles's adaptive sampling may leave a pixel after this many paths.
FIRST_ADAPTIVE_STOP = 112

# Compositor nodes that measure in pixels, and so would do something else to a finer render.
NODES_IN_PIXELS = """ANTIALIASING BILATERALBLUR BLUR BOKEHBLUR CROP DEFOCUS DESPECKLE DILATEERODE
    DISPLACE FILTER GLARE IMAGE INPAINT KUWAHARA PIXELATE SCALE TRANSFORM TRANSLATE""".split()


def has_passes(scene: Any) -> bool:
    return scene.render.engine in ("CYCLES", "BLENDER_EEVEE", "BLENDER_EEVEE_NEXT")


def node_in_pixels(scene: Any) -> Any:
    """A node at work in the scene's compositor that measures in pixels, or None."""
    for node in nodes_in(compositor_of(scene)):
        if node.type in NODES_IN_PIXELS and not node.mute:
            if any(output.is_linked for output in node.outputs):
                return node
    return None


def read_png(path: Path) -> Any:
    """R, G, B, A bytes, top row first."""
    image = bpy.data.images.load(str(path))
    try:
        width, height = image.size
        pixels = np.empty((height, width, 4), np.float32)
        image.pixels.foreach_get(pixels.ravel())
    finally:
        bpy.data.images.remove(image)
    return (pixels[::-1] * 255 + 0.5).astype(np.uint8)


def crop_to(undo: ExitStack, scene: Any, border: Border) -> None:
    """Blender rounds each side down to a pixel, so each lies a little past its own."""
    width, height = frame_size(scene)
    override(
        undo,
        scene.render,
        use_border=True,
        use_crop_to_border=True,
        border_min_x=(border.left + 0.25) / width,
        border_max_x=(border.right + 0.25) / width,
        border_min_y=(border.bottom + 0.25) / height,
        border_max_y=(border.top + 0.25) / height,
    )


def render_to(scene: Any, path: Path) -> None:
    path.unlink(missing_ok=True)
    scene.render.filepath = str(path)
    bpy.ops.render.render(write_still=True, scene=scene.name)
    if not path.exists():
        raise SpriteError("Blender stopped before it had rendered every frame")


class PlainRenderer:
    """For an engine without passes."""

    def __init__(self, scene: Any, scratch: Path) -> None:
        self.scene, self.path = scene, scratch / "frame.png"
        self.warnings = ["only Eevee and Cycles tell materials apart, so these frames are plain"]

    def render(self) -> tuple[Any, bytes]:
        render_to(self.scene, self.path)
        return read_png(self.path), b""


class PassRenderer:
    """Owns the scene's size, sampling and passes until `undo` closes.

    `distance` is the model's from the camera, and `played` holds what its actions animate.
    """

    def __init__(
        self,
        undo: ExitStack,
        scene: Any,
        job: Job,
        scratch: Path,
        distance: float,
        played: set[Any],
    ) -> None:
        self.scene, self.scratch, self.filter_width = scene, scratch, job.filter_width
        self.warnings: list[str] = []
        width, height = frame_size(scene)
        corners = scene.camera.data.view_frame(scene=scene)
        reach = 1 if scene.camera.data.type == "ORTHO" else distance / -corners[0].z
        self.distance, self.pixel_width = distance, (corners[0].x - corners[2].x) * reach / width

        self.fineness = min(max(math.isqrt(MOST_SAMPLES // (width * height)), 1), 4)
        if self.fineness > 1 and (node := node_in_pixels(scene)):
            self.fineness = 1
            self.warnings.append(
                f"the compositor's node '{node.name}' works in pixels, so the frames are rendered "
                "at their own size, and parts thinner than a pixel may break up"
            )

        blocks = materials_in(scene)
        self.materials = describe_materials(blocks, scene.render.engine, played)
        if len(self.materials) > MOST_MATERIALS:
            first_left_out = self.materials[MOST_MATERIALS].name
            self.warnings.append(
                f"a frame holds {MOST_MATERIALS} materials, so '{first_left_out}' "
                "and those after it in the alphabet are matched by colour"
            )
            del self.materials[MOST_MATERIALS:]

        self.layer = next((layer for layer in scene.view_layers if layer.use), scene.view_layers[0])
        self.ask_for_passes(undo)
        if scene.render.engine == "CYCLES":
            varied = {material.name for material in self.materials if material.color is None}
            add_base_color_pass(undo, scene, self.layer, [b for b in blocks if b.name in varied])
        else:
            self.dither_blended(undo, blocks)
        if self.fineness > 1:
            self.refine(undo, any(map(is_see_through, blocks)))

    def ask_for_passes(self, undo: ExitStack) -> None:
        names = "combined z emit diffuse_color glossy_color transmission_color".split()
        names += ["cryptomatte_material", "cryptomatte_accurate"]
        override_present(undo, self.layer, **{f"use_pass_{name}": True for name in names})
        if not (self.layer.use_pass_cryptomatte_object or self.layer.use_pass_cryptomatte_asset):
            override(undo, self.layer, pass_cryptomatte_depth=4)

    def dither_blended(self, undo: ExitStack, materials: list[Any]) -> None:
        """Eevee leaves blended materials out of every pass, but not dithered ones."""
        setting, blended, dithered = "blend_method", "BLEND", "HASHED"
        if bpy.app.version >= (4, 2):
            setting, blended, dithered = "surface_render_method", "BLENDED", "DITHERED"
        for material in materials:
            if getattr(material, setting) != blended:
                continue
            if is_additive(material):  # Dithered, it would vanish.
                self.warnings.append(
                    f"the material '{material.name}' only adds light, so it cannot glow, and shows "
                    "only in front of other parts; use a Mix Shader in place of its Add Shader"
                )
            else:
                override(undo, material, **{setting: dithered})

    def refine(self, undo: ExitStack, has_see_through: bool) -> None:
        """Renders `fineness` times the size, for about the same work."""
        scene, (width, height) = self.scene, frame_size(self.scene)

        def shared(count: int, least: int) -> int:
            return max(math.ceil(count / self.fineness**2), min(count, least))

        # Blender widens Freestyle's lines by the percentage.
        if scene.render.use_freestyle and scene.render.line_thickness_mode == "ABSOLUTE":
            thickness = scene.render.line_thickness * scene.render.resolution_percentage / 100
            override(undo, scene.render, line_thickness=thickness)
        override(
            undo,
            scene.render,
            resolution_x=width,
            resolution_y=height,
            resolution_percentage=100 * self.fineness,
            filter_size=SHARPEST,
        )
        least = LEAST_PATHS
        if scene.render.engine != "CYCLES" or has_see_through:
            least = LEAST_LAYERS
        if self.layer.samples:  # The view layer's own count replaces the scene's.
            override(undo, self.layer, samples=shared(self.layer.samples, least))
        if scene.render.engine == "CYCLES":
            count = scene.cycles.samples
            if scene.cycles.use_adaptive_sampling:  # Which saves less on so few paths.
                count = max(count // 2, min(count, FIRST_ADAPTIVE_STOP))
            first_stop = scene.cycles.adaptive_min_samples or FIRST_ADAPTIVE_STOP
            override(
                undo,
                scene.cycles,
                filter_width=SHARPEST,
                pixel_filter_type="BLACKMAN_HARRIS",  # A box is always one pixel wide.
                samples=shared(count, least),
                adaptive_min_samples=shared(first_stop, least),
                adaptive_threshold=min(scene.cycles.adaptive_threshold * self.fineness, 1),
                use_denoising=False,  # It would mix neighbouring materials.
            )
        else:
            count = shared(scene.eevee.taa_render_samples, least)
            override(undo, scene.eevee, taa_render_samples=count)

    def render_within(self, border: Border | None) -> tuple[Any, dict[str, Any]]:
        """The R, G, B, A bytes inside the border, and the view layer's passes there."""
        layers, picture = self.scratch / "passes.exr", self.scratch / "frame.png"
        with ExitStack() as undo:
            override_present(
                undo,
                self.scene.render.image_settings,
                media_type="MULTI_LAYER_IMAGE",
                file_format="OPEN_EXR_MULTILAYER",
                color_mode="RGBA",
                color_depth="32",
                exr_codec="NONE",
                use_exr_interleave=True,  # Otherwise Blender 5 writes a part for each pass.
                use_preview=False,
            )
            if border:
                crop_to(undo, self.scene, border)
            render_to(self.scene, layers)
        # Saving the same render as a PNG applies the scene's exposure, gamma and curves.
        result = next(image for image in bpy.data.images if image.type == "RENDER_RESULT")
        result.save_render(str(picture), scene=self.scene)

        prefix = f"{self.layer.name}."
        channels = {
            name.removeprefix(prefix).lower(): values
            for name, values in read_channels(layers.read_bytes()).items()
            if name.startswith(prefix)
        }
        return read_png(picture), channels

    def render(self) -> tuple[Any, bytes]:
        """The frame's R, G, B, A bytes, and the body of its `pkPS` chunk."""
        size, border = frame_size(self.scene), None
        if self.scene.render.engine == "CYCLES":  # A border would change Eevee's reflections.
            border = border_around_objects(self.scene, self.layer)
        lit, channels = self.render_within(border)
        if border and not holds_everything(border, size, lit[..., 3]):  # As with displacement.
            border = None
            lit, channels = self.render_within(border)
        samples = gather(lit, channels, self.materials, self.distance, self.pixel_width)
        if border:
            samples = samples.padded(margins_of(border, size))
        pixels = frame_pixels(samples, self.fineness, self.filter_width)
        return pixels, encode_passes(samples, pixels, self.materials)
