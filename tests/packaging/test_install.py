"""From the release archive to a temporary prefix, and from there into other people's builds."""
import json
import re
import shlex
import shutil
import sys
import unittest

from harness import EXAMPLES, ROOT, VERSION, OutsideTest, needs, snippets

needs("git", "meson", "xz", "cc", "c++", "pkg-config", "cmake", "man", "readelf", "nm", "abidiff",
      modules=["pycparser"])
STRICT = ["-Wall", "-Wextra", "-pedantic", "-Werror"]
COUNT_FRAMES = """#include <shudder/scene.h>
#include <stdio.h>
int main(int argc, char **argv) {
    shd_scene *scene;
    uint64_t count;
    if (shd_scene_open(argv[argc - 1], NULL, &scene, NULL)) return 1;
    if (shd_scene_count_frames(scene, NULL, &count) || shd_scene_verify(scene)) return 1;
    printf("%d", (int)count);
}
"""
DEMO = EXAMPLES / "demo.json"
FIRST_RELEASE = "182f6eaa25fd8bab9b7c2e06967f2db13ab38720"


class Installed(OutsideTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        lean = ["-Dtests=disabled", "-Dbenchmarks=disabled"]
        cls.out("git", "clone", "--quiet", cls.repository(), "clone")
        cls.out("meson", "setup", "build", *lean, "-Dfiles=disabled", cwd="clone")
        cls.out("meson", "dist", "-C", "clone/build", "--no-tests")
        cls.out("tar", "xf", f"clone/build/meson-dist/shudder-{VERSION}.tar.xz")

        cls.prefix, source = cls.folder / "prefix", f"shudder-{VERSION}"
        cls.lib = cls.prefix / "lib/arch"
        cls.out("meson", "setup", "build", *lean, "--buildtype=debug", "-Dcommand=enabled",
                f"--prefix={cls.prefix}", "--libdir=lib/arch", cwd=source)
        cls.out("meson", "install", "-C", "build", cwd=source)
        for used in ["clone", source]:
            shutil.rmtree(cls.folder / used)
        cls.env["PKG_CONFIG_PATH"] = str(cls.lib / "pkgconfig")
        cls.write("frames.c", COUNT_FRAMES)
        cls.shudder = cls.prefix / "bin/shudder"
        cls.demo_frames = str(len(cls.out(cls.shudder, "bake", DEMO, "--camera", "runner")
                                  .splitlines()) - 1)

    def flags(self, *words):
        return shlex.split(self.out("pkg-config", "--cflags", "--libs", *words))

    def dynamic(self, library, tag):
        section = self.out("readelf", "--dynamic", self.lib / library)
        return set(re.findall(rf"\({tag}\).*\[(.*)\]", section))

    def test_pkg_config_as_c99_and_cpp(self):
        self.assertEqual(self.out("pkg-config", "--modversion", "shudder").strip(), VERSION)
        for compiler in [["cc", "-std=c99"], ["c++", "-std=c++11", "-xc++"]]:
            self.out(*compiler, *STRICT, EXAMPLES / "first_shake.c", *self.flags("shudder"))
            self.assert_first_shake(self.out("./a.out", LD_LIBRARY_PATH=self.lib))

    def test_pkg_config_for_files_shared_and_static(self):
        self.out("cc", "frames.c", *self.flags("shudder-files"))
        self.assertEqual(self.out("./a.out", DEMO, LD_LIBRARY_PATH=self.lib), self.demo_frames)
        self.out("cc", "-static", "frames.c", *self.flags("--static", "shudder-files"))
        self.assertEqual(self.out("./a.out", DEMO), self.demo_frames)

    def test_each_header_compiles_alone(self):
        headers = sorted(self.prefix.glob("include/shudder/*.h"))
        self.assertEqual([header.name for header in headers],
                         sorted(header.name for header in ROOT.glob("include/shudder/*.h")))
        self.out("cc", "-std=c99", "-xc", "-fsyntax-only", *STRICT, *headers)
        self.out("c++", "-std=c++11", "-xc++", "-fsyntax-only", *STRICT, *headers)

    def test_the_headers_compile_after_qts_keywords(self):
        (self.folder / "qt.cpp").write_text(
            "#define signals public\n#define slots\n#define emit\n"
            "#include <shudder/scene.h>\n#include <shudder/shudder.h>\n"
            "class Widget { signals: void changed(); };\n")
        self.out("c++", "-fsyntax-only", *STRICT, "qt.cpp", "-I", self.prefix / "include")

    def test_cmake_even_after_a_move(self):
        shutil.copytree(self.prefix, self.folder / "moved", symlinks=True)
        self.write("game/CMakeLists.txt", snippets("engines.md", "cmake")[0] + f"""
            find_package(shudder {VERSION} EXACT REQUIRED COMPONENTS files)
            add_executable(frames ../frames.c)
            target_link_libraries(frames shudder::files)
            add_executable(alone first_shake.c)
            target_link_libraries(alone shudder::static)
            set(found ${{shudder_DIR}})
            find_package(shudder 99 QUIET PATHS ${{found}})
            if(shudder_FOUND)
              message(FATAL_ERROR "served a later release")
            endif()""")
        shutil.copy(EXAMPLES / "first_shake.c", self.folder / "game")
        self.out("cmake", "-GNinja", "-Sgame", "-Bgame/build",
                 f"-Dshudder_DIR={self.folder}/moved/lib/arch/cmake/shudder")
        self.out("cmake", "--build", "game/build")
        self.assertNotIn(str(self.prefix), (self.folder / "game/build/build.ninja").read_text())
        self.assert_first_shake(self.out("game/build/game"))
        self.assertEqual(self.out("game/build/frames", DEMO), self.demo_frames)
        shutil.rmtree(self.folder / "moved")
        self.assert_first_shake(self.out("game/build/alone"))

    def test_the_core_needs_only_the_c_library(self):
        self.assertLessEqual(self.dynamic("libshudder.so", "NEEDED"), {"libc.so.6", "libm.so.6"})

    def test_libraries_have_versions_and_export_exactly_the_headers(self):
        exported = []
        for name in ["libshudder.so", "libshudder-files.so"]:
            self.assertEqual((self.lib / name).resolve().name, f"{name}.{VERSION}")
            self.assertEqual(self.dynamic(name, "SONAME"), {f"{name}.{VERSION.split('.')[0]}"})
            exported += self.out("nm", "-D", "--defined-only", "-j", self.lib / name).split()
        headers = "".join(header.read_text() for header in self.prefix.glob("include/shudder/*.h"))
        self.assertCountEqual(exported, re.findall(r"^SHD_API [^(]*?(\w+)\(", headers, re.M))

    def check_abi(self, *options):
        self.out(sys.executable, ROOT / "tools/package/abi.py", self.lib / "libshudder.so",
                 self.lib / "libshudder-files.so", *options)

    def test_the_abi_is_that_of_the_last_release(self):
        self.check_abi()

    def first_release(self):
        """A folder with its files, from the repository's history."""
        archive, folder = self.folder / "first.tar", self.folder / "first"
        if self.attempt("git", "archive", "-o", archive, FIRST_RELEASE, cwd=ROOT).returncode:
            self.skipTest("this checkout lacks the history")
        folder.mkdir(exist_ok=True)
        self.out("tar", "xf", archive, "-C", folder)
        return folder

    def test_the_abi_is_that_of_the_first_release(self):
        self.check_abi("--released", self.first_release() / "tests/packaging/abi")

    def test_programs_built_against_the_first_release_need_no_rebuild(self):
        """Its golden scenes give every command, and hash all that comes back."""
        first = self.first_release()
        scenes = sorted(first.glob("tests/platforms/*.c"))
        for sources, *arguments in [(scenes, "print", "first.shudder"), (["frames.c"], DEMO)]:
            outputs = []
            for headers in first, self.prefix:
                self.out("cc", "-I", headers / "include", *sources, "-L", self.lib, "-lshudder",
                         "-lshudder-files", "-o", "program")
                outputs.append(self.out("./program", *arguments, LD_LIBRARY_PATH=self.lib))
            self.assertRegex(outputs[0], r"\d")
            self.assertEqual(*outputs)

    def test_the_schema(self):
        schema = json.loads((self.prefix / "share/shudder/shudder.schema.json").read_text())
        self.assertIn("$schema", schema)

    def test_the_manual_has_every_command_and_option(self):
        done = self.attempt("man", "--warnings", "-l", self.prefix / "share/man/man1/shudder.1",
                            LC_ALL="C", MANWIDTH=1000)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        manual = " ".join(done.stdout.split())
        commands = re.findall(r"^  (\w+)", self.out(self.shudder, "--help"), re.MULTILINE)
        self.assertIn("bake", commands)
        for command in commands:
            for line in self.out(self.shudder, command, "--help").splitlines():
                line = re.sub("^Usage:|^Options:|`", "", line)
                self.assertIn(" ".join(line.split()), manual)


unittest.main()
