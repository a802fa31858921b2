"""Streams of random numbers that are found by name, so that none depends on the use of another."""

from __future__ import annotations

from functools import cached_property

import numpy as np


class Streams:
    """The numbered streams of one name. They share a generator, so only the one last started may be used."""

    def __init__(self, seed: int, name: str) -> None:
        self.key = f"{seed} {name!a}"

    def start(self, number: int) -> np.random.Generator:
        import hashlib  # A model without weights should not wait for it.

        # A hash is as good a state as NumPy's seeding gives, which would take as long as a thousand draws.
        digest = hashlib.blake2b(f"{self.key} {number}".encode(), digest_size=32).digest()
        state = np.frombuffer(digest, "<u8").astype(np.uint64)
        self._rng.bit_generator.state = {
            "bit_generator": "SFC64",
            "state": {"state": state},
            "has_uint32": 0,
            "uinteger": 0,
        }
        return self._rng

    @cached_property
    def _rng(self) -> np.random.Generator:
        return np.random.Generator(np.random.SFC64(0))
