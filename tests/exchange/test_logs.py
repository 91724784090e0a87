"""A CSV log of cues plays as the same cues in JSON do."""
import unittest

from harness import CommandTest

CAMERAS = [{"name": "7", "count": 2, "body": ["body_jump"]}, {"name": "b", "position": [90, 0, 0]}]
CUES = [{"at": 0.25, "do": "event", "event": "land", "camera": "7.1", "strength": 0.5},
        {"at": 0.5, "do": "play", "shake": "weapon_rifle"},
        {"at": 0.125, "do": "play_at", "shake": "world_explosion", "position": [1.5, 200, 0],
         "outer": 900, "directional": True},
        {"at": 0.75, "do": "disable", "camera": "b"}]
LOG = """time,camera,event,shake,strength,x,y,z,outer,directional,do
0.25,7.1,land,,0.5
0.5,,,weapon_rifle
0.125,,,world_explosion,,1.5,200,0,900,TRUE
0.75,b,,,,,,,,,disable
"""


class Logs(CommandTest):
    def play(self, cues, status=0):
        scene = self.write("scene.json", {"duration": 1, "cameras": CAMERAS, "cues": cues})
        return self.shudder("hash", scene, status=status)

    def play_log(self, text, status=0):
        (self.folder / "log.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
        return self.play("log.csv", status)

    def test_logs_as_people_save_them(self):
        wanted = self.play(CUES).stdout
        self.assertNotEqual(self.play(CUES[1:]).stdout, wanted)
        header, *rows = LOG.splitlines(True)
        in_ms = [f"{float(time) * 1000:.0f},{rest}"
                 for time, rest in (row.split(",", 1) for row in rows)]
        for text in [
                LOG, "\ufeff" + LOG.replace("\n", "\r\n"), LOG.replace(",", "\t"), "# " + LOG,
                LOG.replace(",", ";").replace(".", ",").replace("7,1", "7.1"),
                "Match 12, round 3\n\n" + header.title() + "# the first half\n" + "".join(rows),
                header + rows[0] + header + "".join(rows[1:]), LOG.replace("time", "at"),
                header.replace("time", "Time (ms)") + "".join(in_ms)]:
            done = self.play_log(text)
            self.assertEqual((done.stdout, done.stderr), (wanted, ""), text)
        self.play_log(header + "".join(rows[:2]))
        self.assertEqual(self.play([CUES[2], "log.csv", CUES[3]]).stdout, wanted)

    def test_what_is_left_out_or_comes_to_nothing_is_named_with_its_line(self):
        done = self.play_log("time,event,damage\n0,land,5\n0,land,6\n0.5,Land,1\n9,land\n")
        self.assertEqual(done.stderr.count('line 2: the column "damage" means nothing'), 1)
        self.assertIn('log.csv: line 4: nothing waits for the event "Land"', done.stderr)
        self.assertIn("log.csv: line 5: at 9 s is past the end", done.stderr)
        self.assertIn("has no cues", self.play_log("time,event\n").stderr)

    def test_refusals_name_the_line_and_the_cause(self):
        for text, cause in {
            "0.5,land\n": "has no header", "frame,event\n3,land\n": "has no header",
            "time,event\n,land\n": "line 2: has no time",
            "time,event\n0:01,land\n": "line 2: time: must be a plain number",
            "time,event\n-1,land\n": "line 2: at: must be a number from 0",
            "time,event\n0,5,land\n": "line 2: has 3 values for 2 columns",
            "time;event\n0,5;land\n1.000;land\n": "line 3: time: is \"1.000\", but the decimal",
            "time,event,shake\n0,land,weapon_rifle\n": "either an event or a shake",
            "time,shake\n0,weapon_rifel\n": 'line 2: shake: no shake is named "weapon_rifel"',
            'time (ms),event\n"1,400",land\n': "decimals or thousands",
            "time,do\n0,dance\n": 'no cue does "dance"', "time,t,event\n": "repeats",
            "time,camera,event\n0,c,land\n": 'no camera is named "c"',
            "time,shake,x (m),y,z\n": "scene's units", "time (beats),event\n": "a unit of time",
            "time,shake,x,y\n0,weapon_rifle,1,2\n": "position[2]",
            b"time,event\n0,caf\xe9\n": "not UTF-8", "time,event\n".encode("utf-16"): "UTF-16",
        }.items():
            self.assertIn(cause, self.play_log(text, status=1).stderr)


if __name__ == "__main__":
    unittest.main()
