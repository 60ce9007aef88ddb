"""Memory stays flat: each workload here is several times the limit."""
import os
import subprocess

from support import QCRUNCH, SANITIZED, Case

LIMIT_KIB = 64 << 10


class Peak(Case):
    def assert_flat(self, *commands):
        processes, source = [], None
        for command in commands:
            processes.append(
                subprocess.Popen(
                    [QCRUNCH, *command.split(), "--threads", "2"],
                    stdin=source,
                    stdout=subprocess.PIPE,
                )
            )
            if source:
                source.close()
            source = processes[-1].stdout
        source.close()
        for command, process in zip(commands, processes):
            _, process.returncode, usage = os.wait4(process.pid, 0)
            self.assertEqual(process.returncode, 0, command)
            self.assertLess(usage.ru_maxrss, LIMIT_KIB, command)

    def test_every_command_streams(self):
        if SANITIZED:
            self.skipTest("ASan holds on to freed memory")
        for workload in "tiny", "dense", "large", "mixed":
            self.assert_flat(f"gen {workload}", "run --rays -o /dev/null")
        self.assert_flat("gen mixed --cases 1500000", "convert", "convert --to qcd -o /dev/null")
