"""The warnings of shudder check, each from just either side of its line."""
import unittest

from harness import DEMO, CommandTest


def shake(kind, size=1, speed=None, shake_keys=(), **keys):
    tilt = {"amount": [size, 0, 0], **({"speed": speed} if speed else {})}
    return {"name": "a", **dict(shake_keys), "layers": [{"kind": kind, "tilt": tilt, **keys}]}


def zigzag(hertz):
    keys = [[n / hertz / 2, n % 2] for n in range(41)]
    return shake("curve", lens={"keys": keys})


class Advice(CommandTest):
    def warnings(self, value, *words):
        return self.shudder("check", self.write("a.json", value), *words).stderr

    def parts(self, fine, faulty, message, *words):
        self.assertEqual(self.warnings(fine, *words), "")
        text = self.warnings(faulty, *words)
        self.assertRegex(text, f"warning: a.json: .*{message}")
        self.assertEqual(text.count("\n"), 1, text)

    def test_the_library_and_the_demo_draw_none(self):
        names = [line.split()[0] for line in self.out("list").splitlines()]
        self.assertGreaterEqual(len(names), 30)
        self.assertEqual(self.shudder("check", DEMO, *names).stderr, "")

    def test_aliasing(self):
        place = r"layers\[0\].tilt: aliases"
        self.parts(shake("wave", speed=29), shake("wave", speed=30), place + ".* 30 Hz")
        self.parts(shake("wave", speed=11), shake("wave", speed=13), place, "--fps", 24)
        self.parts(shake("wave", 0, 50), shake("noise", speed=50), place)
        self.parts(shake("noise", speed=9), shake("noise", speed=9, roughness=1), place)
        self.parts(shake("settle", speed=20), shake("settle", speed=21), place)
        self.parts(shake("jitter", speed=60), shake("jitter", speed=61), place)
        self.parts(shake("kick", settles_in=0.4, overshoot=0.8),
                   shake("kick", settles_in=0.35, overshoot=0.8), place)
        self.parts(shake("kick", every=0.04), shake("kick", every=0.03), "every: aliases")
        self.parts(zigzag(29), zigzag(31), "lens: aliases")

    def test_a_layer_cut_short(self):
        brief = {"duration": 0.5}
        self.parts(shake("kick", shake_keys=brief, delay=0.1),
                   shake("kick", shake_keys=brief, delay=0.2), "cut short.* 0.6 s.* 0.5 s")
        self.parts(shake("noise", delay=0.9), shake("noise", delay=1), "before it starts")
        self.parts(shake("kick", shake_keys={**brief, "plays": "until_stopped"}, settles_in=2),
                   shake("kick", shake_keys=brief, settles_in=2), "cut short")

    def test_the_limiter(self):
        self.parts(shake("wave", 5.9, group="body"), shake("wave", 7, group="body"),
                   "limiter.* tilt reaches 7 degrees.* body has a knee of 6")
        self.parts(shake("kick", 23), shake("kick", 26), "limiter.* the ceiling")
        driven = {"group": "body", "drivers": [{"signal": "value.x", "strength_at_full": 4}]}
        self.parts(shake("wave", 1, **driven), shake("wave", 4, **driven), "limiter")

    def test_the_limiter_is_that_of_the_scene(self):
        def scene(**group):
            return {"duration": 1, "shakes": [shake("wave", 10, group="mine")],
                    "mixer": {"groups": [{"name": "mine", **group}]}}
        self.parts(scene(), scene(knee=[1, 5, 1]), "mine has a knee of 5")
        self.parts(scene(volume=2), scene(volume=3), "reaches 30 degrees")

    def test_an_unknown_group(self):
        def added(group):
            return {"duration": 1, "cues": [{"at": 0.5, "do": "add_shake",
                                             **shake("kick", group=group)}]}
        self.parts(shake("kick", group="World"), shake("kick", group="wrld"), 'no group "wrld"')
        self.parts(added("world"), added("wrld"), 'no group "wrld", so it plays into "impacts"')


if __name__ == "__main__":
    unittest.main()
