"""A caption's **bold** and $mathematics$, as pieces of plain text. All else stays as typed."""

import re
from functools import cache
from typing import Any, NamedTuple

from tuiexplore.views.parts.wording import printable

# As in pandoc, so that "$5 and $10" and "2**n" are left alone.
_BOLD = re.compile(r"(?<![\w*])\*\*(?=\S)(.+?)(?<=\S)\*\*(?![\w*])", re.DOTALL)
_MATHS = re.compile(r"(?<![\\$])\$(?=\S)([^$]+?)(?<=[^\s\\])\$(?!\d)")
_SCRIPTS = {
    "^": dict(zip("0123456789+-()nikm", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿⁱᵏᵐ", strict=True)),
    "_": dict(zip("0123456789+-nijkm", "₀₁₂₃₄₅₆₇₈₉₊₋ₙᵢⱼₖₘ", strict=True)),
}
_SCRIPT = re.compile(r"([_^])\s*(\{(?:[^{}]|\{[^{}]*\})*\}|\\[A-Za-z]+|\w)")


class Piece(NamedTuple):
    text: str
    bold: bool


def pieces(caption: str) -> list[Piece]:
    parts = enumerate(_BOLD.split(printable(caption)))
    return [Piece(_with_maths(part), bool(place % 2)) for place, part in parts if part]


def plain_caption(caption: str) -> str:
    return "".join(piece.text for piece in pieces(caption))


def _with_maths(text: str) -> str:
    return _MATHS.sub(lambda found: _as_signs(found[1]), text).replace(r"\$", "$")


@cache
def _as_signs(latex: str) -> str:
    """What cannot be shown in signs is left as it was typed."""
    converter, known = _converter()
    if not all(map(known.get_macro_spec, re.findall(r"\\([A-Za-z]+)", latex))):
        return f"${latex}$"
    marked = _SCRIPT.sub(lambda found: rf"\script{{{found[1]}}}{{{found[2]}}}", latex)
    try:
        text = converter(marked.replace("%", r"\%").replace(r"\\%", r"\%"))
    except Exception:  # The library has errors of several kinds for a missing argument.
        return f"${latex}$"
    return " ".join(text.replace("-", "−").split())


@cache
def _converter() -> tuple[Any, Any]:
    from pylatexenc import latex2text, latexwalker, macrospec

    def arguments(node: Any, l2tobj: Any) -> list[str]:
        return [l2tobj.nodelist_to_text([each]).strip() for each in node.nodeargd.argnlist]

    def fraction(node: Any, l2tobj: Any) -> str:
        text = "/".join(map(_grouped, arguments(node, l2tobj)))
        return f"({text})" if _is_followed(node) else text

    def script(node: Any, l2tobj: Any) -> str:
        sign, text = arguments(node, l2tobj)
        small = _SCRIPTS[sign]
        return (
            "".join(map(small.__getitem__, text)) if {*text} <= {*small} else sign + _grouped(text)
        )

    spelling = {"frac": fraction, "script": script, "left": "", "right": ""}
    spelling |= {name: f" {name} " for name in ("log", "ln", "exp", "min", "max")}
    spelling |= {"epsilon": "ε", "varepsilon": "ε"}
    relations = {"le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "approx": "≈", "to": "→", "in": "∈"}
    spelling |= {name: f" {sign} " for name, sign in relations.items()}
    texts = latex2text.get_default_latex_context_db()
    texts.add_context_category(
        "captions", [latex2text.MacroTextSpec(*each) for each in spelling.items()], prepend=True
    )
    syntax = latexwalker.get_default_latex_context_db()
    syntax.add_context_category("captions", [macrospec.MacroSpec("script", "{{")], prepend=True)
    to_text = latex2text.LatexNodes2Text(texts, strict_latex_spaces="based-on-source")
    return lambda latex: to_text.latex_to_text(
        latex, latex_context=syntax, tolerant_parsing=False
    ), texts


def _is_followed(node: Any) -> bool:
    """Whether a factor or a power comes next, which would seem to be part of the denominator."""
    rest = node.parsing_state.s[node.pos + node.len :]
    return bool(re.match(r"\s*([\w(]|\\(?!le|ge|ne|approx|to|right))", rest))


def _grouped(text: str) -> str:
    return text if re.fullmatch(r"[\d.]+|\w[⁰-⁹²³¹]*|√\([^()]*\)", text) else f"({text})"
