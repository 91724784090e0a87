"""shudder import of Unreal's camera shakes, against their formulas."""
import json
import runpy
import sys
import types
import unittest
from unittest import mock

import numpy as np
from numpy.testing import assert_allclose

from engines import FIXTURES, EngineTest, gradient_noise
from harness import ROOT

WAVE, PERLIN = "WaveOscillatorCameraShakePattern", "PerlinNoiseCameraShakePattern"
ZERO = "EInitialWaveOscillatorOffsetType::Zero"
AXES = ["X", "Y", "Z", "Pitch", "Yaw", "Roll", "FOV"]
LONG = np.arange(240000) / 240


def unreal_noise(x):
    return 2 * gradient_noise(x, [n / 8 for n in range(-8, 9) if n])


def blueprint(properties, *patterns, name="Boom", parent="Class'CameraShakeBase'"):
    """Each pattern is a type and its properties, and has its place in the list plus 2 as index."""
    return [{"Type": "BlueprintGeneratedClass", "Name": name + "_C",
             "SuperStruct": {"ObjectName": parent}},
            {"Type": name + "_C", "Name": f"Default__{name}_C", "Properties": properties},
            *({"Type": kind, "Name": f"Pattern_{n}", "Properties": values}
              for n, (kind, values) in enumerate(patterns))]


def refer(index):
    return {"ObjectPath": f"Game/Boom.{index}"}


def patterned(*patterns, **options):
    return blueprint({"RootShakePattern": refer(2)}, *patterns, **options)


def composite(*patterns):
    children = [refer(3 + n) for n in range(len(patterns))]
    return patterned(("CompositeCameraShakePattern", {"ChildPatterns": children}), *patterns)


def legacy(**properties):
    return blueprint(properties, parent="Class'LegacyCameraShake'")


def wave_on(axis, hertz, **timing):
    silent = {other: {"Amplitude": 0} for other in AXES}
    return WAVE, {**silent, axis: {"Amplitude": 2, "Frequency": hertz, "InitialOffsetType": ZERO},
                  "RotationAmplitudeMultiplier": 1, **timing}


def ramps(times, duration, blend_in, blend_out):
    return (np.clip(times / blend_in, 0, 1) if blend_in else 1.0 * (times >= 0),
            np.clip((duration - times) / blend_out, 0, 1) if blend_out else times < duration)


def sine(times, hertz):
    return np.sin(2 * np.pi * hertz * times)


class Unreal(EngineTest):
    def shake_of(self, exports):
        return self.convert(self.write("a.json", exports))

    def test_waves_have_their_multipliers_axes_and_linear_blends(self):
        axes = {axis: {"Amplitude": (n + 1) * (-1) ** n, "Frequency": n + 1,
                       "InitialOffsetType": ZERO} for n, axis in enumerate(AXES)}
        scales = {"LocationAmplitudeMultiplier": 3, "LocationFrequencyMultiplier": 2,
                  "RotationAmplitudeMultiplier": 0.5, "RotationFrequencyMultiplier": -1.5}
        amounts = np.array([3, -6, 9, -2, 2.5, -3, 7])
        hertz = np.array([2, 4, 6, -6, -7.5, -9, 7])
        for timing in (1.5, 0.5, 0.25), (0.501, 0, 0), (0.5, 0.4, 0.3), (0.3, 0.1, 2):
            keys = dict(zip(("Duration", "BlendInTime", "BlendOutTime"), timing))
            shake = self.shake_of(patterned((WAVE, {**axes, **scales, **keys})))
            times, poses = self.play(shake, 2)
            weight = np.multiply(*ramps(times, *timing))
            assert_allclose(poses[0] / amounts, sine(times[:, None], hertz) * weight[:, None],
                            atol=1e-3, err_msg=str(timing))

    def test_what_the_file_leaves_out_is_unreals_default(self):
        times, poses = self.play(self.shake_of(patterned((WAVE, {}))), 1.5, cameras=64)
        self.assertFalse(poses[..., 3:].any() or poses[:, times >= 1].any())
        inside = (times > 0.02) & (times < 0.98)
        weight = np.multiply(*ramps(times[inside], 1, 0.2, 0.2))
        x, y, z = (self.phases_of(poses[:, inside, axis] / weight, times[inside], 1, 1)
                   for axis in range(3))
        for phases in x, x - y, y - z:
            self.assert_spread(phases)
        self.assertEqual(self.shake_of(blueprint({}, parent="Class'DefaultCameraShakeBase'")),
                         self.shake_of(patterned((PERLIN, {}))))

    def test_perlin_noise_has_its_size_and_pace(self):
        _, poses = self.play(self.shake_of(patterned((PERLIN, {
            "LocationAmplitudeMultiplier": 10, "LocationFrequencyMultiplier": 5, "Duration": 0,
            "Y": {"Amplitude": 0.5}, "FOV": {"Amplitude": 2, "Frequency": 8}}))), 20, cameras=16)
        for axis, amount, frequency in (0, 10, 5), (1, 5, 5), (6, 2, 8):
            self.assert_size_and_pace(poses[:, 60:, axis], amount * unreal_noise(frequency * LONG))

    def test_a_stop_ramps_down_in_a_line(self):
        shake = self.shake_of(patterned(wave_on("Yaw", 3, Duration=-1, BlendOutTime=0.5)))
        times, poses = self.play(shake, 3, cues=[{"at": 2, "do": "stop", "shake": "Boom"}])
        weight = np.multiply(*ramps(times, 2.5, 0.2, 0.5))
        assert_allclose(poses[0, :, 4], 2 * sine(times, 3) * weight, atol=2e-3)

    def test_each_child_of_a_composite_has_its_own_timing(self):
        for last in 2, 0:
            times, poses = self.play(self.shake_of(composite(
                wave_on("X", 4, Duration=0.5, BlendInTime=0.1, BlendOutTime=0.3),
                wave_on("X", 3), wave_on("Roll", 5, Duration=last, BlendInTime=1))), 3)
            first = sine(times, 4) * np.multiply(*ramps(times, 0.5, 0.1, 0.3))
            second = sine(times, 3) * np.multiply(*ramps(times, 1, 0.2, 0.2))
            third = sine(times, 5) * np.multiply(*ramps(times, last or 99, 1, 0.2))
            assert_allclose(poses[0, :, 0], 2 * (first + second), atol=2e-3)
            assert_allclose(poses[0, :, 5], 2 * third, atol=0.01)

    def test_a_legacy_sine_is_in_radians_and_takes_the_lesser_ramp(self):
        pitch = {"Pitch": {"Amplitude": 3, "Frequency": 50, "InitialOffset": "EOO_OffsetZero"}}
        for timing in (1, 0.1, 0.2), (0.25, 0.1, 0.2), (0.2, 0, 0.5), (-1, 0.3, 0.2):
            times, poses = self.play(self.shake_of(legacy(
                RotOscillation=pitch, OscillationDuration=timing[0],
                OscillationBlendInTime=timing[1], OscillationBlendOutTime=timing[2])), 1.5)
            weight = np.minimum(*ramps(times, timing[0] % 100, *timing[1:]))
            assert_allclose(poses[0, :, 3], 3 * np.sin(50 * times) * weight, atol=3e-3)
        self.assertNotIn("layers", self.shake_of(legacy(RotOscillation=pitch)))
        self.assertIn("OscillationDuration is 0", self.said)

    def test_legacy_noise_and_a_sine_that_stands_still(self):
        _, poses = self.play(self.shake_of(legacy(
            OscillationDuration=-1, FOVOscillation={"Amplitude": 4},
            LocOscillation={"Z": {"Amplitude": -3, "Frequency": 9, "Waveform": "PerlinNoise"}})),
            10, cameras=32)
        self.assert_size_and_pace(poses[:, 60:, 2], 3 * unreal_noise(9 * LONG))
        self.assertIn("FOVOscillation has a frequency of 0", self.said)
        assert_allclose(poses[:, 60, 6], poses[:, -1, 6], atol=1e-3)
        assert_allclose(poses[:, 60, 6].std(), 4 / 2 ** 0.5, rtol=0.2)

    def test_the_result_reads_like_a_written_shake(self):
        cannon, musket = self.convert(FIXTURES / "Cannon.json", FIXTURES / "Musket.json")
        self.assertEqual((cannon["name"], cannon["only_one"]), ("Cannon", "start_over"))
        self.assertEqual(cannon["layers"][2]["move"], {"amount": [2.19, 2.19, 2.19], "speed": 6.96})
        self.assertEqual({key: musket[key] for key in ("duration", "fade_out", "fade_shape")},
                         {"duration": 0.6, "fade_out": 0.2, "fade_shape": "linear"})
        self.assertEqual([layer["name"] for layer in musket["layers"]], ["up", "pitch", "yaw"])
        self.assertEqual(self.shudder("check", self.write("b.json", [cannon, musket])).stderr, "")

    def test_a_child_blueprint_inherits_member_by_member(self):
        values = {"Duration": 2, "X": {"Amplitude": 5, "Frequency": 7}}
        self.write("parent.json", patterned((PERLIN, values), name="Base"))
        self.write("child.json", patterned((PERLIN, {"X": {"Amplitude": 9}}),
                                           parent="BlueprintGeneratedClass'Base_C'"))
        self.assertRegex(self.refusal("child.json"), "differs from the Blueprint Base; give")
        self.assertEqual(
            self.convert("child.json", "parent.json")[0],
            self.shake_of(patterned((PERLIN, {**values, "X": {"Amplitude": 9, "Frequency": 7}}))))

    def test_what_is_lost_or_squeezed_is_named(self):
        for exports, said in [
            (composite((WAVE, {}), ("SequenceCameraShakePattern", {})),
             r"ChildPatterns\[1\] is a SequenceCameraShakePattern, which is not carried"),
            (legacy(OscillationDuration=1, AnimSequence=refer(9)), "AnimSequence is not carried"),
            (patterned((WAVE, {"X": {"Phase": 1}})), "RootShakePattern.X.Phase is not carried"),
            (patterned((WAVE, {})) + [{"Type": "Function"}], "functions are not carried"),
            (patterned((WAVE, {}), parent="Class'MyShake'"), "MyShake sets in C[+][+]"),
            (blueprint({"bSingleInstance": True, "RootShakePattern": refer(2)}, (WAVE, {})),
             "Unreal keeps the phase"),
            (patterned((WAVE, {"RotationAmplitudeMultiplier": 30})), "tilt reaches 30 degrees"),
        ]:
            self.shake_of(exports)
            self.assertRegex(self.said, "warning: a.json: .*" + said)
        self.shake_of(patterned((WAVE, {})))
        self.assertNotIn("warning", self.said)

    def test_refusals_name_the_place_or_what_to_export(self):
        for exports, cause in [
            (patterned((WAVE, {"X": {"Amplitude": "2"}})), "RootShakePattern.X.Amplitude: must be"),
            (patterned((WAVE, {"Y": {"InitialOffsetType": "Half"}})), "random or zero"),
            (patterned((WAVE, {"Duration": 1e6})), "does not fit in a shake: duration"),
            (patterned(), "leads to no such export"),
            (patterned(("CompositeCameraShakePattern", {"ChildPatterns": [refer(2)] * 2})),
             "limit of 128 patterns"),
            (patterned(("SequenceCameraShakePattern", {})), "as a .chan file"),
            (blueprint({"Health": 3}, parent="Class'Actor'"), "camera shake's Blueprint"),
            ([{"Type": "Texture2D", "Name": "Grass"}], "Texture2D.*Save Properties"),
            ({"name": "a", "layers": []}, "needs no import"),
            (patterned((WAVE, {"Padding": ["a"] * 300000})), "1 MiB"),
        ]:
            self.assertRegex(self.refusal(self.write("a.json", exports)), "a.json: .*" + cause)
        for name, data, cause in [("a.bin", b"\xc1\x83\x2a\x9e\xf8", "Save Properties"),
                                  ("a.txt", b"Begin Object Class=A", "export_camera_shakes.py"),
                                  ("a.FBX", b"Kaydara", ".chan"),
                                  ("a.json", "[{}]".encode("utf-16"), "UTF-16")]:
            (self.folder / name).write_bytes(data)
            self.assertIn(cause, self.refusal(name))
        self.assertIn("shudder import",
                      self.shudder("fit", FIXTURES / "Cannon.json", status=1).stderr)

    def test_the_editor_script_against_a_stand_in_for_its_module(self):
        class Owner:
            def __init__(self, kind="", name="", **properties):
                self.get_class = lambda: types.SimpleNamespace(get_name=lambda: kind)
                self.get_name = lambda: name
                self.get_editor_property = properties.__getitem__

        unreal = types.SimpleNamespace(EnumBase=types.SimpleNamespace, Array=list, log=len)
        unreal.Object, unreal.StructBase = (type(name, (Owner,), {}) for name in "AB")
        unreal.Blueprint = type("Blueprint", (unreal.Object,), {})
        unreal.CameraShakeBase = type("CameraShakeBase", (unreal.Object,), {})
        wave = unreal.Object(WAVE, "W", duration=3, blend_in_time=0.5, fov=unreal.StructBase(
            amplitude=2, frequency=4, initial_offset_type=unreal.EnumBase(name="ZERO")))
        asset = unreal.Blueprint(name="Boom")
        asset.generated_class = lambda: unreal.CameraShakeBase(
            "Boom_C", "Default__Boom_C", single_instance=False, root_shake_pattern=unreal.Object(
                "CompositeCameraShakePattern", "C", child_patterns=[wave, None]))
        unreal.get_default_object = lambda shake: shake
        unreal.Paths = types.SimpleNamespace(project_saved_dir=lambda: str(self.folder))
        unreal.EditorUtilityLibrary = types.SimpleNamespace(get_selected_assets=lambda: [asset])
        with mock.patch.dict(sys.modules, unreal=unreal):
            runpy.run_path(str(ROOT / "tools/unreal/export_camera_shakes.py"), run_name="__main__")
        exports = json.loads((self.folder / "CameraShakes/Boom.json").read_text())
        self.assertEqual(self.shake_of(exports), self.shake_of(patterned((WAVE, {
            "Duration": 3, "BlendInTime": 0.5,
            "FOV": {"Amplitude": 2, "Frequency": 4, "InitialOffsetType": ZERO}}))))


if __name__ == "__main__":
    unittest.main()
