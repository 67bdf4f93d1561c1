"""`tuiexplore explain`."""

from typing import Annotated

import typer

from tuiexplore.cli.commands.listing import all_entries
from tuiexplore.cli.options import Options, taking
from tuiexplore.cli.output import console
from tuiexplore.core.bounds.sources.citation import Citation
from tuiexplore.core.bounds.sources.lookup import by_term, cited
from tuiexplore.core.results.indices import id_and_index
from tuiexplore.core.specs.errors import InputError, quoted, unknown
from tuiexplore.core.specs.spec import canonical
from tuiexplore.render.terminal.entries import rendered
from tuiexplore.views.manual.reference import Entry, citation_entry


@taking("plugin")
def explain(
    options: Options,
    name: Annotated[
        list[str],
        typer.Argument(metavar="NAME", help='Any name that `list` shows, or one like "thm 14".'),
    ],
) -> None:
    """Explain a name: its statement, assumptions and source."""
    screen = console()
    for entry in matches(" ".join(name), all_entries()):
        screen.print(rendered(entry), "")


def matches(name: str, everything: list[Entry]) -> list[Entry]:
    """Return the entries for a place in the sources, an id, an author's term or a row's name."""
    if (citations := cited(name)) is not None:
        if not citations:
            raise InputError(
                f"Our index of the sources has no {quoted(name)}. It has every result, but only "
                "the equations that we cite. `tuiexplore list sources` shows it."
            )
        return _with_their_entries(citations, everything)
    wanted, _ = id_and_index(canonical(name.partition(":")[0]))
    wanted = canonical(name) if wanted == "certificate" else wanted
    # `hermite` is a learner, a preset, and the last part of the ids of two bounds.
    named = [entry for entry in everything if canonical(entry.name) == wanted]
    endings = [e for e in everything if e.name.count(".") == 1 and e.name.endswith(f".{wanted}")]
    if named + endings:
        found = sorted(named, key=lambda entry: entry.kind != "term") + endings
        return [*found, *map(citation_entry, by_term(name))]
    if citations := by_term(name):
        return _with_their_entries(citations, everything)
    if in_words := [e for e in everything if canonical(e.summary) == canonical(name)]:
        return in_words
    raise unknown("entry", name, dict.fromkeys(entry.name for entry in everything))


def _with_their_entries(citations: list[Citation], everything: list[Entry]) -> list[Entry]:
    """Return entries for these places in the sources, and for what each is in this program."""
    ids = dict.fromkeys(each.ids[0] for each in citations if each.ids)
    entries = [e for id in ids for e in everything if e.name == id and e.kind != "preset"]
    return [*map(citation_entry, citations), *entries]
