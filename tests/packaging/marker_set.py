"""For Blender: saves set.blend, which is black but for one small white ball."""
import os
import sys

import bpy

bpy.ops.wm.read_factory_settings(use_empty=True)
x, y, z, radius = map(float, sys.argv[sys.argv.index("--") + 1:])
bpy.ops.mesh.primitive_uv_sphere_add(location=(x, y, z), radius=radius)
glow = bpy.data.materials.new("glow")
glow.use_nodes = True
shader = glow.node_tree.nodes.new("ShaderNodeEmission")
glow.node_tree.links.new(shader.outputs[0], glow.node_tree.nodes["Material Output"].inputs[0])
bpy.context.object.data.materials.append(glow)

scene = bpy.context.scene
scene.render.engine = "CYCLES"
scene.cycles.samples = 64
scene.cycles.use_adaptive_sampling = scene.cycles.use_denoising = False
scene.view_settings.view_transform = "Raw"
scene.render.dither_intensity = 0
scene.render.resolution_x, scene.render.resolution_y = 128, 72
scene.render.image_settings.file_format = "TARGA_RAW"
scene.render.image_settings.color_mode = "BW"
bpy.ops.wm.save_as_mainfile(filepath=os.path.abspath("set.blend"))
