"""shudder import of Cinemachine's noise profiles, against their formulas."""
import unittest

import numpy as np

from engines import FIXTURES, EngineTest, gradient_noise

CRANE = (FIXTURES / "Crane.asset").read_text()


def unity_noise(x):
    return gradient_noise(x, [-1] * 5 + [0] * 6 + [1] * 5) / 1.483


class Cinemachine(EngineTest):
    def asset(self, text, name="a.asset"):
        (self.folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return name

    def test_waves_and_noise_follow_the_formulas(self):
        shake = self.convert(FIXTURES / "Crane.asset")
        self.assertEqual((shake["name"], shake["group"]), ("Crane", "handheld"))
        self.assertNotIn("warning", self.said)
        times, poses = self.play(shake, 21, fps=120, cameras=64)
        times, poses = times[120:], poses[:, 120:]
        forward, right, roll = (self.phases_of(poses[..., axis], times, hertz, amount)
                                for axis, hertz, amount in [(0, 0.5, 1), (1, 2, 2), (5, 1.5, 2.5)])
        for phases in forward, right, roll, right - roll:
            self.assert_spread(phases)
        long = np.arange(120000) / 120
        self.assert_size_and_pace(poses[..., 2], 6 * unity_noise(3 * long))
        self.assert_size_and_pace(poses[..., 3],
                                  3 * unity_noise(4 * long) + unity_noise(9 * long + 5000))
        self.assert_size_and_pace(poses[..., 4], 2 * unity_noise(6 * long))
        self.assertFalse(poses[..., 6].any())

    def test_old_files_have_other_keys_and_only_noise(self):
        _, poses = self.play(self.convert(FIXTURES / "CraneOld.asset"), 30, fps=120, cameras=16)
        long = np.arange(120000) / 120
        self.assert_size_and_pace(poses[..., 3], 3 * unity_noise(4 * long))
        self.assert_size_and_pace(poses[..., 4], 2 * unity_noise(6 * long))
        self.assertFalse(poses[..., [0, 1, 2, 5]].any())

    def test_saved_forms_read_the_same(self):
        wanted = self.convert(self.asset(CRANE))
        for form in (CRANE.replace("\n", "\r\n"), "\ufeff" + CRANE, CRANE.rstrip(),
                     CRANE.replace("Amplitude: 0.04", "Amplitude: 4e-2"),
                     CRANE.replace("Identifier: ", "Identifier: Unity.Cinemachine::A.B")):
            self.assertEqual(self.convert(self.asset(form, "copy.txt")), wanted)

    def test_what_is_lost_or_squeezed_is_named(self):
        self.convert(self.asset(CRANE.replace("Amplitude: 0.04", "Amplitude: 4")))
        self.assertRegex(self.said, "default mixer .* move reaches 200 cm")
        self.convert(self.asset(CRANE.replace("Frequency: 3\n", "Frequency: 0\n")))
        self.assertIn("PositionNoise[0].Y has a frequency of 0", self.said)
        entries = "".join(f"  - {{X: {{Frequency: {n}, Amplitude: {n}e-3}}, Y: {{Frequency: 0, "
                          "Amplitude: 0}, Z: {Frequency: 0, Amplitude: 0}}\n" for n in range(1, 34))
        head = CRANE[:CRANE.index("  PositionNoise")] + "  PositionNoise: []\n  OrientationNoise:"
        self.assertEqual(len(self.convert(self.asset(head + "\n" + entries))["layers"]), 32)
        self.assertIn("pitch of 0.00031 at a speed of 0.58 is left out", self.said)
        self.assertNotIn("layers", self.convert(self.asset(head + " []\n")))
        self.assertIn("has no motion", self.said)

    def test_refusals_name_the_place_or_what_to_export(self):
        for text, cause in [
            (CRANE.replace("0.06", "0,06"), r'PositionNoise\[0\].Y.Amplitude: must be a n.*"0,06"'),
            (CRANE.replace("Frequency: 9", "Frequency: 9999"), r"\[1\].X: .*the limits are"),
            (CRANE[:CRANE.index("      Amplitude: 1\n")], r"\[1\].X: .*cut short"),
            (CRANE[:CRANE.index("  OrientationNoise")], "has no OrientationNoise"),
            (CRANE.replace("    Y:", "    X:", 1), "line 16: this key is there twice"),
            (CRANE.replace("    Y:", "\tY:", 1), "line 16, column 1"),
            (CRANE + "  a: " + "[" * 100000, "nested deeper"),
            (CRANE + "  a: &b 1\n  c: *b\n", "alias"),
            (CRANE + "--- !u!4 &2\nTransform: {}\n", "more than one object"),
            (CRANE + "#" * 2 ** 20, "1 MiB"),
            ("%YAML 1.1\n--- !u!29 &1 stripped\nCamera: {}\n", "give the NoiseSettings"),
            (b"\0\0\x10\x22binary", "Force Text"),
            (CRANE.encode("utf-16"), "UTF-16"),
        ]:
            self.assertRegex(self.refusal(self.asset(text)), "a.asset: .*" + cause)
        self.assertIn("Noise Profile", self.refusal(self.asset(CRANE, "Camera.prefab")))


if __name__ == "__main__":
    unittest.main()
