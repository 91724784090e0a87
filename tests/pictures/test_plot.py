"""shudder plot, read back through its own axes."""
import math
import os
import resource

from harness import DEMO, EVERYTHING, MATCH, CommandTest
from looking import BLUE, RED, SVG, Drawing, Pixels, main, steady

BASELINE = 3.5  # a number on an axis stands this far below its line
KICK = {"name": "hit", "layers": [
    {"kind": "kick", "name": "jab", "delay": 0.2, "rises_in": 0.1, "tilt": {"amount": [4, 0, 0]}}]}


def hum(hz):
    return {"name": "hum", "plays": "until_stopped", "fade_in": 0, "layers": [
        {"kind": "wave", "tilt": {"amount": [2 ** 0.5, 0, 0], "speed": hz}}]}


class Plot(CommandTest):
    def plot(self, *words):
        self.shudder("plot", *words, "-o", "out.svg")
        return Drawing(self.folder / "out.svg")

    def test_a_kick_peaks_at_its_time_and_amount_in_the_pose_and_in_its_layer(self):
        drawing = self.plot(self.write("hit.json", KICK))
        pose, layer = drawing.curves(RED)
        x, y = min(pose, key=lambda point: point[1])
        self.assertAlmostEqual(x, drawing.place("0.3 s")[0], delta=2)
        self.assertAlmostEqual(y, drawing.place("4")[1] - BASELINE, delta=1)
        self.assertAlmostEqual(pose[0][1], drawing.place("0")[1] - BASELINE, delta=1)
        self.assertAlmostEqual(min(layer, key=lambda point: point[1])[0], x, delta=2)
        self.assertEqual(drawing.texts.count("pitch 4"), 2)
        self.assertLessEqual({"cm", "degrees", "at rest", "jab"}, set(drawing.texts))

    def test_a_long_plot_keeps_a_peak_narrower_than_a_pixel(self):
        drawing = self.plot(self.write("hit.json", KICK), "--duration", 600, "--brief")
        [pose] = drawing.curves(RED)
        self.assertAlmostEqual(min(y for _, y in pose), drawing.place("4")[1] - BASELINE, delta=1)
        self.assertNotIn("jab", drawing.texts)

    def test_many_plays_show_the_range_of_their_peaks(self):
        varied = {**KICK, "layers": [{**KICK["layers"][0], "variation": {"strength": 0.5}}]}
        self.write("hit.json", varied)
        peaks = [max(float(row["pitch"]) for row in self.rows("hit.json", "--seed", seed))
                 for seed in range(5, 25)]
        self.assertTrue(2 <= min(peaks) < 3 and 5 < max(peaks) <= 6, peaks)
        drawing = self.plot("hit.json", "--plays", 20, "--seed", 5, "--brief")
        self.assertIn(f"pitch {min(peaks):.3g} to {max(peaks):.3g}", drawing.texts)
        tops = [min(y for _, y in curve) for curve in drawing.curves(RED)]
        self.assertEqual(len(set(tops)), 20)
        self.assertIn("--plays", self.shudder("plot", DEMO, "--plays", 2, "-o", "a.svg",
                                              status=1).stderr)

    def test_a_burst_at_another_strength(self):
        words = self.write("hit.json", KICK), "--burst", "3@0.505", "--strength", 0.5
        pitch = [float(row["pitch"]) for row in self.rows(*words, "--fps", 200, "--no-hold")]
        self.assertEqual([frame for frame, value in enumerate(pitch) if value > 1.9999],
                         [60, 161, 262])
        self.assertEqual(pitch[-1], 0)
        drawing = self.plot(*words, "--brief")
        self.assertIn("pitch 2", drawing.texts)
        self.assertIn("strength 0.5 · a burst of 3, 0.505 s apart · 1.76 s", drawing.texts)
        for other, flag in (DEMO, "--seed=1"), (DEMO, "--strength=2"), ("action", "--burst=2@1"):
            self.assertIn("only a shake", self.shudder("bake", other, flag, status=1).stderr)

    def test_two_inputs_share_their_scales(self):
        small = {**KICK, "duration": 2, "layers": [
            {**KICK["layers"][0], "tilt": {"amount": [1, 0, 0]}}]}
        inputs = self.write("big.json", KICK), self.write("small.json", small)
        drawing = self.plot(*inputs, "--brief")
        self.assertLessEqual({"big.json", "small.json"}, set(drawing.texts))
        big, little = ((min(curve, key=lambda point: point[1]), curve[0])
                       for curve in drawing.curves(RED))
        self.assertAlmostEqual(big[0][0] - big[1][0], little[0][0] - little[1][0], delta=1)
        self.assertAlmostEqual(big[0][1] - big[1][1], 4 * (little[0][1] - little[1][1]), delta=1)
        big, little = (min(y for _, y in curve)
                       for curve in self.plot(*inputs, "--spectrum").curves(RED))
        self.assertGreater(little - big, 10)

    def test_set_shows_what_a_driver_does(self):
        shake = steady(tilt=[4, 0, 0])
        shake["layers"][0]["drivers"] = [{"signal": "value.fear", "full_at": 10}]
        drawing = self.plot(self.write("s.json", shake), "--set", "value.fear=2.5")
        self.assertLessEqual({"pitch 1", "value.fear", "up to 2.5"}, set(drawing.texts))
        self.assertIn("pitch 4", self.plot("s.json").texts)

    def test_an_event_is_marked_where_it_fires(self):
        shake = {"name": "s", "layers": [
            {"kind": "kick", "when": "event", "event": "bang", "move": {"amount": [0, 0, 6]}}]}
        drawing = self.plot(self.write("s.json", shake), "--event", "bang@3=0.5")
        self.assertIn("up 3", drawing.texts)
        self.assertAlmostEqual(drawing.place("bang")[0], drawing.place("3 s")[0], delta=6)
        self.assertAlmostEqual(drawing.curves(BLUE)[0][1][0], drawing.place("3 s")[0], delta=2)

    def test_a_scene_shows_meters_knees_and_ducks(self):
        sway = dict(steady("sway", move=[0, 7, 0]), group="handheld")
        scene = {"version": 1, "duration": 2, "shakes": [sway, steady("loud", tilt=[3, 0, 0])],
                 "cameras": [{"name": "a", "body": ["sway"]}],
                 "cues": [{"at": 1, "do": "play", "shake": "loud"}]}
        drawing = self.plot(self.write("scene.json", scene))
        self.assertLessEqual({"handheld", "move 7 of 7 cm", "duck 0.40", "impacts",
                              "tilt 3 of 22.5°"}, set(drawing.texts))
        self.assertNotIn("cinematic", drawing.texts)
        [meter] = drawing.curves(BLUE)
        self.assertAlmostEqual(meter[-1][1], drawing.place("knee")[1] - BASELINE, delta=1)

    def test_a_spectator_shows_the_mixer_of_the_camera_that_it_watches(self):
        own, watched = (self.plot(DEMO, "--camera", name).numbers(r"move (.*) of .* cm")
                        for name in ("rifleman", "queasy_spectator"))
        self.assertTrue(len(own) > 3 and own == watched)

    def test_frames_choose_the_stretch(self):
        texts = self.plot(DEMO, "--camera", "sniper", "--fps", 10, "--frames", "90:100").texts
        self.assertLessEqual({"9 s", "10 s"}, set(texts))
        self.assertFalse({"0 s", "12 s", "runner"} & set(texts))

    def test_a_recording_looks_like_its_scene(self):
        self.shudder("record", DEMO, "-o", "demo.shudder")
        scene, recording = (self.plot(name, "--camera", "gunner").curves(RED)
                            for name in (DEMO, "demo.shudder"))
        self.assertTrue(scene and scene == recording)

    def test_the_spectrum_puts_a_tone_at_its_frequency_and_size(self):
        drawing = self.plot(self.write("hum.json", hum(3)), "--spectrum")
        [curve] = drawing.curves(RED)
        top = min(y for _, y in curve)
        plateau = [x for x, y in curve if y < top + 2]
        self.assertAlmostEqual(top, drawing.place("1")[1] - BASELINE, delta=1.5)
        self.assertAlmostEqual((plateau[0] + plateau[-1]) / 2, drawing.place("3 Hz")[0], delta=3)

    def test_the_spectrum_gives_the_share_of_each_band(self):
        for hz, fps, sickening, aliased in (0.3, 60, 100, 0), (40, 60, 0, 100), (40, 120, 0, 0), \
                (900, 60, 0, 100):
            drawing = self.plot(self.write("hum.json", hum(hz)), "--spectrum", "--fps", fps,
                                "--duration", 60 if hz < 1 else 2)
            [slow] = drawing.numbers(r"0.2–0.4 Hz: (.*)%")
            [fast] = drawing.numbers(rf"aliases at {fps} fps: (.*)%")
            self.assertTrue(math.isclose(slow, sickening, abs_tol=5), (hz, slow))
            self.assertTrue(math.isclose(fast, aliased, abs_tol=1), (hz, fast))

    def test_names_stay_text(self):
        name = "<script>é&\"'%s</svg>"
        shake = dict(KICK, name=name, about="a\x01b\ufffe]]>")
        drawing = self.plot(self.write("s.json", shake))
        self.assertIn(name, drawing.texts)
        self.assertFalse(list(drawing.root.iter(SVG + "script")))
        latin = self.write(os.fsdecode(b"caf\xe9.json"), {"version": 1, "duration": 0})
        self.assertIn("caf?.json", self.plot(latin).texts)

    def test_a_crowd_shows_its_first_cameras_and_says_so(self):
        done = self.shudder("plot", MATCH, "--frames", "0:20", "-o", "out.svg")
        self.assertIn("the first 16 of 1024 cameras", done.stderr)
        self.assertEqual(Drawing(self.folder / "out.svg").texts.count("tilt"), 16)

    def test_the_png_shows_the_same_curve(self):
        [pose, _] = self.plot(self.write("hit.json", KICK), "--width", 600).curves(RED)
        self.shudder("plot", "hit.json", "--width", 600, "-o", "out.PNG")
        pixels = Pixels("-i", self.folder / "out.PNG")
        x, y = map(int, min(pose, key=lambda point: point[1]))
        self.assertEqual(pixels.width, 600)
        self.assertTrue(pixels.find(RED, 60, (x - 8, y - 2, x + 8, y + 3)))

    def test_the_scene_with_everything_can_be_drawn(self):
        self.assertIn("MIXER", self.plot(EVERYTHING).texts)

    def test_a_failure_leaves_the_old_file(self):
        def fill_disk():
            resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

        for name in "old.png", "old.svg":
            (self.folder / name).write_text("old")
            done = self.shudder("plot", "weapon_rifle", "-o", name, status=1, preexec_fn=fill_disk)
            self.assertIn("cannot write " + name, done.stderr)
            self.shudder("plot", "no_such_shake", "-o", name, status=1)
            self.assertEqual((self.folder / name).read_text(), "old")
        self.assertEqual(self.names(), ["old.png", "old.svg"])

    def test_bad_usage(self):
        for words in [], ["-o", "x.jpg"], ["-o", "x.png", "--width", 10]:
            self.shudder("plot", "weapon_rifle", *words, status=2)
        self.assertEqual(self.names(), [])


main("ffmpeg")
