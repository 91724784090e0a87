"""The C# binding, under Mono."""
import unittest

from harness import BUILD, ROOT, OutsideTest, golden, needs, snippets

needs("mcs", "mono", "cc", modules=["pycparser"])
from layouts import c_layouts  # noqa: E402
from api import camel  # noqa: E402
from for_csharp import RENAMED  # noqa: E402


class CSharp(OutsideTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.env["LD_LIBRARY_PATH"] = f"{BUILD}/src:{BUILD}/src/scene"
        cls.out("mcs", "-unsafe", "-warnaserror", "-t:library", "-out:Shudder.Managed.dll",
                *ROOT.glob("tools/csharp/*.cs"))
        cls.out("mcs", "-unsafe", "-codepage:utf8", "-r:Shudder.Managed.dll", "-out:Checks.exe",
                ROOT / "tests/packaging/Checks.cs")

    def rows(self, check):
        return [line.split() for line in self.out("mono", "Checks.exe", check).splitlines()]

    def test_golden_hashes_on_every_backend(self):
        poses, views, _, states, _ = golden("library")
        rows = self.rows("golden")
        self.assertEqual(rows[-1][0], "scalar")
        for backend, *hashes in rows:
            self.assertEqual(list(map(int, hashes)), [poses, views, states], backend)

    def test_structs_are_blittable_and_lie_as_in_c(self):
        found = {name: int(number) for name, number in self.rows("layouts")}
        for name, number in c_layouts(self).items():
            name = ".".join(RENAMED.get(part) or camel(part) for part in name.split("."))
            self.assertEqual(found.get(name, found.get(name + "0")), number, name)

    def test_a_frame_makes_no_garbage(self):
        self.rows("garbage")

    def test_what_each_player_of_a_split_screen_has(self):
        self.rows("split")

    def test_errors(self):
        self.rows("errors")

    def test_the_manual(self):
        """Its first two programs need no `unsafe`. The second meets a stand-in for Unity."""
        first, unity, definition = snippets("engines.md", "csharp")
        self.out("mcs", "-r:Shudder.Managed.dll", self.write("First.cs", first))
        self.assert_first_shake(self.out("mono", "First.exe"))
        self.out("mcs", "-unsafe", "-r:Shudder.Managed.dll", self.write("Nod.cs", f"""using Shudder;
            unsafe class Nod {{ static void Main() {{ var world = new World();
            {definition} world.ShakeFind("nod"); }} }}"""))
        self.out("mono", "Nod.exe")
        self.out("mcs", "-r:Shudder.Managed.dll", "-out:Unity.exe", self.write("Shaken.cs", unity),
                 ROOT / "tests/packaging/UnityStandIn.cs")
        self.out("mono", "Unity.exe")


unittest.main()
