"""A caption's **bold** and $mathematics$, as pieces of plain text. All else stays as typed."""

import itertools
import re
from functools import cache
from typing import Any, NamedTuple
from unicodedata import normalize

from tuiexplore.views.parts.words.wording import printable

# As in pandoc, so that "$5 and $10" and "2**n" are left alone.
_BOLD = re.compile(r"(?<![\w*])\*\*(?=\S)(.+?)(?<=\S)\*\*(?![\w*])", re.DOTALL)
_MATHS = re.compile(r"(?<![\\$])\$(?=\S)([^$]+?)(?<=[^\s\\])\$(?!\d)")
_SCRIPTS = {
    "^": dict(zip("0123456789+-()nikm", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿⁱᵏᵐ", strict=True)),
    "_": dict(zip("0123456789+-nijkm", "₀₁₂₃₄₅₆₇₈₉₊₋ₙᵢⱼₖₘ", strict=True)),
}
_OPERATORS = ("log", "ln", "exp", "min", "max", "sup", "inf", "Pr")
_ACCENTS = {"hat": "\u0302", "widehat": "\u0302", "bar": "\u0304", "overline": "\u0304"}
_ACCENTS |= {"tilde": "\u0303", "widetilde": "\u0303"}
_WITH_ARGUMENTS = {
    "frac",
    "sqrt",
    "mathrm",
    "text",
    "mathbb",
    "mathcal",
    "mathbf",
    "mathit",
    "mathsf",
    "operatorname",
    "left",
    "right",
    *_ACCENTS,
}
_SCRIPT = re.compile(r"([_^])\s*(\{(?:[^{}]|\{[^{}]*\})*\}|\\[A-Za-z]+|\w)")
# LaTeX and matplotlib set these, though a terminal has no signs for them.
_ONLY_TYPESET = re.compile(
    r"\\(overline|widehat|widetilde|boldsymbol|[dt]frac|binom|arg|[bB]igg?[lr]?)(?![A-Za-z])"
    r"|(?<=\\sqrt)\[\w+\]"
)
_DOUBLE_SCRIPT = re.compile(_SCRIPT.pattern + r"\s*\1")


class Piece(NamedTuple):
    """A run of a caption's text that is either all bold or not bold."""

    text: str
    bold: bool


def pieces(caption: str) -> list[Piece]:
    """Split a caption into bold and ordinary pieces, with its mathematics as Unicode."""
    parts = enumerate(_BOLD.split(printable(caption)))
    return [Piece(_with_maths(part), bool(place % 2)) for place, part in parts if part]


def plain_caption(caption: str) -> str:
    """A caption as plain text, with no bold markers and with its mathematics as Unicode."""
    return "".join(piece.text for piece in pieces(caption))


Parts = tuple[tuple[str, bool], ...]
"""A text in pieces, each with whether it is LaTeX mathematics."""


class WithMaths(str):
    """A label as a terminal shows it. It keeps its parts, for a figure or LaTeX to set."""

    parts: Parts = ()

    @classmethod
    def of(cls, parts: Parts) -> "WithMaths":
        """Join parts into a label, writing their mathematics as Unicode."""
        made = cls("".join(_as_signs(text) if is_maths else text for text, is_maths in parts))
        made.parts = parts if any(is_maths for _, is_maths in parts) else ()
        return made


def parts_of(text: str) -> Parts:
    """The parts of a label that has mathematics, or () for any other text."""
    return text.parts if isinstance(text, WithMaths) else ()


def split_maths(text: str) -> Parts:
    """Split a user's label into text and $mathematics$.

    Only known macros count as mathematics, so that LaTeX runs nothing else.
    """
    parts = enumerate(_MATHS.split(printable(text)))
    found = ((part, bool(place % 2)) for place, part in parts if part)
    return tuple(
        (f"${part}$", False) if is_maths and not _is_safe(part) else (part, is_maths)
        for part, is_maths in found
    )


def _is_safe(latex: str) -> bool:
    """Whether LaTeX is well formed, with nothing that would end a line or change how TeX reads."""
    bare = re.sub(r"\\[{}%]", "", latex)
    depths = list(itertools.accumulate((sign == "{") - (sign == "}") for sign in bare))
    is_balanced = min(depths, default=0) >= 0 and depths[-1:] in ([], [0])
    has_stray = re.search(r"[%#&]|\\\\|[_^]\s*([_^}]|$)", bare) or _DOUBLE_SCRIPT.search(bare)
    is_paired = len(re.findall(r"\\left\b", bare)) == len(re.findall(r"\\right\b", bare))
    plainer = _ONLY_TYPESET.sub("", latex)
    return is_balanced and is_paired and not has_stray and _as_signs(plainer) != f"${plainer}$"


def _with_maths(text: str) -> str:
    return _MATHS.sub(lambda found: _as_signs(found[1]), text).replace(r"\$", "$")


@cache
def _as_signs(latex: str) -> str:
    """Convert LaTeX mathematics to Unicode, or return it in dollar signs if that is impossible."""
    converter, known = _converter()

    def is_faithful(macro: str) -> bool:
        """Whether a macro converts without loss. The library drops parts of many others."""
        sign = getattr(known.get_macro_spec(macro), "simplify_repl", None)
        return macro in _WITH_ARGUMENTS or (
            isinstance(sign, str) and sign != "" and "%" not in sign
        )

    macros = re.findall(r"\\([A-Za-z]+|[^%!])", latex)
    if not all(map(is_faithful, macros)) or re.search(r"\\sqrt\s*\[|&", latex):
        return f"${latex}$"
    marked = _SCRIPT.sub(lambda found: rf"\script{{{found[1]}}}{{{found[2]}}}", latex)
    try:
        text = converter(marked.replace("%", r"\%").replace(r"\\%", r"\%"))
    except Exception:  # The library has errors of several kinds for a missing argument.
        return f"${latex}$"
    text = re.sub(r" (?=[₀-₉ₙᵢⱼₖₘ⁰-⁹²³¹_^])", "", " ".join(text.replace("-", "−").split()))
    return re.sub(r"(?<=\() | (?=\))|(?<=[a-z]) (?=\()", "", text)


@cache
def _converter() -> tuple[Any, Any]:
    from pylatexenc import latex2text, latexwalker, macrospec

    def arguments(node: Any, l2tobj: Any) -> list[str]:
        return [l2tobj.nodelist_to_text([each]).strip() for each in node.nodeargd.argnlist]

    def fraction(node: Any, l2tobj: Any) -> str:
        text = "/".join(map(_grouped, arguments(node, l2tobj)))
        return f"({text})" if _has_neighbour(node) else text

    def accented(node: Any, l2tobj: Any) -> str:
        (letter,) = list(arguments(node, l2tobj)[0])
        return normalize("NFC", letter + _ACCENTS[node.macroname])

    def script(node: Any, l2tobj: Any) -> str:
        sign, text = arguments(node, l2tobj)
        small = _SCRIPTS[sign]
        return (
            "".join(map(small.__getitem__, text)) if {*text} <= {*small} else sign + _grouped(text)
        )

    spelling = {"frac": fraction, "script": script, "left": "", "right": ""}
    spelling["operatorname"] = "%s"
    spelling |= {name: f" {name} " for name in _OPERATORS}
    spelling |= dict.fromkeys(_ACCENTS, accented)
    spelling |= {"epsilon": "ε", "varepsilon": "ε", "|": "‖"}
    relations = {"le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "approx": "≈", "to": "→", "in": "∈"}
    spelling |= {name: f" {sign} " for name, sign in relations.items()}
    texts = latex2text.get_default_latex_context_db()
    texts.add_context_category(
        "captions", [latex2text.MacroTextSpec(*each) for each in spelling.items()], prepend=True
    )
    syntax = latexwalker.get_default_latex_context_db()
    own = [
        macrospec.MacroSpec("script", "{{"),
        *(macrospec.MacroSpec(name, "{") for name in (*_ACCENTS, "operatorname")),
    ]
    syntax.add_context_category("captions", own, prepend=True)
    to_text = latex2text.LatexNodes2Text(texts, strict_latex_spaces="based-on-source")
    return lambda latex: to_text.latex_to_text(
        latex, latex_context=syntax, tolerant_parsing=False
    ), texts


def _has_neighbour(node: Any) -> bool:
    """Whether a fraction needs brackets: a division precedes it, or a factor or power follows."""
    before, rest = node.parsing_state.s[: node.pos], node.parsing_state.s[node.pos + node.len :]
    is_followed = re.match(r"\s*([\w(!]|\\(?!le|ge|ne|approx|to|right))", rest)
    return bool(is_followed) or before.rstrip().endswith("/")


def _grouped(text: str) -> str:
    return text if re.fullmatch(r"[\d.]+|\w[⁰-⁹²³¹]*|√\([^()]*\)", text) else f"({text})"
