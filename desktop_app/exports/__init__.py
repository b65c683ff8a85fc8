"""Saving and copying results: the Export menu, and what needs Qt in a report."""
