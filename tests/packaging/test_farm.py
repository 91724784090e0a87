"""The farm, with real worker processes, against a single run of the command."""
import io
import os
import signal
import socket
import subprocess
import sys
import time
import unittest

from harness import BUILD, EXAMPLES, ROOT, SHUDDER, OutsideTest, needs, snippets

needs(modules=["numpy", "distributed"])
import numpy as np  # noqa: E402
import psutil  # noqa: E402

FARM = [sys.executable, "-m", "shudder.farm"]
SPLIT = ["--frames-per-shard=250", "--cameras-per-shard=3"]

# Loaded into every process of the farm: it stops, and notes, any use of another address.
LOOPBACK_ONLY = """import os, sys
def guard(event, arguments):
    if event in ("socket.bind", "socket.connect") and isinstance(arguments[1], tuple):
        with open(os.path.join(os.path.dirname(__file__), "addresses"), "a") as log:
            print(arguments[1][0] or "any", file=log)
        if arguments[1][0] != "127.0.0.1":
            raise OSError("not loopback")
sys.addaudithook(guard)
"""
SCHEDULER = """import sys
from shudder.farm import connect
if __name__ == "__main__":
    with connect(workers=1) as client:
        print(client.scheduler.address, flush=True)
        sys.stdin.read()
"""


class Farm(OutsideTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        guard = cls.write("guard/sitecustomize.py", LOOPBACK_ONLY).parent
        cls.env["PYTHONPATH"] = f"{BUILD}/tools/python:{guard}"
        cls.env["DASK_TEMPORARY_DIRECTORY"] = str(cls.folder)
        for scene in [EXAMPLES / "demo.json", ROOT / "bench/workloads/match.json"]:
            cls.out(SHUDDER, "record", scene, "-o", scene.stem + ".shudder")

        # Most tests share one cluster, which they join as they would a remote one.
        cluster, cls.address = cls.start_cluster()
        cls.addClassCleanup(cluster.communicate)

    @classmethod
    def start_cluster(cls):
        """It runs until its standard input is closed."""
        cluster = subprocess.Popen(
            [sys.executable, cls.write("scheduler.py", SCHEDULER)], env=cls.env,
            cwd=cls.folder / "guard", stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        return cluster, cluster.stdout.readline().strip()

    def tearDown(self):
        self.assertEqual(set((self.folder / "guard/addresses").read_text().split()), {"127.0.0.1"})

    def farm(self, *words):
        return self.attempt(*FARM, "--scheduler", self.address, *words)

    def single_run(self, *words):
        self.out(SHUDDER, "bake", *words, "-o", "single.npy")
        return (self.folder / "single.npy").read_bytes()

    def assert_same_file(self, name, *words):
        self.assertTrue((self.folder / name).read_bytes() == self.single_run(*words), name)

    def test_many_inputs_and_a_second_run(self):
        inputs = ["demo.shudder", EXAMPLES / "everything.json", "screen_trauma"]
        words = [*inputs, "-o", "many", "--join", *SPLIT]
        done = self.farm(*words)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertRegex(done.stderr, r"^0 of (\d+) shards\n(.*\n)*\1 of \1 shards\n$")
        for source, name in zip(inputs, ["demo", "everything", "screen_trauma"]):
            self.assert_same_file(f"many/{name}.npy", source)

        lost, *kept = sorted(self.folder.glob("many/demo/*.npy"))
        lost.unlink()
        before = [path.stat().st_ino for path in kept]
        self.assertEqual(self.farm(*words).returncode, 0)
        self.assertEqual([path.stat().st_ino for path in kept], before)
        self.assert_same_file("many/demo.npy", "demo.shudder")
        self.assertIn("every shard is there already", self.farm(*words).stderr)

        done = self.farm(*words, "--fps=24")
        self.assertEqual(done.returncode, 1)
        self.assertIn("a bake with another fps", done.stderr)

    def test_the_options_of_bake(self):
        options = ["--fps=30000/1001", "--frames=100:9999", "--speed=0.5", "--samples=2",
                   "--applied", "--shutter=90", "--comfort=shake=0.5", "--comfort=body=2",
                   "--comfort=level_horizon=true", "--camera=spectator", "--camera=runner",
                   "--no-hold"]
        done = self.farm("demo.shudder", "-o", "options", "--join", "--cameras-per-shard=1",
                         *options)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assert_same_file("options/demo.npy", "demo.shudder", *options)

    def test_other_shakes_over_a_range_of_seconds(self):
        shakes = self.write("other.json", '{"name": "match_operator", "plays": "until_stopped", '
                            '"layers": [{"kind": "wave", "tilt": {"amount": [3, 0, 0]}}]}')
        options = ["match.shudder", "--shakes=other.json", "--seconds=6.5:8", "--camera=player.3"]
        words = [*options, "-o", "other", "--join", "--frames-per-shard=40"]
        done = self.farm(*words)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assert_same_file("other/match.npy", *options)
        self.assertNotEqual(self.single_run(*options), self.single_run(options[0], *options[2:]))
        shakes.write_text(shakes.read_text().replace("[3,", "[4,"))
        self.assertIn("a bake with another input_sha256", self.farm(*words).stderr)

    def test_a_shake_is_staged_as_for_bake(self):
        options = ["body_jump", "--set=character.speed=200", "--event=land@0.5=0.8",
                   "--event=jump@0.1", "--duration=2", "--frames=40"]
        done = self.farm(*options, "-o", "staged", "--join")
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assert_same_file("staged/body_jump.npy", *options)

    def test_damage_fails_its_shards_and_no_others(self):
        whole = bytearray((self.folder / "demo.shudder").read_bytes())
        whole[len(whole) * 3 // 4] ^= 1
        (self.folder / "torn.shudder").write_bytes(whole)
        done = self.farm("torn.shudder", "demo.shudder", "-o", "torn", "--join", *SPLIT)
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stderr, r"shudder.farm: .*torn\.shudder")
        self.assertFalse((self.folder / "torn/torn.npy").exists())
        self.assertIn(len(list(self.folder.glob("torn/torn/*.npy"))), range(1, 9))
        self.assert_same_file("torn/demo.npy", "demo.shudder")

    def test_bad_input_writes_nothing(self):
        for status, said, *words in [
                (1, "absent.shudder", "demo.shudder", "absent.shudder"),
                (1, "nobody", "demo.shudder", "--camera=nobody"),
                (1, "frames 0 to 720", "demo.shudder", "--frames=9000:"),
                (1, "would both go to", "demo.shudder", EXAMPLES / "demo.json"),
                (1, "shutter", "demo.shudder", "--shutter=400"),
                (2, "--fps", "demo.shudder", "--fps=0"),
                (2, "local cluster", "demo.shudder", "--workers=2")]:
            done = self.farm(*words, "-o", "bad")
            self.assertEqual(done.returncode, status, done.stderr)
            self.assertIn(said, done.stderr)
            self.assertNotIn("Traceback", done.stderr)
            self.assertFalse((self.folder / "bad").exists())

    def test_a_scheduler_that_does_not_answer(self):
        with socket.socket() as closed:
            closed.bind(("127.0.0.1", 0))
            address = "tcp://127.0.0.1:%d" % closed.getsockname()[1]
            done = self.attempt(*FARM, "demo.shudder", "-o", "unheard", "--scheduler", address,
                                DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT="0.2s")
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stderr, f"^shudder.farm: .*{address}")

    def test_a_scheduler_that_goes_away(self):
        cluster, address = self.start_cluster()
        with subprocess.Popen(
                [*FARM, "match.shudder", "-o", "left", "--frames-per-shard=2", "--scheduler",
                 address], env=dict(self.env, DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT="3s"),
                cwd=self.folder, stderr=subprocess.PIPE, text=True) as farm:
            while farm.poll() is None and not any(self.folder.glob("left/match/*.npy")):
                time.sleep(0.01)
            cluster.communicate()
            said = farm.communicate()[1]
        self.assertEqual(farm.returncode, 1, said)
        self.assertEqual(said.count("lost the scheduler"), 1, said)

    def kill_a_writer(self, farm):
        """Kills one of the farm's own workers in the middle of a shard."""
        while farm.poll() is None:
            for worker in psutil.Process(farm.pid).children():
                try:
                    if not any(file.path.endswith(".part") for file in worker.open_files()):
                        continue
                    worker.suspend()
                    if any(file.path.endswith(".part") for file in worker.open_files()):
                        return worker.send_signal(signal.SIGKILL)
                    worker.resume()
                except (psutil.NoSuchProcess, FileNotFoundError):
                    pass
            time.sleep(0.002)
        self.fail("the farm ended before a worker could be killed")

    def test_a_worker_is_killed_midway(self):
        options = ["match.shudder", "--frames=0:599", "--samples=2"]
        with subprocess.Popen([*FARM, *options, "-o", "killed", "--join", "--workers=2",
                               "--frames-per-shard=200", "--cameras-per-shard=512"],
                              cwd=self.folder, env=self.env, stderr=subprocess.PIPE) as farm:
            self.kill_a_writer(farm)
            said = farm.communicate()[1]
        self.assertEqual(farm.returncode, 0, said)
        self.assert_same_file("killed/match.npy", *options)
        self.assertEqual(list(self.folder.glob("killed/**/.*")), [])

    def test_ctrl_c_keeps_whole_shards(self):
        with subprocess.Popen(
                [*FARM, "match.shudder", "-o", "stopped", "--workers=1", "--frames-per-shard=2"],
                cwd=self.folder, env=self.env, stderr=subprocess.PIPE, text=True, process_group=0,
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as farm:
            while farm.poll() is None and not any(self.folder.glob("stopped/match/*.npy")):
                time.sleep(0.01)
            os.killpg(farm.pid, signal.SIGINT)
            said = farm.communicate()[1]
        self.assertEqual(farm.returncode, 130, said)
        self.assertNotIn("KeyboardInterrupt", said)
        shapes = {np.load(shard).shape for shard in self.folder.glob("stopped/match/*.npy")}
        self.assertEqual(shapes - {(1, 1024, 7)}, {(2, 1024, 7)})

    def test_the_manual(self):
        program = snippets("rendering.md", "python")[0].replace("tcp://head:8786", self.address)
        self.out(sys.executable, "-c", program)
        self.assert_same_file("demo.npy", "demo.shudder", "--fps=24")

    def test_a_slurm_array(self):
        path = f"{SHUDDER.parent}:{os.environ['PATH']}"
        for task in [2, 0, 1, 0]:
            self.out(EXAMPLES / "slurm_array.sh", "demo.shudder", "slurm", 100, "--fps=24",
                     SLURM_ARRAY_TASK_ID=task, PATH=path)
        shards = sorted(self.folder.glob("slurm/*.npy"))
        joined = np.concatenate([np.load(shard) for shard in shards])
        single = np.load(io.BytesIO(self.single_run("demo.shudder", "--fps=24")))
        self.assertTrue(joined.tobytes() == single.tobytes())

    def test_a_slurm_array_keeps_no_shards_of_another_bake(self):
        def task(number, recording, *options):
            return self.attempt(EXAMPLES / "slurm_array.sh", recording, "mixed", 100, *options,
                                SLURM_ARRAY_TASK_ID=number,
                                PATH=f"{SHUDDER.parent}:{os.environ['PATH']}")

        whole = (self.folder / "demo.shudder").read_bytes()
        (self.folder / "half.shudder").write_bytes(whole[:len(whole) * 3 // 4])
        (self.folder / "moved.shudder").write_bytes(whole)
        self.assertEqual(task(0, "demo.shudder", "--fps=24").returncode, 0)
        for number, *words in [(0, "demo.shudder", "--fps=60"), (1, "demo.shudder"),
                               (1, "half.shudder", "--fps=24")]:
            done = task(number, *words)
            self.assertEqual(done.returncode, 1)
            self.assertIn("other options, another input", done.stderr)
        self.assertEqual(task(1, "moved.shudder", "--fps=24").returncode, 0)
        self.assertEqual(len(list(self.folder.glob("mixed/*"))), 3)
        (self.folder / "mixed/.manifest").unlink()
        self.assertIn("unknown bake", task(2, "demo.shudder", "--fps=24").stderr)


unittest.main()
