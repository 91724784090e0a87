"""bake to .npy and .chan."""
import itertools
import os
import subprocess
import unittest

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

from geometry import SPACES, WOBBLE, from_euler, poses_of, scene_in, shown, turned
from harness import DEMO, CommandTest


class Npy(CommandTest):
    def both(self, *words):
        self.shudder("bake", DEMO, *words, "-o", "out.NPY")
        rows = [list(row.values())[3:] for row in self.rows(DEMO, *words)]
        return np.load(self.folder / "out.NPY", mmap_mode="r"), np.array(rows, float)

    def test_poses_have_the_bits_of_the_csv(self):
        array, rows = self.both("--frames", "100:109", "--samples", 3)
        self.assertEqual((array.shape, array.dtype, array.offset % 64), ((30, 7, 7), "<f4", 0))
        self.assertTrue(array.any())
        assert_array_equal(array.reshape(-1, 7), rows.astype("f4"))

    def test_views_keep_their_double_positions(self):
        array, rows = self.both("--frames", "100:109", "--applied", "--camera", "runner")
        self.assertEqual((array.shape, array.dtype), ((10, 1, 8), "<f8"))
        assert_array_equal(array[:, 0, :3], rows[:, :3])
        assert_array_equal(array[:, 0, 3:], rows[:, 3:].astype("f4"))

    def test_it_streams_into_a_pipe(self):
        os.mkfifo(self.folder / "pipe.npy")
        with subprocess.Popen(["cp", "pipe.npy", "copy.npy"], cwd=self.folder):
            self.shudder("bake", DEMO, "--frames", "0:20", "-o", "pipe.npy")
        self.assertEqual(np.load(self.folder / "copy.npy").shape, (21, 7, 7))


class Chan(CommandTest):
    def chan(self, scene, *words):
        self.shudder("bake", self.write("scene.json", scene), "-o", "out.chan", *words)
        return np.loadtxt(self.folder / "out.chan")

    def test_every_space_and_order_shows_the_same_camera(self):
        orders = map("".join, itertools.permutations("XYZ"))
        for order, space in zip(orders, itertools.cycle(SPACES)):
            lines = self.chan(scene_in(space), "--rotation-order", order, "--frames", "5:")
            poses = poses_of(self.rows("scene.json", "--frames", "5:"))
            assert_array_equal(lines[:, 0], range(5, 61))
            for line, (position, rotation, fov) in zip(lines, map(shown, poses)):
                assert_allclose(line[1:4], position, atol=1e-5)
                assert_allclose(from_euler(order, line[4:7]), rotation, atol=1e-5)
                assert_allclose(line[7], fov, atol=1e-4)

    def test_angles_go_on_through_gimbal_lock_and_whole_turns(self):
        track = [{"time": 0}, {"time": 1, "rotation": [0, 720, 0]}]
        lines = self.chan({"duration": 1, "cameras": [{"name": "a", "track": track}]}, "--fps", 24)
        assert_allclose(lines[:, 4:7], [[0, -30 * n, 0] for n in range(25)], atol=1e-3)

    def test_2d_is_a_pixel_to_the_cm_and_zooms(self):
        scene = {"duration": 1, "space": "2d", "shakes": [WOBBLE],
                 "cues": [{"do": "play", "shake": "wobble"}]}
        for line, pose in zip(self.chan(scene), poses_of(self.rows("scene.json"))):
            assert_allclose(line[1:4], [pose[1] / 100, pose[2] / 100, 0], atol=1e-6)
            assert_allclose(from_euler("XYZ", line[4:7]), turned(0, 0, pose[5]), atol=1e-5)
            assert_allclose(np.tan(np.radians(30)) / np.tan(np.radians(line[7] / 2)),
                            2 ** (-pose[6] / 30), rtol=1e-5)

    def test_what_it_cannot_hold_is_refused(self):
        self.assertIn("--camera", self.shudder("bake", DEMO, "-o", "a.chan", status=1).stderr)
        self.shudder("bake", "weapon_rifle", "--samples", 2, "-o", "a.chan", status=2)
        self.shudder("bake", "weapon_rifle", "--rotation-order", "XXY", "-o", "a.chan", status=2)
        self.assertEqual(self.names(), [])

    def test_a_recording_keeps_the_axis_and_aspect_of_its_field_of_view(self):
        self.write("wide.json", {"duration": 0.1, "fov_axis": "horizontal", "aspect": 16 / 9,
                                 "cameras": [{"name": "a", "fov": 90}]})
        self.shudder("record", "wide.json", "-o", "wide.shudder")
        self.assertEqual(self.shudder("bake", "wide.shudder", "-o", "wide.chan").stderr, "")
        assert_allclose(np.loadtxt(self.folder / "wide.chan")[:, 7], 58.715507, rtol=1e-6)


if __name__ == "__main__":
    unittest.main()
