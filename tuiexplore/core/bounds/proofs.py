"""A proof is a list of rows, from the truth up to a bound. Each is at most the next."""

from dataclasses import replace
from typing import NamedTuple

from tuiexplore.core.bounds.registry import BOUNDS, Bound

WHOLE_THEOREM = "the theorem itself"
"""The name of the one step of a theorem that declares none."""


class Link(NamedTuple):
    """One step, by the row that it arrives at."""

    id: str
    words: str
    statement: str
    discards: str


def proof_of(id: str) -> list[Link]:
    """The steps up to a bound. A built-in one skips any whose id a user's bound has taken."""
    return [link for link in _links(id) if BOUNDS.is_own(id) or not BOUNDS.is_own(link.id)]


def _links(id: str) -> list[Link]:
    """Where a theorem declares no step, the proof is the path of ids."""
    if id not in BOUNDS:
        return []
    bound = BOUNDS[id]
    if not bound.cap:
        before = bound.step.after if bound.step else id.rpartition(".")[0]
        return [*_links(before), _link(bound)]
    if not bound.step:
        return [*_links(bound.theorem.id), _link(replace(bound.cap, step=None))._replace(id=id)]
    caps = _links(bound.cap.id)
    fed = (link._replace(id=f"{bound.theorem.id}.{link.id.partition('.')[2]}") for link in caps)
    return [*_links(bound.theorem.id), *fed]


def _link(bound: Bound) -> Link:
    if bound.step:
        return Link(bound.id, bound.step.words, bound.statement, bound.step.discards)
    words = f"the cap: {bound.words}" if bound.kind == "cap" else WHOLE_THEOREM
    return Link(bound.id, words, bound.statement, "")
