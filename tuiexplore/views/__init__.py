"""From rows to pages, which say what to show and know nothing of how it is drawn."""

from tuiexplore.core.specs.components import import_all

import_all(__name__)
