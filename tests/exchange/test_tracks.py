"""Paths from other programs as tracks, held against plain matrices."""
import base64
import copy
import json
import struct
import unittest

import numpy as np
from numpy.testing import assert_allclose

from geometry import SPACES, TO_GLTF, about, from_euler, poses_of, scene_in
from harness import CommandTest

STILL = {"name": "still"}


def matrix_of(q):
    x, y, z, w = q / np.linalg.norm(q)
    cross = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    return np.eye(3) + 2 * w * cross + 2 * cross @ cross


def yaw(degrees):
    return [0, np.sin(np.radians(degrees) / 2), 0, np.cos(np.radians(degrees) / 2)]


def flight(count, first=0):
    """Rows of a .chan file, of a camera that passes through gimbal lock."""
    n = np.arange(count)
    return np.column_stack([first + n, np.sin(n / 5), n / 10, -n / 7, 10 * np.sin(n / 3), 8 * n,
                            n / 2, 40 + n / 4])


def gltf(channels, nodes=({"name": "eye", "camera": 0},)):
    """A channel is a node, a property, an interpolation, times and values."""
    data, accessors, samplers, targets = b"", [], [], []
    for node, path, interpolation, *arrays in channels:
        for array in map(np.float32, arrays):
            accessors.append({"bufferView": 0, "byteOffset": len(data), "componentType": 5126,
                              "count": len(array),
                              "type": f"VEC{array.shape[1]}" if array.ndim > 1 else "SCALAR"})
            data += array.tobytes()
        targets.append({"sampler": len(samplers), "target": {"node": node, "path": path}})
        samplers.append({"input": len(accessors) - 2, "output": len(accessors) - 1,
                         "interpolation": interpolation})
    uri = "data:application/octet-stream;base64," + base64.b64encode(data).decode()
    return {"asset": {"version": "2.0"}, "nodes": list(nodes), "accessors": accessors,
            "cameras": [{"type": "perspective", "perspective": {"yfov": 0.5, "znear": 1}}],
            "buffers": [{"uri": uri, "byteLength": len(data)}],
            "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
            "animations": [{"name": "take", "channels": targets, "samplers": samplers}]}


SLIDE = gltf([(0, "translation", "LINEAR", [0, 1], [[0, 0, 0], [2, 0, 0]])])


class Tracks(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("still.json", STILL)

    def save(self, name, rows, **options):
        np.savetxt(self.folder / name, rows, **options)
        return name

    def table(self, *words):
        """Rows of frame, position, quaternion and fov."""
        keys = "frame x y z qx qy qz qw fov".split()
        return np.array([[float(row[key]) for key in keys]
                         for row in self.rows(*words, "--applied")])

    def follow(self, name, *words):
        return self.table("still.json", "--track", name, *words)

    def scene(self, track, **keys):
        return self.write("scene.json", {"space": "gltf", **keys,
                                         "cameras": [{"name": "a", "track": track}]})

    def refusal(self, name, *words):
        return self.shudder("hash", "still.json", "--track", name, *words, status=1).stderr

    def test_a_chan_file_comes_back_as_it_went_in_at_any_rate(self):
        rows = flight(30, first=1001)
        for fps, order in (24, "XYZ"), (25, "ZXY"), (29.97, "YZX"):
            done = self.shudder("bake", "still.json", "--track", self.save("in.chan", rows),
                                "--fps", fps, "--rotation-order", order, "-o", "out.chan")
            self.assertEqual(done.stderr, "")
            back = np.loadtxt(self.folder / "out.chan")
            assert_allclose(back[:, [0, 1, 2, 3, 7]], rows[:, [0, 1, 2, 3, 7]], atol=1e-5)
            for got, wanted in zip(back, rows):
                assert_allclose(from_euler(order, got[4:7]), from_euler(order, wanted[4:7]),
                                atol=1e-5)

    def test_a_take_that_begins_before_frame_0_is_moved_there(self):
        rows = flight(10, first=-1)
        table = self.follow(self.save("in.chan", rows), "--fps", 24)
        assert_allclose(table[:, 0], range(10))
        assert_allclose(table[:, 8], rows[:, 7], atol=1e-4)
        self.assertIn("moved to begin at 0",
                      self.shudder("hash", "still.json", "--track", "in.chan").stderr)

    def test_a_scene_in_any_space_takes_the_path_and_its_length(self):
        rows = flight(20)
        track = {"file": self.save("in.chan", rows), "fps": 25, "rotation_order": "zxy"}
        for space, (axes, cm) in SPACES.items():
            table = self.table(self.scene(track, space=space), "--fps", 25)
            assert_allclose(table[:, 1:4], rows[:, 1:4] @ TO_GLTF @ axes * 100 / cm, atol=1e-5)
            self.shudder("bake", "scene.json", "--fps", 25, "-o", "out.chan")
            for got, wanted in zip(np.loadtxt(self.folder / "out.chan"), rows):
                assert_allclose(from_euler("XYZ", got[4:7]), from_euler("ZXY", wanted[4:7]),
                                atol=1e-5)

    def test_our_own_exports_are_tracks(self):
        source = self.write("source.json", scene_in("unity"))
        wanted = self.table(source, "--fps", 30)
        for name, keys in {"a.csv": {"space": "unity"}, "a.glb": {}, "a.gltf": {}}.items():
            self.shudder("bake", source, "--fps", 30, "--applied", "-o", name)
            table = self.table(self.scene({"file": name, **keys}, space="unity"), "--fps", 30)
            table[:, 4:8] *= np.sign((table * wanted)[:, 4:8].sum(1, keepdims=True))
            assert_allclose(table, wanted, atol=1e-4)
        self.assertIn('"KEY": V', self.refusal("a.csv"))

        self.shudder("bake", source, "--fps", 30, "-o", "poses.csv")
        carried = {**scene_in("unity", track="poses.csv"), "cues": []}
        assert_allclose(self.table(self.write("scene.json", carried), "--fps", 30), wanted,
                        atol=1e-4)

    def test_a_tracker_stands_upright_and_counts_from_its_first_date(self):
        level = [-0.5, 0.5, -0.5, 0.5]  # an optical camera that looks along X, with Z up
        self.save("z.tum", [[1305031102.5 + n / 2, n, 0, 1.5, *level] for n in range(3)])
        self.save("y.tum", [[n / 2, 0, -1.5, n, 0, 0, 0, 1] for n in range(3)])
        for table in self.follow("z.tum"), self.follow("y.tum", "--track-option", "up=-y"):
            rotation = matrix_of(table[0, 4:8])
            assert_allclose(table[:, [0, 2]], [[0, 1.5], [1, 1.5], [2, 1.5]], atol=1e-6)
            assert_allclose(rotation[:, 1], [0, 1, 0], atol=1e-6)
            assert_allclose(table[1, 1:4] - table[0, 1:4], -rotation[:, 2], atol=1e-6)

    def test_rotations_take_the_short_way_at_an_even_speed(self):
        self.save("a.chan", [[0, 0, 0, 0, 0, 100, 0], [24, 0, 0, 0, 0, -110, 0]])
        for n, row in enumerate(self.follow("a.chan", "--fps", 24)):
            assert_allclose(matrix_of(row[4:8]), about("Y", 100 + 150 * n / 24), atol=2e-6)

    def test_a_cut_stays_a_cut(self):
        rows = np.zeros((48, 7))
        rows[:, 0] = range(48)
        rows[:, 1] = rows[:, 0] / 5 + 50 * (rows[:, 0] >= 25)
        self.save("a.chan", rows)
        self.shudder("bake", "still.json", "--track", "a.chan", "--fps", 24, "-o", "a.glb")
        jolts = self.write("jolts.json", {"name": "jolts", "layers": [
            {"kind": "kick", "event": "jolt", "lens": {"amount": 1}},
            {"kind": "noise", "lens": {"amount": 1}, "drivers": [
                {"signal": "camera.speed", "starts_at": 600, "full_at": 700}]}]})
        for name in "a.chan", "a.glb":
            words = "--track-option", "fps=24", "--fps", 120
            frames, x = self.follow(name, *words)[:, :2].T
            assert_allclose(x, frames / 25 + 50 * (frames >= 125), atol=1e-5)
            x = self.follow(name, *words, "--track-option", "cut_ratio=0")[122, 1]
            self.assertAlmostEqual(x, 122 / 25 + 20, 4)
            moved = [poses_of(self.rows(jolts, "--track", name, *words, "--seconds", "0.9:",
                                        "--event", "jolt@0=0", *more)).any()
                     for more in ([], ["--track-option", "cut_ratio=0"])]
            self.assertEqual(moved, [False, True])
        self.shudder("record", "action", "--track", "a.glb", "-o", "a.shudder")
        self.assertEqual(self.rows("a.shudder", "--applied", "--fps", 120),
                         self.rows("action", "--track", "a.glb", "--applied", "--fps", 120))

    def test_a_cut_to_a_shot_that_goes_the_other_way_is_no_crash(self):
        times = [0, 1.16, 1.2, 2]  # As a float, 1.2 is a little after frame 30.
        self.write("a.gltf", gltf([(0, "translation", "LINEAR", times,
                                    [[0, 0, 0], [9, 0, 0], [90, 0, 0], [82, 0, 0]])]))
        assert_allclose(self.follow("a.gltf", "--fps", 25)[29:32, 1], [9, 90, 89.6], atol=1e-5)
        self.assertFalse(poses_of(self.rows("impact_crash", "--track", "a.gltf", "--event",
                                            "jolt@0=0")).any())

    def test_a_shake_on_a_path_starts_with_it_and_walks_at_its_speed(self):
        rows = np.zeros((96, 7))
        rows[:, 0] = range(1001, 1097)
        rows[48:, 3] = -np.arange(48) / 10
        words = "--track", self.save("a.chan", rows), "--fps", 24
        self.assertTrue(poses_of(self.rows("weapon_rifle", *words))[:4].any())
        walk = poses_of(self.rows("body_walk", *words))
        self.assertEqual((len(walk), walk[:48].any(), walk[60:].any()), (96, False, True))
        self.assertTrue(poses_of(self.rows("documentary", *words)).any())
        self.assertIn("comes from the track", self.refusal("a.chan", "--set", "camera.speed=1"))
        self.assertEqual(self.follow("a.chan", "--track-option", "start=0")[0, 0], 0)

    def test_a_vertical_field_of_view_joins_a_horizontal_scene(self):
        rows = flight(3)
        rows[:, 7] = 58.715507
        scene = self.scene(self.save("a.chan", rows), fov_axis="horizontal", aspect=16 / 9)
        assert_allclose(self.table(scene)[:, 8], 90, rtol=1e-6)

    def test_the_three_interpolations_of_gltf(self):
        times, points = [0.5, 1.5, 2], np.array([[0, 0, 0], [3, 1, 0], [1, 1, 1]])
        slopes = np.array([[1, 0, 0], [0, 4, 0], [0, 0, -2]])
        spline = np.stack([slopes, points, slopes], 1).reshape(-1, 3)
        t = np.arange(30, 121) / 60
        key = np.searchsorted(times, t, "right") - 1
        piece = np.minimum(key, 1)
        span = np.diff(times)[piece, None]
        u = (t - np.take(times, piece))[:, None] / span
        a, b = points[piece], points[piece + 1]
        for interpolation, values, wanted in [
                ("STEP", points, points[key]), ("LINEAR", points, a + (b - a) * u),
                ("CUBICSPLINE", spline,
                 (2 * u**3 - 3 * u**2 + 1) * a + (u**3 - 2 * u**2 + u) * span * slopes[piece]
                 + (3 * u**2 - 2 * u**3) * b + (u**3 - u**2) * span * slopes[piece + 1])]:
            self.write("a.gltf", gltf([(0, "translation", interpolation, times, values),
                                       (0, "rotation", "LINEAR", [0.5, 2], [yaw(0), yaw(90)])]))
            table = self.follow("a.gltf", "--fps", 60)
            assert_allclose(table[:, 1:4], wanted, atol=1e-5, err_msg=interpolation)
            assert_allclose(table[:, 4:8], [yaw(60 * (time - 0.5)) for time in t], atol=1e-5)
            assert_allclose(table[:, 8], np.degrees(0.5), rtol=1e-6)

    def test_a_camera_swings_round_on_its_parent(self):
        base = np.eye(4)
        base[:3] = np.column_stack([2 * about("X", 170), [5, 0, 0]])
        self.write("a.gltf", gltf([(1, "rotation", "LINEAR", [0, 1], [yaw(0), yaw(160)])], [
            {"camera": 0, "translation": [0, 0, 3]}, {"name": "arm", "children": [0]},
            {"matrix": list(base.T.flat), "children": [1]}]))
        for n, row in enumerate(self.follow("a.gltf", "--fps", 24, "--track-option=camera=arm")):
            rotation = about("X", 170) @ about("Y", 160 * n / 24)
            assert_allclose(matrix_of(row[4:8]), rotation, atol=1e-5)
            assert_allclose(row[1:4], [5, 0, 0] + rotation @ [0, 0, 6], atol=1e-5)

    def test_gltf_in_its_other_forms(self):
        wanted = self.follow(self.write("a.gltf", SLIDE), "--fps", 10)
        beside, inside = copy.deepcopy(SLIDE), copy.deepcopy(SLIDE)
        data = base64.b64decode(inside["buffers"][0].pop("uri").split(",")[1])
        beside["buffers"][0]["uri"] = "the%20keys.bin"
        (self.folder / "sub").mkdir()
        (self.folder / "sub/the keys.bin").write_bytes(data)
        text = json.dumps(inside).encode() + b"\0\0"
        (self.folder / "a.glb").write_bytes(
            struct.pack("<4s3I4s", b"glTF", 2, 28 + len(text) + len(data), len(text), b"JSON")
            + text + struct.pack("<I4s", len(data), b"BIN") + data)
        (self.folder / "b.gltf").write_text("\ufeff\r\n" + json.dumps(
            json.loads(json.dumps(SLIDE), parse_int=float), indent=1), "utf-8")
        for name in self.write("sub/a.gltf", beside), "a.glb", "b.gltf":
            assert_allclose(self.follow(name, "--fps", 10), wanted)
        self.assertIn("it is an input", self.refusal("sub/a.gltf", "-o", "sub/the keys.bin"))
        (self.folder / "cut.glb").write_bytes((self.folder / "a.glb").read_bytes()[:-4])
        self.assertIn("cut short", self.refusal("cut.glb"))

    def test_gltf_that_cannot_be_followed_is_refused_with_the_cause(self):
        def changed(*path):
            whole = part = copy.deepcopy(SLIDE)
            for key in path[:-2]:
                part = part[key]
            part[path[-2]] = path[-1]
            return whole

        def slide(times, x=0):
            return gltf([(0, "translation", "CUBICSPLINE", times, [[x, 0, 0]] * 6)])

        for cause, file in {
            "only version 2": changed("asset", "version", "1.0"), "neither glTF": {"time": 0},
            "has no camera": changed("nodes", [{"name": "cube"}]),
            "use one of: left, right": changed("nodes", [{"name": "left", "camera": 0},
                                                         {"name": "right", "camera": 0}]),
            "does not animate": changed("animations", []),
            "needs an animation": changed("animations", SLIDE["animations"] * 2),
            "in a circle": changed("nodes", 0, "children", [0]),
            "nodes[7]": changed("nodes", 0, "children", [7]),
            "mirrors": changed("nodes", 0, "scale", [-1, 1, 1]),
            "outside their buffer": changed("accessors", 1, "byteOffset", 12),
            "limit of 1048576": changed("accessors", 0, "count", 2**20 + 1),
            "sparse": changed("accessors", 1, "sparse", {}),
            "meshopt": changed("bufferViews", 0, "extensions", {"EXT_meshopt_compression": {}}),
            "beside it": changed("buffers", 0, "uri", "https://example.invalid/a.bin"),
            "a.bin: cannot be opened": changed("buffers", 0, "uri", "a.bin"),
            "not base64": changed("buffers", 0, "uri", "data:,AA*A"),
            "go back": slide([1, 0]), "NaN": slide([0, 1], np.nan), "a day": slide([0, 1e5]),
            "farther out": slide([0, 1], 1e13),
            "a track's limit": slide([0, 1e4]),
        }.items():
            self.assertIn(cause, self.refusal(self.write("a.gltf", file)))
        self.write("a.gltf", SLIDE)
        self.assertIn('did you mean "eye"', self.refusal("a.gltf", "--track-option=camera=Eye"))
        self.assertIn('mean "take"', self.refusal("a.gltf", "--track-option=animation=tak"))

    def test_what_a_file_does_not_say_or_cannot_use_is_reported(self):
        self.save("a.chan", flight(3))
        self.write("a.gltf", SLIDE)
        for text, words in {"read at 24 fps": ["a.chan"],
                            "no use for the track's up": ["a.chan", "--track-option=up=y"],
                            "track's space": ["a.gltf", "--track-option=space=unity"]}.items():
            self.assertIn(text, self.shudder("hash", "still.json", "--track", *words).stderr)
        done = self.shudder("hash", "still.json", "--track=a.chan", "--track-option=fsp=1",
                            status=2)
        self.assertIn('did you mean "fps"', done.stderr)
        self.assertIn("duration: is missing", self.shudder(
            "check", self.write("a.json", {"cues": []}), status=1).stderr)


if __name__ == "__main__":
    unittest.main()
