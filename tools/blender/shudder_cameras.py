"""Builds Blender cameras from a .glb that `shudder bake` wrote, with their lenses and cuts.

    blender set.blend --python shudder_cameras.py -- highlight.glb
    blender -b set.blend --python shudder_cameras.py --render-anim -- highlight.glb

Installed as an add-on, it is File > Import > Shudder cameras. docs/rendering.md is the guide.
"""
from __future__ import annotations

import argparse
import dataclasses
import json
import math
import pathlib
import struct
import sys
from typing import Any

import bpy
import numpy as np
from bpy_extras.io_utils import ImportHelper
from numpy.typing import NDArray

bl_info = {"name": "Shudder cameras", "blender": (3, 4, 0), "category": "Import-Export",
           "description": "Imports a bake with its lenses, sub-frames and cuts"}

Array = NDArray[np.float64]
WIDTHS = {"SCALAR": 1, "VEC3": 3, "VEC4": 4}
CONSTANT, LINEAR = 0, 1  # Blender's numbers for the interpolation of a key
MOST_KEYS, MOST_FPS, LAST_FRAME = 1 << 25, 32767, 1048574  # The last two are Blender's own.
JUMP = 0.02  # frames; Blender takes keys that are much closer than this for one


@dataclasses.dataclass
class Camera:
    name: str
    aspect: float  # 0 if the bake has none
    frames: Array
    keys: Array  # a row a key: x, y, z, then w, x, y, z, then the vertical field of view
    interpolations: Array


@dataclasses.dataclass
class Bake:
    fps: float
    shutter: float  # in frames
    samples: int
    first: int
    last: int
    cameras: list[Camera]


def z_up(translation: Array, rotation: Array) -> Array:
    """From glTF's axes to Blender's, which is a quarter turn about X."""
    x, y, z = translation.T
    qx, qy, qz, qw = rotation.T * math.sqrt(0.5)
    return np.stack([x, -z, y, qw - qx, qw + qx, qy - qz, qy + qz], axis=1)


def continued(frames: Array, keys: Array, frame: float) -> Array:
    """The line through the first two keys, or the only key, at a frame."""
    if len(frames) < 2:
        return keys[0]
    return keys[0] + (keys[1] - keys[0]) * (frame - frames[0]) / (frames[1] - frames[0])


def without_smears(frames: Array, values: Array, cuts: list[int]) -> tuple[Array, Array, Array]:
    """The frames, values and interpolations of keys with which no shutter sees a cut.

    A frame belongs wholly to the shot that is on at its own instant. So each shot runs on to half
    a frame beyond its first and last frames, and holds there until the next takes over.
    """
    shots = []
    for times, keys in zip(np.split(frames, cuts), np.split(values, cuts)):
        first, last = math.ceil(times[0]), math.floor(times[-1])
        if first > last:
            continue
        start, end = first - 0.5, last + 0.5 - JUMP
        inside = (times > start + JUMP / 2) & (times < end - JUMP / 2)
        times, keys = times[inside], keys[inside]
        shots.append((np.hstack([start, times, end]),
                      np.vstack([continued(times, keys, start), keys,
                                 continued(times[::-1], keys[::-1], end)]),
                      np.hstack([np.full(len(times) + 1, LINEAR), CONSTANT])))
    joined = [np.concatenate(parts) for parts in zip(*shots)]
    return joined[0], joined[1], joined[2]


def parse(data: bytes) -> Bake:
    magic, _, _, size, _ = struct.unpack_from("<4s4I", data)
    if magic != b"glTF":
        raise ValueError("it does not start as one does")
    gltf, binary = json.loads(data[20:20 + size]), memoryview(data)[28 + size:]
    animation = gltf["animations"][0]
    rate = animation["extras"]["shudder"]

    def array(index: int) -> Array:
        accessor = gltf["accessors"][index]
        width = WIDTHS[accessor["type"]]
        numbers = np.frombuffer(binary, "<f4", accessor["count"] * width,
                                accessor.get("byteOffset", 0))
        return numbers.reshape(-1, width).astype(float)

    # The file's 32-bit seconds are coarse late in a match, so keys go back to their exact places.
    frames = array(animation["samplers"][0]["input"])[:, 0] * rate["fps"]
    whole, spacing = np.round(frames), rate["shutter"] / 360 / rate["samples"] or 1
    frames = whole + np.round((frames - whole) / spacing) * spacing * (rate["samples"] > 1)

    roots = gltf["scenes"][0]["nodes"]
    if not (0 < len(roots) * len(frames) <= MOST_KEYS and 0 < rate["fps"] <= MOST_FPS
            and 0 <= frames.min() and frames.max() <= LAST_FRAME and rate["samples"] >= 1):
        raise OverflowError

    outputs = {}
    for channel in animation["channels"]:
        target = channel["target"]
        subject = target["node"] if "node" in target else \
            target["extensions"]["KHR_animation_pointer"]["pointer"]
        outputs[subject, target["path"]] = animation["samplers"][channel["sampler"]]["output"]

    def keys(subject: int | str, path: str, still: Any) -> Array:
        if (subject, path) in outputs:
            return array(outputs[subject, path])
        return np.tile(still, (len(frames), 1))

    cameras = []
    for root in roots:
        chain = [root, *gltf["nodes"][root].get("children", [])]  # A far camera has an anchor.
        node = gltf["nodes"][chain[-1]]
        lens = gltf["cameras"][node["camera"]]["perspective"]
        position = np.sum([keys(each, "translation", gltf["nodes"][each]["translation"])
                           for each in chain], axis=0)
        fov = keys(f"/cameras/{node['camera']}/perspective/yfov", "pointer", lens["yfov"])
        placed = z_up(position, keys(chain[-1], "rotation", node["rotation"]))
        values = np.hstack([placed, fov])
        if values.shape[1] != 8 or not np.isfinite(values).all():
            raise ValueError("a camera's keys are not finite numbers")
        cameras.append(Camera(str(node["name"]), float(lens.get("aspectRatio", 0)),
                              *without_smears(frames, values,
                                              node.get("extras", {}).get("cuts", []))))
    return Bake(rate["fps"], rate["shutter"] / 360, rate["samples"], math.ceil(frames[0]),
                math.floor(frames[-1]), cameras)


def read(path: str) -> Bake:
    try:
        return parse(pathlib.Path(path).read_bytes())
    except OverflowError:
        raise ValueError(f"{path}: is past the limits of {MOST_KEYS} keys, {MOST_FPS} frames a "
                         f"second or frame {LAST_FRAME}; bake less of it") from None
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError,
            struct.error) as error:
        raise ValueError(f"{path}: is not a whole .glb from this release's `shudder bake` "
                         f"({type(error).__name__}: {error})") from None


def animate(owner: Any, path: str, frames: Array, values: Array, interpolations: Array) -> None:
    """Gives each number of a property a curve, in place of any that it had."""
    owner.keyframe_insert(path)
    for curve in owner.animation_data.action.fcurves:
        if curve.data_path == path:
            points = curve.keyframe_points
            points.clear()
            points.add(len(frames))
            points.foreach_set("co", np.stack([frames, values[:, curve.array_index]], 1).ravel())
            points.foreach_set("interpolation", interpolations.astype(np.int32))
            curve.update()


def build_camera(scene: Any, bake: Bake, camera: Camera) -> Any:
    """A camera that an earlier import made is used again, and keeps its other settings."""
    made = next((each for each in scene.objects if each.get("shudder") == camera.name), None)
    if not made:
        made = bpy.data.objects.new(camera.name, bpy.data.cameras.new(camera.name))
        made["shudder"] = camera.name
        made.data.clip_start, made.data.clip_end = 0.05, 10000
        scene.collection.objects.link(made)
    made.rotation_mode = "QUATERNION"
    made.data.sensor_fit = "VERTICAL"
    frames, keys, interpolations = camera.frames, camera.keys, camera.interpolations
    fov = np.clip(keys[:, 7:], 1e-5, math.pi - 1e-5)
    animate(made, "location", frames, keys[:, :3], interpolations)
    animate(made, "rotation_quaternion", frames, keys[:, 3:7], interpolations)
    animate(made.data, "lens", frames, made.data.sensor_height / 2 / np.tan(fov / 2),
            interpolations)
    if hasattr(made, "cycles"):  # It follows a camera in 2 ^ steps straight pieces, up to 2 ^ 7.
        made.cycles.motion_steps = min(max(math.ceil(math.log2(bake.samples)), 1), 7)
    return made


def load(path: str, scene: Any, active: str | None = None) -> list[Any]:
    """Builds a bake's cameras, and gives the scene its frames, its rate and its shutter."""
    bake = read(path)
    names = [camera.name for camera in bake.cameras]
    if active is not None and active not in names:
        raise ValueError(f"{path}: has no camera {active!r}; it has {', '.join(names[:20])}")
    shown = names.index(active) if active is not None else 0
    made = [build_camera(scene, bake, camera) for camera in bake.cameras]
    scene.camera = made[shown]

    render = scene.render
    render.fps = math.ceil(bake.fps)
    render.fps_base = render.fps / bake.fps
    scene.frame_start, scene.frame_end = bake.first, bake.last
    if aspect := bake.cameras[shown].aspect:
        render.resolution_x = round(render.resolution_y * aspect)
    if bake.samples > 1:
        render.use_motion_blur = True
        render.motion_blur_shutter = bake.shutter
        if hasattr(scene.eevee, "use_motion_blur"):  # Its own settings, until Blender 4.2.
            scene.eevee.use_motion_blur = True
            scene.eevee.motion_blur_shutter = bake.shutter
    scene.frame_set(scene.frame_start)
    return made


class ImportShudder(bpy.types.Operator, ImportHelper):
    """Build cameras from a .glb that shudder bake wrote"""

    bl_idname = "import_scene.shudder"
    bl_label = "Import Shudder cameras"
    bl_options = {"UNDO"}
    filename_ext = ".glb"

    def execute(self, context: Any) -> set[str]:
        try:
            load(self.filepath, context.scene)
        except (OSError, ValueError) as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        return {"FINISHED"}


def add_to_menu(menu: Any, context: Any) -> None:
    menu.layout.operator(ImportShudder.bl_idname, text="Shudder cameras (.glb)")


def register() -> None:
    bpy.utils.register_class(ImportShudder)
    bpy.types.TOPBAR_MT_file_import.append(add_to_menu)


def unregister() -> None:
    bpy.types.TOPBAR_MT_file_import.remove(add_to_menu)
    bpy.utils.unregister_class(ImportShudder)


def main() -> None:
    """A failure ends Blender, which would otherwise go on to render through the wrong camera."""
    if "--" not in sys.argv:
        register()
        return
    parser = argparse.ArgumentParser(prog="blender --python shudder_cameras.py --")
    parser.add_argument("bake", help="a .glb file from shudder bake")
    parser.add_argument("--camera", metavar="NAME", help="the one to render through (the first)")
    arguments = parser.parse_args(sys.argv[sys.argv.index("--") + 1:])
    try:
        load(arguments.bake, bpy.context.scene, arguments.camera)
    except (OSError, ValueError) as error:
        sys.exit(f"shudder_cameras.py: {error}")


if __name__ == "__main__":
    main()
