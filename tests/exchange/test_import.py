"""shudder import: what is imported, and then played by the engine, is the shake that went in."""
import json
import os
import pathlib
import unittest

import numpy as np
from numpy.testing import assert_allclose

from geometry import SPACES, TO_GLTF, WOBBLE, poses_of, scene_in
from harness import CommandTest

HEADER = "time,forward,right,up,pitch,yaw,roll,lens"
TAKES = sorted(pathlib.Path(os.environ.get("SHUDDER_TAKES", "/nonexistent")).glob("*.chan"))


def sine(times, hertz):
    return np.sin(2 * np.pi * hertz * times)


class Import(CommandTest):
    def play(self, take, *words, fps=60, seconds=1):
        self.shudder("import", take, "-o", "shake.json", *words)
        self.shake = json.loads((self.folder / "shake.json").read_text())
        return poses_of(self.rows("shake.json", "--fps", fps, "--duration", seconds))

    def table(self, name, *columns, **options):
        np.savetxt(self.folder / name, np.column_stack(np.broadcast_arrays(*columns)), fmt="%.9f",
                   comments="", **options)
        return name

    def pitch_take(self, times, pitch):
        return self.table("poses.csv", times, 0, 0, 0, pitch, 0, 0, 0, delimiter=",", header=HEADER)

    def keys(self):
        return self.shake["layers"][0]["tilt"]["keys"][0]

    def test_all_that_bake_writes_comes_back(self):
        trips = [(space, "a.csv", ["--applied"], ["--space", space]) for space in SPACES]
        trips += [("unity", "a.csv", [], []), ("unity", "a.chan", [], ["--fps", 60]),
                  ("blender", "a.chan", ["--rotation-order", "ZXY"],
                   ["--fps", 60, "--rotation-order", "zxy"])]
        for space, name, baking, importing in trips:
            self.shudder("bake", self.write("scene.json", scene_in(space)), "-o", name, *baking)
            assert_allclose(self.play(name, "--keep-all", "--tolerance", 0, *importing),
                            poses_of(self.rows("scene.json")), atol=2e-4, err_msg=space)

    def test_2d_comes_back_with_its_zoom(self):
        self.write("scene.json", {"duration": 1, "space": "2d", "shakes": [WOBBLE],
                                  "cues": [{"do": "play", "shake": "wobble"}]})
        self.shudder("bake", "scene.json", "--applied", "-o", "a.csv")
        assert_allclose(self.play("a.csv", "--keep-all", "--space", "2d"),
                        poses_of(self.rows("scene.json")) * [0, 1, 1, 0, 0, 1, 1], atol=0.0101)

    def test_tum_is_in_optical_axes_with_epoch_times_and_either_sign(self):
        times = np.arange(61) / 60
        half, sign = np.radians(5 * times) / 2, np.where(np.arange(61) % 3, 1, -1)
        for axis, (moved, turned) in enumerate([(1, 3), (2, 4), (0, 5)]):
            columns = np.zeros((7, 61))
            columns[axis] = 0.05 * times
            columns[3 + axis], columns[6] = sign * np.sin(half), sign * np.cos(half)
            wanted = np.zeros((61, 7))
            wanted[:, moved], wanted[:, turned] = (-5 if moved == 2 else 5) * times, 5 * times
            take = self.table("tum.txt", 1305031098.6659 + times, *columns, header='# a "take')
            assert_allclose(self.play(take, "--keep-all"), wanted, atol=0.0101)

    def test_a_pan_and_a_dolly_go_and_the_shake_stays_in_the_frame_of_the_camera(self):
        frames = np.arange(481)
        times, yaw = frames / 24, np.radians(90 * frames / 24)
        right, pitch = 2 * sine(times, 3), sine(times, 2)
        rights = np.column_stack([-np.sin(yaw), np.cos(yaw), 0 * yaw])
        places = (np.outer(times, [150, 40, 10]) + right[:, None] * rights) @ TO_GLTF.T / 100
        angles = pitch, (180 - np.degrees(yaw)) % 360 - 180, 0
        poses = self.play(self.table("a.chan", frames - 7, *places.T, *angles), fps=24, seconds=20)
        wanted = np.zeros((481, 7))
        wanted[:, 1], wanted[:, 3] = right, pitch
        assert_allclose(poses[72:-72], wanted[72:-72], atol=0.03)
        assert_allclose(poses[12:-12], wanted[12:-12], atol=0.4)
        self.assertFalse(poses[[0, -1]].any())
        self.assertEqual((self.shake["group"], self.shake["name"]), ("handheld", "shake"))

    def test_the_filter_has_its_stated_response_at_any_rate(self):
        uneven = np.sort(np.append(np.random.default_rng(1).uniform(0, 20, 3000), [0, 20]))
        for times, hertz in [(np.arange(481) / 24, 0.5), (uneven, 1), (np.arange(20001) / 1e3, 2)]:
            poses = self.play(self.pitch_take(times, sine(times, hertz) + 9 * times), "--cutoff", 1,
                              "--tolerance", 0.001, fps=24, seconds=20)
            wanted = sine(np.arange(481) / 24, hertz) * hertz ** 4 / (hertz ** 4 + 1)
            assert_allclose(poses[72:-72, 3], wanted[72:-72], atol=0.005)

    def test_it_says_how_much_the_filter_took(self):
        times = np.arange(4801) / 24
        take = self.table("a.chan", np.arange(4801), 0.01 * sine(times, 3), 0, 0,
                          8 ** 0.5 * sine(times, 0.03) + sine(times, 2), 0, 0)
        self.assertIn("The filter took 0% of the move, 67% of the tilt, by",
                      self.shudder("import", take).stderr)
        self.assertNotIn("filter", self.shudder("import", take, "--keep-all").stderr)

    def test_applied_csv_must_be_given_its_space(self):
        self.shudder("bake", self.write("a.json", scene_in("unity")), "--applied", "-o", "a.csv")
        self.assertIn("--space", self.shudder("import", "a.csv", status=1).stderr)

    def test_euroc_has_x_up_and_y_right(self):
        times = np.arange(61) / 60
        half = np.radians(5 * times) / 2
        take = self.table("a.txt", times, 0.01 * times, 0.02 * times, 0.03 * times, 0, np.sin(half),
                          0, np.cos(half))
        assert_allclose(self.play(take, "--keep-all", "--space", "euroc"),
                        np.outer(times, [3, 2, 1, 5, 0, 0, 0]), atol=0.0101)

    def test_thinning_keeps_its_tolerance_as_the_engine_plays_it(self):
        times = np.arange(1201) / 120
        noise = np.random.default_rng(2).normal(0, 0.004, times.size)
        pitch = 3 * sine(times, 0.7) + sine(times, 2.3) + (times > 4) + noise
        counts = []
        for tolerance in 0.002, 0.03, 0.3:
            poses = self.play(self.pitch_take(times, pitch), "--keep-all", "--tolerance", tolerance,
                              fps=120, seconds=10)
            assert_allclose(poses[:, 3], pitch, atol=tolerance + 2e-5, rtol=0)
            counts.append(len(self.keys()))
        self.assertTrue(counts[0] > len(times) / 4 > counts[1] > counts[2], counts)

    def test_a_loop_has_no_seam_and_keeps_its_stride(self):
        times = np.arange(601) / 60
        poses = self.play(self.pitch_take(times, 2 * sine(times, 1.7) + 0.3 * sine(times, 0.77)),
                          "--loop", "--tolerance", 0.001, seconds=25)[30:, 3]
        other = poses_of(self.rows("shake.json", "--duration", 25, "--seed", 1))[30:, 3]
        self.assertGreater(abs(poses - other).max(), 0.2)
        # The bound on acceleration is for frames that fall on the take's own samples.
        del self.shake["layers"][0]["random_phase"]
        (self.folder / "shake.json").write_text(json.dumps(self.shake))
        poses = poses_of(self.rows("shake.json", "--duration", 25))[30:, 3]
        self.assertEqual(self.keys()[0][1], self.keys()[-1][1])
        self.assertTrue(7 <= self.keys()[-1][0] <= 9)
        self.assertLess(abs(np.diff(poses, 2)).max(), 1.2 * 2 * (2 * np.pi * 1.7 / 60) ** 2)
        self.assertGreater(min(abs(poses[n:n + 18]).max() for n in range(len(poses) - 18)), 1.6)

    def test_a_cut_is_no_shake(self):
        times = np.arange(481) / 24
        later = times > 10.1
        self.table("cut.chan", np.arange(481), 0.002 * sine(times, 1.3) + 3 * later, 0, 0,
                   0.2 * sine(times, 2), 40 * later + np.where(later, -9, 4) * times, 0)
        poses = self.play("cut.chan", "--fps", 24, "--tolerance", 0.001, fps=24, seconds=20)
        assert_allclose(abs(poses).max(axis=0)[[1, 3]], 0.2, atol=0.05)
        self.assertLess(abs(poses[:, 4]).max(), 0.05)
        self.assertLess(abs(np.diff(poses[:, 3])).max(), 1.2 * 0.2 * 2 * np.pi * 2 / 24)
        self.assertIn("has 1 cut, at 10.125 s", self.shudder("fit", "cut.chan").stderr)
        self.assertGreater(abs(self.play("cut.chan", "--keep-cuts", seconds=20)[:, 4]).max(), 10)

    def test_a_large_take_gets_room_or_a_warning(self):
        times = np.arange(61) / 60
        assert_allclose(self.play(self.pitch_take(times, 20 * times), "--keep-all")[:, 3],
                        20 * times, atol=0.0101)
        done = self.shudder("import", self.pitch_take(times, 90 * times), "--keep-all")
        self.assertIn("moves more than the default mixer", done.stderr)

    def test_several_takes_give_a_list_or_nothing(self):
        times = np.arange(61) / 60
        take = self.pitch_take(times, sine(times, 3))
        other = self.table("b.chan", np.arange(61), 0, 0, 0, sine(times, 3), 0, 0)
        self.shudder("import", take, other, take, "-o", "all.json")
        self.assertEqual([row["camera"] for row in self.rows("all.json", "--frames", 0)],
                         ["poses", "b", "poses_2"])
        said = self.shudder("import", "x.txt", take, "y.txt", "-o", "no.json", status=1).stderr
        self.assertRegex(said, "(?s)x.txt: cannot be opened.*y.txt: cannot be opened")
        self.assertNotIn("no.json", self.names())
        self.assertIn("input", self.shudder("import", take, other, "-o", take, status=1).stderr)
        self.assertIn("input", self.shudder("import", take, other, "-o", other, status=1).stderr)
        self.shudder("import", take, other, "--name", "one", status=2)

    def test_the_limit_on_keys(self):
        times = np.arange(65537) / 100
        zigzag = np.arange(65537) % 2
        done = self.shudder("import", self.pitch_take(times, zigzag), "--keep-all", status=1)
        self.assertIn("65536; raise --tolerance", done.stderr)
        self.shudder("import", self.pitch_take(times[1:], zigzag[1:]), "--keep-all")

    @unittest.skipUnless(TAKES, "SHUDDER_TAKES names no folder of .chan files")
    def test_real_takes_keep_their_size_and_draw_no_warning(self):
        for take in TAKES:
            lines = np.loadtxt(take)
            poses = self.play(take, "--tolerance", 1e-4, fps=24, seconds=(len(lines) - 1) / 24)
            for ours, theirs in (poses[:, 2], 100 * lines[:, 2]), (poses[:, 3], lines[:, 4]):
                # Accelerations, of which the intended move has next to none.
                ours, theirs = np.diff(ours, 2)[12:-12], np.diff(theirs, 2)[12:-12]
                self.assertGreater(np.corrcoef(ours, theirs)[0, 1], 0.85, take)
                self.assertTrue(0.75 < ours.std() / theirs.std() < 1.1, take)
            self.assertEqual(self.shudder("check", "shake.json").stderr, "")


if __name__ == "__main__":
    unittest.main()
