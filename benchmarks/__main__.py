"""Run every benchmark, or those named: python -m benchmarks [metrics sliders ...]"""

import os
import platform
import sys
from importlib import import_module
from importlib.metadata import version

PARTS = [
    "metrics", "sliders", "site", "interface", "files", "reporting", "memory", "coverage", "bias",
]  # fmt: skip

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"Unknown: {', '.join(unknown)}. Choose from {', '.join(PARTS)}.")
packages = ["numpy", "pandas", "scikit-learn", "matplotlib", "jupyterlab"]
print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
print(", ".join(f"{name} {version(name)}" for name in packages))
for part in sys.argv[1:] or PARTS:
    print(f"\n## {part}\n\n{import_module(f'benchmarks.{part}').report()}", flush=True)
