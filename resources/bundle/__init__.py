"""The recipe for the portable folder. Build it with `uv run --group bundle python -m resources.bundle`."""
