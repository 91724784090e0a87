"""The programs in docs/examples show what they say that they do."""
import re
import unittest
from dataclasses import dataclass

from harness import BUILD, OutsideTest


class Examples(OutsideTest):
    def lines(self, name):
        return self.out(BUILD / "tests/packaging" / name).splitlines()

    def numbers(self, lines):
        return [[float(number) for number in re.findall(r"-?\d+\.\d+", line)] for line in lines]

    def test_first_shake(self):
        self.assert_first_shake("\n".join(self.lines("first_shake")))

    def test_the_screen_shakes_only_after_a_hit(self):
        frames = self.numbers(self.lines("screen_2d"))
        self.assertEqual(frames[:5] + frames[-5:], [[0, 0, 0, 1]] * 10)
        self.assertGreater(max(abs(frame[0]) for frame in frames), 1)

    def test_each_player_has_their_own_settings(self):
        rows = self.numbers(self.lines("split_screen"))
        full, gentle, level, off = ([max(map(abs, axis)) for axis in zip(*rows[player::4])]
                                    for player in range(4))
        self.assertTrue(0 < gentle[0] < full[0] and full[1] > 0, (full, gentle))
        self.assertTrue(level[0] > 0 and level[1] == 0, level)
        self.assertEqual(off, [0, 0])

    def test_a_rollback_mends_a_desync(self):
        server, before, after = (line.split()[0] for line in self.lines("rollback"))
        self.assertNotEqual(before, server)
        self.assertEqual(after, server)

    def test_the_kill_cam_shows_the_shot_halfway_through(self):
        pitches = [row[0] for row in self.numbers(self.lines("kill_cam"))]
        self.assertEqual(len(pitches), 120)
        self.assertEqual(pitches[:61], [0] * 61)
        self.assertGreater(max(pitches[61:80]), 1)

    def test_workers_share_the_work_and_change_nothing(self):
        alone, shared = (line.split() for line in self.lines("job_system"))
        self.assertEqual(shared[0], alone[0])
        self.assertGreater(int(shared[2]), 10)


@dataclass
class Frame:
    """What one screen of the shooter shows."""
    right: float
    pitch: float
    roll: float
    fov: float
    low: float
    high: float
    events: list[str]


class Shooter(OutsideTest):
    DUD, CRASH, SHOT, SLOW_SHOT, BLAST, PAUSE, RESUME, LAG = 60, 150, 240, 360, 480, 486, 560, 6

    def setUp(self) -> None:
        super().setUp()
        *lines, self.summary = self.out(BUILD / "tests/packaging/shooter").splitlines()
        self.screens: dict[str, list[Frame]] = {}
        for words in map(str.split, lines):
            right, pitch, roll, fov, low, high = map(float, words[3:14:2])
            frame = Frame(right, pitch, roll, fov, low, high, words[14:])
            self.screens.setdefault(words[1], []).append(frame)

    def frames_with(self, screen: str, event: str) -> list[int]:
        return [n for n, frame in enumerate(self.screens[screen]) if event in frame.events]

    def test_the_peers_differ_only_while_the_client_has_mispredicted(self) -> None:
        _, server, _, client, _, _, apart, _ = self.summary.split()
        self.assertEqual(client, server)
        self.assertEqual(int(apart), self.LAG)

    def test_a_mispredicted_blast_fades_away(self) -> None:
        heard = self.DUD + self.LAG
        widening = [frame.fov - 60 for frame in self.screens["runner"][heard - 1:heard + 20]]
        self.assertGreater(widening[0], 1)
        self.assertEqual(widening[-1], 0)
        for before, after in zip(widening, widening[1:]):
            self.assertTrue(0 <= before - after < 0.2 * widening[0], widening)

    def test_the_spectator_sees_the_runner_at_half_strength_and_feels_it_in_full(self) -> None:
        for n, spectator in enumerate(self.screens["spectator"]):
            runner = self.screens["runner"][n]
            if n < self.DUD:  # Later, the spectator's gentler impacts duck the sway less.
                self.assertAlmostEqual(spectator.pitch, runner.pitch / 2, delta=0.002)
            self.assertAlmostEqual(spectator.fov - 60, (runner.fov - 60) / 2, delta=0.03)
            self.assertEqual((spectator.low, spectator.high), (runner.low, runner.high))

    def test_only_the_runner_takes_steps(self) -> None:
        steps = {screen: len(self.frames_with(screen, "footstep")) for screen in self.screens}
        self.assertAlmostEqual(steps.pop("runner"), 400 / 145 * 586 / 60, delta=1)
        self.assertEqual(set(steps.values()), {0})

    def test_the_driver_is_thrown_toward_the_ram_and_shielded_from_a_blast(self) -> None:
        driver, runner = self.screens["driver"], self.screens["runner"]
        self.assertEqual(self.frames_with("driver", "jolt"), [self.CRASH])
        self.assertLess(driver[self.CRASH + 3].right, -8)
        share = (driver[self.BLAST + 2].fov - 60) / (runner[self.BLAST + 2].fov - 60)
        self.assertAlmostEqual(share, 0.25, delta=0.06)

    def test_bullet_time_slows_the_sniper_alone_and_is_no_whip_pan(self) -> None:
        def recoil(screen: str, start: int) -> int:
            frames = self.screens[screen][start - 1:start + 60]
            most = max(frame.fov for frame in frames) - frames[0].fov
            return sum(frame.fov - frames[0].fov > most / 2 for frame in frames)

        self.assertEqual(recoil("runner", self.SLOW_SHOT), recoil("runner", self.SHOT))
        self.assertAlmostEqual(recoil("sniper", self.SLOW_SHOT) / recoil("sniper", self.SHOT), 4,
                               delta=0.7)
        self.assertEqual(self.frames_with("sniper", "whip_pan"), [])

    def test_the_pause_menu_has_a_level_view_and_still_motors(self) -> None:
        self.assertGreater(abs(self.screens["runner"][self.PAUSE].pitch), 0.5)
        for frames in self.screens.values():
            last = frames[self.RESUME - 1]
            self.assertEqual([last.right, last.pitch, last.roll, last.low, last.high], [0] * 5)
        self.assertGreater(self.screens["runner"][self.RESUME + 5].low, 0.2)

    def test_the_accessibility_menu_takes_roll_and_lens_away_and_leaves_rumble(self) -> None:
        passenger = self.screens["passenger"]
        self.assertEqual({(frame.roll, frame.fov) for frame in passenger}, {(0, 90)})
        self.assertTrue(0.2 < max(abs(frame.pitch) for frame in passenger) < 1.5)
        self.assertGreater(min(passenger[self.BLAST + 4].low, passenger[self.BLAST + 4].high), 0.3)
        self.assertEqual({frame.low + frame.high for frame in self.screens["sniper"]}, {0})


unittest.main()
