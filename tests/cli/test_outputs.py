"""Whatever the subcommand and the format, output is whole or it is an error."""
import os
import resource
import shutil
import subprocess
import unittest

from harness import SHUDDER, CommandTest

SHAKE = "weapon_rifle"
FILM = f"preview {SHAKE} --size 160x90 --frames 0:1"
TO_FILES = [
    *((f"bake {SHAKE}", "a." + kind) for kind in "csv npy glb gltf chan".split()),
    (f"hash {SHAKE}", "a.txt"), (f"record {SHAKE}", "a.shudder"), (f"show {SHAKE}", "a.json"),
    ("schema", "a.json"), ("import take.csv", "a.json"), (f"plot {SHAKE} --brief", "a.png"),
    (f"plot {SHAKE} --brief", "a.svg"), (FILM, "a.mp4"), (FILM, "a.gif")]
TO_STANDARD_OUTPUT = [
    "--help", "--version", "bake --help", "list", "backends", "schema", "import take.csv",
    f"record {SHAKE} -o -",
    *(f"{name} {SHAKE}" for name in "show check explain bake hash".split())]


def can_run(words):
    """A build may lack cairo or libcsv, and a machine ffmpeg."""
    if words.startswith("preview") and not shutil.which("ffmpeg"):
        return False
    done = subprocess.run([SHUDDER, words.split()[0], "-"], input=b"", capture_output=True)
    return b"this build has no" not in done.stderr and b"built without" not in done.stderr


class Outputs(CommandTest):
    def setUp(self):
        super().setUp()
        self.shudder("bake", SHAKE, "-o", "take.csv")

    def test_a_file_that_lacks_room_for_its_last_byte_leaves_the_old_one(self):
        for words, name in [pair for pair in TO_FILES if can_run(pair[0])]:
            path = self.folder / name
            self.shudder(*words.split(), "-o", name)
            limit = [path.stat().st_size - 1] * 2
            path.write_text("old")
            done = self.shudder(*words.split(), "-o", name, status=1,
                                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, limit))
            self.assertIn("cannot write " + name, done.stderr)
            self.assertEqual((path.read_text(), self.names()), ("old", [name, "take.csv"]))
            path.unlink()

    @unittest.skipUnless(os.path.exists("/dev/full"), "needs /dev/full")
    def test_a_full_disk_is_an_error(self):
        for words, name in [pair for pair in TO_FILES if can_run(pair[0])]:
            (self.folder / name).symlink_to("/dev/full")
            done = self.shudder(*words.split(), "-o", name, status=1)
            self.assertIn("cannot write " + name, done.stderr)
            self.assertIn("No space left", done.stderr)
            (self.folder / name).unlink()

    def test_a_closed_pipe_is_an_error(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        for words in filter(can_run, TO_STANDARD_OUTPUT):
            done = self.shudder(*words.split(), status=1, stdout=writer)
            self.assertEqual(done.stderr, "shudder: cannot write standard output: Broken pipe\n")

    def test_no_file_that_was_read_is_ever_written(self):
        self.shudder("show", SHAKE, "-o", "s.json")
        (self.folder / "link").symlink_to("s.json")
        self.write("keys.svg", [{"time": 0, "fov": 50}])
        self.write("scene.json", {"duration": 0.1, "include": ["s.json"],
                                  "cameras": [{"name": "a", "track": "keys.svg"}]})
        before = {name: (self.folder / name).read_text() for name in self.names()}
        for words in filter(can_run, [
                "record s.json -o ./s.json", "hash s.json -o link", "import take.csv -o take.csv",
                "import - -o take.csv", "record scene.json -o s.json", "hash scene.json -o link",
                "hash scene.json -o keys.svg", "plot scene.json -o keys.svg", "bake scene.json"]):
            with open(self.folder / "take.csv") as take, open(self.folder / "s.json", "a") as end:
                done = self.shudder(*words.split(), status=1, stdin=take, stdout=end)
            self.assertIn("it is an input", done.stderr, words)
        self.assertEqual({name: (self.folder / name).read_text() for name in self.names()}, before)


if __name__ == "__main__":
    unittest.main()
