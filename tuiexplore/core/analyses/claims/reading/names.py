"""The names that a formula may use."""

import math
import re
from collections.abc import Iterable

from tuiexplore.core.analyses.claims.reading.spans import FUNCTIONS
from tuiexplore.core.bounds import BOUNDS
from tuiexplore.core.learners import LEARNERS
from tuiexplore.core.measure.sampled.certificates import ids_of
from tuiexplore.core.problems import DISTRIBUTIONS, TARGETS
from tuiexplore.core.results.coordinates import PARTS
from tuiexplore.core.results.indices import CERTIFICATE_ROWS
from tuiexplore.core.results.properties import PROPERTIES
from tuiexplore.core.results.quantities import PER_TRIAL, QUANTITIES, root
from tuiexplore.core.specs.components import range_of
from tuiexplore.core.specs.errors import InputError, no_such, quoted

FREE_CONSTANT = "C"
CONSTANTS = {"pi": math.pi, "e": math.e}
SETTING_NAMES = ("n", "m", "epsilon", "delta", "noise")
STATED = {"N": "coefficient_count", "d": "vc", "size": "size", "least_risk": "least_risk"}
"""The names of the facts that a learner states, each with the id of its row."""
SPECTRAL = (
    "degree",
    "total_influence",
    *(id for id in PROPERTIES if root(id) == "concentration_degree"),
)
INDEXED = (
    "coefficient",
    "coefficient_entropy",
    "coefficient_entropy.massey",
    "weight",
    "influence",
)
LOOKED_UP = ("weight", "influence", "noise_sensitivity", "growth")
"""These are called with a degree, a coordinate, a γ or a number of points."""
_ROWS = {"fourier_degree": "degree", "noise_sensitivity": "weight", "growth": "growth"}
_ROWS |= {"gen": "gap", "posterior_kl": "mi.kl"}
LETTERS = "nmdNeC"

_BASIC = (*SETTING_NAMES, *STATED, FREE_CONSTANT, *CONSTANTS, *FUNCTIONS)
_OF_OTHER_COMMANDS = ("measured", "measured_excess", "worst_case_lower", "slope")
_SYNONYMS = {"eps": "epsilon", "eta": "noise", "vc": "d", "coefficient_count": "N"}
_UNKNOWN_CONSTANT = "Write C for a constant that is not known, as in gap <= C n/m."
_ADVICE = {
    **dict.fromkeys("cK", _UNKNOWN_CONSTANT),
    "I": "Information is named by its row: mi, ismi or cmi.",
    "R": "Write risk, or train for the training error.",
    "H": "Write size or |H| for the size of the class, h(p), or output_entropy.",
    "rho": "Write (1 - 2*noise).",
}


def is_drawn(name: str) -> bool:
    """Return whether a name is that of a quantity, a bound or a certificate."""
    return name in QUANTITIES or name in certificate_names() or name in BOUNDS


def is_own(name: str) -> bool:
    """Return whether a name is not built in, so can only be a parameter or a learner's value."""
    is_basic = name in _BASIC or name in LOOKED_UP
    return not (is_basic or built_in_row(name))


def is_per_trial(name: str) -> bool:
    """Return whether each trial has its own value of this built-in name."""
    return name in PER_TRIAL or name == "gen" or name in BOUNDS.certificates


def is_of_posterior(name: str) -> bool:
    """Return whether a claim with this name reads the errors averaged over the posterior."""
    certificate = BOUNDS.certificates.get(name)
    return "posterior_kl" in (certificate.columns if certificate else (name,))


def certificate_names() -> tuple[str, ...]:
    """Return the row ids of every certificate's mean, chance of failure and spread."""
    return ids_of(BOUNDS.certificates.values())


def built_in_row(name: str) -> str | None:
    """Return the id of the built-in row that a name reads, or None if there is none."""
    if is_drawn(name) or name in SPECTRAL or name in INDEXED or name in STATED.values():
        return name
    return _ROWS.get(name, STATED.get(name))


def row_of(name: str) -> str | None:
    """Return the id of the row that a name reads, or None for a setting, constant or function.

    An unknown name is its own id. A parameter of the point may still take the place of the row.
    """
    return name if is_own(name) else built_in_row(name)


def parameter_names() -> set[str]:
    """Return the names of the numeric parameters of every learner, distribution and target."""
    kinds = (*LEARNERS, *DISTRIBUTIONS, *TARGETS)
    return {key for kind in kinds for key, field in kind.parameters().items() if range_of(field)}


def spelt(word: str) -> str:
    """Return a name in its standard spelling, or raise InputError if it can never be valid.

    Built-in names of one letter keep their case. `Claim.check` decides later whether an unknown
    name means anything.
    """
    name = word if word in _BASIC else _SYNONYMS.get(word.lower(), word.lower())
    is_miscased = len(word) == 1 and name != word and name in _BASIC
    is_dotted = "." in name and is_own(name) and not (root(name) in PARTS and name.count(".") == 1)
    if is_miscased or is_dotted or name in (*_OF_OTHER_COMMANDS, *CERTIFICATE_ROWS):
        raise unknown_name(word)
    return name


def unknown_name(word: str, values: Iterable[str] = ()) -> InputError:
    """Return the error for an unknown name, with a suggestion of what was meant."""
    name = word if len(word) == 1 else word.lower()
    rows = [*QUANTITIES, *BOUNDS, *SPECTRAL, "fourier_degree", *INDEXED, *LOOKED_UP]
    rows.append("posterior_kl")
    rows = [id for id in (*rows, *certificate_names()) if id not in _OF_OTHER_COMMANDS]
    names = [*_BASIC, *rows, *parameter_names(), *values]
    let = f"If it is your own symbol, define it with --let {word}=FORMULA."
    if name in CERTIFICATE_ROWS:
        return InputError(
            f"Say which, as in {name}.occam. `tuiexplore list certificates` has them."
        )
    if name in _ADVICE:
        return InputError(f"A formula has no {word}. {_ADVICE[name]} {let}")
    if parts := re.fullmatch(rf"([{LETTERS}]+)(log|ln|sqrt|exp|[{LETTERS}])", word):
        return InputError(
            f"{quoted(word)} is no name. A product is written {'*'.join([*parts[1], parts[2]])}."
        )
    return InputError(
        f"{no_such('name', word, names)} {let} A formula takes {', '.join(_BASIC)}, "
        "the ids of `tuiexplore list`, and parameters such as privacy or learner.max_depth."
    )
