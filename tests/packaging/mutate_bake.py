"""For Blender: every changed byte of a bake gives cameras or a message, and nothing else."""
import pathlib
import random
import runpy
import sys

import bpy

script, bake = sys.argv[sys.argv.index("--") + 1:]
load = runpy.run_path(script)["load"]
whole, dice, refused = pathlib.Path(bake).read_bytes(), random.Random(1), 0
for _ in range(1500):
    changed = bytearray(whole)
    changed[dice.randrange(len(whole))] = dice.choice(b"0123456789-e[]\"\xff\x7f")
    pathlib.Path("changed.glb").write_bytes(changed)
    try:
        load("changed.glb", bpy.context.scene)
    except ValueError as error:
        assert str(error).startswith("changed.glb: "), error
        refused += 1
assert 300 < refused < 1400, refused
