"""The command's own thread pool."""
import unittest

from harness import MATCH, ROOT, CommandTest


class Threads(CommandTest):
    def test_any_number_of_threads_gives_the_golden_hash(self):
        golden = (ROOT / "tests/files/match.hash").read_text()
        for threads in 1, 3:
            self.assertEqual(self.out("hash", MATCH, "--fps", 6, "--threads", threads), golden)


if __name__ == "__main__":
    unittest.main()
