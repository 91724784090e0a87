"""A take's header is understood, or the take is refused with a way to name its columns."""
import json
import unittest

import numpy as np
from numpy.testing import assert_allclose

from harness import CommandTest

FRAME = np.arange(301)
TIME = FRAME / 30
HALF = np.radians(2) * np.sin(2 * np.pi * TIME) / 2
COLUMNS = {
    "frame": FRAME, "time": TIME, "ms": 1e3 * TIME, "ns": 1403636580e9 + 1e9 * TIME, "0": 0 * TIME,
    "x": 0.01 * np.sin(5 * TIME), "y": 0.02 * np.sin(7 * TIME), "z": 0.03 * np.sin(3 * TIME),
    "cm": np.sin(5 * TIME), "qx": np.sin(HALF), "qy": 0 * TIME, "qz": 0 * TIME, "qw": np.cos(HALF),
    "rx": np.degrees(2 * HALF), "rad": 2 * HALF, "ry": np.sin(4 * TIME), "rz": 0 * TIME}
TUM, W_FIRST, ANGLES = "time x y z qx qy qz qw", "time x y z qw qx qy qz", "time x y z rx ry rz"
EUROC = ("#timestamp, p_RS_R_x [m], p_RS_R_y [m], p_RS_R_z [m], q_RS_w [], q_RS_x [], q_RS_y [], "
         "q_RS_z [], v_RS_R_x [m s^-1], b_w_RS_S_x [rad s^-1], b_a_RS_S_x [m s^-2]")


class Headers(CommandTest):
    def run_import(self, header, columns, *words, gap=" ", status=0):
        np.savetxt(self.folder / "take.txt", np.column_stack([COLUMNS[c] for c in columns.split()]),
                   delimiter=gap, header=header, comments="", encoding="utf-8")
        return self.shudder("import", "take.txt", "--keep-all", "--tolerance", 0, *words,
                            status=status)

    def keys(self, *arguments, **options):
        layer = json.loads(self.run_import(*arguments, **options).stdout)["layers"][0]
        return np.array([np.array(keys) if keys else np.zeros((301, 2))
                         for channel in ("move", "tilt") for keys in layer[channel]["keys"]])

    def test_quaternions(self):
        wanted = self.keys("", TUM)
        assert_allclose(wanted[3].T, [TIME, COLUMNS["rx"]], atol=1e-5)
        for header, columns, gap in [
            ("# time x y z qw qx qy qz", W_FIRST, " "),
            ("# time x y z qw qx qy qz", W_FIRST, ","),
            ("# time,x,y,z,qw,qx,qy,qz", W_FIRST, "\t"),
            ("# by a tracker\n# columns: time x y z qw qx qy qz\n# at 30 Hz", W_FIRST, " "),
            ("% time x y z qw qx qy qz (camera to world)", W_FIRST, " "),
            ("#\u00a0" + W_FIRST.replace(" ", "\u00a0"), W_FIRST, " "),
            ("t pos_x pos_y pos_z q_w q_x q_y q_z", W_FIRST, " "),
            ("Seconds;CamPosX;CamPosY;CamPosZ;RotW;RotX;RotY;RotZ", W_FIRST, ";"),
            ("%time," + ",".join(f"field.pose.{name}.{axis}" for name, axes in (
                ("position", "xyz"), ("orientation", "xyzw")) for axis in axes),
             "ns x y z qx qy qz qw", ","),
            ("# time(ms) x y z qx qy qz qw", "ms x y z qx qy qz qw", " "),
            ("time_ms x_cm y z qx qy qz qw", "ms cm y z qx qy qz qw", " "),
            ("time (s) x (cm) y (m) z [m] qx qy qz qw", "time cm y z qx qy qz qw", " "),
            ("# time x y z qx qy qz qw\n# ms cm m m - - - -", "ms cm y z qx qy qz qw", " "),
            ("frame " + TUM, "frame " + TUM, " "),
            (EUROC, "ns x y z qw qx qy qz 0 0 0", ","),
            ("# The camera has x to the right, y down and z forward in this file", TUM, " "),
        ]:
            assert_allclose(self.keys(header, columns, gap=gap), wanted, atol=1e-5, err_msg=header)

    def test_angles(self):
        wanted = self.keys("", "frame x y z rx ry rz", "--fps", 30)
        for header, columns, gap in [
            ("Time PosX PosY PosZ RotX RotY RotZ", ANGLES, " "),
            ("time,x,y,z,rx,ry,rz", ANGLES, ","),
            ("frame " + ANGLES, "frame " + ANGLES, " "),
            ("time (s) x (m) y (m) z (m) rx (rad) ry (deg) rz (deg)", "time x y z rad ry rz", " "),
            ("time x y z rx ry rz\n(ms) (m) (m) (m) (rad) (°) (°)", "ms x y z rad ry rz", " "),
        ]:
            assert_allclose(self.keys(header, columns, gap=gap), wanted, atol=1e-5, err_msg=header)

    def test_what_is_not_understood_is_refused_and_can_be_named(self):
        tum, angles = self.keys("", TUM), self.keys(ANGLES, ANGLES)
        for header, columns, cause, names in [
            ("# a b c d e f g h", W_FIRST, 'line 1: .*"a", "b"', W_FIRST),
            ("title\nZeit Px Py Pz Dw Dx Dy Dz", W_FIRST, 'line 2: .*"Zeit", "Dw"', W_FIRST),
            ("Zeit(ms) A(cm) B C D E F", "ms cm y z rx ry rz", '"Zeit[(]ms', ANGLES),
            ("time x y z q0 q1 q2 q3", W_FIRST, '"q0"', W_FIRST),
            ("time x y z pitch yaw roll", ANGLES, "which axes", ANGLES),
            ("time(ticks) x y z rx ry rz", ANGLES, 'unit of "time[(]ticks', ANGLES),
            ("frame GameTime x y z rx ry rz", "frame " + ANGLES, '"GameTime"', "- " + ANGLES),
            (ANGLES, "frame " + ANGLES, "8 values.* 7 names", "- " + ANGLES),
            (ANGLES, "ms x y z rx ry rz", "33.3333 s apart", "time(ms) x y z rx ry rz"),
            ("", ANGLES, "line 2: .*may be a time", ANGLES),
            ("", "0 " + TUM, "9 values and no header", "- " + TUM),
        ]:
            self.assertRegex(self.run_import(header, columns, status=1).stderr,
                             cause + ".*--columns")
            assert_allclose(self.keys(header, columns, "--columns", names.replace(" ", ",")),
                            tum if "qw" in names else angles, atol=1e-5, err_msg=header)

    def test_wrong_names_are_refused(self):
        for names, cause in [("time,x,y,z,rx,ry,rz,fvo", '"fvo" is not the name'),
                             ("time,x,y,z,rx,ry", "no column rz"),
                             ("time,x,y,z,rx,ry,rz", "8 values")]:
            self.assertIn(cause, self.run_import("", TUM, "--columns", names, status=1).stderr)

    def test_what_was_left_out_or_assumed_is_said(self):
        said = self.run_import("frame x y z rx ry rz focal", "frame x y z rx ry rz 0").stderr
        self.assertRegex(said, 'left out: "focal"\n.*read at 24 fps')
        self.assertIn("--fps was not used", self.run_import(ANGLES, ANGLES, "--fps", 30).stderr)

    def test_a_second_take_with_other_columns_is_refused(self):
        self.run_import("# " + TUM, TUM)
        with open(self.folder / "take.txt", "a") as take:
            take.write(f"# {W_FIRST}\n11 0 0 0 1 0 0 0\n")
        self.assertIn("303: other columns", self.shudder("import", "take.txt", status=1).stderr)


if __name__ == "__main__":
    unittest.main()
