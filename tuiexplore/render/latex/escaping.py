"""Any text as LaTeX that pdflatex sets as that text."""

import re

from pylatexenc.latexencode import RULE_DICT, UnicodeToLatexConversionRule, UnicodeToLatexEncoder

from tuiexplore.views.parts.words.captions import Parts
from tuiexplore.views.parts.words.wording import printable

# What the library would spell with a package, or not at all.
_SPELLING = {"|": r"\textbar{}", '"': r'\texttt{"}', "\n": " ", "\u0302": "", "‑": "-"}
_SPELLING |= {"₂": "$_2$", "₁": "$_1$", "−": "$-$", "±": r"$\pm$", "●": r"$\bullet$"}
_SPELLING |= {"×": r"$\times$", "✗": r"$\times$"}
_ENCODER = UnicodeToLatexEncoder(
    conversion_rules=[
        UnicodeToLatexConversionRule(RULE_DICT, {ord(c): tex for c, tex in _SPELLING.items()}),
        "defaults",
    ],
    unknown_char_policy=lambda character: f"[U+{ord(character):04X}]",
    unknown_char_warning=False,
)
# Any character outside these may need a package, so it is written as its code point.
_KNOWN = (
    r"\x00-\u0148\u014a-\u017f\u0218-\u021b\u0302\u0386-\u038f\u0391-\u03ce\u2010-\u2026"
    "‰‹›₁₂€℃№™ℓ←↑→↓↔⇒⇔∀∂∃∇∈∉∏∑−∓∘∙√∝∞∧∨∩∪∫∼≃≈≠≡≤≥≪≫⊂⊃⊆⊇⊕⊖⊗⋅●✗"
)
_FOREIGN = re.compile(f"[^{_KNOWN}]")
_ONLY_IN_T1 = re.compile(r"\\(k|th|TH|dh|DH|dj|DJ|ng|NG|guil\w+|quote(dbl|singl)base)\b")


def escaped(text: str) -> str:
    """Escape text for LaTeX. An unsupported character is written as its code point."""
    plain = _FOREIGN.sub(lambda found: f"[U+{ord(found[0]):04X}]", printable(text))
    return str(_ENCODER.unicode_to_latex(plain)).replace("--", "-{}-")


def with_maths(parts: Parts) -> str:
    """Convert a label's parts to LaTeX, with its mathematics in maths mode."""

    def in_ascii(latex: str) -> str:
        return re.sub(r"[^\x00-\x7f]", lambda found: rf"\mbox{{{escaped(found[0])}}}", latex)

    return "".join(f"${in_ascii(part)}$" if is_maths else escaped(part) for part, is_maths in parts)


def needs_ams(latex: str) -> bool:
    """Whether this LaTeX has a user's mathematics that may need amsmath or amssymb."""
    return bool(
        re.search(
            r"\\(text|operatorname|boldsymbol|[dt]frac|binom|mathbb|lesssim|gtrsim|[lg]eqslant|[lr][vV]ert)\b",
            latex,
        )
    )


def needs_t1(latex: str) -> bool:
    """Whether this LaTeX has letters such as ą and þ, which the default fonts lack."""
    return bool(_ONLY_IN_T1.search(latex))
