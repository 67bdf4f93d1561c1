"""What `list`, `explain` and the pickers say, all derived from the registries."""

import inspect
from collections.abc import Iterator
from typing import Any, NamedTuple

from tuiexplore.core.bounds import BOUNDS, Bound
from tuiexplore.core.bounds.facts import ASSUMPTIONS
from tuiexplore.core.bounds.sources.citation import TAN, Citation
from tuiexplore.core.bounds.sources.differences import differences_about
from tuiexplore.core.bounds.sources.lookup import CITATIONS
from tuiexplore.core.classes import CLASSES
from tuiexplore.core.learners import LEARNERS
from tuiexplore.core.learners.learner import Learner
from tuiexplore.core.problems import DISTRIBUTIONS, TARGETS
from tuiexplore.core.problems.distribution import having
from tuiexplore.core.results.properties import PROPERTIES
from tuiexplore.core.results.quantities import QUANTITIES, Quantity, root
from tuiexplore.core.specs.components import Component, Registry, as_text, range_of
from tuiexplore.core.specs.user_components import UserComponent
from tuiexplore.views.manual.glossary import GLOSSARY
from tuiexplore.views.parts.words.wording import full_words

REGISTRIES: dict[str, Registry[Any]] = {
    r.kind: r for r in (LEARNERS, DISTRIBUTIONS, TARGETS, CLASSES)
}


class Entry(NamedTuple):
    """One item of the manual: its kind, name, summary and titled sections."""

    kind: str
    name: str
    summary: str
    sections: tuple[tuple[str, str], ...] = ()
    usage: str = ""
    """How to write it, where that is more than its name."""


def entries() -> Iterator[Entry]:
    """Yield every entry of the manual: components, terms, quantities, bounds and sources."""
    for kind, registry in REGISTRIES.items():
        yield from (component_entry(kind, component) for component in registry)
    for term, (name, meaning) in GLOSSARY.items():
        yield Entry("term", term, name, (("Means", meaning),))
    yield from map(_quantity_entry, (QUANTITIES | PROPERTIES).values())
    yield from map(_bound_entry, BOUNDS.values())
    yield from map(citation_entry, CITATIONS)


def citation_entry(citation: Citation) -> Entry:
    """The manual's entry for a cited result."""
    sections = (
        ("Here", ", ".join(citation.ids) or "background, which is not computed"),
        ("Credited to", citation.credit),
        ("Remark", citation.remark),
        *(differences_about(citation.label) if citation.source == TAN else ()),
        ("See it", citation.command and f"tuiexplore {citation.command}"),
    )
    return Entry("source", f"{citation.source}, {citation.place}", citation.subject, sections)


def row_entry(id: str) -> Entry | None:
    """The manual's entry for a bound or quantity, or None if the id is unknown."""
    if id in BOUNDS:
        return _bound_entry(BOUNDS[id])
    quantity = (QUANTITIES | PROPERTIES).get(id)
    return _quantity_entry(quantity) if quantity else None


def _paragraphs(thing: object) -> list[str]:
    return [" ".join(part.split()) for part in inspect.cleandoc(thing.__doc__ or "").split("\n\n")]


def component_entry(kind: str, component: type[Component]) -> Entry:
    """The manual's entry for a learner, distribution, target or class."""
    summary, *details = _paragraphs(component)
    sections = [("Details", " ".join(details))]
    usage = component.name
    for key, field in component.parameters().items():
        given = None if field.is_required() else field.get_default(call_default_factory=True)
        default = "" if given is None else as_text(given)
        usage += f":{key}=…" if field.is_required() else f"[:{key}={default or '…'}]"
        facts = [field.description, range_of(field), default and f"{default} unless given"]
        sections.append((f"{key}=", "; ".join(str(fact) for fact in facts if fact)))
    sections += [
        ("Example", component.example),
        ("Works on", ", ".join(having(component.needs)) if hasattr(component, "needs") else ""),
        ("Draws", ", ".join(component.hints.bounds) if issubclass(component, Learner) else ""),
        ("Source", component.source),
        *(
            differences_about(component.name)
            if kind == "learner" and not issubclass(component, UserComponent)
            else ()
        ),
    ]
    return Entry(kind, component.name, summary, tuple(sections), usage)


def _quantity_entry(quantity: Quantity) -> Entry:
    bounds = [id for id in BOUNDS if BOUNDS.is_on_rows(id) and id.rpartition(".")[0] == quantity.id]
    sections = (
        ("Definition", quantity.statement),
        ("Unit", "nats in saved results and formulas" if quantity.nats else ""),
        ("Bounded by", ", ".join(bounds)),
        ("Source", quantity.source),
        *(() if quantity.id in LEARNERS.by_name else differences_about(quantity.id)),
    )
    return Entry("quantity", quantity.id, quantity.words, sections)


def _bound_entry(bound: Bound) -> Entry:
    if bound.kind == "certificate":
        return _certificate_entry(bound)
    steps = [("Theorem", bound), ("Cap", bound.cap)] if bound.cap else [("Statement", bound)]
    sections = []
    for title, step in steps:
        sections += [
            (title, step.statement),
            ("Assumes", "; ".join(ASSUMPTIONS[name] for name in step.assumptions)),
            ("Why", " ".join(_paragraphs(step.formula))),
            ("Source", step.source),
            *(() if step.file else differences_about(step.theorem.id)),
        ]
    for id in dict.fromkeys([root(bound.id), *map(root, bound.reads.values())]):
        sections.append((id, QUANTITIES[id].statement))
    sections.append(("Letters", _LETTERS))
    return Entry("bound", bound.id, full_words(bound.id), tuple(sections))


def _certificate_entry(bound: Bound) -> Entry:
    sections = (
        ("Statement", f"With probability 1 − δ over the sample, {bound.statement}"),
        ("Assumes", "; ".join(ASSUMPTIONS[name] for name in bound.assumptions)),
        ("Why", " ".join(_paragraphs(bound.formula))),
        ("Source", bound.source),
        ("certificate", PROPERTIES["certificate"].statement),
        ("Letters", "m examples; risk R and training error R̂; VC dimension d; class H."),
    )
    return Entry("certificate", bound.id, full_words(bound.id), sections)


_LETTERS = (
    "m examples, dimension n, noise η, ρ = 1 − 2η; N statistics with means μ_j; VC dimension d; "
    "class H; compression size k; privacy p; "
    "I, I_i, C and L are MI, ISMI, CMI and leakage, in nats."
)
