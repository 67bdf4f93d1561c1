"""A progress bar for a long run, in a terminal or a notebook."""

import logging
import sys
from collections.abc import Generator
from contextlib import closing
from typing import TypeVar

from tuiexplore.core.specs.user_code import CodeError
from tuiexplore.engine.claim_check import Check
from tuiexplore.engine.fit_counts import many_fits
from tuiexplore.engine.stream import Run

Work = TypeVar("Work", Run, Check)
_DELAY_SECONDS = 2
tell = logging.getLogger("tuiexplore").warning


def finished(states: Generator[Work, None, None]) -> Work:
    """Run the work to its end and return it, with a progress bar in a terminal or notebook."""
    from tqdm import tqdm

    watched = "ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty())
    shape = "{percentage:3.0f}% {bar:20} {elapsed}  {desc}"
    bar = tqdm(
        total=1,
        delay=_DELAY_SECONDS,
        leave=False,
        disable=not watched,
        bar_format=shape,
        miniters=0,
    )
    try:
        with closing(states), bar:
            for turn, state in enumerate(states):
                if not turn and (warning := many_fits(state.plans.values(), state.searched_fits)):
                    tell(f"{warning} To cut that, give the Experiment fits=, or run only=.")
                if watched:
                    progress = state.progress()
                    bar.set_description_str(str(progress), refresh=False)
                    bar.update(progress.share - bar.n)
    except CodeError as error:  # Its message names the user's line, which our frames would bury.
        raise error.with_traceback(None) from None
    return state
