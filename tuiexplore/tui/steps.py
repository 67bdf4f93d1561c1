"""The present screen, as the keys of a lecture's step."""

from typing import Any

from tuiexplore.core.measure.experiment import Experiment
from tuiexplore.core.specs.errors import InputError
from tuiexplore.core.specs.settings import SETTINGS
from tuiexplore.files.presets import Preset, placed
from tuiexplore.tui.state import State
from tuiexplore.views.command_line import compact
from tuiexplore.views.display_options import read_display
from tuiexplore.views.parts.overlays.slides import SlideLook

_UNSET: dict[str, Any] = {
    "claim": [],
    "let": [],
    "label": [],
    "against": "",
    "proof": "",
    "scale": "",
    "width": "",
}


def check_can_be_step(state: State) -> None:
    """Raise InputError if the current screen cannot be saved as a lecture's step."""
    if state.obstacle:
        raise InputError(f"A step must be able to run. {state.obstacle}")
    if state.table or state.words is not None:
        raise InputError("This is a step's own table or text. Choose a view to add first.")


def base_keys(state: State) -> dict[str, Any]:
    """The top-level settings of a new lecture. Its steps name only what differs from these."""
    return {name: _typed(state, name) for name in SETTINGS if name in state.settings}


def _typed(state: State, name: str) -> Any:
    return compact(state.resolved.get(name, SETTINGS[name].default))


def step_keys(state: State, preset: Preset, look: SlideLook) -> dict[str, Any]:
    """The keys of a step of this lecture that shows the state, without its words."""
    base = Experiment(**preset.settings).resolved()
    settings = {
        name: _typed(state, name)
        for name in SETTINGS
        if (
            base.get(name) != state.resolved.get(name)
            if name in preset.settings
            else name in state.settings
        )
    }
    shown, inherited = state.display.typed(), read_display(preset.display).typed()
    unset = {key: empty for key, empty in _UNSET.items() if key in inherited.keys() - shown.keys()}
    own = {k: v for k, v in shown.items() if k in ("view", "show") or v != inherited.get(k)}
    keys = placed(settings, preset.path) | own | unset
    where, places = state.point.where.flat(), [each.flat() for each in state.experiment.places]
    at = {key: value for key, value in where.items() if any(each[key] != value for each in places)}
    if at:
        keys["at"] = at["m"] if at.keys() == {"m"} else at
    rows = [id for id in look.rows if id != look.light]
    extras: dict[str, Any] = {"rows": rows, "light": look.light, "plain": look.plain}
    extras["draw"] = state.display.draw and state.display.draw + 1
    keys |= {key: value for key, value in extras.items() if value}
    return keys if look.sentence else keys | {"sentence": False}
