"""Reading pictures back: pixels through ffmpeg, and the curves and text of an SVG."""
import re
import shutil
import subprocess
import sys
import unittest
import xml.etree.ElementTree as ElementTree

SVG = "{http://www.w3.org/2000/svg}"
RED, GREEN, BLUE = 0xFF7A85, 0x5FE0A8, 0x5CC8FF  # the axes of a channel, in order


def main(*programs):
    """Runs the tests, or tells Meson to skip them where a program is missing."""
    for program in programs:
        if not shutil.which(program):
            print(program, "is missing")
            sys.exit(77)
    unittest.main()


def steady(name="steady", **channels):
    """A shake that holds one pose."""
    layer = {"kind": "curve", "when": "continuous"}
    for channel, amount in channels.items():
        layer[channel] = {"amount": amount, "keys": [[[0, 1], [1, 1]]] * 3}
    return {"name": name, "plays": "until_stopped", "fade_in": 0, "layers": [layer]}


class Pixels:
    def __init__(self, *source, frame=0):
        data = subprocess.run(
            ["ffmpeg", "-loglevel", "error", *map(str, source), "-vf", f"select=eq(n\\,{frame})",
             "-frames:v", "1", "-c:v", "ppm", "-f", "image2pipe", "-"],
            stdout=subprocess.PIPE, stdin=subprocess.DEVNULL, check=True).stdout
        _, size, _, self.data = data.split(b"\n", 3)
        self.width, self.height = map(int, size.split())

    def at(self, x, y):
        start = 3 * (y * self.width + x)
        return int.from_bytes(self.data[start:start + 3], "big")

    def find(self, colour, within=0, box=None):
        """The places inside (left, top, right, bottom) that have about that colour."""
        left, top, right, bottom = box or (0, 0, self.width, self.height)
        red, green, blue = colour.to_bytes(3, "big")
        data = self.data
        return [(x, y) for y in range(top, bottom) for x in range(left, right)
                if abs(data[(i := 3 * (y * self.width + x)) + 1] - green) <= within
                and abs(data[i] - red) <= within and abs(data[i + 2] - blue) <= within]


class Drawing:
    def __init__(self, path):
        self.root = ElementTree.parse(path).getroot()
        self.labels = [(text.text or "", float(text.get("x")), float(text.get("y")))
                       for text in self.root.iter(SVG + "text")]
        self.texts = [label[0] for label in self.labels]

    def place(self, text):
        """Of the first label that reads so."""
        return self.labels[self.texts.index(text)][1:]

    def numbers(self, pattern):
        return [float(found[1]) for text in self.texts if (found := re.fullmatch(pattern, text))]

    def curves(self, colour):
        """The points of each line of that colour."""
        found = []
        for path in self.root.iter(SVG + "path"):
            style = " ".join(f"{key}:{value}" for key, value in path.attrib.items())
            stroke = re.search(r"stroke:rgb\((.*?)%, ?(.*?)%, ?(.*?)%", style)
            if stroke and bytes(round(float(part) * 2.55) for part in stroke.groups()) == \
                    colour.to_bytes(3, "big"):
                numbers = [float(word) for word in re.findall(r"-?[\d.]+", path.get("d"))]
                found.append(list(zip(numbers[::2], numbers[1::2])))
        return found
