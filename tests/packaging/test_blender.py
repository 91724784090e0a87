"""The tutorial, from a game's recording to Blender's pixels."""
import csv
import io
import os
import shlex
import unittest

from harness import BUILD, EXAMPLES, ROOT, SHUDDER, OutsideTest, needs, snippets

if not os.environ.get("SHUDDER_NEEDS_BLENDER"):
    needs("blender", modules=["numpy"])
import numpy as np  # noqa: E402

SCRIPT = ROOT / "tools/blender/shudder_cameras.py"
WIDTH, HEIGHT, FPS, FRAMES, CUT = 128, 72, 24, range(94, 125), 120
MARKER = np.array([-1, 2.5, 27])  # in the game's axes: right, up, forward
FINE = 64  # instants a frame, for what is expected


class Highlight(OutsideTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.env["PWD"] = str(cls.folder)  # Blender goes by this, not by its real folder.
        for name in "docs", "tools":
            (cls.folder / name).symlink_to(ROOT / name)
        cls.out(BUILD / "tests/packaging/record_match")
        cls.out("blender", "-b", "--python", ROOT / "tests/packaging/marker_set.py", "--",
                *MARKER[[0, 2, 1]], 0.3)
        cls.said = {}
        for command in snippets("rendering.md", "sh")[1:]:
            program, *words = shlex.split(command.replace("\\\n", " "))
            cls.said[words[0]] = cls.out(SHUDDER if program == "shudder" else program, *words)
        cls.path = cls.marker_path()

    @classmethod
    def marker_path(cls):
        """Where a pinhole camera sees the marker at each instant, from the game's own axes."""
        rows = csv.DictReader(io.StringIO(cls.out(
            SHUDDER, "bake", "match.shudder", "--camera=ada", "--applied", "--no-hold", "--fps",
            FPS * FINE, "--shakes", EXAMPLES / "bigger_blast.json")))
        views = np.array([[row[key] for key in "x y z qx qy qz qw fov".split()] for row in rows],
                         float)
        away, axis, w = MARKER - views[:, :3], -views[:, 3:6], views[:, 6:7]
        seen = away + 2 * np.cross(axis, np.cross(axis, away) + w * away)
        focal = HEIGHT / 2 / np.tan(np.radians(views[:, 7:]) / 2)
        return np.array([WIDTH, HEIGHT]) / 2 + focal * seen[:, :2] / seen[:, 2:]

    def expected(self, frame, opens=-FINE // 4):
        """The mean over a shutter of half a frame, with the cut frame on the new shot's side."""
        first = frame * FINE + (0 if frame == CUT else opens)
        return self.path[first:frame * FINE + opens + FINE // 2 + 1].mean(axis=0)

    def marker_in(self, path):
        """Its centre and its spread, in pixels from the lower left."""
        light = np.frombuffer(path.read_bytes(), np.uint8, WIDTH * HEIGHT, 18).astype(float)
        places = np.stack(np.divmod(np.arange(light.size), WIDTH)[::-1], axis=1) + 0.5
        centre = np.average(places, axis=0, weights=light)
        return centre, np.sqrt(np.average(((places - centre) ** 2).sum(axis=1), weights=light))

    def test_show_finds_the_moment(self):
        self.assertRegex(self.said["show"], r"4\.\d+ .*ada")

    def test_the_marker_lands_where_the_game_s_camera_puts_it(self):
        self.assertEqual(sorted(int(path.stem) for path in self.folder.glob("frames/*")),
                         list(FRAMES))
        late = []
        for frame in FRAMES:
            centre, _ = self.marker_in(self.folder / f"frames/{frame:04}.tga")
            self.assertLess(np.linalg.norm(centre - self.expected(frame)), 0.2, frame)
            late.append(np.linalg.norm(centre - self.expected(frame, opens=0)))
        self.assertGreater(max(late[:CUT - FRAMES[0] - 1]), 1, "a late shutter would have passed")

    def test_a_cut_is_not_smeared_even_without_samples(self):
        self.assertGreater(np.linalg.norm(self.expected(CUT) - self.expected(CUT - 1)), 20)
        self.out(SHUDDER, "bake", "match.shudder", "--frames=119:120", "--fps", FPS, "-o", "a.glb")
        self.out("blender", "-b", "set.blend", "--python", SCRIPT, "--python-expr",
                 "import bpy; bpy.context.scene.render.use_motion_blur = True",
                 "-o", "//plain/", "--render-anim", "--", "a.glb", "--camera", "ada")
        for folder in "frames", "plain":
            for frame in CUT - 1, CUT:
                self.assertLess(self.marker_in(self.folder / f"{folder}/{frame:04}.tga")[1], 2.5)

    def test_a_bad_bake_ends_blender_with_the_reason(self):
        whole = (self.folder / "highlight.glb").read_bytes()
        (self.folder / "half.glb").write_bytes(whole[:-100])
        for said, *words in [("half.glb: is not a whole .glb", "half.glb"),
                             ("match.shudder: is not", "match.shudder"),
                             ("No such file", "absent.glb"),
                             ("no camera 'bo'; it has ada", "highlight.glb", "--camera", "bo")]:
            done = self.attempt("blender", "-b", "set.blend", "--python", SCRIPT, "-o", "//bad/",
                                "--render-anim", "--", *words)
            self.assertEqual(done.returncode, 1)
            self.assertIn(said, done.stderr)
        self.assertFalse((self.folder / "bad").exists())

    def test_changed_bytes_give_cameras_or_a_message(self):
        self.out(SHUDDER, "bake", "match.shudder", "--frames=299:300", "--samples=2", "-o", "b.glb")
        self.out("blender", "-b", "--python-exit-code", 1, "--python",
                 ROOT / "tests/packaging/mutate_bake.py", "--", SCRIPT, "b.glb")


unittest.main()
