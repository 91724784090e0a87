"""shudder fit: the shake that comes out, played by the engine, has the spectrum of the take."""
import json
import os
import pathlib
import re
import unittest
from xml.etree import ElementTree

import numpy as np
from numpy.testing import assert_allclose

from harness import CommandTest

OCTAVES = [0.2, 0.5, 1, 2, 4, 8]
RATE = 24
TAKES = sorted(pathlib.Path(os.environ.get("SHUDDER_TAKES", "/nonexistent")).glob("*.chan"))
KNOWN = {"name": "known", "group": "cinematic", "plays": "until_stopped", "layers": [
    {"kind": "noise", "move": {"amount": [2, 1, 0.5], "speed": 0.5},
     "tilt": {"amount": [1, 0.5, 0], "speed": 0.5}},
    {"kind": "noise", "tilt": {"amount": [0.1, 0.2, 0.3], "speed": 4}},
    {"kind": "wave", "move": {"amount": [0.6, 0, 1.2], "phase": [0.25, 0, 0], "speed": 1.8}}]}


def octaves(poses):
    """The power of move and tilt in each octave, by a plain periodogram with no filter."""
    window = np.hanning(len(poses))
    ramp = np.vander(np.linspace(-1, 1, len(poses)), 2)
    level = poses - ramp @ np.linalg.lstsq(ramp, poses, rcond=None)[0]
    power = abs(np.fft.rfft(level * window[:, None], 8192, axis=0)) ** 2 / (window @ window)
    hertz = np.fft.rfftfreq(8192, 1 / RATE)
    return np.array([power[(low <= hertz) & (hertz < high), :6].sum(0).reshape(2, 3).sum(1)
                     for low, high in zip(OCTAVES, OCTAVES[1:])])


def decibels_apart(a, b):
    return np.sqrt(np.mean((10 * np.log10(a / b)) ** 2))


class Fit(CommandTest):
    def play(self, shake, frames, cameras):
        """The poses of each camera, from when the shake has faded in."""
        own = isinstance(shake, dict)
        self.write("scene.json", {
            "duration": 2 + (frames - 1) / RATE, "shakes": [shake] if own else [],
            "cameras": [{"name": "c", "count": cameras}],
            "cues": [{"do": "play", "shake": shake["name"] if own else shake}]})
        self.shudder("bake", "scene.json", "--fps", RATE, "--no-hold", "-o", "poses.npy")
        return np.load(self.folder / "poses.npy")[2 * RATE:].transpose(1, 0, 2).astype(float)

    def take(self, poses, times=None):
        times = np.arange(len(poses)) / RATE if times is None else times
        np.savetxt(self.folder / "take.csv", np.column_stack([times, poses]), delimiter=",",
                   header="time,forward,right,up,pitch,yaw,roll,lens")
        return "take.csv"

    def fit(self, take, *words):
        done = self.shudder("fit", take, *words)
        self.said = done.stderr
        return json.loads(done.stdout)

    def expected(self, shake, frames):
        return np.mean([octaves(poses) for poses in self.play(shake, frames, 32)], axis=0)

    def test_a_known_shake_is_recovered(self):
        shake = self.fit(self.take(self.play(KNOWN, 240 * RATE, 1)[0]))
        noise = [layer for layer in shake["layers"] if layer["kind"] == "noise"]
        (wave,) = [layer for layer in shake["layers"] if layer["kind"] == "wave"]
        assert_allclose(wave["move"]["speed"], 1.8, rtol=0.005)
        assert_allclose(wave["move"]["amount"], [0.6, 0, 1.2], atol=0.06)
        assert_allclose(wave["move"]["phase"], [0.25, 0, 0], atol=0.02)
        self.assertEqual([layer["tilt"]["speed"] for layer in noise], [0.5, 4])
        assert_allclose(noise[0]["move"]["amount"], [2, 1, 0.5], rtol=0.12)
        assert_allclose(noise[1]["tilt"]["amount"], [0.1, 0.2, 0.3], rtol=0.12)

    def test_library_shakes_come_back_and_one_half_stands_for_the_other(self):
        for name in "handheld_shoulder", "handheld_walk", "handheld_run":
            first, second = np.split(self.play(name, 240 * RATE, 1)[0], 2)
            shake = self.fit(self.take(first))
            ours = self.expected(shake, len(first))
            self.assertLess(decibels_apart(ours, self.expected(name, len(first))), 1, name)
            self.assertLess(decibels_apart(ours, octaves(second)), 2, name)
            self.assertLessEqual(len(shake["layers"]), 10)
            self.assertLess(float(re.search(r"error is (\S+) dB", self.said)[1]), 1, name)

    def test_it_never_loops_and_differs_on_each_camera(self):
        shake = self.fit(self.take(self.play(KNOWN, 20 * RATE, 1)[0]))
        one, other = self.play(shake, 100 * RATE, 2)[:, :, 3]
        self.assertLess(abs(np.corrcoef(one, other)[0, 1]), 0.3)
        self.assertLess(max(np.corrcoef(one[:1200], one[lag:lag + 1200])[0, 1]
                            for lag in range(5 * RATE, 1200)), 0.6)
        self.assertEqual(self.shudder("check", self.write("a.json", shake)).stderr, "")

    def test_the_printed_error_is_the_real_one(self):
        # The mixer squeezes a take this large, so its fit comes out too small.
        poses = self.play(KNOWN, 60 * RATE, 1)[0] * [60, 60, 60, 1, 1, 1, 1]
        shake = self.fit(self.take(poses))
        self.assertIn("moves more than the default mixer", self.said)
        printed = [float(cell) for cell in re.search(r"  move(.*)", self.said)[1].split()]
        real = 10 * np.log10(self.expected(shake, len(poses)) / octaves(poses))[:, 0]
        self.assertLess(printed[2], -5)
        assert_allclose(printed[1:], real[1:], atol=1.5)

    def test_dropped_samples_and_a_dolly_change_little(self):
        poses = self.play(KNOWN, 60 * RATE, 1)[0]
        times, kept = np.arange(len(poses)) / RATE, np.arange(len(poses)) % 50 != 7
        clean = self.expected(self.fit(self.take(poses)), len(poses))
        poses[:, 0] += 100 * times
        rough = self.expected(self.fit(self.take(poses[kept], times[kept])), len(poses))
        self.assertLess(decibels_apart(clean[:4], rough[:4]), 1)

    def test_a_higher_cutoff_leaves_slow_motion_out(self):
        take = self.take(self.play("handheld_shoulder", 60 * RATE, 1)[0])
        whole = self.expected(self.fit(take, "--keep-all"), 1440)
        quick = self.expected(self.fit(take, "--cutoff", 2), 1440)
        self.assertRegex(self.said, r"tilt +- +- +- +[-+]\d")
        self.assertTrue((quick[0] < whole[0] / 10).all())
        self.assertLess(decibels_apart(quick[3:], whole[3:]), 1.5)

    def test_the_chart_has_both_spectra(self):
        take = self.take(self.play(KNOWN, 10 * RATE, 1)[0])
        if "this build has no" in self.shudder("plot", "a", "-o", "a.png", status=1).stderr:
            self.skipTest("built without cairo")
        self.fit(take, "--plot", "fit.svg", "--name", "<a>")
        svg = ElementTree.parse(self.folder / "fit.svg")
        self.assertLessEqual({"<a>", "move", "tilt"}, {node.text for node in svg.iter()})
        self.assertEqual(sum("dasharray" in str(node.attrib) for node in svg.iter()), 6)

    def test_what_cannot_be_fitted_is_refused(self):
        poses = self.play(KNOWN, 10 * RATE, 1)[0]
        for rows, words, cause in [(poses[:40], [], "lasts 1.62 s"), (0 * poses, [], "no shake"),
                                   (poses, ["--cutoff", 10], "24 samples a second"),
                                   (poses, ["--plot", "no/a.png"], "no/a.png")]:
            done = self.shudder("fit", self.take(rows), *words, "-o", "a.json", status=1)
            self.assertIn(cause, done.stderr)
        self.assertNotIn("a.json", self.names())
        self.shudder("fit", "take.csv", "--plot", "a.gif", status=2)

    @unittest.skipUnless(TAKES, "SHUDDER_TAKES names no folder of .chan files")
    def test_real_takes(self):
        for take in TAKES:
            poses = np.loadtxt(take)[:, 1:7] * [100, 100, 100, 1, 1, 1]
            error = decibels_apart(self.expected(self.fit(take), len(poses)), octaves(poses))
            print(take.stem, re.search(r"error is \S+", self.said)[0], f"and here {error:.1f}")
            self.assertLess(error, 2, take)
            half = len(poses) // 2
            if half <= 2 * RATE:
                continue
            lines, errors = take.read_text().splitlines(keepends=True), []
            first, second = slice(0, half), slice(half, 2 * half)
            for given, other in (first, second), (second, first):
                (self.folder / "half.chan").write_text("".join(lines[given]))
                ours = self.expected(self.fit("half.chan"), half)
                errors.append(decibels_apart(ours, octaves(poses[other])))
            apart = decibels_apart(octaves(poses[first]), octaves(poses[second]))
            print(f"  on the other half {np.mean(errors):.1f}; the halves are {apart:.1f} apart")
            self.assertLess(np.mean(errors), apart + 1, take)


if __name__ == "__main__":
    unittest.main()
