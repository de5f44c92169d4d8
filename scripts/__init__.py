"""Scripts for maintainers, and the harness that they share with the browser tests and the benchmarks."""
