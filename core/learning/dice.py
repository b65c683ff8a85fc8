"""Random choices that are the same on every machine and in every version."""

import hashlib
from collections.abc import Sequence
from itertools import count
from typing import TypeVar

Item = TypeVar("Item")


class Dice:
    """Each throw is a SHA-256 of the seed and a counter. No library promises to keep its own stream unchanged."""

    def __init__(self, seed: str) -> None:
        self._seed = seed
        self._throws = count()

    def between(self, low: int, high: int) -> int:
        """Both ends included."""
        digest = hashlib.sha256(f"{self._seed} {next(self._throws)}".encode()).digest()
        return low + int.from_bytes(digest) % (high - low + 1)

    def pick(self, items: Sequence[Item]) -> Item:
        return items[self.between(0, len(items) - 1)]

    def shuffled(self, items: Sequence[Item]) -> list[Item]:
        left = list(items)
        return [left.pop(self.between(0, len(left) - 1)) for _ in items]
