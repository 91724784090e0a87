"""A recording goes wherever its scene does."""
import pathlib
import json
import unittest

from harness import EVERYTHING, MATCH, ROOT, CommandTest


class Recordings(CommandTest):
    def record(self, scene):
        self.shudder("record", scene, "-o", "a.shudder", "--snapshot-every", 1)
        return self.folder / "a.shudder"

    def assert_alike(self, command, scene, *words):
        self.assertTrue(self.out(command, "a.shudder", *words) == self.out(command, scene, *words),
                        words)

    def test_the_match_bakes_alike_whole_and_in_shards(self):
        self.record(MATCH)
        for fps, shard in (24, "200:"), (59.94, "301:310"), (240, "1199:1204"):
            self.assert_alike("hash", MATCH, "--fps", fps)
            self.assert_alike("bake", MATCH, "--fps", fps, "--frames", shard,
                              "--camera", "player.4", "--camera", "player.1001")

    def test_every_feature_bakes_alike_with_every_option(self):
        self.record(EVERYTHING)
        for words in ["", "--fps 29.97 --applied", "--frames 100:150 --no-hold",
                      "--camera spectator --camera extra.1 --applied", "--camera extra.3",
                      "--camera latecomer", "--speed 0.25 --fps 24", "--samples 3 --shutter 270",
                      "--comfort shake=0.25 --comfort body=0 --comfort level_horizon=1"]:
            self.assert_alike("bake", EVERYTHING, *words.split())
        self.assert_alike("explain", EVERYTHING, "--at", 1.25, "--camera", "hero")
        self.shudder("check", "a.shudder")

    def test_cameras_that_join_out_of_order_keep_their_names(self):
        cues = [{"at": 0.1, "do": "add_camera", "camera": "a.2"},
                {"at": 0.2, "do": "remove_camera", "camera": "b"},
                {"at": 0.3, "do": "add_camera", "camera": "a"},
                {"at": 0.4, "do": "add_camera", "camera": "b"}]
        scene = self.write("joins.json", {"duration": 1, "cues": cues, "cameras": [
            {"name": "a", "count": 3, "present": False, "rig": "action"},
            {"name": "b", "rig": "action"}]})
        self.record(scene)
        for words in [], ["--camera", "b"], ["--camera", "a.0", "--frames", "20:"]:
            self.assert_alike("bake", scene, *words)

    def test_a_range_in_seconds_does_not_move_with_slow_motion(self):
        self.record(EVERYTHING)
        for speed, frames in (1, "24:36"), (0.25, "96:144"):
            words = "a.shudder", "--fps", 24, "--speed", speed, "--camera", "hero"
            rows = self.rows(*words, "--seconds", "1:1.5")
            self.assertEqual((rows[0]["time"], rows[-1]["time"]), ("1", "1.5"))
            self.assertEqual(rows, self.rows(*words, "--frames", frames))
        self.assertIn("no frame", self.shudder("hash", MATCH, "--seconds=99:", status=1).stderr)
        self.shudder("hash", MATCH, "--seconds=1:2", "--frames=1:2", status=2)

    def test_other_shakes_give_the_bits_of_a_scene_that_had_them(self):
        def with_shakes(*shakes):
            return {"duration": 3, "shakes": shakes[:1], "cameras": [
                {"name": "a", "count": 3, "rig": "documentary"}], "cues": [
                {"at": 0.5, "do": "add_shake", **shakes[1]},
                {"at": 0.2, "do": "play", "shake": "weapon_rifle", "every": 0.3, "stagger": 0.1},
                {"at": 0.9, "do": "play", "shake": "late", "every": 1}]}

        def kick(name, size):
            return {"name": name, "layers": [{"kind": "kick", "tilt": {"amount": [size, 0, 0]}}]}

        wanted = with_shakes(kick("weapon_rifle", 2), kick("late", -3))
        other = self.write("other.json",
                           [*wanted["shakes"], kick("late", -3), kick("weapon_rifel", 1)])
        self.write("wanted.json", wanted)
        scene = self.write("scene.json", {**with_shakes({}, kick("late", 1)), "shakes": []})
        self.record(scene)
        for words in [], ["--seconds", "2.1:2.5", "--camera", "a.1"]:
            rows = self.out("bake", "wanted.json", *words)
            self.assertNotEqual(self.out("bake", scene, *words), rows)
            for name in scene, "a.shudder":
                done = self.shudder("bake", name, "--shakes", other, *words)
                self.assertTrue(done.stdout == rows, (name, words))
                self.assertEqual(done.stderr, f'shudder: warning: {name}: it has no shake named '
                                              '"weapon_rifel" to replace; did you mean '
                                              '"weapon_rifle"?\n')
        self.assertIn("it is an input", self.shudder(
            "hash", "a.shudder", "--shakes", other, "-o", other, status=1).stderr)
        self.assertIn("scene.json: is a scene", self.shudder(
            "hash", "a.shudder", "--shakes", scene, status=1).stderr)

    def test_show_says_what_is_inside(self):
        scene = self.write("scene.json", {"duration": 6, "cameras": [
            {"name": "a"}, {"name": "b", "present": False}], "cues": [
            {"at": 1, "do": "add_camera", "camera": "b"}, {"at": 5, "do": "add_camera"},
            {"at": 4, "do": "remove_camera", "camera": "b"},
            {"at": 0.5, "do": "play", "camera": "a", "shake": "weapon_pistol"},
            {"at": 3, "do": "play", "camera": "b", "shake": "impact_heavy"}]})
        self.record(scene)
        shown = json.loads(self.out("show", "a.shudder", "--json"))
        self.assertEqual(shown, json.loads(self.out("show", scene, "--json")))
        self.assertEqual((shown["duration"], shown["notes"]), (6, []))
        self.assertEqual(shown["cameras"], [{"name": "a", "present": [[0, 6]]},
                                            {"name": "b", "present": [[1, 4], [5, 6]]}])
        self.assertEqual(shown["shakes"], ["impact_heavy", "weapon_pistol"])
        self.assertEqual([(int(each["time"]), each["camera"], each["shake"])
                          for each in shown["moments"]],
                         [(3, "b", "impact_heavy"), (0, "a", "weapon_pistol")])
        self.assertRegex(self.out("show", "a.shudder"), r"b +1.000 to 4.000 s, 5.000 to 6.000 s")

    def test_players_who_held_one_slot_in_a_recording_of_1_0_are_told_apart(self):
        path = ROOT / "tests/replay/data/1.0/uneven.shudder"
        stays = {each["name"]: each["present"]
                 for each in json.loads(self.out("show", path, "--json"))["cameras"]}
        later = [name for name in stays if name.endswith("#2")]
        self.assertTrue(later)
        whole = self.rows(path)
        for name in later:
            self.assertLessEqual(stays[name[:-2]][0][1], stays[name][0][0])
            self.assertEqual(self.rows(path, "--camera", name),
                             [row for row in whole if row["camera"] == name])

    def test_a_file_cut_short_plays_with_a_warning(self):
        path = self.record(EVERYTHING)
        path.write_bytes(path.read_bytes()[:path.stat().st_size * 2 // 3])
        done = self.shudder("bake", path)
        self.assertIn("cut short", done.stderr)
        self.assertGreater(done.stdout.count("\n"), 500)
        self.assertTrue(self.out("bake", EVERYTHING).startswith(done.stdout))

    def test_what_follows_a_recording_is_left_out_with_a_warning(self):
        path = self.record(EVERYTHING)
        data, whole = path.read_bytes(), self.out("hash", EVERYTHING)
        for more, warning in (b"\n", "the last 1 byte"), (data, f"starts at byte {len(data)}"):
            path.write_bytes(data + more)
            done = self.shudder("hash", path)
            self.assertIn(warning, done.stderr)
            self.assertEqual(done.stdout, whole)

    def test_check_says_that_it_cannot_check_the_hashes_of_1_0(self):
        old = pathlib.Path(__file__).parents[1] / "replay/data/1.0/arena.shudder"
        self.assertIn("state hashes cannot be checked", self.shudder("check", old).stderr)
        self.assertNotIn("hashes", self.shudder("check", self.record(MATCH)).stderr)

    def test_damage_is_reported_and_leaves_no_file(self):
        path = self.record(EVERYTHING)
        data = bytearray(path.read_bytes())
        data[len(data) // 2] ^= 1
        path.write_bytes(data)
        self.assertIn("a.shudder: ", self.shudder("check", path, status=1).stderr)
        self.shudder("bake", path, "-o", "a.csv", status=1)
        self.assertEqual(self.names(), ["a.shudder"])


if __name__ == "__main__":
    unittest.main()
