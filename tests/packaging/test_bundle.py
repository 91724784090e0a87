"""The source bundle gives the golden hashes, however plainly or eagerly it is compiled."""
import concurrent.futures
import os
import platform
import re
import shutil
import sys
import unittest

from harness import EXAMPLES, ROOT, OutsideTest, needs

needs("gcc", "clang", "objdump")
CACHE = ["ccache"] if shutil.which("ccache") else []
FUSED = r"\t(?:vfn?m(?:add|sub)\w+|fn?m(?:add|sub)|fml[as])\s"
# As clang-cl does, this defines _MSC_VER and not __GNUC__.
MSVC_MODE = ["-fms-extensions", "-fms-compatibility", "-fms-compatibility-version=19.30"]
CREATE = r"""#include <shudder/shudder.h>
#include <stdio.h>
int main(void) {
    shd_world *world;
    shd_status status = shd_world_create(NULL, &world);
    printf("%d %s\n", status, shd_world_error(world));
}
"""
WIDE = {"x86_64": "sse4", "aarch64": "neon"}.get(platform.machine(), "scalar")


class Bundle(OutsideTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.out(sys.executable, ROOT / "tools/package/bundle.py", "shudder")
        cls.sources = sorted(cls.folder.glob("shudder/src/*.c"))
        scenario = sorted(ROOT.glob("tests/platforms/*.c"))
        cls.scenario = cls.compile("scenario", scenario, "gcc", "-I..")

    @classmethod
    def compile(cls, name, sources, *compiler):
        (cls.folder / name).mkdir()
        with concurrent.futures.ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(lambda each: cls.out(*CACHE, *compiler, "-c", each, cwd=name), sources))
        return [cls.folder / name / (source.stem + ".o") for source in sources]

    def check(self, *compiler):
        name = "".join(compiler)
        objects = self.compile(name, self.sources, *compiler)
        self.out(compiler[0], *self.scenario, *objects, "-lm", "-o", "goldens", cwd=name)
        self.assertIn("scalar, flush-to-zero off: same bits",
                      self.out(self.folder / name / "goldens", "check", WIDE))

        # This covers the backends that do not run on this processor too.
        code = self.out("objdump", "--disassemble", "--no-show-raw-insn", *objects)
        self.assertEqual(set(re.findall(FUSED, code)), set())
        if WIDE == "sse4":
            for instruction in [r"\tv?blendvps .*xmm", r"\tvblendvps .*ymm", r"\tvsqrtps .*zmm"]:
                self.assertTrue(re.search(instruction, code), f"no backend uses {instruction}")
        return objects

    def test_gcc_with_no_flags(self):
        objects = self.check("gcc")
        self.out("gcc", "-I.", EXAMPLES / "first_shake.c", *objects, "-lm", "-o", "first")
        self.assert_first_shake(self.out("./first"))

    def test_clang_with_no_flags(self):
        self.check("clang")

    def test_gcc_with_fast_math_for_this_processor(self):
        self.check("gcc", "-O2", "-march=native", "-ffast-math", "-Wall", "-Wextra", "-Werror")

    def test_clang_for_this_processor(self):
        self.check("clang", "-O2", "-march=native", "-Wall", "-Wextra", "-Werror")

    @unittest.skipUnless(WIDE == "sse4", "clang 14 has the pragmas only for x86")
    def test_clang_in_msvc_mode_with_fast_math(self):
        self.check("clang", "-O1", "-ffp-model=fast", *MSVC_MODE)

    @unittest.skipUnless(WIDE == "sse4", "it is a switch for x86")
    def test_avx512_can_be_left_out(self):
        for name in "backend_avx512", "kernels_choose":
            code = self.out("gcc", "-E", "-DSHD_NO_AVX512", f"shudder/src/shd_{name}.c")
            self.assertNotIn("&shdi_backend_avx512", code)
            self.assertNotIn("simde", code)

    @unittest.skipUnless(WIDE == "sse4", "MSVC's own macros are those of x86")
    def test_msvc_lists_the_backends_that_clang_compiled(self):
        msvc = ["clang", "-E", "-dM", *MSVC_MODE, "-U__clang__", "shudder/src/shd_prelude.h"]
        self.assertNotIn("SHDI_HAVE_AVX2", self.out(*msvc))
        self.assertIn("SHDI_HAVE_AVX2", self.out(*msvc, "-DSHD_CLANG_BACKENDS"))

    def test_scalar_only_needs_no_simde(self):
        backends = self.folder.glob("shudder/src/shd_backend_*.c")
        self.assertNotIn("simde", self.out("gcc", "-M", "-DSHD_SCALAR_ONLY", *backends))

    def test_sources_without_the_pragmas_refuse_fast_math(self):
        done = self.attempt("gcc", "-ffast-math", "-fsyntax-only", "shudder/src/shd_base_common.h")
        self.assertIn("only without fast-math", done.stderr)

    def test_a_build_with_wrong_arithmetic_is_refused_with_the_reason(self):
        """An empty prelude stands for a compiler that ignores the pragmas."""
        program = self.write("create.c", CREATE)
        checking = [each for each in self.sources if each.stem == "shd_kernels_choose"]
        flags = ["-DSHD_SCALAR_ONLY", "-I.."]
        rest = self.compile("rest", [*sorted(set(self.sources) - set(checking)), program], "gcc",
                            *flags)
        for reason, *more in [("", "-ffast-math"),
                              ("reorders sums", "-DSHDI_PRELUDE_H", "-ffast-math",
                               "-fno-finite-math-only"),
                              ("estimates", "-DSHDI_PRELUDE_H", "-freciprocal-math"),
                              ("sign of zero", "-DSHDI_PRELUDE_H", "-fno-signed-zeros")]:
            self.out("gcc", "-O2", *flags, *more, *checking, *rest, "-lm", "-o", "create")
            self.assertRegex(self.out("./create"), f"^6 this build .*{reason}" if reason else "^0 ")

    def test_an_older_bundle_is_not_written_over(self):
        done = self.attempt(sys.executable, ROOT / "tools/package/bundle.py", "shudder")
        self.assertEqual(done.returncode, 1)
        self.assertIn("is not empty", done.stderr)


unittest.main()
