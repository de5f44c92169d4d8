"""Each figure beside its baseline from the same run. docs/measurements.md has the methods."""
