"""shudder preview: what its films show, and what happens when ffmpeg lets it down."""
import json
import math
import os
import subprocess
import time

from harness import DEMO, EVERYTHING, SHUDDER, CommandTest
from looking import RED, Pixels, main, steady

SIZE = "320x236"
WALL = 6, 6, 314, 206  # inside the margins and above the footer
CENTRE = 159.5, 105.5
FOCAL = 100 / math.tan(math.radians(30))
HEAD, BLOCK = 0xD7EBE7, 0x4FE3C1  # the subject, in shade and in 2D

# Where forward 300 cm, right 100 cm and up 200 cm is in each space, and the camera behind it.
SPACES = {"unreal": ([300, 100, 200], [0, 0, 200]), "unity": ([1, 2, 3], [0, 2, 0]),
          "gltf": ([1, 2, -3], [0, 2, 0]), "blender": ([1, 3, 2], [0, 0, 2])}


class Preview(CommandTest):
    def probe(self, name):
        return json.loads(subprocess.check_output(
            ["ffprobe", "-loglevel", "error", "-count_frames", "-show_streams", "-of", "json",
             self.folder / name]))["streams"][0]

    def still(self, space, subject, position, **pose):
        scene = {"version": 1, "duration": 0, "space": space, "shakes": [steady(**pose)],
                 "cameras": [{"name": "a", "position": position, "subject": subject,
                              "body": ["steady"]}]}
        self.shudder("preview", self.write("scene.json", scene), "--size", SIZE, "-o", "out.gif")
        return Pixels("-i", self.folder / "out.gif")

    def assert_seen_at(self, pixels, colour, right, up):
        places = pixels.find(colour, 9, (WALL[0], 36, *WALL[2:]))
        self.assertGreater(len(places), 60)
        for axis, wanted in enumerate((CENTRE[0] + right, CENTRE[1] - up)):
            middle = sorted(place[axis] for place in places)[len(places) // 2]
            self.assertAlmostEqual(middle, wanted, delta=2)

    def test_a_horizontal_field_of_view_shows_as_its_vertical_one(self):
        films = []
        for fov, keys in [(90, {"fov_axis": "horizontal", "aspect": 3**0.5}), (60, {}), (90, {})]:
            self.write("a.json", {"duration": 0, "cameras": [{"name": "a", "fov": fov}], **keys})
            self.shudder("preview", "a.json", "--size", SIZE, "-o", "a.gif")
            films.append(Pixels("-i", self.folder / "a.gif").data)
        apart = [sum(abs(a - b) for a, b in zip(films[0], other)) for other in films[1:]]
        self.assertLess(apart[0], apart[1] / 10)

    def test_the_subject_is_where_perspective_puts_it_in_every_space(self):
        for space, places in SPACES.items():
            with self.subTest(space):
                pixels = self.still(space, *places, move=[0, 20, -30], tilt=[0, 10, 0])
                bearing = math.atan2(80, 288) - math.radians(10)  # its face is 12 cm nearer
                depth = math.hypot(80, 288) * math.cos(bearing)
                self.assert_seen_at(pixels, HEAD, FOCAL * math.tan(bearing), FOCAL * 30 / depth)

    def test_looking_up_lowers_the_subject_and_rolling_right_raises_the_right(self):
        pixels = self.still("unreal", [300, 0, 200], [0, 0, 200], tilt=[10, 0, 0])
        self.assert_seen_at(pixels, HEAD, 0, -FOCAL * math.tan(math.radians(10)))
        pixels = self.still("unreal", *SPACES["unreal"], tilt=[0, 0, 20])
        off, roll = FOCAL * 100 / 288, math.radians(20)
        self.assert_seen_at(pixels, HEAD, off * math.cos(roll), off * math.sin(roll))

    def test_a_scene_in_2d_slides_and_rolls(self):
        pixels = self.still("2d", [150, 0, 0], [0, 0, 0], move=[0, 30, 0], tilt=[0, 0, 20])
        off, roll = 120 * 200 / 360, math.radians(20)
        self.assert_seen_at(pixels, BLOCK, off * math.cos(roll), off * math.sin(roll))

    def test_a_meter_rises_with_its_group(self):
        corner = 6, 150, 80, 206
        bars = [len(self.still("unreal", *SPACES["unreal"], move=[cm, 0, 0]).find(RED, 12, corner))
                for cm in (0, 0.45, 4.5)]
        self.assertLess(bars[0], 10)
        self.assertAlmostEqual(bars[2] - bars[1], 5 * 34 / math.log10(3 / 0.002), delta=8)

    def test_an_mp4_has_every_frame_at_the_exact_rate(self):
        self.shudder("preview", DEMO, "--fps", 29.97, "--frames", "10:14", "--size", SIZE, "-o",
                     "out.mp4")
        stream = self.probe("out.mp4")
        self.assertEqual([stream["color_" + tag] for tag in ("space", "primaries", "transfer")],
                         ["bt709", "bt709", "iec61966-2-1"])
        wanted = {"codec_name": "h264", "pix_fmt": "yuv420p", "width": 320, "height": 236,
                  "r_frame_rate": "30000/1001", "nb_read_frames": "5"}
        self.assertEqual({key: stream[key] for key in wanted}, wanted)

    def test_a_gif_runs_past_the_frames_that_chose_its_palette(self):
        done = self.shudder("preview", "body_walk", "--duration", 2.4, "--fps", 60, "--size",
                            "160x90", "-o", "out.gif")
        self.assertIn("at most 50 frames a second", done.stderr)
        stream = self.probe("out.gif")
        self.assertEqual((stream["nb_read_frames"], stream["r_frame_rate"]), ("121", "50/1"))

    def test_cameras_may_come_and_go(self):
        self.shudder("preview", EVERYTHING, "--speed", 60, "--size", SIZE, "-o", "out.mp4")
        self.assertGreater(int(self.probe("out.mp4")["nb_read_frames"]), 2)

    def test_a_file_name_is_only_a_name(self):
        name = "-i concat:a;touch b $(touch c) %d.mp4"
        self.shudder("preview", "weapon_rifle", "--frames", "0:1", "--size", SIZE, "-o", name)
        self.assertEqual(self.names(), [name])
        self.assertEqual(self.probe(name)["nb_read_frames"], "2")

    def test_a_missing_or_failing_ffmpeg_is_an_error_and_leaves_the_old_file(self):
        fake = self.folder / "ffmpeg"
        (self.folder / "old.mp4").write_text("old")
        for script, cause in ((None, "needs the program ffmpeg"),
                              ("printf half; echo no codec >&2; exit 3", "failed with status 3"),
                              ("printf half", "did not take every frame"),
                              ("kill -9 $$", "stopped by signal 9"),
                              ("/bin/cat >/dev/null", "wrote nothing")):
            if script:
                fake.write_text(f"#!/bin/sh\n{script}\n")
                fake.chmod(0o755)
            done = self.shudder("preview", "weapon_rifle", "--frames", "0:3", "--size", SIZE, "-o",
                                "old.mp4", status=1, env=dict(os.environ, PATH=str(self.folder)))
            self.assertIn(cause, done.stderr)
            self.assertEqual(self.names(), ["ffmpeg"] * bool(script) + ["old.mp4"])
            self.assertEqual((self.folder / "old.mp4").read_text(), "old")

    def test_a_full_disk_is_an_error(self):
        for name in "full.mp4", "full.gif":
            (self.folder / name).symlink_to("/dev/full")
            done = self.shudder("preview", "weapon_rifle", "--frames", "0:1", "--size", SIZE, "-o",
                                name, status=1)
            self.assertIn("cannot write " + name, done.stderr)

    def test_an_interrupted_film_leaves_nothing(self):
        with subprocess.Popen([SHUDDER, "preview", "body_walk", "--duration", "600", "--size", SIZE,
                               "-o", "out.mp4"], cwd=self.folder, stderr=subprocess.PIPE) as film:
            while film.poll() is None and not any(
                    path.stat().st_size for path in self.folder.iterdir()):
                time.sleep(0.02)
            film.terminate()
            film.communicate()  # ends when ffmpeg has gone too
        self.assertEqual((film.returncode, self.names()), (-15, []))

    def test_bad_usage(self):
        for words in [], ["-o", "x.avi"], ["-o", "x.mp4", "--size", "321x200"], \
                ["-o", "x.gif", "--size", "big"]:
            self.shudder("preview", "weapon_rifle", *words, status=2)
        self.assertEqual(self.names(), [])


main("ffmpeg", "ffprobe")
