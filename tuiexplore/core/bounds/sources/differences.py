"""Where the program differs from its two sources: their errors, our sharpenings and our choices."""

from typing import Literal, NamedTuple

Kind = Literal["Error in the source", "Sharpened here", "Our choice"]


class Difference(NamedTuple):
    """One way in which the program departs from a source, as `explain` shows it."""

    kind: Kind
    about: tuple[str, ...]
    """The learners, quantities and bounds concerned, or the label of a result in the thesis."""
    text: str


def _of(kind: Kind, *each: tuple[str, str]) -> tuple[Difference, ...]:
    return tuple(Difference(kind, tuple(names.split(", ")), text) for names, text in each)


_ERRORS = _of(
    "Error in the source",
    ("Lemma 8", "The thesis's Lemma 8 has ln a. The shift is ln|a|, in each dimension."),
    (
        "mi",
        "Section 3.2 of the thesis says that a deterministic learner on continuous data has "
        "infinite MI. It is finite if the outputs lie in a finite class.",
    ),
    (
        "mi.massey",
        "Equation 4.36 writes = for the ≤ of equation 4.18, which does not affect the theorem. For "
        "3-bit majority at m = 4, the coefficients have a joint entropy of 4.745 nats, and their "
        "entropies sum to 5.072.",
    ),
    (
        "failure.rounding",
        "Equations 5.30 and 5.31 need N = Σ_{i≤k} C(n,i), not 2k or 2^k. With 2^k the bound would "
        "be 0.285 for rounded_lmn on a dictator at n = 20,000 and m = 30, where the gap is about "
        "0.46.",
    ),
    (
        "Theorem 24",
        "For the basis of Theorem 24 to be orthonormal, each h_k must be divided by √k!.",
    ),
    ("hermite", "Equation 6.23 lacks a factor 1/m, which does not change the hypothesis."),
    (
        "ismi.hermite",
        "In equations 6.96 to 6.107 a half-logarithm has the wrong sign, and is then dropped. "
        "I(Z_i; μ̂) is about (n/2) ln(m/(m−1)), not ((n−1)/2) ln(m/(m−1)), and even that is a lower "
        "bound. At n = 10 and m = 100 it is 0.0503 nats, and not 0.0452. The rate √(n/m) stands.",
    ),
    (
        "divergence_limit",
        "Theorem 28 and equation 6.103 write (E Z³)² for the squared skewness, which is that over "
        "σ⁶. The expression in equation 6.103 is the squared skewness, 0.990566, and not 0.9910.",
    ),
    (
        "concentration_degree.noise",
        "The thesis's Lemma 12 lacks the hypothesis γ ≤ ½. It fails at γ = 1 for 2-bit parity.",
    ),
    (
        "abs_gap.mi",
        "Theorem 9 of the notes lacks the hypothesis that m is not very small. It leaves its "
        "constant c open. With c = 0.01 bits, m ≥ 54 suffices for our bound to be at most 1/10.",
    ),
    (
        "risk_quantile.compression",
        "Theorem 5 of the notes asks for m well above k/ε. Its proof needs a factor ln(1/ε) more.",
    ),
    (
        "cover",
        "In chapter 4, Exercise 7 of the notes, the inequality on L_S is reversed: the training "
        "error should be small.",
    ),
    (
        "gap.tv_stability, all_or_nothing",
        "In chapter 4, Exercise 9 of the notes, stability bounds |E G| and not E |G|. The learner "
        "all_or_nothing has TV = 0 and E |G| = ½.",
    ),
)
_SHARPENINGS = _of(
    "Sharpened here",
    (
        "concentration_degree.monotone",
        "The thesis's Lemma 11 has √(2n/π) + O(1/√n). To have a number, we use the exact influence "
        "of majority, which is 1.5 on 3 bits.",
    ),
    (
        "chow_unique",
        "Theorem 13 compares two threshold functions. Its proof lets one be any Boolean function, "
        "and we count in that way.",
    ),
    (
        "mi.massey_target",
        "Theorem 15 is in nats. We give it each count's own variance, where equation 4.35 takes "
        "the largest, m/4.",
    ),
    ("growth.sauer", "We use the sum in the notes' equation (3.1). Its (em/d)^d needs m ≥ d."),
    (
        "tv_stability.ismi, tv_stability.mi",
        "Lemma 12 of the notes has √I in bits, which is right. We use the sharp √(I/2), in nats.",
    ),
)
_CHOICES = _of(
    "Our choice",
    (
        "chow, chow_reconstruct",
        "The thesis rebuilds by Theorem 19, of O'Donnell and Servedio (2008), which is doubly "
        "exponential in 1/ε. chow and chow_reconstruct stand in for it. Theorem 14 holds for all "
        "three, since each reads only the estimates.",
    ),
    (
        "hermite",
        "Section 6.2 treats centred halfspaces. For a biased one we find the offset from the mean "
        "label, since sgn(μ̂₀ + μ̂·x) would not converge to it.",
    ),
    (
        "risk_quantile.mi",
        "Equations 3.65 to 3.69 assume a training error of zero, and so do we. I depends on m, so "
        "we search for the sample size that they ask for.",
    ),
    (
        "cmi.massey",
        "We give equation 4.53 as it stands. For the gap it never beats gap.mi.massey_target, "
        "since Theorem 11 costs a factor of 2.",
    ),
    (
        "ismi",
        "On the cube we take the ISMI of all the coefficients together. The sum of each one's own "
        "would be no upper bound.",
    ),
)
DIFFERENCES = (*_ERRORS, *_SHARPENINGS, *_CHOICES)


def differences_about(name: str) -> list[tuple[str, str]]:
    """Return the kind and the text of each difference that concerns this name."""
    return [(each.kind, each.text) for each in DIFFERENCES if name in each.about]
