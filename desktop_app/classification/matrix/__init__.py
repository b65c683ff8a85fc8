"""The confusion matrix: what it holds, how it is painted, and how it is explored."""
