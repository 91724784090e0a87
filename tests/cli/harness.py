"""Running the command that the variable SHUDDER names, in a folder of the test's own."""
import csv
import io
import json
import os
import pathlib
import subprocess
import tempfile
import unittest

ROOT = pathlib.Path(__file__).resolve().parents[2]
SHUDDER = os.path.abspath(os.environ["SHUDDER"])
MATCH = ROOT / "bench/workloads/match.json"
DEMO = ROOT / "docs/examples/demo.json"
EVERYTHING = ROOT / "docs/examples/everything.json"


class CommandTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = pathlib.Path(folder.name)

    def shudder(self, *words, status=0, **options):
        options.setdefault("stdout", subprocess.PIPE)
        done = subprocess.run([SHUDDER, *map(str, words)], cwd=self.folder, text=True,
                              stderr=subprocess.PIPE, **options)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def out(self, *words):
        return self.shudder(*words).stdout

    def rows(self, *words):
        return list(csv.DictReader(io.StringIO(self.out("bake", *words))))

    def write(self, name, value):
        (self.folder / name).write_text(json.dumps(value))
        return name

    def names(self):
        return sorted(path.name for path in self.folder.iterdir())
