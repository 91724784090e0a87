"""Clocks, profiles, the ground and the rest of what one player has, as a scene says them."""
import struct
import unittest

from harness import EVERYTHING, CommandTest

RAMP = {"name": "ramp", "group": "cinematic", "plays": "until_stopped", "fade_in": 0, "layers": [
    {"kind": "curve", "when": "continuous",
     "tilt": {"keys": [[[0, 0, "linear"], [10, 10]], [], []]}}]}
STEADY = {"name": "steady", "group": "cinematic", "plays": "until_stopped", "fade_in": 0,
          "layers": [{"kind": "curve", "when": "continuous",
                      "move": {"keys": [[[0, 2]], [], []]}, "tilt": {"keys": [[[0, 1]], [], []]},
                      "lens": {"keys": [[0, 1]]}}]}
SHOVE = {"name": "shove", "layers": [
    {"kind": "kick", "event": "hit", "directional": True, "move": {"amount": [3, 0, 0]}}]}


def scene(*cameras, cues=(), **keys):
    named = [{"name": name, "seed": 1, **camera} for name, camera in zip("abcdef", cameras)]
    return {"duration": 2, "shakes": [RAMP, STEADY, SHOVE], "cameras": named, "cues": cues, **keys}


class SplitScreen(CommandTest):
    def bake(self, value, *words):
        """For each camera, the values of each column. A recording has to give the same."""
        rows = self.rows(self.write("a.json", value), "--fps", 20, *words)
        self.shudder("record", "a.json", "-o", "a.shudder")
        self.assertEqual(self.rows("a.shudder", "--fps", 20, *words), rows)
        return [{key: [float(row[key]) for row in rows if row["camera"] == camera["name"]]
                 for key in rows[0] if key != "camera"} for camera in value["cameras"]]

    def assert_near(self, values, expected, within=1e-4):
        self.assertEqual(len(values), len(expected))
        for value, wanted in zip(values, expected):
            self.assertAlmostEqual(value, wanted, delta=within, msg=values)

    def message(self, value, status=1):
        return self.shudder("check", self.write("a.json", value), status=status).stderr

    def test_a_clock_needs_only_a_name_and_a_camera_changes_clock_with_no_jump(self):
        cameras = self.bake(scene({}, {"clock": "slow"}, {}, cues=[
            {"do": "play", "shake": "ramp"},
            {"at": 0.5, "do": "time_scale", "clock": "slow", "scale": 0.25},
            {"at": 1, "do": "clock", "camera": "c", "clock": "slow"},
            {"at": 1.5, "do": "clock", "camera": "b"}]))
        for camera, ages in zip(cameras, [[0, 0.5, 1, 1.5, 2], [0, 0.5, 0.625, 0.75, 1.25],
                                          [0, 0.5, 1, 1.125, 1.25]]):
            self.assert_near(camera["pitch"][::10], ages)

    def test_a_cue_between_ticks_falls_at_its_time_on_every_clock(self):
        cameras = self.bake(scene({}, {"clock": "slow"}, {}, tick_rate=10,
                                  clocks=[{"name": "slow", "time_scale": 0.1}],
                                  cues=[{"at": 0.58, "do": "play", "shake": "ramp"}]))
        self.assert_near([camera["pitch"][-1] for camera in cameras], [1.42, 0.142, 1.42])

    def test_a_misspelt_clock_is_reported(self):
        self.assertIn('cues[0]: no camera is on the clock "slwo"; did you mean "slow"?',
                      self.message(scene({"clock": "slow"}, cues=[
                          {"do": "time_scale", "clock": "slwo", "scale": 0}]), status=0))
        self.assertIn("cues[16].clock: takes the scene past the limit of 16 clocks", self.message(
            scene({}, cues=[{"do": "clock", "clock": f"c{n}"} for n in range(17)])))

    def test_a_profile_changes_only_the_numbers_that_it_gives(self):
        half = {"name": "half", "mixer": {"groups": [{"name": "cinematic", "volume": 0.5}]}}
        same = {"name": "same", "mixer": {"groups": [{"name": "cinematic", "keep_framed": 1}]}}
        plain, halved, kept, eased = self.bake(scene(
            {}, {"profile": "half"}, {"profile": "same"}, {}, profiles=[half, same],
            mixer={"groups": [{"name": "cinematic", "volume": 2}]},
            cues=[{"do": "play", "shake": "steady"}, {"do": "add_profile", **half, "name": "late"},
                  {"at": 0.5, "do": "profile", "camera": "d", "profile": "late", "blend": 1}]))
        self.assert_near([camera["pitch"][20] for camera in (plain, halved, kept)], [2, 0.5, 2])
        self.assert_near(eased["pitch"][10::10], [2, 1.25, 0.5, 0.5], 0.02)

    def test_a_profile_has_thresholds_of_its_own(self):
        faller = {"event_shakes": {"land": "weapon_rifle"},
                  "character": {"grounded": False, "velocity": [0, 0, -400]}}
        lands, is_spared = self.bake(scene(
            faller, {**faller, "profile": "cat"},
            profiles=[{"name": "cat", "thresholds": {"land_speed": 500}}],
            cues=[{"at": 1, "do": "character", "grounded": True, "velocity": [0, 0, 0]}]))
        self.assertLess(min(lands["forward"]), -0.2)
        self.assertEqual(min(is_spared["forward"]), 0)

    def test_a_wrong_profile_is_refused_with_its_place(self):
        def with_group(**group):
            return scene({}, profiles=[{"name": "p", "mixer": {"groups": [group]}}])

        for text, value in {
            'groups[0].name: no group is named "impact"; did you mean': with_group(name="impact"),
            "groups[0].slider: is the world's": with_group(name="impacts", slider="neither"),
            'no duck on "cinematic"': with_group(name="body", ducks=[{"quietens": "cinematic"}]),
            'cameras[0].profile: no profile is named "drivr"; did you mean "driver"?':
                scene({"profile": "drivr"}, profiles=[{"name": "driver"}]),
            "profiles[1]": scene({}, profiles=[{"name": "p"}, {"name": "p"}]),
        }.items():
            self.assertIn(text, self.message(value))

    def test_comfort_has_a_scale_for_each_channel(self):
        value = scene({"comfort": {"move": 0.5, "lens": 0}}, cues=[
            {"do": "play", "shake": "steady"},
            {"at": 1, "do": "comfort", "tilt": 0.25, "at_once": True}])
        for words, expected in [([], [1, 0.25, 0]), (["--comfort", "tilt=0"], [2, 0, 1])]:
            camera, = self.bake(value, *words)
            self.assert_near([camera[key][-1] for key in ("forward", "pitch", "lens")], expected)

    def test_movement_is_limited_until_a_cue_lifts_the_limit(self):
        camera, = self.bake(scene({"move_limit": {"forward": 0.5}}, duration=4, cues=[
            {"do": "play", "shake": "steady"}, {"at": 1, "do": "move_limit"}]))
        self.assertTrue(0.25 < max(camera["forward"][:20]) <= 0.5)
        self.assert_near(camera["forward"][-1:], [2], 0.01)

    def test_a_group_can_keep_its_size_on_screen(self):
        wide, scope = self.bake(scene(
            {"fov": 60}, {"fov": 10}, cues=[{"do": "play", "shake": "steady"}],
            mixer={"groups": [{"name": "cinematic", "zoom_compensation": 1}]}))
        self.assert_near([wide["pitch"][-1], scope["pitch"][-1]], [1, 0.1515], 0.002)

    def test_rumble_follows_the_shake_and_not_the_comfort(self):
        value = scene({}, {"comfort": {"shake": 0}}, {"watches": "a"}, {"rig": "action"},
                      duration=4, cues=[{"at": 0.5, "do": "play", "camera": name, "seed": 1,
                                         "shake": "world_explosion"} for name in "ab"])
        hit, spared, watcher, handheld = self.bake(value, "--rumble")
        for motor in "low", "high":
            self.assertTrue(0.1 < max(hit[motor]) <= 1)
            self.assertEqual(set(hit[motor][:10] + handheld[motor]), {0})
            self.assertLess(hit[motor][-1], 0.01)
            self.assert_near(spared[motor], hit[motor])
            self.assert_near(watcher[motor], hit[motor])
        self.assertEqual({key: hit[key] for key in hit if key not in ("low", "high")},
                         self.bake(value)[0])
        self.assertIn("no place for --rumble",
                      self.shudder("bake", "a.json", "--rumble", "-o", "a.glb", status=2).stderr)

    def test_any_part_of_a_bake_has_the_rumble_of_the_whole(self):
        self.shudder("record", EVERYTHING, "--snapshot-every", 0.5, "-o", "all.shudder")
        whole = self.rows(EVERYTHING, "--rumble")
        self.assertEqual(self.rows("all.shudder", "--rumble"), whole)
        part = [row for row in whole if row["camera"] == "spectator" and int(row["frame"]) >= 130]
        self.assertGreater(max(float(row["low"]) for row in part), 0)
        for name in EVERYTHING, "all.shudder":
            self.assertEqual(
                self.rows(name, "--rumble", "--camera", "spectator", "--frames", "130:240"), part)

    def test_npy_has_rumble_as_its_last_two_numbers(self):
        for words, form in ([], "9f"), (["--applied"], "10d"):
            words = ["world_explosion", "--rumble", "--frames", 12, *words]
            row, = self.rows(*words)
            self.shudder("bake", *words, "-o", "a.npy")
            data = (self.folder / "a.npy").read_bytes()
            self.assertIn(f"(1, 1, {form[:-1]})".encode(), data)
            self.assert_near(struct.unpack(form, data[128:]), [*map(float, [*row.values()][3:])])

    def test_steps_are_taken_on_the_ground_and_not_while_riding(self):
        def moving(**character):
            return {"body": ["body_walk"], "character": {"velocity": [300, 0, 0], **character}}

        walker, passenger, driver, climber, boarder = self.bake(scene(
            moving(), moving(ground_velocity=[300, 0, 0]), moving(riding=True),
            moving(velocity=[0, 0, 300], up=[-1, 0, 0]), moving(ground_velocity=[300, 0, 0]),
            cues=[{"at": 0.5, "do": "character", "camera": "b", "crouching": True},
                  {"at": 1, "do": "character", "camera": "e", "ground_velocity": [0, 0, 0]}]))
        self.assertGreater(max(walker["up"]), 0.3)
        self.assert_near(climber["up"], walker["up"], 1e-3)
        self.assertEqual(set(passenger["up"] + driver["up"] + boarder["up"][:20]), {0})
        self.assertGreater(max(boarder["up"]), 0.3)

    def test_explain_names_the_clock_the_profile_and_a_rider(self):
        self.write("a.json", scene({"clock": "slow", "profile": "p", "character": {"riding": True}},
                                   profiles=[{"name": "p"}]))
        self.assertRegex(self.out("explain", "a.json", "--at", 1),
                         "locomotion: riding.*\n  clock: slow, .* of 1\n  profile: p\n")

    def test_an_event_has_a_direction(self):
        straight, turned = self.bake(scene({"body": ["shove"]}, {"body": ["shove"]}, cues=[
            {"at": 0.5, "do": "event", "event": "hit", "camera": "a"},
            {"at": 0.5, "do": "event", "event": "hit", "camera": "b", "direction": [0, -5, 0]}]))
        self.assertGreater(max(straight["forward"]), 2)
        self.assert_near([-right for right in turned["right"]], straight["forward"])

    def test_an_aim_looks_at_the_head(self):
        def aim_at(**character):
            return self.bake(scene({}, {"character": character}, cues=[
                {"do": "aim", "camera": "a", "target": "b", "speed": 0}]), "--applied")[0]["qy"]

        self.assert_near(aim_at(position=[300, 0, 0], head_height=170),
                         aim_at(position=[300, 0, 170]))
        self.assertGreater(abs(aim_at(position=[300, 0, 170])[-1]), 0.2)

    def test_a_shift_of_the_origin_moves_the_output_and_nothing_else(self):
        keys = {"volumes": [{"name": "v", "shape": "sphere", "position": [900, 0, 0], "radius": 200,
                             "blend": 300, "shake": "steady"}]}
        cameras = [{"rig": "action", "track": [{"time": 0}, {"time": 2, "position": [1000, 0, 0]}]},
                   {"position": [0, 50, 0], "character": {"position": [0, 50, 0]}}]
        cues = [{"at": 1, "do": "play_at", "shake": "world_explosion", "position": [600, 0, 0],
                 "outer": 900},
                {"at": 1.1, "do": "aim", "camera": "b", "target": [500, 200, 0]},
                {"at": 1.2, "do": "volume", "name": "v", "radius": 250},
                {"at": 1.3, "do": "character", "camera": "b", "aiming": True},
                {"at": 1.4, "do": "shot", "camera": "b", "fov": 50}]
        shifts = [{"at": 0.3, "do": "shift_origin", "origin": [1e4, 5, 0]},
                  {"at": 0.7, "do": "shift_origin", "origin": [4096, 0, 0]}]
        plain = self.bake(scene(*cameras, cues=cues, **keys), "--applied")
        shifted = self.bake(scene(*cameras, cues=cues + shifts, **keys), "--applied")
        for before, after in zip(plain, shifted):
            after["x"] = [x + 4096 for x in after["x"]]
            for key in before:
                self.assert_near(after[key][14:], before[key][14:], 1e-3)


if __name__ == "__main__":
    unittest.main()
