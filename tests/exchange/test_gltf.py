"""bake to glTF, held against Khronos's validator and three.js. Without them it is skipped, unless
SHUDDER_NEEDS_NODE is set."""
import json
import os
import pathlib
import shutil
import subprocess
import sys
import unittest

import numpy as np
from numpy.testing import assert_allclose

from geometry import SPACES, poses_of, scene_in, shown
from harness import EVERYTHING, MATCH, CommandTest

HERE = pathlib.Path(__file__).resolve().parent
SKIPPED = 77


def matrices(camera):
    return np.array(camera["matrices"]).reshape(-1, 4, 4).transpose(0, 2, 1)


class Gltf(CommandTest):
    def read(self, *names, times=None):
        files = json.loads(subprocess.check_output(
            ["node", HERE / "read_gltf.mjs", *names], cwd=self.folder,
            env={**os.environ, "TIMES": json.dumps(times)}))
        for file in files:
            self.assertEqual(file["issues"], [])
        return files

    def bake(self, scene, name, *words):
        self.shudder("bake", self.write("scene.json", scene), "-o", name, *words)
        return name

    def test_every_space_shows_the_same_camera(self):
        # These lengths give base64 each of its three endings.
        names = [self.bake(scene_in(space), space + extension, "--frames", f":{58 + n % 3}")
                 for n, space in enumerate(SPACES) for extension in (".glb", ".gltf")]
        poses = poses_of(self.rows("scene.json"))
        for file in self.read(*names):
            camera, = file["cameras"]
            self.assertGreater(len(file["times"]), 58)
            assert_allclose(file["times"], np.arange(len(file["times"])) / 60, atol=1e-6)
            for matrix, fov, wanted in zip(matrices(camera), camera["fovs"], map(shown, poses)):
                assert_allclose(matrix[:3, 3], wanted[0], atol=1e-5)
                assert_allclose(matrix[:3, :3], wanted[1], atol=1e-5)
                assert_allclose(fov, wanted[2], atol=1e-4)

    def test_awkward_scenes_are_valid(self):
        names = ['a "b", <i>&amp;\\', "=1+1\n", "日本語"]
        odd = {"duration": 0, "cameras": [{"name": name, "fov": fov}
                                          for name, fov in zip(names, (0, 360, 60))]}
        self.shudder("bake", EVERYTHING, "--fps", 5, "-o", "everything.glb")
        self.shudder("bake", "screen_decay", "--fps", 29.97, "--frames", "3:9", "--speed", 0.25,
                     "--samples", 2, "-o", "slow.glb")
        named, slow, _ = self.read(self.bake(odd, "odd.gltf"), "slow.glb", "everything.glb")
        self.assertEqual([camera["name"] for camera in named["cameras"]], names)
        assert_allclose(slow["times"][:3], np.array([2.75, 3, 3.25]) * 1001 / 30000, rtol=1e-6)
        self.assertNotIn("extensionsUsed", json.loads((self.folder / "odd.gltf").read_text()))

    def test_samples_surround_each_frame_and_cuts_are_listed(self):
        scene = {"duration": 1, "cameras": [{"name": "jumps"}, {"name": "stays"}],
                 "cues": [{"at": 0.25, "do": "shot", "camera": "jumps", "position": [500, 0, 0],
                           "cut": True}]}
        self.write("cut.json", scene)
        self.shudder("bake", "cut.json", "--fps", 10, "--samples", 4, "--shutter", 360,
                     "--frames", ":3", "-o", "open.gltf")
        assert_allclose(self.read("open.gltf")[0]["times"], np.arange(14) / 40, atol=1e-7)
        nodes = json.loads((self.folder / "open.gltf").read_text())["nodes"]
        self.assertEqual([node.get("extras") for node in nodes], [{"cuts": [10]}, None])

    def test_a_far_camera_keeps_its_shake_and_an_absent_one_waits(self):
        far = scene_in("gltf", position=[1e7, 0, 0], rotation=[0, 0, 0])
        visit = scene_in("gltf", present=False)
        visit["cues"] = [{"at": 0.25, "do": "add_camera"}, {"at": 0.75, "do": "remove_camera"}]
        visit, far = self.read(self.bake(visit, "visit.glb"), self.bake(far, "far.glb"))
        assert_allclose(matrices(far["cameras"][0])[:, 0, 3] - 1e7,
                        poses_of(self.rows("scene.json"))[:, 1] / 100, atol=1e-6)
        assert_allclose(matrices(visit["cameras"][0])[:, :3, 3], [shown(np.zeros(7))[0]] * 61,
                        atol=1e-5)

    def test_a_camera_that_cuts_to_far_away_keeps_its_shake(self):
        scene = scene_in("gltf", position=[0, 0, 0], rotation=[0, 0, 0])
        scene["cameras"].append({"name": "late", "present": False, "position": [0, 3e4, 0]})
        scene["cues"] += [{"at": 0.25, "do": "shot", "position": [2e4, 0, 0]},
                          {"at": 0.5, "do": "add_camera"},
                          {"at": 0.75, "do": "shot", "position": [-1e7, 5, 0]}]
        file, = self.read(self.bake(scene, "cut.glb"))
        for camera in file["cameras"]:
            rows = self.rows("scene.json", "--applied", "--camera", camera["name"])
            assert_allclose(matrices(camera)[-len(rows):, :3, 3],
                            [[float(row[axis]) for axis in "xyz"] for row in rows],
                            atol=1e-6, rtol=0)

    def test_a_horizontal_field_of_view_is_written_as_vertical(self):
        scene = {"duration": 0.1, "cameras": [{"name": "a", "fov": 90}]}
        said = self.bake({**scene, "fov_axis": "horizontal", "aspect": 16 / 9}, "said.gltf")
        given = self.bake(scene, "given.glb", "--fov-axis", "horizontal", "--aspect", "16/9")
        for file in self.read(said, given):
            assert_allclose(file["cameras"][0]["fovs"], 58.715507, rtol=1e-6)
        camera, = json.loads((self.folder / said).read_text())["cameras"]
        self.assertAlmostEqual(camera["perspective"]["aspectRatio"], 16 / 9, 6)
        self.bake(scene, "a.chan", "--fov-axis", "horizontal", "--aspect", "16/9")
        assert_allclose(np.loadtxt(self.folder / "a.chan")[:, 7], 58.715507, rtol=1e-6)
        self.write("scene.json", {**scene, "fov_axis": "horizontal"})
        self.assertIn("aspect: ", self.shudder("check", "scene.json", status=1).stderr)

    def test_a_file_from_three_js_is_a_track_that_moves_as_it_does_there(self):
        subprocess.check_call(["node", HERE / "write_gltf.mjs", "in.glb", "in.gltf"],
                              cwd=self.folder)
        self.write("still.json", {"name": "still"})
        for name in "in.glb", "in.gltf":
            self.shudder("bake", "still.json", "--track", name, "--fps", 24, "-o", "out.glb")
            before, after = (file["cameras"][0] for file in self.read(
                name, "out.glb", times=[frame / 24 for frame in range(49)]))
            unscaled = matrices(before) / [2, 2, 2, 1]
            assert_allclose(matrices(after), unscaled, atol=2e-5)
            assert_allclose(after["fovs"], before["fovs"], rtol=1e-6)

    def test_what_it_cannot_hold_is_refused(self):
        for words, cause in [((MATCH, "--fps", 100000), ".npy"),
                             (("body_walk", "--samples", 2, "--shutter", 0), "--shutter")]:
            self.assertIn(cause, self.shudder("bake", *words, "-o", "a.glb", status=1).stderr)
        self.assertEqual(self.names(), [])


if __name__ == "__main__":
    if not (shutil.which("node") and (HERE / "node_modules/three").is_dir()):
        print("This needs Node.js, and `npm ci` in tests/exchange.")
        sys.exit(1 if os.environ.get("SHUDDER_NEEDS_NODE") else SKIPPED)
    unittest.main()
