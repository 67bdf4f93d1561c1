"""Random generators that depend on a seed and a label, and on nothing else."""

import hashlib
from typing import Any, NamedTuple

import numpy as np

from tuiexplore.core.numerics.arrays import Rng


def generator(seed: int, label: str) -> Rng:
    """Return a new generator, seeded by a hash of the seed and the label."""
    digest = hashlib.blake2b(f"{seed}|{label}".encode(), digest_size=16).digest()
    return np.random.Generator(np.random.SFC64(int.from_bytes(digest)))


def position(rng: Rng) -> tuple[object, ...]:
    """Return a snapshot of a `generator`'s state, which changes with every draw or spawn."""
    source: Any = rng.bit_generator
    state = source.state
    return (
        state["state"]["state"].tobytes(),
        state["has_uint32"],
        source.seed_seq.n_children_spawned,
    )


class Streams(NamedTuple):
    """The three generators of a block of draws.

    `data` draws samples, `coins` is the learner's own randomness, and `fresh` draws test points.
    They are separate, so that using one never changes what another draws.
    """

    data: Rng
    coins: Rng
    fresh: Rng

    @classmethod
    def of(cls, seed: int, label: str) -> "Streams":
        """Create the three generators for a seed and a label."""
        return cls(*(generator(seed, f"{label}|{name}") for name in cls._fields))
