"""Figures against targets and peers. Run each as `python -m benchmarks.NAME`."""
