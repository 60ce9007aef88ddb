"""Runs the Python tests for ctest, so that a skipped test never shows as passed.

    runner.py --list              the names of ctest's tests
    runner.py run                 test_run.py, but for the parts that have names of their own
    runner.py run.test_public     one such part: a method or a class

A part gets its own name if it can skip, so that the rest of its module still shows as passed.
"""
import ast
import importlib
import re
import sys
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
SKIPPED = 77  # the SKIP_RETURN_CODE in CMakeLists.txt
CAN_SKIP = re.compile(r"skipTest|skipIf|skipUnless|SkipTest|self\.shared\(")


def is_test(node):
    return isinstance(node, ast.FunctionDef) and node.name.startswith("test")


def parts_that_can_skip(module):
    """Reads the source, since importing every module would slow the start of ctest."""
    source = (HERE / f"test_{module}.py").read_text(encoding="utf-8")
    if not CAN_SKIP.search(source):
        return []
    lines = source.splitlines()

    def can_skip(node):
        first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
        return CAN_SKIP.search("\n".join(lines[first - 1 : node.end_lineno]))

    parts, some_test_remains = set(), False
    for group in ast.parse(source).body:
        tests = list(filter(is_test, group.body)) if isinstance(group, ast.ClassDef) else []
        if not tests:
            continue
        if any(can_skip(node) for node in group.decorator_list + group.body if node not in tests):
            parts.add(group.name)
        else:
            parts.update(test.name for test in tests if can_skip(test))
            some_test_remains |= not all(map(can_skip, tests))
    return sorted(parts) if some_test_remains else []


def each_test(suite):
    for item in suite:
        yield from each_test(item) if isinstance(item, unittest.TestSuite) else [item]


def part_of(test, parts):
    class_name, method_name = test.id().split(".")[-2:]
    return next((name for name in (class_name, method_name) if name in parts), "")


def run(name):
    module, _, part = name.partition(".")
    parts = parts_that_can_skip(module)
    whole = unittest.defaultTestLoader.loadTestsFromModule(
        importlib.import_module(f"test_{module}")
    )
    chosen = [test for test in each_test(whole) if part_of(test, parts) == part]
    if not chosen:
        sys.exit(f"{name} has no tests")
    result = unittest.TextTestRunner(verbosity=2).run(unittest.TestSuite(chosen))
    if not result.wasSuccessful():
        return 1
    return SKIPPED if result.skipped else 0


def list_names():
    for path in sorted(HERE.glob("test_*.py")):
        module = path.stem[len("test_") :]
        print(module, *(f"{module}.{part}" for part in parts_that_can_skip(module)), sep="\n")


if __name__ == "__main__":
    sys.exit(list_names() if sys.argv[1] == "--list" else run(sys.argv[1]))
