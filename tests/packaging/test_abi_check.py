"""The ABI check passes what old programs survive, and fails what they would not."""
import sys
import unittest

from harness import ROOT, OutsideTest, needs

needs("cc", "abidiff", modules=["pycparser"])
HEADER = """#include <stdint.h>
#define SHD_MAX_TOYS 8
typedef uint32_t shd_colour;
enum { SHD_RED = 0, SHD_BLUE = 1 };
typedef struct shd_hidden shd_hidden;
typedef struct shd_point { float x; float y; } shd_point;
typedef struct shd_toy_def {
    uint32_t size; float weight; const shd_point *at; uint32_t last;
} shd_toy_def;
"""
SOURCE = """#include "include/toy.h"
struct shd_hidden { int secret; };
int shd_toy_add(shd_hidden *world, const shd_toy_def *def) { return world->secret + !def; }
int shd_toy_count(uint32_t shelf) { return 0; }
"""
GROWTH = ("last;", "last; double more;")


class AbiCheck(OutsideTest):
    def check(self, *changes, options=()):
        header, source = HEADER, SOURCE
        for old, new in changes:
            self.assertIn(old, header + source)
            header, source = header.replace(old, new), source.replace(old, new)
        self.write("include/toy.h", header)
        self.out("cc", "-g", "-shared", "-fPIC", self.write("toy.c", source), "-o", "libtoy.so")
        return self.attempt(sys.executable, ROOT / "tools/package/abi.py", "libtoy.so",
                            "--headers=include", "--released=released", *options)

    def setUp(self):
        self.assertEqual(self.check(options=["--refresh"]).returncode, 0)

    def test_additions_pass(self):
        done = self.check(GROWTH, ("int secret;", "double first; int secret;"),
                          ("TOYS 8", "TOYS 9"), ("BLUE = 1", "BLUE = 1, SHD_GREEN = 2"),
                          ("int shd_toy_count", "void shd_new(void) {} int shd_toy_count"))
        self.assertEqual(done.returncode, 0, done.stderr)

    def test_padding_may_be_spelt_out_before_a_new_field(self):
        spelt_out = ("last;", "last; uint32_t padding; uint32_t more; uint32_t reserved;")
        for options in [], ["--refresh"], []:
            done = self.check(spelt_out, options=options)
            self.assertEqual(done.returncode, 0, done.stderr)

    def test_breaks_fail_even_beside_growth(self):
        for named, *changes in [
                ("weight", GROWTH, ("float weight", "int32_t weight")),
                ("early", ("float weight;", "double early; float weight;")),
                ("in_padding", ("last;", "last; uint32_t in_padding;")),
                ("shd_point", GROWTH, ("float y;", "float y; float z;")),
                ("shd_point", ("float x; float y;", "float y; float x;")),
                ("shd_toy_count", ("shd_toy_count", "shd_toys")),
                ("shd_toy_count", ("uint32_t shelf", "uint64_t shelf")),
                ("SHD_BLUE", ("BLUE = 1", "BLUE = 2")),
                ("SHD_MAX_TOYS", ("TOYS 8", "TOYS 7"))]:
            with self.subTest(changes):
                done = self.check(*changes)
                self.assertEqual(done.returncode, 1)
                self.assertIn(named, done.stderr)
                self.assertIn("This breaks programs", done.stderr)


unittest.main()
