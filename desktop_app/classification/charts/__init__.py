"""The charts of the views under the matrix."""
