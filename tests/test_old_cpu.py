"""The same binary on an emulated CPU without AVX2."""
import platform
import shutil

from support import QCRUNCH, SANITIZED, Case

NEHALEM = {"program": ["qemu-x86_64", "-cpu", "Nehalem", QCRUNCH]}


class Nehalem(Case):
    def setUp(self):
        super().setUp()
        if SANITIZED or platform.machine() != "x86_64" or not shutil.which("qemu-x86_64"):
            self.skipTest("needs qemu-x86_64 and an x86-64 build without sanitizers")

    def test_same_datasets_and_same_answers(self):
        gen = ["gen", "mixed", "--cases", 20000]
        self.write("in.qcd", self.raw(*gen))
        self.write("in.txt", self.raw(*gen, "--to", "txt"))
        self.assertTrue(self.raw(*gen, **NEHALEM) == self.read("in.qcd"))
        expected = self.ok("run", "--rays", "in.qcd")
        self.assertTrue(self.ok("run", "--rays", "in.txt", **NEHALEM) == expected)
        for kernel in self.kernels(**NEHALEM):
            self.assertTrue(
                self.ok("run", "--rays", "--kernel", kernel, "in.qcd", **NEHALEM) == expected
            )
        summary = self.summary("in.qcd", **NEHALEM)
        self.assertEqual(summary["kernel"], "autovec")
        self.assertEqual(summary["digest"], self.summary("in.qcd")["digest"])

    def test_a_kernel_that_the_cpu_lacks_is_an_error(self):
        for kernel in "avx2", "avx2-sign", "autovec-avx2":
            self.assertNotIn(kernel, self.kernels(**NEHALEM))
            self.fails(1, "needs AVX2, which this CPU lacks", "run", "--kernel", kernel, **NEHALEM)
