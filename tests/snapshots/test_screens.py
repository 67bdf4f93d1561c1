"""Whole screens of the explorer.

No trials are run, so every number is exact. Only the Sample view, and the Fourier view's
estimates, depend on random draws.
"""

import pytest
from helpers import explorer, finished, piloted, screen_text

from tuiexplore.views.view import VIEWS

EXPERIMENTS = {
    "lmn": {"learner": "lmn", "target": "majority", "n": 3, "m": "1,2,3,4"},
    "gibbs": {
        "learner": "gibbs:privacy=2",
        "target": "dictator",
        "n": 2,
        "m": "1,2,4",
        "noise": 0.1,
    },
    "threshold": {"learner": "threshold", "m": "5,20,100,500"},
}


@pytest.mark.slow
@pytest.mark.parametrize("size", ["80x24", "140x40"])
@pytest.mark.parametrize("learner", EXPERIMENTS)
@piloted
async def test_screen(learner, size, snapshot):
    app = explorer(trials=0, **EXPERIMENTS[learner])
    async with app.run_test(size=tuple(map(int, size.split("x")))) as pilot:
        for name, view in VIEWS.items():
            await pilot.press(view.key)
            await finished(pilot)
            lines = screen_text(app).split("\n")
            assert "".join(f"{line.rstrip()}\n" for line in lines) == snapshot(name=name)
