"""The manual's C compiles and runs, its links lead somewhere, and the calls that it names exist."""
import os
import re
import unittest
from pathlib import Path

from harness import BUILD, ROOT, SHUDDER, OutsideTest, needs, snippets

needs("cc")
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
C_PAGES = [page for page in PAGES if snippets(page, "c")]

# A page's snippets run in order, in a block where they may declare these names anew.
PROGRAM = """#include <shudder/files.h>
#include <shudder/shudder.h>
#include <stdio.h>
#include <stdlib.h>
int main(void) {
    shd_world *world;
    shd_camera camera;
    shd_shake shake, rifle;
    shd_pose pose;
    shd_world_create(NULL, &world);
    shd_camera_add(world, NULL, &camera);
    shd_shake_from_library(world, "impact_hit", &shake);
    shd_step(world, 0.1);
    {
        %s
    }
}
"""
LAST_REFUSAL = 'fprintf(stderr, "%s\\n", shd_world_error(world));\n'


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


class Manual(OutsideTest):
    def test_c_snippets_are_refused_only_where_they_say(self):
        self.assertGreater(len(C_PAGES), 3)
        folders = [BUILD / "src", BUILD / "src/scene"]
        for page in C_PAGES:
            with self.subTest(page.name):
                code = "".join(part + LAST_REFUSAL for part in snippets(page, "c"))
                self.out("cc", "-std=c99", "-pedantic", "-Werror", f"-I{ROOT}/include",
                         self.write("page.c", PROGRAM % code), *(f"-L{each}" for each in folders),
                         "-lshudder-files", "-lshudder")
                done = self.attempt("./a.out", LD_LIBRARY_PATH=":".join(map(str, folders)))
                said = re.findall(r"shd_world_error\(world\)\); /\* (.*) \*/", code)
                self.assertEqual(done.returncode, 0)
                self.assertEqual(set(done.stderr.splitlines()) - {""}, set(said))

    def test_shake_files(self):
        self.out(SHUDDER, "check", self.write("shake.json", snippets("shakes.md", "json")[0]))

    def test_links(self):
        for page in PAGES:
            for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text()):
                with self.subTest(page=page.name, path=path, anchor=anchor):
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists())
                    self.assertTrue(not anchor or anchor in anchors(target))

    def test_pages_that_the_code_names_exist(self):
        for folder in ".ci", "bench", "docs/examples", "include", "src", "tests", "tools":
            for parent, folders, names in os.walk(ROOT / folder):
                folders[:] = set(folders) - {"node_modules", "__pycache__"}
                for path in (Path(parent, name) for name in names):
                    for page in re.findall(rb"\bdocs/\w+\.md", path.read_bytes()):
                        self.assertTrue((ROOT / page.decode()).exists(), f"{path} names {page}")

    def test_the_readme_leads_to_every_page(self):
        linked = set(re.findall(r"\]\(docs/(\w+\.md)\)", PAGES[0].read_text()))
        self.assertEqual(linked, {page.name for page in PAGES[1:]})

    def test_names_are_in_the_headers(self):
        headers = "".join(header.read_text() for header in ROOT.glob("include/shudder/*.h"))
        for page in PAGES:
            named = set(re.findall(r"\bshd_[a-z_]*[a-z]\b", page.read_text()))
            self.assertEqual(named - set(re.findall(r"\w+", headers)), set(), page.name)


unittest.main()
