"""Starts benchlib, for `qcrunch bench`, `qcrunch report` and the scripts, in a suitable Python.

This file must load in any Python 3, so that it can say which one is needed.
"""
import importlib.util
import os
import shutil
import subprocess
import sys

LEAST_VERSION = (3, 10)
PROBE = "import sys, importlib.util as u; sys.exit(sys.version_info < {} or not u.find_spec({!r}))"


def switch_python(module: str) -> None:
    """A distribution's packages serve its own Python, which may not be the first on the PATH."""
    if sys.version_info >= LEAST_VERSION and importlib.util.find_spec(module):
        return
    if os.environ.get("QCRUNCH_PYTHON"):
        return
    probe = PROBE.format(LEAST_VERSION, module)
    for python in shutil.which("/usr/bin/python3"), shutil.which("python3"):
        if python and subprocess.call([python, "-I", "-c", probe]) == 0:
            os.environ["QCRUNCH_PYTHON"] = python
            os.execv(python, [python, "-B"] + sys.argv)


if __name__ == "__main__":
    switch_python("matplotlib")
    switch_python("json")  # a record can be taken without charts
    if sys.version_info < LEAST_VERSION:
        sys.exit("qcrunch: this needs Python {}.{} or later".format(*LEAST_VERSION))
    from benchlib.commands import main

    sys.exit(main(sys.argv[1], sys.argv[2], sys.argv[3:]))
