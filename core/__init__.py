"""Everything Fourfold reads, computes and words. Nothing here imports Qt."""
