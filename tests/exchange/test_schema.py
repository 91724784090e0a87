"""The schema is current, and agrees with the reader."""
import json
import re
import unittest

from jsonschema import Draft7Validator

from harness import DEMO, EVERYTHING, MATCH, ROOT, CommandTest

PUBLISHED = ROOT / "docs/shudder.schema.json"
SCHEMA = json.loads(PUBLISHED.read_text())
VALIDATOR = Draft7Validator(SCHEMA)


def load(path):
    """Without its comments and trailing commas."""
    text = path.read_text()
    for extra in r"//[^\n]*|/\*.*?\*/", r",(?=\s*[]}])":
        text = re.sub(r'("(?:\\.|[^"\\])*")|' + extra, lambda m: m[1] or "", text, flags=re.S)
    return json.loads(text)


def layer(kind="noise", **keys):
    return {"name": "a", "layers": [{"kind": kind, **keys}]}


def cue(do, **keys):
    return {"duration": 1, "cues": [{"do": do, **keys}]}


def camera(**keys):
    return {"duration": 1, "cameras": [{"name": "a", **keys}]}


class Schema(CommandTest):
    def test_the_published_one_is_current(self):
        self.assertTrue(self.out("schema") == PUBLISHED.read_text(),
                        "run: shudder schema -o docs/shudder.schema.json")
        Draft7Validator.check_schema(SCHEMA)

    def test_the_library_and_the_examples_pass(self):
        names = [line.split()[0] for line in self.out("list").splitlines()]
        self.assertGreaterEqual(len(names), 30)
        VALIDATOR.validate([json.loads(self.out("show", name)) for name in names])
        for path in DEMO, EVERYTHING, MATCH, EVERYTHING.with_name("everything_shakes.json"):
            VALIDATOR.validate(load(path))

    def agree(self, good, values):
        for value in values:
            self.assertEqual(VALIDATOR.is_valid(value), good, value)
            self.shudder("check", self.write("a.json", value), status=0 if good else 1)

    def test_both_take_the_other_spellings(self):
        self.agree(True, [
            {"$schema": "shudder.schema.json", **layer("Kick", overshoot=0.9, group=None)},
            layer(lens={"amount": [2]}, drivers=[{"signal": "Camera.Speed"}]),
            layer("response", follows="value.steer"),
            layer("curve", lens={"keys": [[0, 1], [1, 0, "STEP"]]}),
            layer("curve", lens={"keys": [[[0, 1]]]}, move={"keys": [[], [[0, 1]], []]}),
            cue("PLAY", shake="weapon_rifle", seed=None), cue("aim", target=[1, 2, 3]),
            cue("comfort", groups={"body": 0.5}),
            cue("comfort", groups=[{"group": "body", "scale": 0.5}]),
            camera(subject=None, values={"x": 1}, track=[{"time": 0, "fov": 40}]),
        ])

    def test_both_refuse_bad_files(self):
        self.agree(False, [
            [], 3, {"layers": []}, {"cameras": []}, {"name": ""}, {"name": "a", "layers": [{}]},
            {"name": "a", "layers": [{"kind": "noise"}] * 33}, {"duration": 1, "version": 2},
            layer("kik"), layer(rough=1), layer(roughness=1.1), layer(delay="1"),
            layer(overshoot=0.1), layer(move={"phase": [0, 0, 0]}), layer(move={"amount": [1, 2]}),
            layer(tilt={"speed": -1}), layer(tilt={"on": 1}), layer(drivers=[{}]),
            layer(drivers=[{"signal": "camera.sped"}]), layer(drivers=[{"signal": "value."}]),
            layer(drivers=[{"signal": "age", "power": 1.5}]),
            layer("curve", lens={"keys": [[0]]}), layer("curve", lens={"keys": [[0, 1, "ease"]]}),
            cue("dance"), cue("play"), cue("stop", inner=1), cue("aim", target=3),
            cue("comfort", groups={"body": -1}), {"duration": 1, "cues": [{}]},
            camera(has_count=True), camera(track=[{"fov": 1}]), camera(rotation=[0, 0, 0, 1]),
        ])

    def test_every_key_is_described(self):
        for name, definition in SCHEMA["definitions"].items():
            for key, schema in definition.get("properties", {}).items():
                self.assertTrue(key == "do" or schema["description"], (name, key))


if __name__ == "__main__":
    unittest.main()
