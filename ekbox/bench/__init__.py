"""The benchmark: each figure beside its floor. docs/performance.md gives the method."""
