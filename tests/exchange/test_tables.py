"""Takes as people save them read the same, or get a message that names the cause."""
import math
import re
import unittest

from geometry import scene_in
from harness import CommandTest

CHAN = "".join(f"{n}\t0.0{n}\t-0.0{n * n % 7}\t0.5\t{n % 3}.25\t-1.5\t0.{n}\n" for n in range(1, 9))


def each_line(text, pattern):
    return "".join(pattern % line + "\n" for line in text.splitlines())


class Tables(CommandTest):
    def read(self, text, *words, name="take.txt", status=0):
        (self.folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        done = self.shudder("import", name, "--keep-all", *words, status=status)
        return done.stderr if status else done.stdout

    def csv(self, **camera):
        return self.out("bake", self.write("scene.json", scene_in("unity", **camera)), "--fps", 10)

    def test_saved_forms_read_the_same(self):
        for clean, gap in (CHAN, "\t"), (self.csv(name="cam 1 2"), ","):
            forms = [clean.replace(gap, other) for other in ("\t", ";", ",", ", ", "|")] + [
                clean.replace(gap, ";").replace(".", ","),
                clean.replace("\n", "\r\n"), clean.replace("\n", "\r"), clean.rstrip(),
                clean.replace("\n", "\n\n" + gap * 3 + "\n"), "\ufeff" + clean, clean.upper(),
                "Take 3, scene 12 at 24 fps\n\n" + clean, '# 1 2 3 4 5 6 "7\n' + clean + "# end\n",
                each_line(clean, gap + "%s" + gap),
                each_line(clean.replace(gap, f'"{gap}"'), '"%s"')]
            wanted = self.read(clean)
            self.assertIn('"keys"', wanted)
            for form in forms:
                self.assertEqual(self.read(form), wanted, form)

    def test_spaces_and_headers(self):
        wanted = self.read(CHAN)
        backward = "".join(" ".join(line.split()[::-1]) + "\n" for line in CHAN.splitlines())
        for form in (CHAN.replace("\t", "   "), CHAN.replace("\t-", " -"),
                     CHAN.replace("\t", " ").replace(".", ","),
                     "Frame\tX (m)\tY (m)\tZ (m)\tRX\tRY\tRZ\n" + CHAN,
                     "rz ry rx tz ty tx frame\n" + backward):
            self.assertEqual(self.read(form), wanted, form)

    def test_a_unit_in_a_heading_is_converted(self):
        def take(header, time, length, angle):
            rows = [f"{n * time / 4},{n % 3 * length},0,0,{n % 2 * angle},0,0,0" for n in range(9)]
            return "\n".join([header + ",yaw,roll,lens", *rows])
        self.assertEqual(self.read(take("Time [ms],forward (m),right,up,pitch (rad)",
                                        1000, 0.01, math.pi / 180)),
                         self.read(take("time,forward,right,up (world),pitch", 1, 1, 1)))
        centimetres = re.sub(r"(?m)^(\d\t)0.0", r"\1", CHAN)
        for header in "frame,x (in cm),y,z,rx,ry,rz\n", "frame,x,y,z,rx,ry,rz\n,cm,m,m,°,°,°\n":
            self.assertEqual(self.read(header + centimetres.replace("\t", ",")), self.read(CHAN))
        self.assertIn("line 1: the column fov cannot be in mm",
                      self.read("frame,x,y,z,rx,ry,rz,fov (mm)\n" + "1,0,0,0,0,0,0,35\n", status=1))

    def test_one_camera_is_chosen_from_several(self):
        name = '=a "b",\n#c;-d'
        text = self.csv(name=name, count=2)
        self.assertIn("choose one with --camera", self.read(text, status=1))
        self.assertIn('no camera "z"', self.read(text, "--camera", "z", status=1))
        self.assertEqual(self.read(text, "--camera", name + ".1"), self.read(self.csv()))

    def test_faults_name_their_place_and_cause(self):
        lines = CHAN.splitlines(keepends=True)
        tum = "".join(f"{n} 0 0 0.{n} 0 0 0 1\n" for n in range(5))
        for text, cause in [
            ("", "no rows of numbers"),
            (lines[0], "only one row"),
            (CHAN.encode("utf-16"), "UTF-16"),
            (CHAN.replace("0.01", "n/a"), 'line 1: x must be a plain number.* "n/a"'),
            (CHAN.replace("0.03", "nan", 1), 'line 2: y must be|line 3: x must be'),
            (CHAN.replace("\n3\t", "\n#REF!\t"), 'line 3: frame must be .*"#REF!"'),
            (CHAN.replace("\t0.02\t", "\t\t"), "line 2: x is missing"),
            (CHAN.replace("\n5\t", "\n5,000\t"), "line 5: .*decimal mark"),
            (CHAN[:-10], "line 8: has [56] values"),
            (CHAN + "Total\n", 'line 9: .*"Total"'),
            (CHAN + '"9', "line 9: a quote"),
            ("\r\n" + lines[1] + lines[0], "line 3: frame goes back from 2 to 1"),
            (re.sub(r"(?m)^\d", "1.3e9", tum), "line 2: has the time of the row before"),
            (re.sub(r"(?m)^\d", r"\g<0>e9", tum), "line 2: .*times are in seconds"),
            (each_line(CHAN, "%s\t40"), "line 1: .*length of 1.*[.]chan"),
            (self.csv().replace("yaw", "yew"), "line 1: the header has no column yaw"),
            (CHAN.replace("0.08", "1e9"), "the limit in a shake"),
        ]:
            self.assertRegex(self.read(text, "-o", "a.json", status=1), f"take.txt: .*({cause})")
        self.assertNotIn("a.json", self.names())

    def test_bad_usage(self):
        for words in ("--cutoff", 1), ("--space", "maya"), ("--tolerance", -1), ("--fps", 0):
            self.assertIn(words[0], self.read(CHAN, *words, status=2))


if __name__ == "__main__":
    unittest.main()
