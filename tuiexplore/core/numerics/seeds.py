"""Random generators that depend on a seed and a label, and on nothing else."""

import hashlib
from typing import Any, NamedTuple

import numpy as np

from tuiexplore.core.numerics.arrays import Rng


def generator(seed: int, label: str) -> Rng:
    digest = hashlib.blake2b(f"{seed}|{label}".encode(), digest_size=16).digest()
    return np.random.Generator(np.random.SFC64(int.from_bytes(digest)))


def position(rng: Rng) -> tuple[object, ...]:
    """It changes whenever one of these generators is drawn from."""
    source: Any = rng.bit_generator
    state = source.state
    return (
        state["state"]["state"].tobytes(),
        state["has_uint32"],
        source.seed_seq.n_children_spawned,
    )


class Streams(NamedTuple):
    """A block's three generators. They are apart, so that one's use never shifts another."""

    data: Rng
    coins: Rng
    fresh: Rng

    @classmethod
    def of(cls, seed: int, label: str) -> "Streams":
        return cls(*(generator(seed, f"{label}|{name}") for name in cls._fields))
