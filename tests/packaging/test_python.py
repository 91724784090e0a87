"""The Python package, as it lies in the build folder."""
import copy
import ctypes
import dataclasses
import gc
import pickle
import re
import sys
import tracemalloc
import unittest

from harness import BUILD, EXAMPLES, ROOT, SHUDDER, OutsideTest, golden, needs, snippets

needs("cc", modules=["numpy", "pycparser"])
sys.path.insert(0, str(BUILD / "tools/python"))
import numpy as np  # noqa: E402
import shudder  # noqa: E402
from layouts import API, c_layouts  # noqa: E402
from shudder import (AimDef, Channel, ComfortDef, LayerDef, PlayDef, Scene, ShakeDef,  # noqa: E402
                     World, _native)

DEMO = EXAMPLES / "demo.json"
NOD = ShakeDef(name="nod", layers=[LayerDef(kind="kick", tilt=Channel(amount=[2, 0, 0]))])
HOLD = ShakeDef(name="hold", plays="until_stopped", fade_in=0, layers=[LayerDef(
    kind="curve", when="continuous", tilt=Channel(keys=[[shudder.Key(0, 1)], [], []]))])
PITCH = shudder.POSE_AXES.index("pitch")


def fnv(state, data):
    state ^= 0xcbf29ce484222325
    for byte in data:
        state = (state ^ byte) * 0x100000001b3 % 2**64
    return state


class Declarations(OutsideTest):
    def test_both_bindings_are_current(self):
        self.out(sys.executable, ROOT / "tools/bindings/generate.py", "--check")

    def test_structs_lie_as_in_c(self):
        for name, number in c_layouts(self).items():
            struct, _, field = name.partition(".")
            struct = getattr(_native, struct)
            self.assertEqual(getattr(struct, field).offset if field else ctypes.sizeof(struct),
                             number, name)

    def test_every_call_on_a_world_has_a_method(self):
        used = "".join(path.read_text() for path in ROOT.glob("tools/python/shudder/*.py"))
        calls = {name for name, call in API.functions.items()
                 if call.parameters and call.parameters[0].type == "shd_world"}
        self.assertEqual(calls - set(re.findall(r"lib\.(\w+)", used)), set())

    def test_the_manual(self):
        program = "\n".join(snippets("python.md", "python")).replace("docs/examples", str(EXAMPLES))
        self.out(sys.executable, "-Werror", "-c", program, PYTHONPATH=BUILD / "tools/python")


class Worlds(OutsideTest):
    def setUp(self):
        self.world = self.enterContext(World())
        self.cameras = self.world.add_cameras(4)
        self.world.add_shake(NOD)
        self.world.add_shake(HOLD)

    def pitches(self, seconds=3):
        self.world.step(seconds)
        return self.world.poses(self.cameras)[:, PITCH].tolist()

    def test_golden_hash_on_every_backend(self):
        """The poses of the scene "library" of tests/platforms."""
        for backend in shudder.backends():
            world, hashed = World(seed=0x5eed0f5ca1ab1e5, backend=backend), 0
            for name in shudder.library_shakes():
                world.play(world.add_camera(), name)
            for name in shudder.library_rigs():
                world.set_rig(world.add_camera(), name)
            cameras, runner = world.cameras(), shudder.characters(1)
            world.add_trauma(cameras, 1)
            for frame in range(30):
                airborne = 12 <= frame < 20
                runner["velocity"] = 200 + 15 * frame, 60, 150 * (14 - frame) * airborne
                runner["flags"] = shudder.CHARACTER_SPRINTING
                runner["flags"] |= 0 if airborne else shudder.CHARACTER_GROUNDED
                world.set_characters(cameras, runner)
                world.step_time(shudder.SECOND // 30)
                inside = world.sample(cameras, 1 / 90, window=0 if frame % 2 else 1 / 24)
                for pose in [*inside, *world.poses(cameras)]:
                    hashed = fnv(hashed, pose.tobytes())
            self.assertEqual(hashed, golden("library")[0], backend)

    def test_batches_are_not_copied(self):
        cameras = self.world.add_cameras(20000)
        crowd = np.zeros(len(cameras), [("pose", "f4", 7), ("fear", "f4"), ("shot", shudder.SHOT),
                                        ("view", shudder.VIEW)])
        crowd["shot"], crowd["fear"] = shudder.shots(1), np.arange(len(cameras))
        crowd["shot"]["position"][:, 0] = crowd["fear"]
        self.world.play_many(cameras, "nod")
        tracemalloc.start()
        self.addCleanup(tracemalloc.stop)
        self.world.set_shots(cameras, crowd["shot"])
        self.world.set_values(cameras, "fear", crowd["fear"])
        self.world.step(0.1)
        self.world.poses(cameras, out=crowd["pose"])
        self.world.apply(cameras, out=crowd["view"])
        self.assertLess(tracemalloc.get_traced_memory()[1], len(cameras))
        self.assertTrue((crowd["pose"][:, PITCH] == 2).all())
        self.assertTrue((crowd["view"]["position"][:, 0] == crowd["fear"]).all())
        self.assertEqual(self.world.read_signal(cameras[123], "value.fear"), 123)

    def test_inputs_in_any_shape_that_makes_sense(self):
        for values in [0.5, [0.5], [0, 0, 0, 0.5], np.array([0.5, 0, 0, 0], "f4")[::-1],
                       np.full(4, 0.5, ">f8")]:
            self.world.set_focus(list(self.cameras), 0)
            self.world.set_focus(self.cameras[::-1][::-1], values)
            self.world.step(0.1)
            self.assertEqual(self.world.read_signal(self.cameras[3], "focus"), 0.5)
        self.assertEqual(self.world.poses([]).shape, (0, 7))

    def test_mistakes_raise_and_change_nothing(self):
        world, cameras, before = self.world, self.cameras, self.world.state_hash()
        one, frozen = cameras[0], np.zeros((4, 7), "f4")
        frozen.flags.writeable = False
        for kind, words, call in [
                (shudder.Error, "weapon_rifel", lambda: world.play(cameras[0], "weapon_rifel")),
                (shudder.Error, "strength", lambda: world.play(one, "nod", PlayDef(strength=-1))),
                (shudder.Error, "abacus", lambda: World(backend="abacus")),
                (shudder.Error, "nowhere.json", lambda: world.load_shakes("nowhere.json")),
                (ValueError, "unreal, unity", lambda: World("unreel")),
                (ValueError, "seed", lambda: world.play(cameras[0], "nod", PlayDef(seed=-1))),
                (ValueError, "seeds", lambda: world.add_cameras(1, seeds=np.array([2**32]))),
                (ValueError, "direction", lambda: world.play(one, "nod", PlayDef(direction=[1]))),
                (ValueError, "character 0", lambda: world.send_event(cameras, "a\0b")),
                (ValueError, "shape", lambda: world.set_focus(cameras, [0, 1])),
                (ValueError, "finite", lambda: world.sample(cameras, float("nan"))),
                (ValueError, "out", lambda: world.poses(cameras, np.zeros((3, 7), "f4"))),
                (ValueError, "out", lambda: world.poses(cameras, np.zeros((4, 7)))),
                (ValueError, "out", lambda: world.poses(cameras, np.zeros((7, 4), "f4").T)),
                (ValueError, "out", lambda: world.poses(cameras, np.zeros((4, 7), "f4")[::-1])),
                (ValueError, "out", lambda: world.poses(cameras, frozen)),
                (TypeError, "shd_step", lambda: world.step("soon")),
                (TypeError, "camera", lambda: world.poses([0, 1])),
                (TypeError, "one camera", lambda: world.pose(cameras)),
                (TypeError, "PlayDef", lambda: world.play(cameras[0], "nod", ComfortDef())),
                (TypeError, "position", lambda: world.set_shots(cameras, np.zeros(4))),
                (TypeError, "copied", lambda: copy.copy(world))]:
            with self.subTest(words), self.assertRaisesRegex(kind, words):
                call()
        self.assertEqual(world.state_hash(), before)
        with self.assertRaises(shudder.Error) as raised:
            world.pose(shudder.Camera(99, 1))
        self.assertEqual(pickle.loads(pickle.dumps(raised.exception)).status, "stale")
        world.close()
        self.assertRaisesRegex(ValueError, "closed", world.step, 1)

    def test_definitions_come_back_as_they_went_in(self):
        other = World()
        for name in shudder.library_shakes():
            shake = self.world.shake_info(self.world.add_library_shake(name)).definition
            self.assertEqual(other.shake_info(other.add_shake(shake)).definition, shake)
        other.set_mixer(self.world.mixer())
        self.assertEqual(other.mixer(), self.world.mixer())
        path = self.write("hold.json", shudder.shake_to_json(HOLD))
        self.assertEqual(shudder.read_shakes(path), [self.world.shake_info("hold").definition])
        other.load_shakes(path)
        self.assertEqual(other.layer_info("hold", 0).when, "continuous")
        with self.assertWarnsRegex(UserWarning, "nonesuch"):
            other.add_shake(ShakeDef(name="lost", group="nonesuch", layers=NOD.layers))

    def test_a_play_for_each_camera(self):
        how = [shudder.PlayDef(strength=strength) for strength in (0.5, 1, 1.5, 2)]
        self.world.play_each(self.cameras, ["hold"] * 4, how)
        self.assertEqual(self.pitches(), [0.5, 1, 1.5, 2])
        with self.assertRaisesRegex(ValueError, "each of 4 cameras"):
            self.world.play_each(self.cameras, ["hold"])

    def test_plays_and_the_mixer(self):
        world, (a, b, c, d) = self.world, self.cameras
        world.reserve(8, "hold")
        plays = world.play_many(self.cameras, "hold")
        world.set_strength(plays[0], 2)
        world.push_scale(b, "impacts", "menu", 0.5)
        world.set_comfort(c, ComfortDef(groups=[shudder.GroupScale("impacts", 0.25)]))
        world.watch(d, a)
        self.assertEqual(self.pitches(), [2, 0.5, 0.25, 2])
        self.assertEqual((world.scale(b, "impacts"), world.comfort(c).groups[0].scale), (0.5, 0.25))
        self.assertEqual(world.read_play(a, 0).levels, [2])
        self.assertEqual(world.read_camera(d).watching, shudder.Camera(*a))
        world.stop(plays[0])
        world.pop_scale(b, "impacts", "menu")
        world.set_shake_strength(b, "hold", 3)
        world.set_enabled(c, False)
        self.assertEqual(self.pitches(), [0, 3, 0, 0])
        self.assertEqual(world.explain(c, "hold")[0], "disabled")
        self.assertEqual([world.is_playing(play) for play in plays[:2]], [False, True])
        world.stop_shake(b)
        self.assertEqual(self.pitches(), [0, 0, 0, 0])

    def test_sources(self):
        world, (a, b, c, d) = self.world, self.cameras
        world.set_body(a, ["hold"])
        world.add_rig(shudder.RigDef(name="crane", also_running=["hold"]))
        world.set_rig(b, "crane")
        world.set_tags(c, 2)
        zone = shudder.VolumeDef(shape="sphere", radius=9, shake="hold", tags=2, strength=3)
        volume = world.add_volume(zone)
        world.add_timeline(shudder.TimelineDef(name="cut", clips=[
            shudder.ClipDef(shake="hold", start=0, end=10, strength=4)]))
        world.set_timeline(d, "cut", head=5, playing=False)
        world.step(0)
        self.assertEqual(self.pitches(), [1, 1, 3, 4])
        self.assertEqual(world.find_rig("crane").also_running, ["hold"])
        world.remove_volume(volume)
        self.assertEqual(world.play_at("hold", shudder.PlaceDef(inner=9, tags=2)), 1)
        self.assertEqual(self.pitches()[2], 1)

    def test_events_and_aim(self):
        world, (a, b, *_) = self.world, self.cameras
        world.set_event_shake(a, "hit", "nod")
        world.send_event(a, "hit", strength=0.5)
        world.aim(b, AimDef(at="point", point=[100, 100, 0], speed=100))
        self.assertEqual(self.pitches(0.1)[0], 1)
        self.assertEqual(world.events(self.cameras)["name"].tolist(), [shudder.name_id("hit")])
        self.assertAlmostEqual(world.aims(b)[0, shudder.ANGLE_AXES.index("yaw")], 45, places=3)

    def test_settings_and_changes_of_mind(self):
        world, (a, b, c, d) = self.world, self.cameras
        world.set_group(shudder.GroupDef(name="impacts", volume=2))
        world.set_handheld(a, "hold")
        world.set_interest(b, shudder.InterestDef(shake="hold", strength=2, aims=False))
        world.set_tags(c, 2)
        zone = shudder.VolumeDef(shape="sphere", radius=9, shake="hold", tags=2)
        world.set_volume(world.add_volume(zone), dataclasses.replace(zone, strength=3))
        world.step(0)
        self.assertEqual(self.pitches(), [2, 4, 6, 0])
        groups = [group.name for group in world.mixer().groups]
        self.assertEqual(world.read_group(a, groups.index("impacts")).sum.pitch, 2)
        self.assertEqual([world.is_shaking(a), world.is_shaking(d)], [True, False])
        self.assertIn(world.shake_at(0), [world.find_shake("nod"), world.find_shake("hold")])

        world.aim(d, AimDef(at="point", point=[100, 0, 0], speed=100))
        world.set_heads(d, [[10, 0]])
        world.mark_heads(d, "pose_change_end")
        world.set_thresholds(shudder.ThresholdsDef(walk_speed=500))
        walker = shudder.characters(1)
        walker["velocity"] = 200, 0, 0
        world.set_characters(a, walker)
        world.set_time_scale(0.5)
        world.step(np.float32(2))
        self.assertAlmostEqual(world.aims(d)[0, shudder.ANGLE_AXES.index("pitch")], -10, places=3)
        self.assertEqual(world.read_camera(a).locomotion, "standing")
        self.assertEqual(world.info().world_time, 4 * shudder.SECOND)
        world.remove_cameras([a, c])
        self.assertEqual(world.cameras()["slot"].tolist(), [1, 3])

    def test_clocks_and_profiles(self):
        world, (a, b, *_) = self.world, self.cameras
        world.add_clock("slow")
        world.set_clock(a, "slow")
        world.set_clock_scale("slow", 0.25)
        quiet = dataclasses.replace(world.group("impacts"), volume=0.5)
        world.add_profile(shudder.ProfileDef(name="quiet", groups=[quiet]))
        world.set_profile(b, "quiet")
        world.play_many(self.cameras, "hold")
        self.assertEqual(self.pitches(2), [1, 0.5, 1, 1])
        self.assertEqual([world.read_play(camera, 0).age for camera in (a, b)], [0.5, 2])
        self.assertEqual((world.read_camera(a).clock, world.read_camera(b).profile),
                         ("slow", "quiet"))

    def test_the_ground_heads_directions_and_the_origin(self):
        world, (a, b, c, d) = self.world, self.cameras
        walker = shudder.characters(1)
        walker["velocity"], walker["position"] = (200, 0, 0), (100, 0, 0)
        walker["flags"] |= shudder.CHARACTER_HAS_POSITION
        world.set_characters([a, b], walker)
        world.set_grounds([a, b], velocity=[[200, 0, 0], [0, 0, 0]])
        world.set_head_heights(a, 50)
        world.set_shots(c, shudder.shots(1))
        world.aim(c, AimDef(at="camera", camera=shudder.Camera(*a), speed=100))
        world.add_shake(ShakeDef(name="shove", layers=[LayerDef(
            kind="kick", when="event", event="hit", directional=True,
            move=Channel(amount=[2, 0, 0]))]))
        world.play(d, "shove")
        world.send_event(d, "hit", direction=(0, 1, 0))
        world.shift_origin((10, 20, 30))
        world.step(0.1)
        self.assertEqual([world.read_camera(each).locomotion for each in (a, b)],
                         ["standing", "walking"])
        self.assertAlmostEqual(world.aims(c)[0, 0], np.degrees(np.arctan(0.5)), places=2)
        self.assertAlmostEqual(world.pose(d).right, 2, places=4)
        self.assertEqual(world.apply(c)["position"].tolist(), [[-10, -20, -30]])
        self.assertRaises(ValueError, world.shift_origin, (1, 2))

    def test_limits_channels_rumble_and_an_eased_restore(self):
        world, (a, b, c, d) = self.world, self.cameras
        world.set_move_limits([a, b], [shudder.MoveLimitDef(radius=1), shudder.MoveLimitDef()])
        world.set_comfort(c, ComfortDef(tilt=0, at_once=True))
        world.set_rumble_strength([a, c])
        saved = world.snapshot()
        world.play_many(self.cameras, "world_explosion", PlayDef(seed=1, has_seed=True))
        self.assertEqual(self.pitches(0.1)[2], 0)
        moves = np.linalg.norm(world.poses(self.cameras)[:, :3], axis=1)
        self.assertTrue(moves[0] <= 1 < moves[1])
        self.assertEqual((world.rumble(self.cameras) > 0).sum(axis=1).tolist(), [2, 0, 2, 0])
        shown = world.pose(d)
        world.restore(saved, ease=True)
        self.assertAlmostEqual(self.pitches(0.1)[3], shown.pitch, places=5)
        self.assertEqual(self.pitches(1), [0] * 4)
        self.assertRaises(ValueError, world.set_move_limits, self.cameras, [])
        self.assertTrue(Scene("world_explosion", rumble=True).rumble(0.2).all())

    def test_compose_gives_the_view_of_any_shot(self):
        world, camera, shot = self.world, self.cameras[0], shudder.shots(1)
        shot["rotation"] = shudder.rotation_from_angles("unreal", 10, 20, 0)
        world.set_shots(camera, shot)
        world.play(camera, "world_explosion")
        world.step(0.1)
        pose, = world.poses(camera)
        view = shudder.compose("unreal", shot, pose)
        self.assertEqual(view.tobytes(), world.apply(camera).tobytes())
        shot["fov"] = 90
        self.assertAlmostEqual(shudder.compose("unreal", shot, pose)["fov"], view["fov"] + 30, 4)

    def test_rollback_and_recording(self):
        world, path = self.world, self.folder / "live.shudder"
        world.record(path).add_note("map", b"dunes")
        gc.collect()
        world.play(self.cameras[0], "world_explosion")
        saved, first = world.snapshot(), self.pitches(0.25)
        world.restore(saved)
        self.assertEqual(self.pitches(0.25), first)
        live = world.sample(self.cameras, 0.125)
        world.close()
        self.assertTrue(live.any())
        self.assertEqual(Scene(path).sample(0.125).tobytes(), live.tobytes())

    def test_the_last_seconds_are_saved_as_a_clip(self):
        recorder = self.world.record(None, shudder.RecorderDef(keep_last=1))
        for _ in range(40):
            self.world.play(self.cameras[0], "world_explosion")
            self.world.step(0.25)
        recorder.save_last(self.folder / "clip.shudder")
        clip = Scene(self.folder / "clip.shudder")
        self.assertEqual(clip.info().duration, 1 * shudder.SECOND)
        self.assertEqual(clip.sample(1).tobytes(), self.world.sample(self.cameras, 0).tobytes())
        self.assertRaises(FileNotFoundError, recorder.save_last, self.folder / "no/such.shudder")

    def test_a_recording_that_cannot_be_written(self):
        self.assertRaises(FileNotFoundError, self.world.record, self.folder / "no/such.shudder")
        self.assertRaisesRegex(OSError, "No space", self.world.record, "/dev/full")


class Scenes(OutsideTest):
    def command(self, *words):
        self.out(SHUDDER, "bake", *words, "-o", "baked.npy")
        return np.load(self.folder / "baked.npy")

    def test_the_same_bits_as_the_command(self):
        recording = self.folder / "demo.shudder"
        Scene(DEMO).record(recording)
        for source in [DEMO, recording, EXAMPLES / "everything.json", "weapon_rifle"]:
            self.assertEqual(Scene(source).bake(fps=29.97).tobytes(),
                             self.command(source, "--fps", "30000/1001").tobytes(), source)
        scene = Scene(recording, cameras=["spectator"], comfort=ComfortDef(shake=0.5))
        views = scene.bake(range(700, 720), speed=0.5, samples=3, shutter=90, applied=True)
        rows = self.command(recording, "--camera=spectator", "--comfort=shake=0.5", "--applied",
                            "--frames=700:719", "--speed=0.5", "--samples=3", "--shutter=90")
        self.assertTrue(np.array_equal(views["rotation"], rows[..., 3:7]))

    def test_a_stage_can_be_steered(self):
        scene = Scene("body_jump", signals={"character.speed": 300}, duration=1,
                      events=[shudder.StagedEvent("land", 0.5, 0.8)])
        options = ["--set=character.speed=300", "--duration=1", "--event=land@0.5=0.8"]
        self.assertEqual(scene.bake().tobytes(), self.command("body_jump", *options).tobytes())

    def test_looking_inside(self):
        with Scene(DEMO) as scene:
            world = scene.world
            scene.seek(1)
            runner = scene.cameras()[scene.camera_names.index("runner")]
            self.assertEqual(world.read_camera(runner).locomotion, "sprinting")
            self.assertRaisesRegex(shudder.Error, "outside", scene.sample, scene.duration + 1)
        self.assertRaisesRegex(ValueError, "closed", world.info)

    def test_no_file_that_was_read_is_recorded_over(self):
        texts = {self.folder / "a.json": '{"duration": 0.1, "include": "b.json"}',
                 self.folder / "b.json": '{"name": "b"}', self.folder / "c.json": '{"name": "c"}'}
        for path, text in texts.items():
            path.write_text(text)
        scene, include, shakes = texts
        (self.folder / "link").symlink_to(include)
        for path in scene, include, self.folder / "link":
            self.assertRaisesRegex(ValueError, "it is an input", Scene(scene).record, path)
        with World() as world:
            world.load_shakes(shakes)
            self.assertRaisesRegex(ValueError, "it is an input", world.record, shakes)
        self.assertEqual({path: path.read_text() for path in texts}, texts)

    def test_warnings(self):
        path = self.folder / "a.json"
        path.write_text('[{"name": "a", "group": "x", "layers": [{"kind": "kick"}]},'
                        ' {"name": "b"}]')
        self.assertWarnsRegex(UserWarning, 'a: .*no group "x"', World().load_shakes, path)
        self.assertWarnsRegex(UserWarning, "can be missed", Scene("weapon_rifle").bake, fps=6)

    def match(self, *names):
        """Players join at each second, and take slot 0 in turn, while one more stays in slot 1."""
        path = self.folder / "match.shudder"
        with World() as world, world.record(path) as recorder:
            world.add_shake(NOD)
            recorder.add_note("map", b"dunes")
            cameras = [world.add_camera(), world.add_camera()]
            for strength, name in enumerate(names, 1):
                if name:
                    recorder.name_camera(cameras[0], name)
                world.play(cameras[0], NOD.name, PlayDef(strength=strength / 4))
                for _ in range(60):
                    world.step(1 / 60)
                world.remove_cameras(cameras[0])
                cameras[0] = world.add_camera()
        return path

    def test_each_player_of_a_slot_is_a_camera(self):
        for names, shown, order in [
                ([None] * 3, ["camera.0", "camera.1", "camera.0#2", "camera.0#3"], [0, 2, 3]),
                (["ada", "bo", "ada"], ["ada", "camera.1", "bo"], [0, 2, 0]),
                (["camera.1", None], ["camera.1", "camera.1#2", "camera.0"], [0, 2])]:
            path = self.match(*names)
            scene = Scene(path)
            self.assertEqual((scene.camera_names, scene.notes()), (shown, {"map": b"dunes"}))
            poses = scene.bake()[:-1].reshape(len(names), 60, len(shown), 7)
            self.assertEqual([list(np.flatnonzero(second.any((0, 2)))) for second in poses],
                             [[index] for index in order])
            self.assertEqual(Scene(path, cameras=shown[-1:]).bake().tobytes(),
                             scene.bake()[:, -1].tobytes())
        self.assertRegex(self.out(SHUDDER, "show", path), r"map +dunes")

    def test_other_shakes_and_a_track(self):
        path = self.match("ada")
        (self.folder / "still.json").write_text(shudder.shake_to_json(ShakeDef(name=NOD.name)))
        self.assertTrue(Scene(path).bake().any())
        self.assertFalse(Scene(path, shakes=self.folder / "still.json").bake().any())
        keys = self.folder / "keys.json"
        keys.write_text('[{"time": 0}, {"time": 1, "position": [0, 0, -3]}]')
        self.assertEqual(Scene("body_walk", track=keys).bake().tobytes(),
                         self.command("body_walk", "--track", keys).tobytes())

    def test_a_range_in_seconds(self):
        scene = Scene(DEMO)
        self.assertEqual(scene.frames_between(1, 2, fps=24), range(24, 49))
        frames = scene.frames_between(1.001, 1.5, fps=24, speed=0.25)
        self.assertEqual(frames, range(97, 145))
        self.assertEqual(scene.bake(frames, fps=24, speed=0.25).tobytes(), self.command(
            DEMO, "--seconds=1.001:1.5", "--fps=24", "--speed=0.25").tobytes())
        self.assertFalse(scene.frames_between(1000, 2000))

    def test_bad_input(self):
        with self.assertRaisesRegex(shudder.Error, r"mine\.json.*duraton"):
            Scene("mine.json", text='{"version": 1, "duration": 1, "duraton": 1}')
        self.assertRaisesRegex(shudder.Error, "nobody", Scene, DEMO, cameras=["nobody"])
        self.assertRaisesRegex(shudder.Error, "samples", Scene(DEMO).bake, samples=0)
        path = self.folder / "short.shudder"
        Scene(DEMO).record(path)
        self.assertRaises(shudder.Error, Scene(DEMO, cameras=["runner"]).record, path)
        self.assertRaisesRegex(OSError, "no/such", Scene(DEMO).record, self.folder / "no/such")
        Scene(path).verify()
        self.assertEqual(list(self.folder.glob(".*")), [])
        path.write_bytes(path.read_bytes()[:-2000])
        self.assertWarnsRegex(UserWarning, "cut short", Scene, path)


unittest.main()
