#!/usr/bin/env python3
"""`qcrunch report`, without a build."""
import os
import sys
from pathlib import Path

LAUNCHER = Path(__file__).resolve().parent.parent / "tools/run_benchlib.py"
os.execv(
    sys.executable, [sys.executable, "-B", str(LAUNCHER), "report.py", "report", *sys.argv[1:]]
)
