"""The command as its users meet it: output, messages and exit statuses."""
import json
import shlex
import struct
import unittest

from harness import DEMO, EVERYTHING, MATCH, ROOT, CommandTest

AXES = "forward right up pitch yaw roll lens".split()
KICK = {"name": "k", "layers": [{"kind": "kick", "move": {"amount": [0, 0, 0.1]},
                                 "lens": {"amount": 15}}]}


def scene(**keys):
    return {"duration": 1, "shakes": [KICK], "cues": [{"do": "play", "shake": "k"}], **keys}


def motion(rows):
    return [[row[key] for key in ["time", "camera", *AXES]] for row in rows]


class Baking(CommandTest):
    def test_csv_has_every_frame_and_exact_floats(self):
        rows = self.rows(self.write("s.json", scene()), "--fps", 24)
        self.assertEqual(list(rows[0]), ["frame", "time", "camera", *AXES])
        self.assertEqual([row["frame"] for row in rows], [str(n) for n in range(25)])
        self.assertEqual(list(rows[-1].values()), ["24", "1", "main"] + ["0"] * 7)
        peak = max(float(row["up"]) for row in rows)
        self.assertEqual(struct.pack("f", peak), struct.pack("f", 0.1))

    def test_applied_gives_the_shot_and_in_2d_the_zoom(self):
        cameras = [{"name": "a", "position": [1e9 + 0.25, 2, 0], "fov": 50}]
        rows = self.rows(self.write("s.json", scene(cameras=cameras)), "--applied")
        self.assertEqual(",".join(rows[0]), "frame,time,camera,x,y,z,qx,qy,qz,qw,fov")
        self.assertEqual(float(rows[-1]["x"]), 1e9 + 0.25)
        self.assertEqual(max(float(row["fov"]) for row in rows), 65)
        rows = self.rows(self.write("s.json", scene(space="2d")), "--applied")
        self.assertAlmostEqual(min(float(row["fov"]) for row in rows), 0.5 ** 0.5, 5)

    def test_ways_to_say_one_frame_rate_agree(self):
        self.assertEqual(self.out("hash", DEMO, "--fps", "29.97"),
                         self.out("hash", DEMO, "--fps", "30000/1001"))
        self.assertNotEqual(self.out("hash", DEMO, "--fps", 30), self.out("hash", DEMO))
        fast = motion(self.rows(EVERYTHING, "--fps", 240, "--frames", "0:399"))
        self.assertEqual(motion(self.rows(EVERYTHING, "--speed", 0.25, "--frames", ":399")), fast)
        self.assertEqual(motion(self.rows(EVERYTHING, "--samples", 4, "--shutter", 360,
                                          "--frames", "0:99")), fast)

    def test_a_shard_is_a_part_of_the_whole(self):
        wanted = [row for row in self.rows(DEMO)
                  if 400 <= int(row["frame"]) <= 520 and row["camera"] == "spectator"]
        self.assertEqual(self.rows(DEMO, "--frames", "400:520", "--camera", "spectator"), wanted)

    def test_comfort_can_turn_everything_off(self):
        rows = self.rows(DEMO, "--fps", 10, "--comfort", "shake=0", "--comfort", "handheld=0")
        self.assertEqual({row[axis] for row in rows for axis in AXES}, {"0"})

    def test_names_stay_text(self):
        names = ['a,"b"\nc', "=1+1", "@x", "-2", "é<b>", "a;=1;b\n +2", "a-b"]
        self.write("s.json", scene(cameras=[{"name": name} for name in names]))
        self.assertEqual([row["camera"] for row in self.rows("s.json", "--frames", 0)],
                         ['a,"b"\nc', "'=1+1", "'@x", "'-2", "é<b>", "a;'=1;b\n' +2", "a-b"])


class Failing(CommandTest):
    def test_bad_usage_is_2(self):
        for words in ["", "dance", "bake", "bake a b", "bake a --fps 0", "bake a --fps",
                      "bake a --frames 5:2", "bake a --nope", "bake a --backend z80",
                      "bake a -o a.doc", "bake a --threads 0", "bake a --set x", "record a",
                      "bake weapon_rifle --shutter 400", "backends now", "bake a --fp 30",
                      "bake a --fp=30", "bench a --camera 3", "bake a --no-hold=1",
                      "list --rigs --signals"]:
            done = self.shudder(*words.split(), status=2)
            self.assertEqual(done.stdout, "")
            self.assertIn("--help", done.stderr)

    def test_bad_input_is_1_and_keeps_the_old_file(self):
        cycle = scene(cameras=[{"name": "a", "watches": "b"}, {"name": "b"}],
                      cues=[{"at": 0.5, "do": "watch", "camera": "b", "target": "a"}])
        self.write("cycle.json", cycle)
        self.write("loop.json", scene(include=["loop.json"]))
        (self.folder / "out.csv").write_text("old")
        for words, part in [("cycle.json", "cycle.json: cues[0], at 0.5 s"),
                            ("loop.json", "loop"), ("gone.json", "gone.json"),
                            ("weapon_rifel", '"weapon_rifle"'),
                            ("weapon_rifle --camera mian", '"main"'),
                            ("weapon_rifle --set speed=1", "not a signal"),
                            ("weapon_rifle --comfort shak=1", "shak"),
                            ("weapon_rifle --frames 900:901", "the last frame")]:
            done = self.shudder("bake", *words.split(), "-o", "out.csv", status=1)
            self.assertIn(part, done.stderr)
        self.assertEqual((self.folder / "out.csv").read_text(), "old")
        self.assertEqual(self.names(), ["cycle.json", "loop.json", "out.csv"])
        self.shudder("check", DEMO, "cycle.json", status=1)


class Others(CommandTest):
    def test_every_command_has_help(self):
        listing = self.out("--help").split("Commands:\n")[1].split("\n\n")[0]
        for name in [line.split()[0] for line in listing.splitlines()]:
            self.assertIn("Usage: shudder " + name, self.out(name, "--help"))
        self.assertRegex(self.out("--version"), r"^shudder \d+\.\d+\.\d+\n$")
        self.assertIn("scalar", self.out("backends").split())

    def test_what_show_prints_bakes_to_the_same_bits(self):
        names = [line.split()[0] for line in self.out("list").splitlines()]
        self.assertGreaterEqual(len(names), 30)
        for name in names[::8]:
            self.shudder("show", name, "-o", "s.json")
            self.assertEqual(self.out("hash", "s.json"), self.out("hash", name))
        rig = json.loads(self.out("show", "documentary"))
        self.write("s.json", scene(rigs=[rig], cameras=[{"name": "a", "rig": "documentary"}]))
        self.shudder("check", "s.json")

    def test_a_long_list_of_driven_shakes_is_staged(self):
        layer = {"kind": "noise", "lens": {"amount": 1}, "drivers": [{"signal": "value.x"}]}
        self.write("s.json", [{"name": f"s{n}", "plays": "until_stopped", "layers": [layer]}
                              for n in range(500)])
        self.assertTrue(any(float(row["lens"]) for row in self.rows("s.json", "--camera", "s499")))

    def test_check_warns_of_an_unknown_group(self):
        done = self.shudder("check", self.write("s.json", {**KICK, "group": "nowhere"}))
        self.assertIn("warning: s.json: ", done.stderr)
        self.assertIn("nowhere", done.stderr)

    def test_explain_tells_what_runs_and_what_turns_it_down(self):
        self.write("s.json", scene(cameras=[{"name": "a", "comfort": {"shake": 0}}]))
        text = self.out("explain", "s.json", "--camera", "a", "--at", 0.1)
        self.assertIn("k (played): age 0.100 s", text)
        self.assertRegex(text, r"k: .*(comfort|slider)")

    def test_bench_reports_its_figures(self):
        report = json.loads(self.out("bench", MATCH, "--cameras", 3, "--backend=Scalar",
                                     "--json"))
        self.assertEqual((report["cameras"], report["backend"]), (3, "scalar"))
        self.assertGreater(report["ns_per_camera_step"], 0)
        self.assertLessEqual({"spread", "bytes_per_camera", "processor"}, set(report))

    def test_the_examples_in_the_manual_run(self):
        for name in "docs", "bench":
            (self.folder / name).symlink_to(ROOT / name)
        blocks = (ROOT / "docs/command.md").read_text().split("```json\n")[1:]
        self.assertTrue(blocks)
        for block in blocks:
            (self.folder / "page.json").write_text(block.split("```")[0])
            self.shudder("check", "page.json")
        for line in (ROOT / "docs/command.md").read_text().splitlines():
            if line.startswith("shudder ") and not line.startswith("shudder bench"):
                self.shudder(*shlex.split(line, comments=True)[1:])


if __name__ == "__main__":
    unittest.main()
