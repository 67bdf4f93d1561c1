"""Writing a lecture inside the explorer. Each edit goes straight to its file.

An edit names a step by its place, so it carries `seen`: the lecture as it was on screen when the
edit began. It is refused if the file no longer holds that text.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from tuiexplore.core.specs.errors import InputError
from tuiexplore.core.specs.spec import canonical
from tuiexplore.files.disk import check_writable, read_text
from tuiexplore.files.home import presets_folder
from tuiexplore.files.lecture_files import Script, save_lecture
from tuiexplore.files.named_presets import catalogue, is_shipped
from tuiexplore.files.preset_keys import LONGEST
from tuiexplore.files.presets import MOST_BYTES, Preset, Step, placed, read_preset
from tuiexplore.tui.changes import Change
from tuiexplore.tui.dialogs.choosing import Question
from tuiexplore.tui.dialogs.outline import Edit, Outline
from tuiexplore.tui.dialogs.prompt import Prompt, TextPrompt
from tuiexplore.tui.handouts import checked_handout
from tuiexplore.tui.lecture import Lecture
from tuiexplore.tui.session import Session
from tuiexplore.tui.steps import base_keys, check_can_be_step, step_keys
from tuiexplore.views.parts.overlays.slides import SlideLook

Next = Callable[[Preset], Change | Question]
"""What to do with a lecture, once it has a file that may be edited."""
_MARKUP = "**Bold** and simple $\\sqrt{n/m}$ are shown as such."


class FileChangedError(InputError):
    """The lecture's file is no longer the one that the user saw."""


class Author:
    """Edits the open lecture, and knows whether it is being presented."""

    def __init__(self, session: Session, lecture: Lecture | None, presenting: bool) -> None:
        self._session, self.lecture = session, lecture
        self.presenting = presenting and lecture is not None
        self.picked_row = ""
        """The id of the row that is selected on the screen, which a new step will highlight."""
        self.start_handouts: Callable[[Preset, Path], object] = lambda preset, path: None
        self._undo: list[tuple[str, str]] = []
        """The file's text before and after each edit."""
        self._unsaved: dict[str, tuple[str, str]] = {}
        """By a prompt's title, the old and the typed text of an edit that was refused."""

    def open(self, preset: Preset) -> Lecture:
        """Make this preset the open lecture, with no edits to undo."""
        self.lecture, self._undo = Lecture(preset, self._session), []
        return self.lecture

    def add_screen(self, elsewhere: bool = False) -> Question | Change:
        """Ask for a caption, and add the current screen to a lecture as a step.

        It goes after the step that is being presented, or else at the end. With `elsewhere`, or if
        no suitable lecture is open, the user is first asked for a file.
        """
        state = self._session.state
        check_can_be_step(state)

        def add(seen: Preset, index: int, caption: str) -> Change:
            place = min(index + 1, len(seen.steps)) if self.presenting else len(seen.steps)
            step = seen.steps[index] if seen.steps else seen.base
            keys = step_keys(state, seen, self._look(step if self.presenting else seen.base))
            self._edit(
                seen,
                lambda script: script.added(place, {"caption": caption} | keys),
                place,
                of_screen=True,
            )
            more = " It needs --plugin too." if state.experiment.plugins else ""
            more += " A step has no pin." if state.pin else ""
            said = f"Added step {place + 1} to {seen.name}. o lists the steps, P presents."
            return Change(self._session.state, said + more)

        def ask(seen: Preset) -> Question:
            title = f"The step's caption, in {seen.name}"
            return self._ask("caption", title, "", partial(add, seen, self._opened().index))

        is_own = self.lecture and not is_shipped(self.lecture.preset.path)
        if elsewhere or not (self.presenting or is_own) or not self._opened().preset.path.exists():
            return self._in_named_file(ask)
        return self._in_own_file(self._opened().preset, ask)

    def _look(self, like: Step) -> SlideLook:
        """The look of a step made from the screen: that of `like`, with the selected row lit."""
        return like.look()._replace(light=self.picked_row or like.light)

    def outline(self, place: int | None = None) -> Question:
        """Return the dialog that lists the lecture's steps, with step `place` highlighted."""
        lecture = self._opened()
        outline = Outline(lecture.preset, lecture.index if place is None else place)
        return Question(outline, partial(self._chosen, lecture.preset))

    def _chosen(self, seen: Preset, edit: Edit) -> Change | Question:
        if edit.kind == "handouts":
            return self._ask_for_handouts(seen)
        if edit.kind != "jump":
            self._check_unchanged(seen)
            return self._in_own_file(seen, partial(self._begin, edit))
        lecture, self.presenting = self._opened(), True
        lecture.go(edit.place - lecture.index)
        return Change(self._session.state)

    def _begin(self, edit: Edit, seen: Preset) -> Question:
        kind, place = edit

        def then(change: Callable[[Script], Script], at: int = place) -> Question:
            self._edit(seen, change, at, of_screen=kind == "screen")
            return self.outline(at)

        def typed_into(key: str, now: str) -> Question:
            def save(text: str) -> Question:
                return then(lambda script: script.edited(place, {key: text or None}))

            return self._ask(key, f"The step's {key}", now, save)

        if kind == "title":
            return self._ask(
                "caption", "The title", seen.title, lambda t: then(lambda s: s.titled(t))
            )
        if kind == "words":
            at = min(place + 1, len(seen.steps))
            return self._ask(
                "text",
                "The step's text",
                "",
                lambda t: then(lambda s: s.added(at, {"text": t}), at),
            )
        if kind == "undo":
            return self._undone(seen, place)
        step = seen.steps[place]
        if kind == "caption":
            return typed_into(
                *(("caption", step.caption) if step.text is None else ("text", step.text))
            )
        if kind == "answer":
            return typed_into("answer", step.answer)
        if kind == "sentence":
            return then(lambda s: s.edited(place, {"sentence": False if step.sentence else None}))
        if kind == "screen":
            check_can_be_step(state := self._session.state)
            keys = step_keys(state, seen, self._look(step if self.presenting else seen.base))
            if step.text is not None and not step.caption:
                raise InputError("That step is text alone. Press w to add the screen as a new one.")
            kept = ("caption", "answer", "sentence", "hide_chart")
            return then(lambda s: s.edited(place, keys, kept=kept))
        if kind == "delete":
            return then(lambda script: script.without(place))
        to = min(max(place + (1 if kind == "down" else -1), 0), len(seen.steps) - 1)
        return then(lambda script: script.moved(place, to), to)

    def _ask_for_handouts(self, seen: Preset) -> Question:
        def start(name: str) -> Change:
            self.start_handouts(seen, checked_handout(seen, name))
            return Change(self._session.state, "Writing the handout. It computes every step.")

        advice = "It ends in .html or .pdf. Answers go in a second file, whose name has -answers."
        check = partial(checked_handout, seen)
        return Question(Prompt("The handout's file", f"{seen.name}.pdf", advice, check), start)

    def _undone(self, seen: Preset, place: int) -> Question:
        if self._undo:
            before, after = self._undo[-1]
            if seen.text != after:
                raise InputError("The file has been edited since, so that cannot be undone here.")
            self._check_unchanged(seen)
            self._show(save_lecture(seen.path, before), place)
            self._undo.pop()
        return self.outline(place)

    def _edit(
        self, seen: Preset, change: Callable[[Script], Script], place: int, of_screen: bool
    ) -> None:
        edited = change(Script.of(seen))
        self._check_unchanged(seen)
        self._show(saved := edited.save(seen.path), place, of_screen)
        self._undo.append((seen.text, saved.text))

    def _check_unchanged(self, seen: Preset) -> None:
        """Raise FileChangedError unless the file still holds the text that the user saw."""
        try:
            if (text := read_text(seen.path, MOST_BYTES)) == seen.text:
                return
            self._show(read_preset(seen.path, text), self._opened().index)
        except InputError as error:
            raise FileChangedError(f"Nothing was changed. {error}") from None
        raise FileChangedError(
            "Nothing was changed: the file was edited elsewhere. Look at it again."
        )

    def _show(self, preset: Preset, place: int, of_screen: bool = False) -> None:
        """Go to an edited step. A screen that the user has changed stays, until it is a step."""
        lecture = self._opened()
        lecture.index = place
        lecture.take(preset)
        if self.presenting and (of_screen or lecture.on_script):
            lecture.go(0)

    def _ask(self, key: str, title: str, now: str, then: Callable[[str], Any]) -> Question:
        """Ask for the text of a key. If it cannot be saved, the prompt stays open."""
        made = []

        def save(typed: str) -> None:
            if len(typed) > (most := LONGEST[key]):
                raise InputError(f"That has {len(typed):,} characters, and the limit is {most:,}.")
            if key == "text" and not typed:
                raise InputError("Type the step's text, or press Esc.")
            try:
                made.append(then(typed))
            except FileChangedError as error:
                self._unsaved[title] = now, typed
                raise InputError(f"{error} Esc keeps your text for the next try.") from None
            if title in self._unsaved and self._unsaved[title][1] == typed:
                del self._unsaved[title]

        text, advice = now.strip(), _MARKUP
        if self._has_unsaved(title, now):
            in_file = f" It would replace: {text}" if text else ""
            text, advice = self._unsaved.pop(title)[1], f"You typed this before.{in_file}"
        return Question(TextPrompt(title, text, advice, save), lambda _: made[0])

    def _has_unsaved(self, title: str, now: str) -> bool:
        """Whether refused text waits for this prompt, and was not typed over another step's."""
        if title not in self._unsaved:
            return False
        old, steps = self._unsaved[title][0], self._opened().preset.steps
        return old == now or all(
            old not in (step.text, step.caption, step.answer) for step in steps
        )

    def _opened(self) -> Lecture:
        if not self.lecture:
            raise InputError("No lecture is open. Press w to begin one, or p to open one.")
        return self.lecture

    def _in_own_file(self, seen: Preset, then: Next) -> Change | Question:
        """Call `then` on the lecture, first asking to copy it if it is a built-in one."""
        if not is_shipped(seen.path):
            return then(seen)

        def check(name: str) -> None:
            if (path := _lecture_file(name)).exists():
                raise InputError(f"{path} is there already. Choose another name.")

        def copy(name: str) -> Change | Question:
            self._opened().take(copied := save_lecture(_lecture_file(name), seen.text))
            return then(copied)

        title, name = "Edit a copy of this lecture, called", f"my-{seen.name}"
        return Question(Prompt(title, name, _where_it_goes(), check), copy)

    def _in_named_file(self, then: Next) -> Question:
        def begin(name: str) -> Change | Question:
            if (path := _lecture_file(name)).exists():
                self.open(read_preset(path))
            else:
                title = path.stem.replace("-", " ").replace("_", " ").capitalize()
                keys = placed(base_keys(self._session.state), path)
                self.open(Script.new(title, keys).save(path))
            self.presenting = False
            return then(self._opened().preset)

        title = "The lecture to add to, or begin"
        return Question(Prompt(title, "my-lecture", _where_it_goes(), _lecture_file), begin)


def _where_it_goes() -> str:
    return f"A name puts it in {presets_folder()}, where p finds it. Or give a path.toml."


def _lecture_file(name: str) -> Path:
    if name.lower().endswith(".toml"):
        path = Path(name).expanduser()
    elif re.fullmatch(r"\w[\w -]*", name):
        with suppress(OSError):
            presets_folder().mkdir(parents=True, exist_ok=True)
        path = presets_folder() / f"{name.replace(' ', '-')}.toml"
        shipped = {canonical(each.name) for each in catalogue() if not each.is_own}
        if canonical(path.stem) in shipped and not path.exists():
            raise InputError(f"{path.stem} would hide a shipped lecture. Choose another name.")
    else:
        raise InputError("Type a name of letters, digits and dashes, or a path that ends in .toml.")
    check_writable(path)
    return path
