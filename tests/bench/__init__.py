"""The benchmarks, which `python build.py bench` runs. docs/performance.md has their method and results."""
