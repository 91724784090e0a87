"""The programs in docs/examples show what they say that they do."""
import re
import unittest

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


unittest.main()
