"""Side-by-side timings: `uv run --group bench python -m benchmarks [NAME ...]`. See docs/performance.md."""
