"""What the tests of other engines' shakes share."""
import json
import pathlib

import numpy as np

from harness import CommandTest

FIXTURES = pathlib.Path(__file__).parent / "engines"


def gradient_noise(x, slopes):
    """Perlin's noise in one dimension, with a slope drawn from `slopes` at each whole x."""
    cell, part = np.floor(x).astype(int), x % 1
    drawn = np.random.default_rng(1).choice(slopes, cell.max() + 2)
    ease = part ** 3 * (10 - 15 * part + 6 * part ** 2)
    return (1 - ease) * drawn[cell] * part + ease * drawn[cell + 1] * (part - 1)


class EngineTest(CommandTest):
    def convert(self, *words):
        done = self.shudder("import", *words)
        self.said = done.stderr
        return json.loads(done.stdout)

    def refusal(self, *words):
        said = self.shudder("import", *words, "-o", "out.json", status=1).stderr
        self.assertNotIn("out.json", self.names())
        return said

    def play(self, shake, seconds, fps=240, cameras=1, cues=()):
        """The times, and the poses of each camera at them."""
        self.write("scene.json", {
            "duration": seconds, "shakes": [shake], "cameras": [{"name": "c", "count": cameras}],
            "cues": [{"do": "play", "shake": shake["name"]}, *cues]})
        self.shudder("bake", "scene.json", "--fps", fps, "-o", "poses.npy")
        poses = np.load(self.folder / "poses.npy").transpose(1, 0, 2).astype(float)
        return np.arange(poses.shape[1]) / fps, poses

    def assert_size_and_pace(self, ours, theirs):
        """Both have time along their last axis, at one rate."""
        def size_and_pace(motion):
            return np.array([motion.std(), np.diff(motion).std() / motion.std()])
        np.testing.assert_allclose(size_and_pace(ours), size_and_pace(theirs), rtol=0.06)

    def phases_of(self, motion, times, hertz, amount):
        """Checks that each row is a sine with that amount, and returns the phase of each."""
        basis = np.column_stack([np.sin(2 * np.pi * hertz * times),
                                 np.cos(2 * np.pi * hertz * times)])
        parts = np.linalg.lstsq(basis, motion.T, rcond=None)[0]
        phases = np.arctan2(parts[1], parts[0])
        np.testing.assert_allclose(
            motion, amount * np.sin(2 * np.pi * hertz * times + phases[:, None]), atol=amount / 1e3)
        return phases

    def assert_spread(self, phases):
        self.assertLess(abs(np.exp(1j * phases).mean()), 0.3)
