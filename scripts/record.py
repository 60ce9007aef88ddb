"""`qcrunch bench` for the build that --build names, with results/ as its default directory."""
import os
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LAUNCHER = [sys.executable, "-B", str(ROOT / "tools/run_benchlib.py"), "bench.sh", "bench"]
SETTINGS = [f"--directory={ROOT / 'results'}", "--report=.md"]
os.execv(sys.executable, [*LAUNCHER, *SETTINGS, *sys.argv[1:]])
