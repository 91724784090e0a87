"""Whatever would come to nothing is reported, and names reach a terminal as text."""
import unittest

from harness import DEMO, EVERYTHING, MATCH, CommandTest

LANDING = {"name": "landing", "layers": [
    {"kind": "kick", "event": "land", "move": {"amount": [0, 0, -2]}},
    {"kind": "noise", "tilt": {"amount": [1, 0, 0]}, "drivers": [{"signal": "value.tension"}]}]}


def scene(*cues, camera=None, **keys):
    return {"duration": 1, "shakes": [LANDING], "cues": cues,
            "cameras": [{"name": "a", "body": ["landing"], **(camera or {})}], **keys}


class Warnings(CommandTest):
    def assert_warns(self, text, *words):
        self.assertIn(text, self.shudder(*words).stderr)

    def test_each_silent_nothing_is_named_by_check_and_by_bake(self):
        self.write("one.json", {"name": "twin"})
        self.write("two.json", [{"name": "twin"}])
        sphere = {"shape": "sphere", "shake": "landing"}
        for text, value in {
            'cues[0]: nothing waits for the event "Land"; did you mean "land"?':
                scene({"do": "event", "event": "Land"}, {"do": "event", "event": "Land"}),
            'cues[0]: no driver or response reads the value "Tension"; did you mean "tension"?':
                scene({"do": "value", "name": "Tension", "value": 1}),
            'cameras[0]: no driver or response reads the value "tensoin"':
                scene(camera={"values": {"tensoin": 1}}),
            'cameras[0]: nothing sends the event "Jump"; did you mean "jump"?':
                scene(camera={"event_shakes": {"Jump": "weapon_rifle"}}),
            'volumes[0]: nothing waits for the event "lnad"':
                scene(volumes=[{**sphere, "radius": 5, "on_enter": "lnad"}]),
            "volumes[0]: the sphere has no radius": scene(volumes=[sphere]),
            "cues[1]: at 2 s is past the end, 1 s, so it never happens; nor do 1 later":
                scene({"at": 3, "do": "enable"}, {"at": 2, "do": "enable"}),
            "cues[0]: play_at has no outer radius":
                scene({"do": "play_at", "shake": "world_explosion", "position": [9, 0, 0]}),
            'both one.json and two.json define "twin"': scene(include=["one.json", "two.json"]),
            'late: layers[0]: there is no group "nope"':
                scene({"at": 0.5, "do": "add_shake", "name": "late", "group": "nope",
                       "layers": [{"kind": "kick"}]}),
            'hop: layers[0].event: "Land" is not the built-in event "land"':
                {"name": "hop", "layers": [{"kind": "kick", "event": "Land"}]},
        }.items():
            self.write("a.json", value)
            done = self.shudder("check", "a.json")
            self.assertIn(text, done.stderr)
            self.assertEqual(done.stdout, "a.json: 1 warning\n", done.stderr)
            self.assert_warns(text, "hash", "a.json")

    def test_plays_that_a_full_camera_cannot_start_are_reported(self):
        self.write("held.json", {"name": "held", "plays": "until_stopped",
                                 "layers": [{"kind": "noise", "move": {"amount": [1, 0, 0]}}]})
        keys = {"include": "held.json", "timelines": [
            {"name": "film", "clips": [{"shake": "world_explosion", "start": 0.6, "end": 0.9}]}]}
        for cue in [{"at": 0.5, "do": "play_at", "shake": "world_explosion", "outer": 900},
                    {"do": "timeline", "timeline": "film"}]:
            for held in 62, 63:
                self.write("a.json", scene(*[{"do": "play", "shake": "held"}] * held, cue, **keys))
                self.shudder("record", "a.json", "-o", "a.shudder")
                for words in ("check", "a.json"), ("bake", "a.json"), ("hash", "a.shudder"):
                    self.assertEqual(self.shudder(*words).stderr.count("limit of 64 plays"),
                                     held - 62, (words, cue))

    def test_what_is_right_draws_none(self):
        self.write("a.json", scene({"do": "event", "event": "land"},
                                   {"do": "event", "event": "footstep"},
                                   {"at": 1, "do": "value", "name": "tension", "value": 1}))
        for name in "a.json", DEMO, EVERYTHING, MATCH:
            self.assertEqual(self.shudder("hash", name, "--frames", "0").stderr, "")

    def test_the_options_of_a_stage_are_checked_too(self):
        self.write("a.json", LANDING)
        self.assert_warns('nothing waits for the event "Land"', "hash", "a.json", "--event=Land@0")
        self.assert_warns('reads the value "Tension"', "hash", "a.json", "--set=value.Tension=1")
        self.assert_warns("is past the end", "hash", "a.json", "--event=land@2", "--duration=1")

    def test_every_shake_of_a_file_can_warn_of_its_group(self):
        self.write("a.json", [{"name": name, "group": "nope", "layers": [{"kind": "kick"}]}
                              for name in "abc"])
        for command in "check", "hash":
            self.assertEqual(self.shudder(command, "a.json").stderr.count("no group"), 3)

    def test_frames_too_far_apart_for_held_peaks(self):
        for words, warns in {"--fps 6": True, "--fps 8": False, "--fps 24 --speed 4": True,
                             "--fps 6 --no-hold": False, "--fps 6 --samples 4": False}.items():
            done = self.shudder("hash", "weapon_rifle", *words.split())
            self.assertEqual(done.stderr.count("kicks can be missed"), warns, words)

    def test_escape_codes_in_names_reach_no_terminal(self):
        name = "a\x1b[2J\u009b\nb"
        self.write("a.json", {
            "duration": 1, "mixer": {"groups": [{"name": name}]},
            "shakes": [{"name": name, "layers": [{"kind": "noise", "name": name}]}],
            "cameras": [{"name": name, "body": [name], "values": {name: 1}}]})
        done = self.shudder("explain", "a.json", "--at", 0.5)
        self.assertGreaterEqual(done.stdout.count(r"a\u001b[2J\u009b\u000ab"), 5)
        self.assertIn(r"a\u001b[2J", done.stderr)
        self.assertNotRegex(done.stdout + done.stderr, "[\x1b\u009b]")


if __name__ == "__main__":
    unittest.main()
