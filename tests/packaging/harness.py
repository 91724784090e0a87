"""Using Shudder from outside the checkout, in a folder of the test's own."""
import importlib.util
import os
import pathlib
import re
import shutil
import subprocess
import sys
import tempfile
import unittest

ROOT = pathlib.Path(__file__).resolve().parents[2]
BUILD = pathlib.Path(os.environ.get("BUILD", ROOT / "build")).resolve()
EXAMPLES = ROOT / "docs/examples"
SHUDDER = BUILD / "tools/shudder/shudder"
VERSION = re.search(r" version: '(.*)'", (ROOT / "meson.build").read_text())[1]
SKIPPED = 77


def needs(*programs, modules=()):
    missing = [name for name in programs if not shutil.which(name)]
    missing += [name for name in modules if not importlib.util.find_spec(name)]
    if missing:
        print("skipped for want of", *missing)
        sys.exit(SKIPPED)


def golden(scene):
    """Its hashes: poses, views, readings, states and snapshots."""
    row = re.search(f'"{scene}".*', (ROOT / "tests/platforms/goldens.h").read_text())[0]
    return [int(number, 16) for number in re.findall(r"0x(\w+)u", row)]


def snippets(page, language):
    return re.findall(f"^```{language}\n(.*?)^```", (ROOT / "docs" / page).read_text(),
                      flags=re.DOTALL | re.MULTILINE)


class OutsideTest(unittest.TestCase):
    """The tests of a class share one folder."""

    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.folder = pathlib.Path(folder.name).resolve()
        # With paths left out of its keys, ccache serves one temporary folder from another.
        cls.env = {**os.environ, "CCACHE_BASEDIR": str(cls.folder), "CCACHE_NOHASHDIR": "1"}
        for name in ["LD_LIBRARY_PATH", "PYTHONPATH", "DESTDIR", "MALLOC_PERTURB_",
                     *(name for name in cls.env if name.startswith("GIT_"))]:
            cls.env.pop(name, None)

    @classmethod
    def attempt(cls, *words, cwd=".", **env):
        return subprocess.run(list(map(str, words)), cwd=cls.folder / cwd, text=True,
                              env={**cls.env, **{key: str(value) for key, value in env.items()}},
                              capture_output=True)

    @classmethod
    def out(cls, *words, **how):
        done = cls.attempt(*words, **how)
        if done.returncode:
            raise AssertionError(f"{done.args}: {done.returncode}\n{done.stdout}\n{done.stderr}")
        return done.stdout

    @classmethod
    def write(cls, name, text):
        path = cls.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    @classmethod
    def repository(cls):
        """The URL of a new repository that holds the files as they are now, committed or not."""
        cls.out("git", "init", "--quiet", "--bare", "--initial-branch=main", "shudder.git")
        git = ["git", f"--git-dir={cls.folder}/shudder.git", f"--work-tree={ROOT}",
               "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        cls.out(*git, "add", "--all", cwd=ROOT)
        cls.out(*git, "commit", "--quiet", "--no-gpg-sign", "--message=Release", cwd=ROOT)
        return (cls.folder / "shudder.git").as_uri()

    def assert_first_shake(self, output):
        """A rifle's recoil: up by most of a degree or more, and then back to rest."""
        pitches = [float(line.split()[1]) for line in output.splitlines()]
        self.assertGreater(max(pitches), 0.3)
        self.assertEqual(pitches[-1], 0)
