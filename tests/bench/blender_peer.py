"""Renders the fennec plainly from 8 sides, into the folder that is named last."""

import math
import sys

import bpy

scene = bpy.context.scene
scene.render.film_transparent, scene.cycles.use_denoising = True, False
for frame in range(scene.frame_start, scene.frame_end + 1):
    scene.frame_set(frame)
    for direction in range(8):
        bpy.data.objects["fennec"].rotation_euler.z = math.tau * direction / 8
        scene.render.filepath = f"{sys.argv[-1]}/{direction}_{frame}.png"
        bpy.ops.render.render(write_still=True)
