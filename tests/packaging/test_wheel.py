"""The Python package installs from a wheel and from a git URL, and runs the main job.

The build's own tools come from the system, so that no index is needed.
"""
import sys
import unittest
import zipfile

from harness import EXAMPLES, ROOT, VERSION, OutsideTest, needs

needs("git", "meson", modules=["pip", "venv", "mesonpy", "numpy", "mypy"])
OFFLINE = ["--no-index", "--no-build-isolation", "--no-cache-dir", "--disable-pip-version-check"]
QUICK = "--config-settings=setup-args=-Doptimization=0"
BAKE = """import sys, shudder
poses = shudder.Scene(sys.argv[1]).bake(fps=24)
print(shudder.__version__, poses.shape[2], abs(poses).max() > 1, shudder.__file__)
"""
TYPED = """import shudder
world = shudder.World("unity")
pose: shudder.Pose = world.pose(world.add_camera())
world.play(world.add_camera(), "weapon_rifle", shudder.PlayDef(strength="hard"))
shudder.LayerDef(kind="wobble")
"""


class Wheel(OutsideTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.url = cls.repository()

    def install(self, name, *what):
        self.out(sys.executable, "-m", "venv", "--system-site-packages", "--without-pip", name)
        python = self.folder / name / "bin/python"
        self.out(python, "-m", "pip", "install", *OFFLINE, *what)
        *facts, path = self.out(python, "-c", BAKE, EXAMPLES / "demo.json").split()
        self.assertEqual(facts, [VERSION, "7", "True"])
        self.assertTrue(path.startswith(str(self.folder / name)), path)
        self.assertIn("--scheduler", self.out(python, "-m", "shudder.farm", "--help"))
        return python

    def test_from_a_wheel(self):
        self.out("git", "clone", "--quiet", self.url, "clone")
        self.out(sys.executable, "-m", "pip", "wheel", *OFFLINE, QUICK, "--no-deps", "./clone")
        wheel, = self.folder.glob("*.whl")
        package = ROOT / "tools/python"
        sources = {path.relative_to(package).as_posix() for path in package.glob("**/*.py")}
        with zipfile.ZipFile(wheel) as archive:
            self.assertEqual({name for name in archive.namelist() if ".dist-info/" not in name},
                             sources | {"shudder/py.typed", "shudder/libshudder-python.so"})
        python = self.install("from-wheel", wheel)

        said = self.attempt(python, "-m", "mypy", "--strict", self.write("typed.py", TYPED)).stdout
        lines = [line.split(":")[1] for line in said.splitlines() if ": error:" in line]
        self.assertEqual(lines, ["4", "5"], said)

    def test_from_a_git_url(self):
        self.install("from-git", QUICK, "git+" + self.url)


unittest.main()
