"""Proofs as chains of rows, from the true value up to a bound, each at most the next."""

from dataclasses import replace
from typing import NamedTuple

from tuiexplore.core.bounds.registry import BOUNDS, Bound

WHOLE_THEOREM = "the theorem itself"
"""The name of the only step in the proof of a theorem that declares no steps."""


class Link(NamedTuple):
    """One step of a proof. Its `id` is that of the row at which the step ends."""

    id: str
    words: str
    statement: str
    discards: str


def proof_of(id: str) -> list[Link]:
    """Return the steps that lead up to a bound, starting from the true value.

    The proof of a built-in bound skips any step that a user's bound has replaced.
    """
    return [link for link in _links(id) if BOUNDS.is_own(id) or not BOUNDS.is_own(link.id)]


def _links(id: str) -> list[Link]:
    """Return all the steps up to a bound. One that declares no step follows its parent id."""
    if id not in BOUNDS:
        return []
    bound = BOUNDS[id]
    if not bound.cap:
        before = bound.step.after if bound.step else id.rpartition(".")[0]
        return [*_links(before), _link(bound)]
    if not bound.step:
        return [*_links(bound.theorem.id), _link(replace(bound.cap, step=None))._replace(id=id)]
    caps = _links(bound.cap.id)
    composed = (
        link._replace(id=f"{bound.theorem.id}.{link.id.partition('.')[2]}") for link in caps
    )
    return [*_links(bound.theorem.id), *composed]


def _link(bound: Bound) -> Link:
    if bound.step:
        return Link(bound.id, bound.step.words, bound.statement, bound.step.discards)
    words = f"the cap: {bound.words}" if bound.kind == "cap" else WHOLE_THEOREM
    return Link(bound.id, words, bound.statement, "")
