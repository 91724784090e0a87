"""A Meson project takes Shudder from a git URL, with the files that docs/engines.md shows."""
import json
import re
import shutil
import unittest

from harness import EXAMPLES, OutsideTest, needs, snippets

needs("git", "meson")


class Subproject(OutsideTest):
    def test_builds_the_core_alone(self):
        wrap = re.sub("url = .*", "url = " + self.repository(), snippets("engines.md", "ini")[0])
        self.write("game/subprojects/shudder.wrap", wrap)
        self.write("game/meson.build", snippets("engines.md", "meson")[0])
        shutil.copy(EXAMPLES / "first_shake.c", self.folder / "game")
        self.out("meson", "setup", "build", "--buildtype=plain", "--force-fallback-for=shudder",
                 cwd="game")
        self.out("ninja", "-C", "build", cwd="game")
        self.assert_first_shake(self.out("game/build/game"))

        def ask(what):
            return json.loads(self.out("meson", "introspect", what, "game/build"))

        names = {target["name"] for target in ask("--targets")}
        self.assertEqual({name for name in names if not name.startswith("backend-")},
                         {"game", "shudder"})
        self.assertEqual(ask("--tests"), [])
        self.assertEqual(ask("--installed"), {})


unittest.main()
