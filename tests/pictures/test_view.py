"""shudder view in a real window, worked by keys and mouse, on a screen of the test's own."""
import json
import os
import re
import subprocess
import time

from harness import DEMO, SHUDDER, CommandTest
from looking import Pixels, main, steady

PATIENCE = 40  # seconds; only a failure waits so long
WIDTH, HEIGHT = 800, 520
GRID = 10, 120, 480, 300  # below any error, and above the meters
GRAPH_LEFT, GRAPH_RIGHT, GRAPH_Y = 44, 480, 400
SHAKE_SLIDER_AT_0, SIGNAL_SLIDER_LEFT, SIGNAL_SLIDER_RIGHT = (598, 102), (502, 182), (778, 182)
HEAD, BANNER, SELECTED = 0xD5E9E6, 0x3A1220, 0xFFB454
LAYER_METER = 0x4ACFB2


def turned(yaw):
    return steady(tilt=[0, yaw, 0])


class View(CommandTest):
    @classmethod
    def setUpClass(cls):
        screen = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0",
             f"{WIDTH}x{HEIGHT}x24"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        cls.addClassCleanup(screen.communicate)
        cls.addClassCleanup(screen.terminate)
        cls.display = f":{int(screen.stdout.readline())}"
        cls.env = dict(os.environ, DISPLAY=cls.display, SDL_VIDEODRIVER="x11",
                       SDL_FRAMEBUFFER_ACCELERATION="0")

    def start(self, *words):
        self.view = subprocess.Popen(
            [SHUDDER, "view", *map(str, words), "--size", f"{WIDTH}x{HEIGHT}"], cwd=self.folder,
            env=self.env, stderr=subprocess.PIPE, text=True)
        self.addCleanup(self.view.communicate)
        self.addCleanup(self.view.kill)
        self.titled("version 1")
        self.do("mousemove", 5, 5)

    def quit(self):
        self.do("key", "q")
        errors = self.view.communicate(timeout=PATIENCE)[1]
        self.assertEqual(self.view.returncode, 0, errors)
        return errors

    def do(self, *words):
        return subprocess.run(["xdotool", *map(str, words)], env=self.env, text=True,
                              capture_output=True).stdout

    def until(self, look, is_right):
        end = time.monotonic() + PATIENCE
        while not is_right(seen := look()):
            self.assertIsNone(self.view.poll(), "the window closed")
            self.assertLess(time.monotonic(), end, seen)
            time.sleep(0.05)
        return seen

    def titled(self, pattern):
        return self.until(lambda: self.do("search", "--name", "shudder", "getwindowname"),
                          lambda title: re.search(pattern, title))

    def screen(self):
        return Pixels("-f", "x11grab", "-draw_mouse", 0, "-i", self.display)

    def subject_x(self):
        places = self.screen().find(HEAD, 6, GRID)
        return sum(x for x, _ in places) / len(places) if len(places) > 50 else 0

    def sees_yaw(self, yaw):
        """The stage's subject stands 6.7 degrees left of the middle of the grid."""
        wanted = {0: 213, 10: 162, -10: 260}[yaw]
        self.until(self.subject_x, lambda x: abs(x - wanted) < 4)

    def test_keys_and_the_graph_move_through_time(self):
        self.start("body_walk", "--paused", "--fps", 20)
        for keys, state in ("Right", "0.050"), ("shift+Right", "1.050"), ("Left", "1.000"), \
                ("End", "10.000"), ("Home", "0.000"):
            self.do("key", keys)
            self.titled(f"paused at {state} s")
        self.do("mousemove", GRAPH_LEFT + 5, GRAPH_Y, "mousedown", 1,
                "mousemove", (GRAPH_LEFT + GRAPH_RIGHT) // 2, GRAPH_Y, "mouseup", 1)
        self.titled("paused at 5.000 s")
        before = self.screen().data
        self.do("key", "space")
        self.titled("playing")
        self.until(lambda: self.screen().data[:3 * WIDTH * 300] != before[:3 * WIDTH * 300], bool)
        self.do("key", "space")
        self.titled(r"paused at (?!5.000)")
        self.quit()

    def test_a_save_reloads_and_a_broken_one_keeps_the_last_good_version(self):
        self.start(self.write("s.json", turned(10)))
        self.sees_yaw(10)
        (self.folder / "s.json").write_text(json.dumps(turned(-10)).replace("layers", "layres"))
        self.titled("playing - version 1 - error")
        self.until(lambda: self.screen().at(470, 14), BANNER.__eq__)
        self.sees_yaw(10)
        os.replace(self.folder / self.write("new", turned(-10)), self.folder / "s.json")
        self.titled("version 2 - shudder")
        self.sees_yaw(-10)
        self.assertNotEqual(self.screen().at(470, 14), BANNER)
        self.assertIn('did you mean "layers"', self.quit())

    def test_an_included_file_is_followed_even_after_it_has_gone(self):
        self.write("s.json", turned(10))
        self.start(self.write("scene.json", {
            "version": 1, "duration": 1, "include": ["s.json"],
            "cameras": [{"name": "a", "body": ["steady"], "subject": [480, -55, 0]}]}), "--paused")
        self.sees_yaw(10)
        (self.folder / "s.json").unlink()
        self.titled("error")
        self.write("s.json", turned(-10))
        self.sees_yaw(-10)
        self.quit()

    def test_sliders_drive_signals_and_comfort(self):
        shake = turned(10)
        shake["layers"][0]["drivers"] = [{"signal": "value.fear"}]
        self.start(self.write("s.json", shake), "--paused")
        self.do("key", "Right")
        self.sees_yaw(0)
        self.do("mousemove", *SIGNAL_SLIDER_LEFT, "mousedown", 1,
                "mousemove", *SIGNAL_SLIDER_RIGHT, "mouseup", 1)
        self.sees_yaw(10)
        self.do("mousemove", *SHAKE_SLIDER_AT_0, "click", 1)
        self.sees_yaw(0)
        self.do("click", 3)
        self.sees_yaw(10)
        self.do("key", "r")
        self.sees_yaw(0)
        self.quit()

    def test_a_layers_meter_shows_its_motion(self):
        # It sounds from the start, but rests for its first second.
        keys = [[[0, 0], [1, 0], [1.5, 1], [9, 1]]] * 3
        shake = {"name": "late", "layers": [{"kind": "curve", "tilt": {"keys": keys}}]}
        self.start(self.write("s.json", shake), "--paused", "--fps", 2)

        def bar_pixels():
            return len(self.screen().find(LAYER_METER, 6, (590, 380, 790, 490)))

        self.do("key", "Right")
        self.titled("paused at 0.500 s")
        self.assertEqual(bar_pixels(), 0)
        self.do("key", "Right", "Right", "Right")
        self.until(bar_pixels, lambda count: count > 200)
        self.quit()

    def test_a_camera_is_chosen_by_key_or_click_and_the_window_resizes(self):
        self.start(DEMO, "--paused", "--camera", "runner", "--camera", "gunner")

        def chosen():
            pixels = self.screen()
            return pixels.at(20, 8) == SELECTED, pixels.at(470, 329) == SELECTED

        self.until(chosen, (True, False).__eq__)
        self.do("key", "Tab")
        self.until(chosen, (False, True).__eq__)
        self.do("mousemove", 30, 60, "click", 1)
        self.until(chosen, (True, False).__eq__)
        before = self.screen().at(470, 100)
        self.do("search", "--name", "shudder", "windowsize", 700, 450)
        self.until(lambda: self.screen().at(470, 100), before.__ne__)
        self.quit()

    def test_a_long_recording_is_scrubbed_a_page_at_a_time(self):
        self.write("long.json", {"version": 1, "duration": 50, "tick_rate": 20,
                                 "cameras": [{"name": "a", "rig": "action"}]})
        self.shudder("record", "long.json", "-o", "long.shudder")
        self.start("long.shudder", "--paused")
        self.do("key", "End")
        self.titled("paused at 50.000 s")
        self.do("mousemove", (GRAPH_LEFT + GRAPH_RIGHT) // 2, GRAPH_Y, "click", 1)
        self.titled("paused at 45.000 s - version 1 - shudder")
        self.assertNotIn("shudder:", self.quit())

    def test_bad_input_or_no_display_is_an_error(self):
        self.shudder("view", "no_such_shake", status=1, env=self.env, timeout=PATIENCE)
        blind = {key: value for key, value in os.environ.items()
                 if key not in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR")}
        done = self.shudder("view", "body_walk", status=1, env=blind, timeout=PATIENCE)
        self.assertIn("cannot show a window", done.stderr)


main("Xvfb", "xdotool", "ffmpeg")
