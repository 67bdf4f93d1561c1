"""What each caption of the lecture `hermite` says."""

from tuiexplore.core.analyses.spectra.on_gaussian import envelope


def touches_the_envelope(s):
    errors, mistakes = s.found.errors
    return 0.99 < max(mistakes / [envelope(error, 1) for error in errors]) <= 1 + 1e-12


def has_infinite_mi_and_an_ismi_that_falls(s):
    return (
        s.number("mi").method == "infinite"
        and s.slope("ismi.statistic", -1)
        and s.bounds("gap.ismi.hermite")
    )


def learns_off_centre_without_the_theorem(s):
    return s("gap.ismi.hermite") is None and s.bounds("gap.vc") and s.slope("risk", -0.5)


STEPS = [
    None,
    touches_the_envelope,
    has_infinite_mi_and_an_ismi_that_falls,
    learns_off_centre_without_the_theorem,
]
