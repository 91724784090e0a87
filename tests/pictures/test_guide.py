"""The designer's guide works as it is written, and the library's page shows every shake."""
import re
import shlex

from harness import ROOT, CommandTest
from looking import main

DOCS = ROOT / "docs"


class Guide(CommandTest):
    def follow(self, page):
        """Saves each file that a page shows and runs each command, but for those with a window."""
        for kind, text in re.findall(r"```(\w+)\n(.*?)```", (DOCS / page).read_text(), re.DOTALL):
            if kind == "jsonc":
                (self.folder / text.split()[1]).write_text(text)
            for line in text.splitlines() if kind == "sh" else []:
                program, *words = shlex.split(line, comments=True)
                if program == "shudder" and words[0] != "view":
                    short = ["--frames", "0:2"] if words[0] == "preview" else []
                    self.assertEqual(self.shudder(*words, *short).stderr.count("warning"), 0, line)

    def test_the_guide_ends_with_the_example_files(self):
        self.follow("designer.md")
        for name in "recoil.json", "burst.json":
            self.assertEqual((self.folder / name).read_text(),
                             (DOCS / "examples" / name).read_text())
        self.assertLessEqual({"burst.png", "quake.svg", "walker.json"}, set(self.names()))

    def test_the_gallery_has_every_shake(self):
        names = [line.split()[0] for line in self.out("list").splitlines()]
        shown = re.findall(r"images/gallery/(\w+)\.png", (DOCS / "library.md").read_text())
        self.assertEqual(shown, names, "run tools/gallery")
        self.assertEqual(sorted(path.stem for path in (DOCS / "images/gallery").iterdir()),
                         sorted(names))


main("ffmpeg")
