"""The names that a formula may use."""

import math
import re

from tuiexplore.core.analyses.claims.spans import FUNCTIONS
from tuiexplore.core.bounds import BOUNDS
from tuiexplore.core.bounds.certificates import CERTIFICATES
from tuiexplore.core.learners import LEARNERS
from tuiexplore.core.measure.certifying import ids_of
from tuiexplore.core.problems import DISTRIBUTIONS, TARGETS
from tuiexplore.core.results.coordinates import PARTS
from tuiexplore.core.results.indices import CERTIFICATE_ROWS
from tuiexplore.core.results.own_names import OWN_NAMES
from tuiexplore.core.results.properties import PROPERTIES
from tuiexplore.core.results.quantities import QUANTITIES, root
from tuiexplore.core.specs.components import range_of
from tuiexplore.core.specs.errors import InputError, no_such, quoted

FREE_CONSTANT = "C"
CONSTANTS = {"pi": math.pi, "e": math.e}
SETTING_NAMES = ("n", "m", "epsilon", "delta", "noise")
STATED = {"N": "coefficient_count", "d": "vc", "size": "size"}
"""What a learner states of itself, and the id of its row."""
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
LOOKED_UP = ("weight", "influence", "noise_sensitivity")
"""These are called with a degree, a coordinate or a γ."""
LETTERS = "nmdNeC"

_OF_OTHER_COMMANDS = ("measured", "worst_case_lower", "slope")
_SYNONYMS = {"eps": "epsilon", "eta": "noise", "vc": "d", "coefficient_count": "N"}
_UNKNOWN_CONSTANT = "Write C for a constant that is not known, as in gap <= C n/m."
_ADVICE = {
    **dict.fromkeys("cKO", _UNKNOWN_CONSTANT),
    "I": "Information is named by its row: mi, ismi or cmi.",
    "E": "The rows are expectations already: gap, abs_gap, risk and train.",
    "R": "Write risk, or train for the training error.",
    "H": "Write size or |H| for the size of the class, h(p), or output_entropy.",
    "rho": "Write (1 - 2*noise).",
}


def is_drawn(name: str) -> bool:
    """Whether it is a quantity, a bound or a certificate."""
    return name in QUANTITIES or name in BOUNDS or name in certificate_names()


def is_own_value(name: str) -> bool:
    """Whether a user's learner may give it for each trial."""
    taken = (*STATED, *CONSTANTS, *FUNCTIONS, *LOOKED_UP, "fourier_degree")
    return name in OWN_NAMES.values and name not in taken


def certificate_names() -> tuple[str, ...]:
    return ids_of(list(CERTIFICATES.values()))


def row_of(name: str) -> str | None:
    """The id of the row that a name reads, if it reads one."""
    if is_drawn(name) or name in SPECTRAL or name in INDEXED or is_own_value(name):
        return name
    return {"fourier_degree": "degree", "noise_sensitivity": "weight"}.get(name, STATED.get(name))


def parameter_names() -> set[str]:
    """The numeric parameters that any learner, distribution or target has."""
    kinds = (*LEARNERS, *DISTRIBUTIONS, *TARGETS)
    keys = {key for kind in kinds for key, field in kind.parameters().items() if range_of(field)}
    return keys | OWN_NAMES.parameters


def known(word: str) -> str:
    """A name in its usual spelling. Single letters keep their case."""
    name = word if len(word) == 1 else word.lower()
    name = _SYNONYMS.get(name, name)
    basic = [*SETTING_NAMES, *STATED, FREE_CONSTANT, *CONSTANTS, *FUNCTIONS]
    rows = [*QUANTITIES, *BOUNDS, *SPECTRAL, "fourier_degree", *INDEXED, *LOOKED_UP]
    rows += certificate_names()
    names = [*basic, *(id for id in rows if id not in _OF_OTHER_COMMANDS), *parameter_names()]
    if name in names or (root(name) in PARTS and name.count(".") == 1):
        return name
    if is_own_value(name.lower()) or name.lower() in OWN_NAMES.parameters - {*basic}:
        return name.lower()
    if name in CERTIFICATE_ROWS:
        raise InputError(f"Say which, as in {name}.occam. `tuiexplore list certificates` has them.")
    if name in _ADVICE:
        raise InputError(f"A formula has no {word}. {_ADVICE[name]}")
    if parts := re.fullmatch(rf"([{LETTERS}]+)(log|ln|sqrt|exp|[{LETTERS}])", word):
        raise InputError(
            f"{quoted(word)} is no name. A product is written {'*'.join([*parts[1], parts[2]])}."
        )
    raise InputError(
        f"{no_such('name', word, [*names, *OWN_NAMES.values])} A formula takes {', '.join(basic)}, "
        "the ids of `tuiexplore list`, and parameters such as privacy or learner.max_depth."
    )
